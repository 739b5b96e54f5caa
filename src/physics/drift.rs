//! How a shove carries the capsule off.

use glam::Vec3;

/// The level motion that shoves have given the capsule. It slows at a constant rate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drift {
    pub velocity: Vec3,
    pub braking: f32,
}

impl Drift {
    /// How far it will go in the next `seconds`.
    pub fn ahead(&self, seconds: f32) -> Vec3 {
        let Some(direction) = self.velocity.try_normalize() else { return Vec3::ZERO };
        let speed = self.velocity.length();
        let time = seconds.min(speed / self.braking);
        direction * (speed - self.braking * time / 2.0) * time
    }
}
