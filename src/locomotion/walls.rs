//! The capsule against the scene's walls.

use glam::Vec3;

use super::Controller;
use crate::math::planar;
use crate::world::Tick;

/// A wall that leaves less than this share of a step blocks the way.
const BLOCKED_SHARE: f32 = 0.3;

impl Controller {
    /// Moves the capsule along walls by a level displacement that is not its own doing, so it leaves no velocity.
    pub fn nudge(&mut self, displacement: Vec3, tick: &Tick) {
        self.position += planar(tick.world.slide_capsule(self.position, displacement, 0.0));
    }

    /// Takes the level `step` that the velocity has made this tick.
    pub(super) fn travel(&mut self, step: Vec3, tick: &Tick) {
        let made = planar(tick.world.slide_capsule(self.position, step, tick.dt));
        let unhindered = self.velocity;
        if let Some(normal) = (made - step).try_normalize() {
            self.velocity -= normal * self.velocity.dot(normal).min(0.0);
        }
        self.impact = unhindered - self.velocity;
        self.position += made;
        self.travelled = made.length().min(step.length());

        let probe = self.wanted.normalize_or_zero() * 0.05;
        let progress = tick.world.slide_capsule(self.position, probe, 0.0).dot(probe);
        // In the air the stick keeps pushing, so that a jump against a ledge carries over its top.
        self.blocked = !self.reversing
            && !self.vertical.in_air
            && progress < BLOCKED_SHARE * BLOCKED_SHARE * probe.length_squared();
    }
}
