//! What the tree's conditions and tasks work with.

use glam::Vec3;

use super::route::Route;
use super::sight::Situation;
use super::{NavMesh, Sighting};
use crate::input::{Action, Gait};
use crate::math::Random;
use crate::trace::Task;
use crate::world::{Tick, clear_distance};

/// What lasts from tick to tick.
#[derive(Clone, Debug)]
pub(super) struct Blackboard {
    pub random: Random,
    pub sighting: Option<Sighting>,
    pub route: Route,
    /// The task that ran last, and its seconds so far.
    pub task: Task,
    pub elapsed: f32,
    pub since_swing: f32,
    /// Since it last evaded.
    pub blows_taken: u32,
    /// From its rounds until it first closes with the player.
    pub may_charge: bool,
    pub charge_landed: bool,
    /// The heading that it wants to face, and the one that it is keeping watch on.
    pub look: f32,
    pub watching: f32,
    /// Where its rounds take it next.
    pub post: Vec3,
    /// The side to which it circles, as -1 or +1, and for how many more seconds.
    pub circling: (f32, f32),
    /// Seconds since a chase came to a standstill.
    pub jammed: f32,
}

/// What the running task asks of the body.
#[derive(Default)]
pub(super) struct Orders {
    /// In world space.
    pub stick: Vec3,
    pub gait: Gait,
    pub target: Option<Vec3>,
    pub guard: bool,
    pub action: Option<Action>,
}

/// All that the tree's conditions and tasks can reach during one tick.
pub(super) struct Thought<'a> {
    pub now: &'a Situation,
    pub mesh: &'a NavMesh,
    pub tick: &'a Tick<'a>,
    pub mind: &'a mut Blackboard,
    pub orders: Orders,
    /// Seconds since the task being asked began.
    pub elapsed: f32,
}

impl Thought<'_> {
    /// The player, while in view.
    pub fn seen(&self) -> Option<Sighting> {
        self.mind.sighting.filter(|player| player.age == 0.0)
    }

    /// Metres to where the player was last seen.
    pub fn distance(&self) -> f32 {
        self.mind.sighting.map_or(f32::MAX, |player| player.position.distance(self.now.position))
    }

    /// Metres to the first wall that a walk along `direction` would meet, or graze.
    pub fn room_along(&self, direction: Vec3) -> f32 {
        let (waist, direction) = (self.now.position + Vec3::Y, direction.normalize_or(Vec3::Z));
        clear_distance(self.tick.world.blocks(), waist, direction, 0.1)
    }

    /// Seconds until it may swing again.
    pub fn cooldown(&self) -> f32 {
        (self.tick.params.enemy.swing_cooldown - self.mind.since_swing).max(0.0)
    }
}
