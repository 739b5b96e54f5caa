//! A character's build: its bones and its flesh, at the size that it is worn.

use anim::{Pose, Skeleton};
use glam::{Quat, Vec3};

use super::flesh::Flesh;
use super::moves::at_most;
use super::standing::{Balls, Standing};
use crate::math::{Transform, atan2};
use crate::retarget::humanoid::{Humanoid, SIDES};
use crate::rig::{self, HIPS, JOINTS};

/// Lengths are in metres.
pub struct Physique {
    pub height: f32,
    /// Our joints, under our names, with the character's own bones.
    pub skeleton: Skeleton,
    /// Whether the character has each of them.
    pub has: [bool; JOINTS],
    /// Where the bone of a joint without children ends, in that joint's space.
    pub ends: [Vec3; JOINTS],
    pub flesh: Flesh,
    /// The thigh and the shank together.
    pub leg: f32,
    /// How many degrees further out its arms must hang than ours, to clear its body.
    pub spread: f32,
}

impl Physique {
    pub fn new(humanoid: &Humanoid, scale: f32) -> Self {
        let joints: [_; JOINTS] = std::array::from_fn(|joint| {
            let offset = Transform { translation: humanoid.offsets[joint] * scale, ..Transform::IDENTITY };
            (rig::skeleton().name(joint), rig::skeleton().parent(joint), offset)
        });
        let body = Self {
            height: humanoid.height() * scale,
            skeleton: Skeleton::new(&joints),
            has: std::array::from_fn(|joint| humanoid.bones[joint].is_some()),
            ends: humanoid.ends.map(|end| end * scale),
            flesh: Flesh::new(humanoid, scale),
            leg: humanoid.leg() * scale,
            spread: 0.0,
        };
        let has_mesh = !humanoid.hulls[SIDES[0].arm.lower].is_empty();
        Self { spread: if has_mesh { body.spread_needed() } else { 0.0 }, ..body }
    }

    /// A joint from its parent, in the bind pose.
    pub fn offset(&self, joint: usize) -> Vec3 {
        self.skeleton.bind_pose().get(joint).translation
    }

    /// A shoulder, an elbow or a knee, as a ball.
    pub fn knob(&self, joint: usize, worn: &Pose) -> impl Balls + use<> {
        [(worn.model(joint).translation, self.flesh.girth(joint))]
    }

    /// Turns a joint upward, by at most some degrees, until the parts that it carries are out of the ground.
    pub fn swing_clear(&self, standing: &Standing, pivot: usize, parts: &[usize], most: f32, worn: &mut Pose) {
        self.swing(pivot, parts[parts.len() - 1], Vec3::Y * self.deepest(standing, parts, worn), most, worn);
    }

    /// Turns a joint by at most some degrees, so that the middle of an `end` that it carries goes by `push`.
    pub fn swing(&self, pivot: usize, end: usize, push: Vec3, most: f32, worn: &mut Pose) {
        if push == Vec3::ZERO {
            return;
        }
        let from = worn.model(pivot);
        let lever = worn.model(end).point(self.ends[end] / 2.0) - from.translation;
        // A part that is pushed straight at its pivot cannot be swung, and the turn fades out toward there.
        let turn = lever.cross(push) / lever.length_squared().max(1e-4);
        let turn = turn.normalize_or_zero() * at_most(most.to_radians(), turn.length());
        worn.set_model_rotation(pivot, Quat::from_scaled_axis(turn) * from.rotation);
    }

    /// How much deeper in the ground some parts are than they may be.
    pub fn deepest(&self, standing: &Standing, parts: &[usize], worn: &Pose) -> f32 {
        let deepest = parts.iter().map(|&joint| self.depth(standing, joint, worn)).fold(0.0, f32::max);
        if deepest > 0.0 { (deepest - standing.allowance(parts)).max(0.0) } else { 0.0 }
    }

    fn depth(&self, standing: &Standing, joint: usize, worn: &Pose) -> f32 {
        standing.depth(joint, self.flesh.at(joint, worn.model(joint)))
    }

    /// The degrees by which a hanging arm must swing out to pass the hips with as much room as the mannequin's has.
    fn spread_needed(&self) -> f32 {
        let arm = SIDES[0].arm;
        let shoulder = self.skeleton.bind_pose().model(arm.upper).translation.x;
        let body = (HIPS..=rig::SPINE).filter_map(|joint| self.flesh.reach(joint, Vec3::X)).fold(0.0, f32::max);
        let thickness = self.flesh.reach(arm.lower, Vec3::NEG_X).unwrap_or_default();
        let length = -(self.offset(arm.lower).y + self.offset(arm.end).y);

        atan2(body + thickness - shoulder - 0.03, 0.75 * length).clamp(0.0, 40.0)
    }
}
