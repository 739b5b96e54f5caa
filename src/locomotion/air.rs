//! The Jump state.

use super::Controller;
use super::mix::{Mix, Playhead};
use crate::math::{ease, forward};
use crate::motion::library;
use crate::trace::Side;

#[derive(Clone, Debug)]
pub struct Jump {
    /// The foot that reaches out to land.
    pub lead: Side,
    /// 0 for a standing jump, 1 for a running leap.
    leap: f32,
    launch_speed: f32,
}

impl Jump {
    /// The foot that last struck pushes off, and the other leads.
    pub fn enter(phase: f32, capsule: &Controller, body_yaw: f32, launch_speed: f32) -> Self {
        let lead = if (0.45..0.95).contains(&phase) { Side::Left } else { Side::Right };
        Self { lead, leap: Self::leap(capsule, body_yaw), launch_speed }
    }

    pub fn leap(capsule: &Controller, body_yaw: f32) -> f32 {
        ease(0.6, 3.2, capsule.velocity.dot(forward(body_yaw)))
    }

    /// 0 at take-off and 1 back at the same height. Playing by speed keeps the clip in step under any gravity.
    fn progress(&self, capsule: &Controller) -> f32 {
        (1.0 - capsule.vertical.speed / self.launch_speed) / 2.0
    }

    pub fn finished(&self, capsule: &Controller) -> bool {
        self.progress(capsule) > 1.1
    }

    pub fn mix(&self, capsule: &Controller) -> Mix {
        let mut mix = Mix::new(1.0);
        for (motion, weight) in [(&library().jump, 1.0 - self.leap), (&library().leaps[self.lead as usize], self.leap)]
        {
            mix.add(Playhead::new(motion, self.progress(capsule) * motion.duration()), weight);
        }
        mix
    }
}
