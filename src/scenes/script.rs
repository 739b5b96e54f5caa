//! The interface between a run and its scene.

use crate::clips::AnimationSet;
use crate::creature::Creature;
use crate::fight::{Actor, Fight};
use crate::graph::SharedGraph;
use crate::input::{Action, Intent};
use crate::metrics::Metrics;
use crate::params::Params;
use crate::physics::Balls;
use crate::world::{Tick, World};

/// What a scene is made from.
pub struct Start<'a> {
    pub seed: u32,
    pub params: &'a Params,
    pub world: &'a World,
    /// The player's.
    pub graph: &'a SharedGraph,
    pub clips: &'a AnimationSet,
    /// A twin is there to be compared with, and needs no bystanders.
    pub is_twin: bool,
}

pub type Begun = (Box<dyn Script>, Vec<Actor>);

/// What goes on in a scene. A snapshot copies it.
pub trait Script: Copied + Send + Sync {
    /// Between two ticks, so that a slider shows at once, even in a pause.
    fn follow_sliders(&mut self, _: &Start) {}

    fn tick(&mut self, actors: Actors, tick: &mut Tick) {
        actors.tick(tick);
    }

    /// Adds its own figures to those of the player.
    fn metrics(&self, player: Metrics) -> Metrics {
        player
    }

    /// Visits what it shows, for the digest.
    fn visit_state(&self, _: &Params, _: &mut dyn FnMut(f32)) {}

    fn is_won(&self, _: &Fight) -> bool {
        false
    }

    /// Whatever it has to draw besides the actors.
    fn crowd(&self) -> Option<&super::Crowd> {
        None
    }

    fn creature(&self) -> Option<&Creature> {
        None
    }
}

/// The player, its foes and the balls thrown at it, with this tick's input.
pub struct Actors<'a> {
    pub fight: &'a mut Fight,
    pub balls: &'a mut Balls,
    pub intent: &'a Intent,
    pub actions: &'a mut Vec<Action>,
}

impl Actors<'_> {
    pub fn tick(self, tick: &mut Tick) {
        self.balls.update(self.actions, self.fight.player().world_pose(), tick);
        self.fight.tick(self.intent, self.actions, tick);
    }
}

/// The script of a scene in which only the actors move.
#[derive(Clone)]
pub struct Plain;

impl Script for Plain {}

impl Plain {
    pub fn begin(_: &Start) -> Begun {
        (Box::new(Self), Vec::new())
    }
}

pub trait Copied {
    fn copied(&self) -> Box<dyn Script>;
}

impl<S: Script + Clone + 'static> Copied for S {
    fn copied(&self) -> Box<dyn Script> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Script> {
    fn clone(&self) -> Self {
        (**self).copied()
    }
}
