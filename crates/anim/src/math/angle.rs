//! Trigonometry in degrees, and headings on the ground plane (0 is +Z, positive turns right).

use glam::{Quat, Vec3};

/// The sine of an angle in degrees.
pub fn sin(degrees: f32) -> f32 {
    libm::sinf(degrees.to_radians())
}

/// The cosine of an angle in degrees.
pub fn cos(degrees: f32) -> f32 {
    libm::cosf(degrees.to_radians())
}

/// Clamps its argument, because rounding can carry a sine just past 1.
pub fn asin(x: f32) -> f32 {
    libm::asinf(x.clamp(-1.0, 1.0)).to_degrees()
}

/// Clamps its argument, because rounding can carry a cosine just past 1.
pub fn acos(x: f32) -> f32 {
    libm::acosf(x.clamp(-1.0, 1.0)).to_degrees()
}

/// The angle of the point `(x, y)`, in degrees.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x).to_degrees()
}

/// Maps an angle to -180..=180. An exact half turn reads +180, to the right.
pub fn wrap(degrees: f32) -> f32 {
    degrees - 360.0 * ((degrees - 180.0) / 360.0).ceil()
}

/// The degrees from one rotation to another, about any axis and the short way round.
pub fn turn_between(from: Quat, to: Quat) -> f32 {
    let turn = to * from.conjugate();
    2.0 * atan2(turn.xyz().length(), turn.w.abs())
}

/// The signed distance from one circular 0..1 phase to another, the short way round.
pub fn phase_gap(from: f32, to: f32) -> f32 {
    wrap((to - from) * 360.0) / 360.0
}

/// The fractional part of a phase, in 0..1 for negative phases too.
pub fn wrap_phase(phase: f32) -> f32 {
    let fraction = phase - phase.floor();
    if fraction < 1.0 { fraction } else { 0.0 }
}

/// The weighted mean of circular phases, given as `(phase, weight)`: 0.95 and 0.05 meet at 0, not 0.5.
pub fn mean_phase(phases: impl IntoIterator<Item = (f32, f32)>) -> f32 {
    let (x, y) = phases
        .into_iter()
        .fold((0.0, 0.0), |(x, y), (phase, weight)| (x + weight * cos(phase * 360.0), y + weight * sin(phase * 360.0)));
    wrap_phase(atan2(y, x) / 360.0)
}

/// The unit vector that a heading faces.
pub fn forward(yaw: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(yaw.to_radians());
    Vec3::new(-sin, 0.0, cos)
}

/// The unit vector to the right of a heading.
pub fn right(yaw: f32) -> Vec3 {
    forward(yaw + 90.0)
}

/// The heading of a vector, ignoring its height.
pub fn yaw_of(direction: Vec3) -> f32 {
    atan2(-direction.x, direction.z)
}

/// The rotation that turns +Z to a heading.
pub fn yaw_rotation(yaw: f32) -> Quat {
    Quat::from_rotation_y(-yaw.to_radians())
}

/// A vector laid flat on the ground plane.
pub fn planar(v: Vec3) -> Vec3 {
    Vec3::new(v.x, 0.0, v.z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrap_sends_a_tie_to_the_right() {
        assert_eq!([wrap(180.0), wrap(-180.0), wrap(190.0), wrap(-540.0)], [180.0, 180.0, -170.0, 180.0]);
    }

    #[test]
    fn right_of_forward_is_minus_x() {
        assert!(right(0.0).distance(Vec3::NEG_X) < 1e-6);
        assert!((yaw_rotation(30.0) * Vec3::Z).distance(forward(30.0)) < 1e-6);
        assert!((yaw_of(forward(-110.0)) + 110.0).abs() < 1e-4);
    }

    #[test]
    fn phases_blend_across_the_seam() {
        assert!(phase_gap(0.0, mean_phase([(0.95, 0.5), (0.05, 0.5)])).abs() < 1e-5);
        assert!((phase_gap(0.9, 0.1) - 0.2).abs() < 1e-5);
    }
}
