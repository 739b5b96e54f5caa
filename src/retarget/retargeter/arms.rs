//! The arms: clear of a wide body and of the scene, and on the ground where ours lean on it.

use anim::{Limb, Pose};
use glam::{Quat, Vec3};

use super::moves::swivel;
use super::physique::Physique;
use super::standing::Standing;
use crate::math::{Transform, ease, planar};
use crate::retarget::humanoid::SIDES;
use crate::rig::UPPER_CHEST;

/// The shortest and the longest that an arm is made to span, as shares of its length.
const SPAN: [f32; 2] = [0.35, 0.97];

pub struct ArmFit<'a> {
    pub body: &'a Physique,
    pub standing: &'a Standing<'a>,
}

impl ArmFit<'_> {
    pub fn place(&self, worn: &mut Pose) {
        let chest = worn.model(UPPER_CHEST).rotation;
        for (arm, outward) in [(SIDES[0].arm, 1.0), (SIDES[1].arm, -1.0)] {
            let upper = worn.model(arm.upper).rotation;
            let hanging = (upper * Vec3::Y).dot(chest * Vec3::Y).max(0.0);
            let spread = Quat::from_axis_angle(chest * Vec3::Z, (outward * self.body.spread * hanging).to_radians());
            worn.set_model_rotation(arm.upper, spread * upper);

            let hand = self.hand(arm, worn);
            self.reach_hand(arm, hand.translation, worn);
            self.raise_elbow(arm, planar(chest * Vec3::X * outward), worn);
            worn.set_model_rotation(arm.end, hand.rotation);
            self.raise_arm(arm, worn);
        }
    }

    /// Swings the whole arm up, for a hand that is still in the ground.
    pub fn raise_arm(&self, arm: Limb, worn: &mut Pose) {
        self.body.swing_clear(self.standing, arm.upper, &[arm.end], 40.0, worn);
    }

    /// Where the hand goes: on ours if that leans on the ground, and out of the ground and the walls.
    fn hand(&self, arm: Limb, worn: &Pose) -> Transform {
        let (ours, mut hand) = (self.standing.joints[arm.end], worn.model(arm.end));
        let height = ours.translation.y - self.standing.ground(arm.end, ours.translation);
        let leaning = self.standing.bowed * ease(0.4, 0.06, height);
        hand.translation = hand.translation.lerp(ours.translation, leaning);
        hand.rotation = hand.rotation.lerp(ours.rotation, leaning);
        hand.translation += self.standing.clear_of_walls(arm.end, self.body.flesh.at(arm.end, hand));
        hand.translation.y += self.standing.sunk(arm.end, self.body.flesh.at(arm.end, hand));
        hand
    }

    /// Neither folds the arm shut nor snaps it straight.
    fn reach_hand(&self, arm: Limb, wrist: Vec3, worn: &mut Pose) {
        let shoulder = worn.model(arm.upper).translation;
        let span = worn.model(arm.end).translation.distance(shoulder);
        let [shortest, longest] =
            SPAN.map(|share| -share * (self.body.offset(arm.lower).y + self.body.offset(arm.end).y));
        arm.reach(worn, shoulder + (wrist - shoulder).clamp_length(shortest.min(span), longest.max(span)));
    }

    /// A longer arm would fold its elbow into the ground or a wall. The elbow always goes `outward`, so that it has no
    /// side to choose. An arm that points that way already straightens instead.
    fn raise_elbow(&self, arm: Limb, outward: Vec3, worn: &mut Pose) {
        let sunk = |worn: &Pose| self.standing.sunk(arm.lower, self.body.knob(arm.lower, worn));
        let from_walls = self.standing.clear_of_walls(arm.lower, self.body.knob(arm.lower, worn));
        swivel(arm, (Vec3::Y + 2.0 * outward) * sunk(worn) + from_walls, worn);
        let [shoulder, wrist] = [arm.upper, arm.end].map(|joint| worn.model(joint).translation);
        self.reach_hand(arm, wrist + (planar(wrist - shoulder).normalize_or_zero() + Vec3::Y) * sunk(worn), worn);
    }
}
