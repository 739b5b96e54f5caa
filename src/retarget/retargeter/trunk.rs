//! The trunk and the head: out of the ground and the walls, however much larger they are than ours.

use anim::Pose;
use glam::{Quat, Vec3};

use super::moves::at_most;
use super::standing::{Balls, CROUCHING, Standing};
use super::{Retargeter, SIDES};
use crate::math::ease;
use crate::rig::{CHEST, HEAD, HIPS, NECK, SPINE, UPPER_CHEST};

const SEAT: [usize; 2] = [HIPS, SPINE];
const BACK: [usize; 4] = [CHEST, UPPER_CHEST, NECK, HEAD];
/// The most degrees that the head nods, and that the back bends.
const NOD: f32 = 25.0;
const BEND: f32 = 35.0;

impl Retargeter {
    /// An upright body leans back from a wall. One that is diving would only be flipped over.
    pub(super) fn lean_from_walls(&self, standing: &Standing, worn: &mut Pose) {
        let upright = ease(0.5, 0.9, (standing.joints[CHEST].rotation * Vec3::Y).y);
        if let Some(back) = self.back() {
            self.swing(back, HEAD, self.way_from_walls(standing, &BACK, worn) * upright, BEND, worn);
        }
    }

    /// The hips give way for whatever a lean has left in a wall.
    pub(super) fn keep_trunk_out_of_walls(&self, standing: &Standing, worn: &mut Pose) {
        worn.translate(HIPS, self.way_from_walls(standing, &[HIPS, SPINE, CHEST, UPPER_CHEST, HEAD], worn));
    }

    /// The level move that frees some parts of the trunk, and the shoulders.
    fn way_from_walls(&self, standing: &Standing, parts: &[usize], worn: &Pose) -> Vec3 {
        let moved =
            SIDES.iter().map(|side| standing.clear_of_walls(side.arm.upper, self.knob(side.arm.upper, worn))).sum();
        parts.iter().fold(moved, |moved: Vec3, &joint| {
            moved + standing.clear_of_walls(joint, self.flesh.at(joint, worn.model(joint).seen_from(-moved)))
        })
    }

    /// A shoulder, an elbow or a knee, as a ball.
    pub(super) fn knob(&self, joint: usize, worn: &Pose) -> impl Balls + use<> {
        [(worn.model(joint).translation, self.flesh.girth(joint))]
    }

    /// A large head first nods clear of the ground, then props the back up, and only then lifts the whole body.
    pub(super) fn keep_trunk_above_ground(&self, standing: &Standing, worn: &mut Pose) {
        self.lift(self.deepest(standing, &SEAT, worn) * standing.lowered_to(CROUCHING), worn);
        if self.humanoid.bones[HEAD].is_some() {
            self.swing_clear(standing, HEAD, &[HEAD], NOD, worn);
        }
        self.back().inspect(|&back| self.swing_clear(standing, back, &BACK, BEND, worn));
        let [left, right] = SIDES.map(|side| standing.sunk(side.arm.upper, self.knob(side.arm.upper, worn)));
        self.lift(self.deepest(standing, &BACK, worn).max(left).max(right), worn);
    }

    /// The lowest joint of its spine.
    fn back(&self) -> Option<usize> {
        (SPINE..=UPPER_CHEST).find(|&joint| self.humanoid.bones[joint].is_some())
    }

    /// Turns a joint upward, by at most some degrees, until the parts that it carries are out of the ground.
    pub(super) fn swing_clear(&self, standing: &Standing, pivot: usize, parts: &[usize], most: f32, worn: &mut Pose) {
        self.swing(pivot, parts[parts.len() - 1], Vec3::Y * self.deepest(standing, parts, worn), most, worn);
    }

    /// Turns a joint by at most some degrees, so that the middle of an `end` that it carries goes by `push`.
    fn swing(&self, pivot: usize, end: usize, push: Vec3, most: f32, worn: &mut Pose) {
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
    pub(super) fn deepest(&self, standing: &Standing, parts: &[usize], worn: &Pose) -> f32 {
        let deepest = parts.iter().map(|&joint| self.depth(standing, joint, worn)).fold(0.0, f32::max);
        if deepest > 0.0 { (deepest - standing.allowance(parts)).max(0.0) } else { 0.0 }
    }

    fn depth(&self, standing: &Standing, joint: usize, worn: &Pose) -> f32 {
        standing.depth(joint, self.flesh.at(joint, worn.model(joint)))
    }

    pub(super) fn lift(&self, metres: f32, worn: &mut Pose) {
        worn.translate(HIPS, Vec3::Y * metres);
    }
}
