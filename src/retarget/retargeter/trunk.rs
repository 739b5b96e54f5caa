//! The trunk and the head: out of the ground and the walls, however much larger they are than ours.

use anim::Pose;
use glam::Vec3;

use super::moves::lift;
use super::physique::Physique;
use super::standing::{CROUCHING, Standing};
use crate::math::ease;
use crate::retarget::humanoid::SIDES;
use crate::rig::{CHEST, HEAD, HIPS, NECK, SPINE, UPPER_CHEST};

const SEAT: [usize; 2] = [HIPS, SPINE];
const BACK: [usize; 4] = [CHEST, UPPER_CHEST, NECK, HEAD];
/// The most degrees that the head nods, and that the back bends.
const NOD: f32 = 25.0;
const BEND: f32 = 35.0;

pub struct TrunkFit<'a> {
    pub body: &'a Physique,
    pub standing: &'a Standing<'a>,
}

impl TrunkFit<'_> {
    /// An upright body leans back from a wall. One that is diving would only be flipped over.
    pub fn lean_from_walls(&self, worn: &mut Pose) {
        let upright = ease(0.5, 0.9, (self.standing.joints[CHEST].rotation * Vec3::Y).y);
        if let Some(back) = self.back() {
            self.body.swing(back, HEAD, self.way_from_walls(&BACK, worn) * upright, BEND, worn);
        }
    }

    /// The hips give way for whatever a lean has left in a wall.
    pub fn keep_out_of_walls(&self, worn: &mut Pose) {
        worn.translate(HIPS, self.way_from_walls(&[HIPS, SPINE, CHEST, UPPER_CHEST, HEAD], worn));
    }

    /// The level move that frees some parts of the trunk, and the shoulders.
    fn way_from_walls(&self, parts: &[usize], worn: &Pose) -> Vec3 {
        let moved = SIDES
            .iter()
            .map(|side| self.standing.clear_of_walls(side.arm.upper, self.body.knob(side.arm.upper, worn)))
            .sum();
        parts.iter().fold(moved, |moved: Vec3, &joint| {
            moved + self.standing.clear_of_walls(joint, self.body.flesh.at(joint, worn.model(joint).seen_from(-moved)))
        })
    }

    /// A large head first nods clear of the ground, then props the back up, and only then lifts the whole body.
    pub fn keep_above_ground(&self, worn: &mut Pose) {
        lift(self.body.deepest(self.standing, &SEAT, worn) * self.standing.lowered_to(CROUCHING), worn);
        if self.body.has[HEAD] {
            self.body.swing_clear(self.standing, HEAD, &[HEAD], NOD, worn);
        }
        self.back().inspect(|&back| self.body.swing_clear(self.standing, back, &BACK, BEND, worn));
        let [left, right] = SIDES.map(|side| self.standing.sunk(side.arm.upper, self.body.knob(side.arm.upper, worn)));
        lift(self.body.deepest(self.standing, &BACK, worn).max(left).max(right), worn);
    }

    /// The lowest joint of its spine.
    fn back(&self) -> Option<usize> {
        (SPINE..=UPPER_CHEST).find(|&joint| self.body.has[joint])
    }
}
