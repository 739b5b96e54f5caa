//! The creature's scene: its tick, and its goals, drags and boxes as live input.

use glam::Vec3;

use super::Simulation;
use super::tools::in_centimetres;
use crate::creature::{Creature, Order};
use crate::input::Action;
use crate::sim::{Cue, Verb};

impl Simulation {
    /// In the creature's scene it takes the place of the player, who is never ticked.
    pub fn creature(&self) -> Option<&Creature> {
        self.creature.as_deref()
    }

    /// Returns false if the scene has no creature.
    pub(super) fn tick_creature(&mut self, dt: f32) -> bool {
        let Some(creature) = &mut self.creature else { return false };
        self.actions.iter().filter_map(order).for_each(|order| creature.obey(order));
        creature.tick(self.intent.world_direction(true), &self.params, dt);
        creature.report(&mut self.trace);
        true
    }

    /// Sends the creature to a point, or with none along its course again.
    pub fn set_goal(&mut self, to: Option<Vec3>) {
        self.record_latest(Verb::Goal { to: to.map(in_centimetres) });
    }

    pub fn drag_creature(&mut self, to: Vec3) {
        self.record_latest(Verb::Drag { to: in_centimetres(to) });
    }

    /// Slides the box with this index, from 0, to a place on the ground.
    pub fn move_box(&mut self, index: usize, to: Vec3) {
        if index < crate::creature::Course::CRATES {
            self.record_latest(Verb::MoveBox { index: index as u32, to: in_centimetres(to.with_y(0.0)) });
        }
    }

    /// Whether the creature's body will be held on the next tick.
    pub(super) fn is_dragging_creature(&self) -> Option<bool> {
        let latest = self.actions.iter().rfind(|action| matches!(action, Action::Drag { .. } | Action::Release));
        Some(latest.map_or(self.creature()?.walker.dragged.is_some(), |&action| action != Action::Release))
    }

    /// A pointer can move several times between two ticks, and only its last place has any effect.
    fn record_latest(&mut self, verb: Verb) {
        let replaces = |last: &Verb| match (last, &verb) {
            (Verb::MoveBox { index: old, .. }, Verb::MoveBox { index: new, .. }) => old == new,
            _ => std::mem::discriminant(last) == std::mem::discriminant(&verb),
        };
        match self.scenario.input[self.earlier.taken..self.taken].last_mut() {
            Some(Cue { verb: Some(last), .. }) if replaces(last) => {
                *last = verb;
                self.revise();
            }
            _ => self.record(Cue { verb: Some(verb), ..Cue::default() }),
        }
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
