//! A body as fourteen points, which are far easier to pin down and to push about than its joint angles.

use std::sync::LazyLock;

use glam::{Mat3, Quat, Vec3};

use crate::math::{Transform, acos, atan2, lerp, ramp};
use crate::physics::history::joint_frames;
use crate::rig::flesh::{self, BALLS, Ball};
use crate::rig::{self, CHEST, HIPS, JOINTS, NECK};
use crate::trace::Side;
use anim::{Limb, Pose};

pub const MARKERS: usize = 14;
pub type Markers = [Vec3; MARKERS];

/// Each limb has three markers in a row: root, hinge and end. The order is left arm, right arm, left leg, right leg.
pub const LIMBS: [Limb; 4] = {
    let (left, right) = (rig::joints(Side::Left), rig::joints(Side::Right));
    [left.arm, right.arm, left.leg, right.leg]
};
pub const SHOULDERS: [usize; 2] = [0, 3];
pub const SOCKETS: [usize; 2] = [6, 9];
pub const ANKLES: [usize; 2] = [8, 11];
pub const WAIST: usize = 12;
pub const HEAD: usize = 13;
pub const TRUNK: [usize; 6] = [SHOULDERS[0], SHOULDERS[1], SOCKETS[0], SOCKETS[1], WAIST, HEAD];

/// From this share of its length, a limb gives out the rest ever more slowly, so that it never snaps straight.
pub const EASY_REACH: f32 = 0.96;

pub fn of_limb(limb: usize) -> [usize; 3] {
    [0, 1, 2].map(|part| 3 * limb + part)
}

pub fn markers_of(frames: &[Transform; JOINTS]) -> Markers {
    std::array::from_fn(|marker| match (marker, LIMBS.get(marker / 3)) {
        (_, Some(limb)) => frames[[limb.upper, limb.lower, limb.end][marker % 3]].translation,
        (WAIST, _) => frames[CHEST].translation,
        _ => frames[rig::HEAD].point(rig::end_site(rig::HEAD) / 2.0),
    })
}

/// A ball of flesh, which a point between two markers carries.
#[derive(Clone, Copy)]
pub struct Carried {
    pub ball: Ball,
    pub between: [usize; 2],
    pub share: f32,
}

impl Carried {
    pub fn carrier(&self, markers: &Markers) -> Vec3 {
        lerp(markers[self.between[0]], markers[self.between[1]], self.share)
    }

    pub fn centre(&self, frames: &[Transform; JOINTS]) -> Vec3 {
        frames[self.ball.joint].point(self.ball.centre)
    }

    /// Whether it goes wherever this marker alone goes.
    pub fn is_on(&self, marker: usize) -> bool {
        self.between[0] == marker && self.share == 0.0
    }
}

pub fn carried_flesh() -> &'static [Carried; BALLS] {
    static TABLE: LazyLock<[Carried; BALLS]> = LazyLock::new(|| flesh::balls().map(carry));
    &TABLE
}

fn carry(ball: Ball) -> Carried {
    let frames = joint_frames(rig::skeleton().bind_pose(), Transform::IDENTITY);
    let (markers, centre) = (markers_of(&frames), frames[ball.joint].point(ball.centre));
    let on_limb = LIMBS.iter().enumerate().find_map(|(index, limb)| {
        let ([root, hinge, end], parent) = (of_limb(index), rig::skeleton().parent(ball.joint));
        let bones = [(limb.upper, [root, hinge]), (limb.lower, [hinge, end]), (limb.end, [end, end])];
        let own = bones.into_iter().find(|bone| bone.0 == ball.joint).map(|bone| bone.1);
        own.or((parent == Some(limb.end)).then_some([end, end]))
    });
    let side = usize::from(centre.x < 0.0);
    let between = on_limb.unwrap_or(match ball.joint {
        HIPS => [SOCKETS[side], WAIST],
        rig::UPPER_CHEST => [SHOULDERS[side], WAIST],
        rig::HEAD => [HEAD; 2],
        _ => [WAIST; 2],
    });
    let [from, to] = between.map(|marker| markers[marker]);
    let share = if from == to { 0.0 } else { ramp(0.0, from.distance_squared(to), (centre - from).dot(to - from)) };
    Carried { ball, between, share }
}

/// Bends `pose` until it lies on `markers`, with its hands and feet turned to `ends`.
pub fn shape(pose: &mut Pose, markers: &Markers, ends: [Quat; 4]) {
    let now = |pose: &Pose| markers_of(&joint_frames(pose, Transform::IDENTITY));
    pose.set(HIPS, girdle(markers, SOCKETS) * girdle(&now(pose), SOCKETS).inverse() * pose.get(HIPS));
    let chest = girdle(markers, SHOULDERS).rotation * girdle(&now(pose), SHOULDERS).rotation.conjugate();
    turn(pose, CHEST, chest);
    let neck = pose.model(NECK).translation;
    turn(pose, NECK, swing(now(pose)[HEAD] - neck, markers[HEAD] - neck));
    for (index, limb) in LIMBS.iter().enumerate() {
        let [_, hinge, end] = of_limb(index).map(|marker| markers[marker]);
        reach(pose, limb, hinge, end);
        pose.set_model_rotation(limb.end, ends[index]);
    }
}

/// Aims each thigh at its knee's marker, by the 0..1 `grip` of that. What the leg cannot meet is then left to its foot.
pub fn kneel(pose: &mut Pose, markers: &Markers, grip: &[f32; MARKERS]) {
    for (limb, knee) in LIMBS[2..].iter().zip(ANKLES.map(|ankle| ankle - 1)).filter(|&(_, knee)| grip[knee] > 0.0) {
        let [hip, now] = [limb.upper, limb.lower].map(|joint| pose.model(joint).translation);
        turn(pose, limb.upper, Quat::IDENTITY.lerp(swing(now - hip, markers[knee] - hip), grip[knee]));
    }
}

/// The frame of the triangle that a pair of markers makes with the waist.
fn girdle(markers: &Markers, pair: [usize; 2]) -> Transform {
    let [left, right] = pair.map(|marker| markers[marker]);
    let middle = (left + right) / 2.0;
    Transform { rotation: basis(left - right, markers[WAIST] - middle), translation: middle }
}

/// The frame of the whole trunk.
pub fn trunk_frame(markers: &Markers) -> Transform {
    let [[a, b], [c, d]] = [SHOULDERS, SOCKETS].map(|pair| pair.map(|marker| markers[marker]));
    let middle = TRUNK.iter().map(|&marker| markers[marker]).sum::<Vec3>() / TRUNK.len() as f32;
    Transform { rotation: basis(a + b - c - d, a - b + c - d), translation: middle }
}

/// The rotation whose X is along `x`, and whose Y is as near to `y` as that allows.
fn basis(x: Vec3, y: Vec3) -> Quat {
    let x = x.normalize_or(Vec3::X);
    let z = x.cross(y).normalize_or(x.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}

/// Two-bone IK that works by differences, so a limb that physics left a little off its hinge is not snapped onto it.
fn reach(pose: &mut Pose, limb: &Limb, hinge: Vec3, end: Vec3) {
    let place = |pose: &Pose, joint| pose.model(joint).translation;
    let root = place(pose, limb.upper);
    let [a, b] = [limb.lower, limb.end].map(|joint| pose.get(joint).translation.length());
    let span = root.distance(place(pose, limb.end));
    let easy = span.max(EASY_REACH * (a + b));
    let (room, excess) = ((0.997 * (a + b) - easy).max(1e-4), (root.distance(end) - easy).max(0.0));
    let wanted = root.distance(end).min(easy) + room * (1.0 - libm::expf(-excess / room));
    let bend = |span: f32| acos((span * span - a * a - b * b) / (2.0 * a * b));
    let more = Quat::from_axis_angle(limb.hinge, (bend(wanted) - bend(span)).to_radians());
    pose.set_rotation(limb.lower, more * pose.get(limb.lower).rotation);
    turn(pose, limb.upper, swing(place(pose, limb.end) - root, end - root));

    // A straight limb has no side that it bends to, so its own hinge has a say.
    let line = (end - root).normalize_or(Vec3::Y);
    let own_side = (pose.model(limb.upper).rotation * limb.hinge).cross(-line) * 0.05;
    let [from, to] = [place(pose, limb.lower), hinge].map(|at| (at - root).reject_from_normalized(line) + own_side);
    let swivel = atan2(from.cross(to).dot(line), from.dot(to));
    turn(pose, limb.upper, Quat::from_axis_angle(line, swivel.to_radians()));
}

/// Turns a joint in model space.
fn turn(pose: &mut Pose, joint: usize, rotation: Quat) {
    pose.set_model_rotation(joint, rotation * pose.model(joint).rotation);
}

/// The shortest turn from one direction to another, exact however small.
pub fn swing(from: Vec3, to: Vec3) -> Quat {
    let turn = from.cross(to).extend(from.length() * to.length() + from.dot(to));
    turn.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}
