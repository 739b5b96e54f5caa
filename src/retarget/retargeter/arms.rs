//! The arms: clear of a wide body and of the scene, and on the ground where ours lean on it.

use anim::{Limb, Pose};
use glam::{Quat, Vec3};

use super::moves::swivel;
use super::standing::Standing;
use super::{Retargeter, SIDES};
use crate::math::{Transform, atan2, ease, planar};
use crate::rig::{self, HIPS, UPPER_CHEST};

/// The shortest and the longest that an arm is made to span, as shares of its length.
const SPAN: [f32; 2] = [0.35, 0.97];

impl Retargeter {
    /// The degrees by which a hanging arm must swing out to pass the hips with as much room as the mannequin's has.
    pub(super) fn spread_needed(&self) -> f32 {
        let arm = SIDES[0].arm;
        if self.humanoid.hulls[arm.lower].is_empty() {
            return 0.0;
        }
        let shoulder = self.skeleton.bind_pose().model(arm.upper).translation.x;
        let body = (HIPS..=rig::SPINE).filter_map(|joint| self.flesh.reach(joint, Vec3::X)).fold(0.0, f32::max);
        let thickness = self.flesh.reach(arm.lower, Vec3::NEG_X).unwrap_or_default();
        let length = -(self.offset(arm.lower).y + self.offset(arm.end).y);

        atan2(body + thickness - shoulder - 0.03, 0.75 * length).clamp(0.0, 40.0)
    }

    pub(super) fn place_arms(&self, standing: &Standing, worn: &mut Pose) {
        let chest = worn.model(UPPER_CHEST).rotation;
        for (arm, outward) in [(SIDES[0].arm, 1.0), (SIDES[1].arm, -1.0)] {
            let upper = worn.model(arm.upper).rotation;
            let hanging = (upper * Vec3::Y).dot(chest * Vec3::Y).max(0.0);
            let spread = Quat::from_axis_angle(chest * Vec3::Z, (outward * self.spread * hanging).to_radians());
            worn.set_model_rotation(arm.upper, spread * upper);

            let hand = self.hand(standing, arm, worn);
            self.reach_hand(arm, hand.translation, worn);
            self.raise_elbow(standing, arm, planar(chest * Vec3::X * outward), worn);
            worn.set_model_rotation(arm.end, hand.rotation);
            self.raise_arm(standing, arm, worn);
        }
    }

    /// Swings the whole arm up, for a hand that is still in the ground.
    pub(super) fn raise_arm(&self, standing: &Standing, arm: Limb, worn: &mut Pose) {
        self.swing_clear(standing, arm.upper, &[arm.end], 40.0, worn);
    }

    /// Where the hand goes: on ours if that leans on the ground, and out of the ground and the walls.
    fn hand(&self, standing: &Standing, arm: Limb, worn: &Pose) -> Transform {
        let (ours, mut hand) = (standing.joints[arm.end], worn.model(arm.end));
        let height = ours.translation.y - standing.ground(arm.end, ours.translation);
        let leaning = standing.bowed * ease(0.4, 0.06, height);
        hand.translation = hand.translation.lerp(ours.translation, leaning);
        hand.rotation = hand.rotation.lerp(ours.rotation, leaning);
        hand.translation += standing.clear_of_walls(arm.end, self.flesh.at(arm.end, hand));
        hand.translation.y += standing.sunk(arm.end, self.flesh.at(arm.end, hand));
        hand
    }

    /// Neither folds the arm shut nor snaps it straight.
    fn reach_hand(&self, arm: Limb, wrist: Vec3, worn: &mut Pose) {
        let shoulder = worn.model(arm.upper).translation;
        let span = worn.model(arm.end).translation.distance(shoulder);
        let [shortest, longest] = SPAN.map(|share| -share * (self.offset(arm.lower).y + self.offset(arm.end).y));
        arm.reach(worn, shoulder + (wrist - shoulder).clamp_length(shortest.min(span), longest.max(span)));
    }

    /// A longer arm would fold its elbow into the ground or a wall. The elbow always goes `outward`, so that it has no
    /// side to choose. An arm that points that way already straightens instead.
    fn raise_elbow(&self, standing: &Standing, arm: Limb, outward: Vec3, worn: &mut Pose) {
        let sunk = |worn: &Pose| standing.sunk(arm.lower, self.knob(arm.lower, worn));
        let from_walls = standing.clear_of_walls(arm.lower, self.knob(arm.lower, worn));
        swivel(arm, (Vec3::Y + 2.0 * outward) * sunk(worn) + from_walls, worn);
        let [shoulder, wrist] = [arm.upper, arm.end].map(|joint| worn.model(joint).translation);
        self.reach_hand(arm, wrist + (planar(wrist - shoulder).normalize_or_zero() + Vec3::Y) * sunk(worn), worn);
    }
}
