//! The arms: clear of a wide body, and on the ground where ours lean on it.

use glam::{Quat, Vec3};

use super::legs::Standing;
use super::{Retargeter, SIDES};
use crate::math::{acos, asin, atan2, ease};
use crate::rig::{self, HIPS, UPPER_CHEST};
use anim::{Limb, Pose};

/// How high an elbow or a wrist on the ground holds its joint, in metres.
const THICKNESS: f32 = 0.03;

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

    pub(super) fn place_arms(&self, ours: &Pose, standing: &Standing, worn: &mut Pose) {
        let chest = worn.model(UPPER_CHEST).rotation;
        for (arm, outward) in [(SIDES[0].arm, 1.0), (SIDES[1].arm, -1.0)] {
            let upper = worn.model(arm.upper).rotation;
            let hanging = (upper * Vec3::Y).dot(chest * Vec3::Y).max(0.0);
            let spread = Quat::from_axis_angle(chest * Vec3::Z, (outward * self.spread * hanging).to_radians());
            worn.set_model_rotation(arm.upper, spread * upper);

            let down = standing.lowered_to(0.6);
            if down == 0.0 {
                continue;
            }
            let (hand, mut place) = (ours.model(arm.end), worn.model(arm.end));
            let leaning = down * (1.0 - ease(0.06, 0.4, hand.translation.y - standing.ground(hand.translation)));
            place.translation = place.translation.lerp(hand.translation, leaning);
            place.rotation = place.rotation.lerp(hand.rotation, leaning);
            place.translation.y += down * self.flesh.depth(arm.end, place, standing);

            let shoulder = worn.model(arm.upper).translation;
            let copied = worn.model(arm.end).translation.distance(shoulder);
            let reach = copied.max(-0.97 * (self.offset(arm.lower).y + self.offset(arm.end).y));
            arm.reach(worn, shoulder + (place.translation - shoulder).clamp_length_max(reach));
            self.raise_elbow(standing, arm, down, worn);
            worn.set_model_rotation(arm.end, place.rotation);
            self.swing_clear(standing, arm.upper, &[arm.end], 40.0 * down, worn);
        }
    }

    /// A longer arm would fold its elbow into the ground. It straightens instead, and its hand lies further out.
    fn raise_elbow(&self, standing: &Standing, arm: Limb, weight: f32, worn: &mut Pose) {
        let raised = self.raise_bone(standing, arm.upper, weight, worn);
        let elbow = worn.get(arm.lower).rotation;
        let unbend = acos((elbow * Vec3::Y).y).min(1.5 * raised);
        worn.set_rotation(arm.lower, Quat::from_axis_angle(arm.hinge, -unbend.to_radians()) * elbow);
        self.raise_bone(standing, arm.lower, weight, worn);
    }

    /// Swings a bone of the arm up until its far end is out of the ground, and returns the degrees.
    fn raise_bone(&self, standing: &Standing, joint: usize, weight: f32, worn: &mut Pose) -> f32 {
        let from = worn.model(joint);
        let bone = from.rotation * self.offset(joint + 1);
        let wanted = (standing.ground(from.translation + bone) + THICKNESS - from.translation.y).min(0.0);
        let raise = weight * (asin(wanted / bone.length()) - asin(bone.y / bone.length())).max(0.0);
        // A bone that hangs straight down goes the way that it bends.
        let axis = (bone + 0.05 * (from.rotation * Vec3::Z)).cross(Vec3::Y).normalize_or_zero();
        worn.set_model_rotation(joint, Quat::from_scaled_axis(axis * raise.to_radians()) * from.rotation);
        raise
    }
}
