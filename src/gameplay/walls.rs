//! The capsule against the scene: the walls that turn it and stop it.
//!
//! It brakes before a tall wall, because no clip stops a runner in one tick.

use glam::Vec3;

use super::mover::Mover;
use crate::math::planar;
use crate::world::{CAPSULE_RADIUS, Tick};

/// A wall that leaves less than this share of a step blocks the way.
const BLOCKED_SHARE: f32 = 0.3;
/// How far ahead the capsule feels for a wall, in metres.
const FEELER: f32 = 0.05;
/// Nothing lower is braked for in good time, since the player may mean to jump on it.
pub(super) const TALL: f32 = 1.1;
/// How hard it brakes at the last moment, as in a dodge or for a wall met at a slant, in m/s²; and the m/s that it may still have as it touches.
pub(super) const LAST_BRAKING: f32 = 40.0;
const GENTLE_CONTACT: f32 = 1.0;
/// It looks ahead these metres at a time. One long look would slide off the end of a wall, and miss it.
const LOOK: f32 = 0.25;

impl Mover {
    /// The velocity, less what would carry it too fast for a body to stop into a wall that is over `height` metres high.
    pub(super) fn eased_toward_walls(&self, velocity: Vec3, height: f32, tick: &Tick) -> Vec3 {
        let ahead = velocity * (velocity.length() / LAST_BRAKING).min(0.5);
        if !tick.params.ground.wall_braking || tick.world.is_open(self.position, ahead.length() + 2.0 * CAPSULE_RADIUS)
        {
            return velocity;
        }
        let (looks, mut scout) = ((ahead.length() / LOOK).ceil(), *self);
        (0..looks as u32).fold(velocity, |velocity, _| {
            let free = scout.moved_by(ahead / looks, 0.0, tick);
            scout.position += free;
            let (end, (into, turned_by)) = (scout.position, planar(ahead / looks - free).normalize_and_length());
            if turned_by <= 1e-3 || tick.world.height_at(end + into * (CAPSULE_RADIUS + FEELER), 0.1) <= end.y + height
            {
                return velocity;
            }
            let allowed = (2.0 * LAST_BRAKING * (end - self.position).dot(into).max(0.0)).sqrt().max(GENTLE_CONTACT);
            velocity - into * (velocity.dot(into) - allowed).max(0.0)
        })
    }

    /// What becomes of a level move: it slides along walls and, on foot, follows the ground.
    pub(super) fn moved_by(&self, step: Vec3, dt: f32, tick: &Tick) -> Vec3 {
        let (world, from) = (tick.world, self.position);
        if self.in_air { world.slide_capsule(from, step, dt) } else { world.walk_capsule(from, step, dt) }
    }

    /// Whether the stick pushes at a wall that the capsule touches, or at a tall one that it can only just stop for,
    /// with `braking` metres.
    pub(super) fn faces_a_wall(&self, braking: f32, was_blocked: bool, tick: &Tick) -> bool {
        let Some(ahead) = self.wanted.try_normalize() else { return false };
        let stuck = |foot: Vec3| {
            let progress = tick.world.slide_capsule(foot, ahead * FEELER, 0.0).dot(ahead);
            progress < BLOCKED_SHARE * BLOCKED_SHARE * FEELER
        };
        if stuck(self.position) || !tick.params.ground.wall_braking {
            return stuck(self.position);
        }
        let closing = self.velocity.normalize_or(ahead).dot(ahead).max(0.0);
        let ends_at_a_wall = |reach: f32| {
            let end = self.position + tick.world.walk_capsule(self.position, ahead * reach, 0.0);
            tick.world.height_at(end + ahead * (CAPSULE_RADIUS + FEELER), 0.1) > end.y + TALL && stuck(end)
        };
        // A longer look keeps a stop that falls a little short from setting off again. By itself it could slide past a post.
        let reach = (braking * closing).min(4.0);
        ends_at_a_wall(reach) || was_blocked && ends_at_a_wall(reach + 0.2)
    }
}
