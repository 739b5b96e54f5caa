//! The root's path in a clip: what the controller does with its default settings.

use glam::Vec3;

use crate::math::forward;
use crate::params::Params;

/// The share of the full acceleration and braking that a speed gets. It makes a walk, a jog and a run take equally
/// long to start and to stop.
pub fn pace_scale(speed: f32) -> f32 {
    let gaits = Params::default().gait;
    speed.clamp(gaits.walk_speed, gaits.run_speed) / gaits.run_speed
}

/// Cruises along `heading_in` at `speed_in` until time 0, brakes to rest, then speeds up along `heading_out` to `speed_out`.
#[derive(Clone, Copy, Default)]
pub struct Path {
    pub speed_in: f32,
    pub heading_in: f32,
    pub speed_out: f32,
    pub heading_out: f32,
}

impl Path {
    /// When the root is at rest.
    pub fn standstill(&self) -> f32 {
        self.speed_in / (Params::default().movement.braking * pace_scale(self.speed_in))
    }

    pub fn position(&self, time: f32) -> Vec3 {
        forward(self.heading_in) * self.distance_in(time) + forward(self.heading_out) * self.distance_out(time)
    }

    /// Metres along the path since time 0.
    pub fn distance(&self, time: f32) -> f32 {
        self.distance_in(time) + self.distance_out(time)
    }

    fn distance_in(&self, time: f32) -> f32 {
        let braked = time.clamp(0.0, self.standstill());
        let lost = if braked > 0.0 { braked * braked / (2.0 * self.standstill()) } else { 0.0 };
        self.speed_in * (time.min(self.standstill()) - lost)
    }

    fn distance_out(&self, time: f32) -> f32 {
        let acceleration = Params::default().movement.acceleration * pace_scale(self.speed_out);
        let moving = (time - self.standstill()).max(0.0);
        let speeding_up = moving.min(self.speed_out / acceleration);
        acceleration * speeding_up * speeding_up / 2.0 + self.speed_out * (moving - speeding_up)
    }
}
