//! Keeps a body that is thicker than the mannequin out of the ground.

use glam::{Quat, Vec3};

use super::legs::{Standing, at_most};
use super::{Retargeter, SIDES};
use crate::math::Transform;
use crate::retarget::humanoid::Humanoid;
use crate::rig::flesh::balls;
use crate::rig::{self, CHEST, HEAD, HIPS, JOINTS, NECK, SPINE, UPPER_CHEST};
use anim::Pose;

/// Flesh gives this much, in metres, before the ground pushes back.
const GIVE: f32 = 0.015;
/// Half of the width of the mannequin's foot.
const FOOT: f32 = 0.06;

/// For each joint, balls in its space that reach as far as its flesh does.
pub(super) struct Flesh([Vec<(Vec3, f32)>; JOINTS]);

impl Flesh {
    /// A mesh's outermost vertices. A bare skeleton is given the mannequin's flesh, along its own bones.
    pub fn new(humanoid: &Humanoid, scale: f32) -> Self {
        let has_mesh = !humanoid.hulls[SIDES[0].leg.lower].is_empty();
        Self(std::array::from_fn(|joint| {
            if has_mesh {
                return humanoid.hulls[joint].iter().map(|&point| (point * scale, 0.0)).collect();
            }
            let along = Vec3::new(1.0, stretch(joint, |next| humanoid.offsets[next] * scale), 1.0);
            balls().iter().filter(|ball| ball.joint == joint).map(|ball| (ball.centre * along, ball.radius)).collect()
        }))
    }

    /// How far a joint's flesh reaches along a unit vector of its space.
    pub fn reach(&self, joint: usize, way: Vec3) -> Option<f32> {
        self.0[joint].iter().map(|(centre, radius)| centre.dot(way) + radius).reduce(f32::max)
    }

    /// How deep a joint's flesh is in the ground, when the joint is at `place`.
    pub fn depth(&self, joint: usize, place: Transform, standing: &Standing) -> f32 {
        let up = place.rotation.conjugate() * Vec3::Y;
        let lowest = self.0[joint].iter().min_by(|a, b| (a.0.dot(up) - a.1).total_cmp(&(b.0.dot(up) - b.1)));
        let underside = |&(centre, radius): &(Vec3, f32)| place.translation.y + centre.dot(up) - radius;
        lowest.map_or(0.0, |ball| (standing.ground(place.translation) - underside(ball) - GIVE).max(0.0))
    }

    /// How far to the left a wide foot must swing to pass the other.
    pub fn foot_room(&self, side: usize) -> f32 {
        let outward = [1.0, -1.0][side];
        let inner = self.reach(SIDES[side].leg.end, Vec3::NEG_X * outward);
        inner.map_or(0.0, |inner| outward * (inner - FOOT).max(0.0))
    }
}

/// How many times as long as ours the bone of an arm or a leg is. For any other joint it is 1.
pub(super) fn stretch(joint: usize, offset: impl Fn(usize) -> Vec3) -> f32 {
    let mut limbs = SIDES.iter().flat_map(|side| [side.arm, side.leg]);
    match limbs.any(|limb| limb.upper == joint || limb.lower == joint) {
        true => offset(joint + 1).y / rig::skeleton().bind_pose().get(joint + 1).translation.y,
        false => 1.0,
    }
}

impl Retargeter {
    /// A large head first nods clear of the ground, then props the back up, and only then lifts the whole body.
    pub(super) fn keep_trunk_above_ground(&self, standing: &Standing, worn: &mut Pose) {
        self.lift(self.deepest(standing, &[HIPS, SPINE], worn) * standing.lowered_to(0.55), worn);
        let back = (SPINE..=UPPER_CHEST).find(|&joint| self.humanoid.bones[joint].is_some());
        if self.humanoid.bones[HEAD].is_some() {
            self.swing_clear(standing, HEAD, &[HEAD], 25.0, worn);
        }
        back.inspect(|&back| self.swing_clear(standing, back, &[CHEST, UPPER_CHEST, NECK, HEAD], 35.0, worn));
        let shoulders = SIDES.map(|side| worn.model(side.arm.upper).translation);
        let sunk = shoulders.map(|shoulder| standing.ground(shoulder) + GIVE - shoulder.y);
        self.lift(self.deepest(standing, &[CHEST, UPPER_CHEST, NECK, HEAD], worn).max(sunk[0]).max(sunk[1]), worn);
    }

    /// Turns a joint upward, by at most some degrees, until the parts that it carries are out of the ground.
    pub(super) fn swing_clear(&self, standing: &Standing, pivot: usize, parts: &[usize], most: f32, worn: &mut Pose) {
        let depth = self.deepest(standing, parts, worn);
        let Some(&last) = parts.last().filter(|_| depth > 0.0) else { return };
        let from = worn.model(pivot);
        let lever = worn.model(last).point(self.ends[last] / 2.0) - from.translation;
        // A part straight below its pivot cannot be swung up, and the turn fades out toward there.
        let turn = lever.cross(Vec3::Y) * depth / lever.length_squared().max(1e-4);
        let turn = turn.normalize_or_zero() * at_most(most.to_radians(), turn.length());
        worn.set_model_rotation(pivot, Quat::from_scaled_axis(turn) * from.rotation);
    }

    fn deepest(&self, standing: &Standing, parts: &[usize], worn: &Pose) -> f32 {
        parts.iter().map(|&joint| self.depth(standing, joint, worn)).fold(0.0, f32::max)
    }

    pub(super) fn depth(&self, standing: &Standing, joint: usize, worn: &Pose) -> f32 {
        self.flesh.depth(joint, worn.model(joint), standing)
    }
}
