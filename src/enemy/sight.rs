//! The enemy's one sense, and its memory of what it saw.

use glam::Vec3;

use crate::math::{planar, wrap, yaw_of};
use crate::world::{Block, Tick, clear_distance};

/// Metres above the feet.
const EYE_HEIGHT: f32 = 1.65;

/// The facts of this tick.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub position: Vec3,
    /// The body's heading, which the sight cone follows.
    pub facing: f32,
    pub speed: f32,
    /// In the middle of a swing, a bash or a dodge.
    pub committed: bool,
    /// Recoiling from a blow, down, or getting up.
    pub reeling: bool,
    pub shielded: bool,
    /// Enemies take turns, so that there is one blow to answer at a time.
    pub ally_attacking: bool,
    /// The real player. Only sight reads it.
    pub player: Sighting,
}

/// Where the player was last seen. Everything that the enemy decides comes from this, never from the real player.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Thrown back, down or getting up.
    pub reeling: bool,
    /// Seconds since. It is 0 while the player is in view.
    pub age: f32,
}

impl Sighting {
    /// This tick's sighting: a new one, or the `last` grown older, or none once that is forgotten.
    pub(super) fn update(last: Option<Self>, now: &Situation, tick: &Tick) -> Option<Self> {
        let (enemy, player) = (&tick.params.enemy, now.player);
        let offset = player.position - now.position;
        let in_range = offset.length() <= enemy.sight_range;
        let in_cone = wrap(yaw_of(offset) - now.facing).abs() <= enemy.sight_angle / 2.0;
        let (direction, distance) = offset.normalize_and_length();
        if in_range && in_cone && view_along(tick.world.blocks(), now.position, direction) >= distance {
            return Some(Self { age: 0.0, ..player });
        }
        last.map(|last| Self { age: last.age + tick.dt, ..last }).filter(|last| last.age <= enemy.memory)
    }

    /// Where the player will be in `seconds`, if they keep going.
    pub fn predicted(&self, seconds: f32) -> Vec3 {
        self.position + planar(self.velocity) * seconds
    }
}

/// How far someone standing at `foot` can see along the unit vector `direction`, in metres.
pub fn view_along(blocks: &[Block], foot: Vec3, direction: Vec3) -> f32 {
    clear_distance(blocks, foot + Vec3::Y * EYE_HEIGHT, direction, 0.0)
}
