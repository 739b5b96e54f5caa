//! The small changes to a pose that a fit is made of.

use anim::{Limb, Pose};
use glam::{Quat, Vec3};

use crate::math::atan2;
use crate::rig::HIPS;

pub fn lift(metres: f32, worn: &mut Pose) {
    worn.translate(HIPS, Vec3::Y * metres);
}

/// Turns a limb about the line from its root to its end, so that the elbow or the knee goes toward `push`.
pub fn swivel(limb: Limb, push: Vec3, worn: &mut Pose) {
    if push == Vec3::ZERO {
        return;
    }
    let [upper, lower, end] = [limb.upper, limb.lower, limb.end].map(|joint| worn.model(joint));
    let line = (end.translation - upper.translation).normalize_or_zero();
    let pole = (lower.translation - upper.translation).reject_from_normalized(line);
    // A straight limb has nothing to move, and would only spin.
    let turn = atan2(pole.cross(push).dot(line), pole.dot(pole + push).max(0.0) + 1e-3);
    worn.set_model_rotation(limb.upper, Quat::from_scaled_axis(line * turn.to_radians()) * upper.rotation);
}

/// `wanted` up to half of the limit, and then ever less of it.
pub fn at_most(limit: f32, wanted: f32) -> f32 {
    let half = limit / 2.0;
    if wanted <= half { wanted } else { limit - half * libm::expf(1.0 - wanted / half) }
}
