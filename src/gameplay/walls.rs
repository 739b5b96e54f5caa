//! The capsule against the scene: slopes that slow it, and walls that stop it.
//!
//! It brakes before a tall wall, because no clip stops a runner in one tick.

use glam::Vec3;

use super::Controller;
use crate::math::planar;
use crate::world::{CAPSULE_RADIUS, Tick};

/// A wall that leaves less than this share of a step blocks the way.
const BLOCKED_SHARE: f32 = 0.3;
/// How far ahead the capsule feels for a wall, in metres.
const FEELER: f32 = 0.05;
/// Nothing lower is braked for in good time, since the player may mean to jump on it.
pub(super) const TALL: f32 = 1.1;
/// How hard it brakes at the last moment, as in a dodge or for a wall met at a slant, in m/s²; and the m/s that it may still have as it touches.
const LAST_BRAKING: f32 = 40.0;
const GENTLE_CONTACT: f32 = 1.0;

impl Controller {
    /// The velocity that the capsule really has. `velocity` and `travelled` are what its legs would make on the level.
    pub fn ground_velocity(&self) -> Vec3 {
        self.velocity * self.vertical.climb.stride()
    }

    /// Moves the capsule along walls by a level displacement that is not its own doing, so it leaves no velocity.
    pub fn nudge(&mut self, displacement: Vec3, tick: &Tick) {
        self.position += self.moved_by(self.position, displacement, 0.0, tick);
    }

    /// Is pushed out of another character, who is moving at `theirs`, and stops closing on them.
    pub fn bump(&mut self, displacement: Vec3, theirs: Vec3, tick: &Tick) {
        self.nudge(displacement, tick);
        let out = displacement.normalize_or_zero();
        let lost = out * (self.velocity.dot(out) - theirs.dot(out).min(0.0)).min(0.0);
        (self.velocity, self.bumped) = (self.velocity - lost, self.bumped + lost);
    }

    /// The velocity, less what would carry it too fast for a body to stop into a wall that is over `height` metres high.
    pub(super) fn eased_toward_walls(&self, velocity: Vec3, height: f32, tick: &Tick) -> Vec3 {
        let ahead = velocity * (velocity.length() / LAST_BRAKING).min(0.5);
        let free = self.moved_by(self.position, ahead, 0.0, tick);
        let Some(into) = planar(ahead - free).try_normalize().filter(|_| planar(ahead - free).length() > 1e-3) else {
            return velocity;
        };
        let end = self.position + free;
        let counts = tick.params.ground.wall_braking
            && tick.world.height_at(end + into * (CAPSULE_RADIUS + FEELER), 0.1) > end.y + height;
        let allowed = (2.0 * LAST_BRAKING * free.dot(into).max(0.0)).sqrt().max(GENTLE_CONTACT);
        if counts { velocity - into * (velocity.dot(into) - allowed).max(0.0) } else { velocity }
    }

    /// Takes the level `step` that the velocity has made this tick.
    pub(super) fn travel(&mut self, step: Vec3, tick: &Tick) {
        if !self.vertical.in_air {
            self.vertical.climb.update(self.position, self.velocity, self.wanted, self.roll().is_some(), tick);
        }
        let is_open = |seconds: f32| tick.world.is_open(self.position + self.velocity * seconds, 1.2);
        self.vertical.near_blocks = !(is_open(0.0) && is_open(0.4));
        let stride = self.vertical.climb.stride();
        let moved = self.moved_by(self.position, step * stride, tick.dt, tick);
        let (unhindered, push) = (self.velocity, planar(moved) - step * stride);
        // Less than this is rounding.
        if let Some(normal) = push.try_normalize().filter(|_| push.length() > 1e-5) {
            self.velocity -= normal * self.velocity.dot(normal).min(0.0);
        }
        self.impact = (unhindered - self.velocity) * stride + std::mem::take(&mut self.bumped);
        (self.position, self.vertical.stepped) = (self.position + moved, moved.y);
        self.travelled = (planar(moved).length() / stride).min(step.length());
        // In the air the stick keeps pushing, so that a jump against a ledge carries over its top.
        self.blocked = !self.reversing && !self.vertical.in_air && self.faces_a_wall(tick);
    }

    /// What becomes of a level move from `from`: it slides along walls and, on foot, follows the ground.
    fn moved_by(&self, from: Vec3, step: Vec3, dt: f32, tick: &Tick) -> Vec3 {
        let world = tick.world;
        if self.vertical.in_air { world.slide_capsule(from, step, dt) } else { world.walk_capsule(from, step, dt) }
    }

    /// Whether the stick pushes at a wall that the capsule touches, or at a tall one that it can only just stop for.
    fn faces_a_wall(&self, tick: &Tick) -> bool {
        let Some(ahead) = self.wanted.try_normalize() else { return false };
        let stuck = |foot: Vec3| {
            let progress = tick.world.slide_capsule(foot, ahead * FEELER, 0.0).dot(ahead);
            progress < BLOCKED_SHARE * BLOCKED_SHARE * FEELER
        };
        if stuck(self.position) || !tick.params.ground.wall_braking {
            return stuck(self.position);
        }
        let closing = self.velocity.normalize_or(ahead).dot(ahead).max(0.0);
        let braking = (self.stopping_distance(tick.params) + self.speed() * tick.dt) * self.vertical.climb.stride();
        // The extra reach keeps a stop that falls a little short from setting off again.
        let reach = (braking * closing).min(4.0) + if self.blocked { 0.2 } else { 0.0 };
        let end = self.position + tick.world.walk_capsule(self.position, ahead * reach, 0.0);
        let wall = tick.world.height_at(end + ahead * (CAPSULE_RADIUS + FEELER), 0.1);
        wall > end.y + TALL && stuck(end)
    }
}
