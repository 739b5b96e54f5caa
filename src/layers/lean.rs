//! Leaning into acceleration.

use glam::{Vec2, Vec3};

use super::{add, additives};
use crate::locomotion::Controller;
use crate::math::{Spring, damp, forward, lerp, right};
use crate::params::Params;
use crate::pose::Pose;
use crate::trace::Signal;
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct Lean {
    /// Measured, in world space.
    pub acceleration: Vec3,
    /// `[right, forward]`, from -1 to 1.
    signal: Spring<Vec2>,
    /// The gait's share of a run's acceleration. A walker at its limit leans less than a runner at its.
    pace: f32,
}

impl Lean {
    pub fn update(&mut self, capsule: &Controller, body_yaw: f32, tick: &mut Tick) {
        let params = &tick.params.lean;
        self.acceleration = (capsule.velocity - capsule.previous_velocity) / tick.dt;
        let in_frame = |v: Vec3, yaw: f32| Vec2::new(v.dot(right(yaw)), v.dot(forward(yaw)));

        // Dividing by the controller's limit makes a full start read +1 and a full stop -1, whatever the settings.
        let (limit, pace) = capsule.limit(capsule.previous_velocity, self.acceleration, tick.params);
        let effort = (self.acceleration / limit).clamp_length_max(1.0);
        let target = in_frame(effort, if params.naive_world_axes { 0.0 } else { body_yaw });
        self.signal.step(target, params.half_life, tick.dt);
        self.pace = damp(self.pace, pace, 0.1, tick.dt);

        let (measured, lean) = (in_frame(self.acceleration, body_yaw), self.signal.value * params.gain);
        tick.trace.set(Signal::AccelRight, measured.x);
        tick.trace.set(Signal::AccelForward, measured.y);
        tick.trace.set(Signal::LeanRight, lean.x);
        tick.trace.set(Signal::LeanForward, lean.y);
    }

    pub fn apply(&self, pose: &mut Pose, scratch: &mut Pose, params: &Params) {
        let lean = self.signal.value * params.lean.gain * lerp(0.15, 1.0, self.pace);
        for (clip, weight) in additives(params).leans.iter().zip([lean.y, -lean.y, -lean.x, lean.x]) {
            if weight > 1e-4 {
                clip.in_space(params.stage.mesh_space).sample(0.0, scratch);
                add(pose, scratch, weight, params);
            }
        }
    }
}
