//! A capsule can change speed in one tick: at a jump, a wall or a step. A body has mass, so it hangs on a spring.

use glam::Vec3;

use crate::locomotion::Controller;
use crate::math::Spring;
use crate::world::Tick;

const HALF_LIFE: f32 = 0.09;

#[derive(Clone, Debug, Default)]
pub struct Suspension {
    offset: Spring<Vec3>,
}

impl Suspension {
    /// The body's offset from the capsule, in world space.
    pub fn update(&mut self, capsule: &Controller, tick: &Tick) -> Vec3 {
        self.offset.velocity += capsule.impact;
        if capsule.vertical.launched {
            // More than the launch, so that the body gathers itself and the legs have something to push.
            self.offset.velocity.y -= 1.3 * capsule.vertical.speed;
        }
        // A ramp raises the capsule a little on every tick, and only a true step should be smoothed.
        if capsule.vertical.stepped.abs() > capsule.travelled {
            self.offset.value.y -= capsule.vertical.stepped;
        }
        self.offset.step(Vec3::ZERO, HALF_LIFE, tick.dt);
        self.offset.value
    }
}
