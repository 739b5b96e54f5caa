//! The creature on its obstacle course. It takes the place of the player, who is never ticked.

use super::{Actors, Description, Feature, Script};
use crate::creature::{Creature, Order};
use crate::input::Action;
use crate::params::Params;
use crate::world::{Layout, Tick};

pub const SCENE: Description = Description {
    // The course has solids of its own, which move.
    layout: Layout::default,
    // The creature is wide and low, so it is seen from further away, higher up and to one side.
    camera: Some([75.0, 22.0, 6.5]),
    features: &[Feature::Creature],
    begin: |start| (Box::new(Creature::new(start.seed, start.params)), Vec::new()),
};

impl Script for Creature {
    fn tick(&mut self, actors: Actors, tick: &mut Tick) {
        actors.actions.iter().filter_map(order).for_each(|order| self.obey(order));
        Creature::tick(self, actors.intent.world_direction(true), tick.params, tick.dt);
        self.report(tick.trace);
    }

    fn visit_state(&self, _: &Params, visit: &mut dyn FnMut(f32)) {
        self.numbers().for_each(visit);
    }

    fn creature(&self) -> Option<&Creature> {
        Some(self)
    }
}

fn order(action: &Action) -> Option<Order> {
    match *action {
        Action::Goal { to } => Some(Order::Goal(to)),
        Action::Drag { to } => Some(Order::Drag(Some(to))),
        Action::Release => Some(Order::Drag(None)),
        Action::MoveBox { index, to } => Some(Order::MoveBox { index, to }),
        _ => None,
    }
}
