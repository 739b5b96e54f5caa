//! The blend from the pose in which physics left the body to a get-up clip.
//!
//! A plain blend of joint rotations takes the shortest way, which for a lying body often leads through the ground.
//! So each limb sweeps round over the ground instead, and one that has far to go takes longer.

use glam::{Quat, Vec3};

use super::get_up::markers::{LIMBS, swing};
use super::history::joint_frames;
use crate::math::{Transform, atan2, ease, planar, ramp, wrap, yaw_of, yaw_rotation};
use crate::rig::{HEAD, HIPS, JOINTS};
use anim::{Limb, Pose};

/// What the blend's time is enough for: metres of the hips, the head and a limb, and degrees of the pelvis.
const HIPS_WAY: f32 = 0.14;
const HEAD_WAY: f32 = 0.3;
const LIMB_WAY: f32 = 0.4;
const PELVIS_TURN: f32 = 45.0;
/// No part takes longer than this many blends.
const SLOWEST: f32 = 3.0;
/// The trunk and the upper of two crossed legs take this many times as long as the lower.
const UNCROSSING: f32 = 1.35;

/// A whole limb's way round: about the vertical, then up or down, then about its own line.
#[derive(Clone)]
struct Sweep {
    from: Quat,
    to: Quat,
    round: f32,
    rise: Quat,
    twist: f32,
    /// Roughly how far its hand or foot goes, and how much of that is upward, in metres.
    way: f32,
    climb: f32,
    seconds: f32,
}

/// The rotation whose -Y runs from a limb's root to its end, against its upper bone.
fn line_of(pose: &Pose, limb: &Limb) -> Quat {
    swing(Vec3::NEG_Y, pose.get(limb.lower).point(pose.get(limb.end).translation))
}

fn attitude(pose: &Pose, limb: &Limb) -> Quat {
    pose.model(limb.upper).rotation * line_of(pose, limb)
}

/// A body on its side may have drawn its lower leg further forward than its upper one. If it rolled over at once, it
/// would be lying on that leg. Returns its place in `LIMBS`.
fn leg_crossed_under(fallen: &[Transform; JOINTS], first: &[Transform; JOINTS]) -> Option<usize> {
    let (left, right) = (LIMBS[2], LIMBS[3]);
    let splay = |frames: &[Transform; JOINTS], joints: [usize; 2]| {
        let [left, right] = joints.map(|joint| frames[joint].translation - frames[HIPS].translation);
        left.cross(right).y
    };
    let swaps_sides = |joints| splay(fallen, joints) * splay(first, [left.end, right.end]) < 0.0;
    let height = |leg: Limb| fallen[leg.upper].translation.y + fallen[leg.lower].translation.y;
    let is_crossed = swaps_sides([left.lower, right.lower]) || swaps_sides([left.end, right.end]);
    is_crossed.then_some(if height(left) < height(right) { 2 } else { 3 })
}

impl Sweep {
    /// With `outward`, it goes round that side, because the short way may be through the chest.
    fn new(fallen: &Pose, clip: &Pose, limb: &Limb, outward: Option<Vec3>) -> Self {
        let [from, to] = [fallen, clip].map(|pose| attitude(pose, limb));
        let [start, end] = [from, to].map(|attitude| attitude * Vec3::NEG_Y);
        let middle = yaw_of(outward.unwrap_or(start));
        // A limb that points up or down has no heading to speak of.
        let level = ease(0.3, 0.7, planar(start).length().min(planar(end).length()));
        let round = level * (wrap(yaw_of(end) - middle) - wrap(yaw_of(start) - middle));
        let rise = swing(start, yaw_rotation(-round) * end);
        let left = (yaw_rotation(round) * rise * from).conjugate() * to;
        let twist = wrap(2.0 * atan2(left.y, left.w));

        let place = |pose: &Pose, joint| pose.model(joint).translation;
        let moved = |joint| place(fallen, joint).distance(place(clip, joint));
        let climb = place(clip, limb.end).y - place(fallen, limb.end).y;
        let way =
            (moved(limb.end) + climb.abs()).max(moved(limb.lower)).max(round.abs() / 170.0).max(twist.abs() / 200.0);
        Self { from, to, round, rise, twist, way, climb, seconds: 0.0 }
    }

    fn at(&self, share: f32) -> Quat {
        let twist = Quat::from_rotation_y((self.twist * share).to_radians());
        yaw_rotation(self.round * share) * Quat::IDENTITY.slerp(self.rise, share) * self.from * twist
    }
}

#[derive(Clone)]
pub struct HandOver {
    /// Both are in the clip's space.
    fallen: Pose,
    first: Pose,
    trunk_seconds: f32,
    sweeps: [Sweep; 4],
}

impl HandOver {
    /// `first` is the clip's pose where it is entered, and `blend` the seconds that a body near it needs.
    pub fn new(fallen: Pose, first: Pose, blend: f32) -> Self {
        let [from, to] = [&fallen, &first].map(|pose| joint_frames(pose, Transform::IDENTITY));
        let moved = |joint: usize| from[joint].translation.distance(to[joint].translation);
        let turned = from[HIPS].rotation.angle_between(to[HIPS].rotation).to_degrees();
        // At the same effort, four times the way takes twice as long.
        let seconds = |ways: f32| blend * ways.sqrt().clamp(1.0, SLOWEST);
        let mut trunk_seconds = seconds((moved(HIPS) / HIPS_WAY).max(moved(HEAD) / HEAD_WAY).max(turned / PELVIS_TURN));
        let mut sweeps: [Sweep; 4] = std::array::from_fn(|index| {
            let outward = [Vec3::X, Vec3::NEG_X].get(index).map(|&side| to[HIPS].rotation * side);
            let sweep = Sweep::new(&fallen, &first, &LIMBS[index], outward);
            Sweep { seconds: (1.3 * seconds(sweep.way / LIMB_WAY)).max(trunk_seconds), ..sweep }
        });
        if let Some(lower) = leg_crossed_under(&from, &to) {
            trunk_seconds = UNCROSSING * sweeps[lower].seconds;
            let others = sweeps.iter_mut().enumerate().filter(|(limb, _)| *limb != lower);
            others.for_each(|(_, sweep)| sweep.seconds = sweep.seconds.max(trunk_seconds));
        }
        Self { fallen, first, trunk_seconds, sweeps }
    }

    /// The clip's 0..1 share of the trunk.
    pub fn share(&self, time: f32) -> f32 {
        ease(0.0, self.trunk_seconds, time)
    }

    /// When a limb has joined the clip, and the trunk has stopped dragging it round.
    pub fn arrival(&self, limb: usize) -> f32 {
        self.sweeps[limb].seconds.max(self.trunk_seconds)
    }

    /// How far a hand or foot is picked up on its way, so that it does not drag. To get round an edge, it goes up
    /// early and comes down late.
    pub fn lift(&self, limb: usize, time: f32) -> f32 {
        let Sweep { way, climb, seconds, .. } = self.sweeps[limb];
        let gone = ramp(0.0, seconds, time);
        let climbed = if climb > 0.0 { ease(0.0, 0.55, gone) } else { ease(0.45, 1.0, gone) };
        (0.12 * way).min(0.07) * ease(0.0, 0.4, gone) * ease(1.0, 0.6, gone) + climb * (climbed - ease(0.0, 1.0, gone))
    }

    /// Takes the clip's pose `time` after the hand-over, and puts back what is left of the fallen one.
    pub fn blend(&self, pose: &mut Pose, time: f32) {
        let shares = self.sweeps.each_ref().map(|sweep| ease(0.0, sweep.seconds, time));
        if shares == [1.0; 4] {
            return;
        }
        let attitudes = LIMBS.map(|limb| attitude(pose, &limb));
        for joint in 0..JOINTS {
            let limb = LIMBS.iter().position(|limb| (limb.upper..=limb.end).contains(&joint));
            let share = limb.map_or(self.share(time), |limb| shares[limb]);
            // The way is from the fallen pose to the first, which never changes, with the clip's motion since on top.
            let (from, to, now) = (self.fallen.get(joint), self.first.get(joint), pose.get(joint));
            let rotation = from.rotation.slerp(to.rotation, share) * to.rotation.conjugate() * now.rotation;
            let translation = now.translation + (from.translation - to.translation) * (1.0 - share);
            pose.set(joint, Transform { rotation: rotation.normalize(), translation });
        }
        for (index, (limb, sweep)) in LIMBS.iter().zip(&self.sweeps).enumerate() {
            let attitude = sweep.at(shares[index]) * sweep.to.conjugate() * attitudes[index];
            pose.set_model_rotation(limb.upper, attitude * line_of(pose, limb).conjugate());
        }
    }
}
