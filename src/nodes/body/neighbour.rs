//! Another character's trunk. Capsules keep the feet apart, but two bodies that lean together reach well outside them.

use anim::WorldPose;
use glam::Vec3;

use crate::math::{planar, ramp};
use crate::rig::{self, HEAD, HIPS};

/// Half of a trunk's thickness, in metres.
const RADIUS: f32 = 0.12;

/// In world space: from the hips to the middle of the head.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour([Vec3; 2]);

impl Neighbour {
    /// Its pose is the last tick's, and it will have `moved` on from there.
    pub fn new(pose: &WorldPose, moved: Vec3) -> Self {
        let [head] = pose.points(HEAD, [rig::SKULL]);
        Self([pose.position(HIPS) + moved, head + moved])
    }

    /// The level move that takes a ball out of it. That tends toward the ball's own `hips`, so that two heads do not pass.
    pub fn way_out(&self, centre: Vec3, radius: f32, hips: Vec3) -> Vec3 {
        let [seat, head] = self.0;
        let nearest = seat.lerp(head, ramp(0.0, seat.distance_squared(head), (centre - seat).dot(head - seat)));
        let (out, distance) = (centre - nearest).normalize_and_length();
        let home = planar(hips - seat).normalize_or_zero();
        (planar(out) + 0.5 * home).normalize_or_zero() * (radius + RADIUS - distance).max(0.0)
    }
}
