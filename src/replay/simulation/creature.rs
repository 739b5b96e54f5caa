//! The creature's goals, drags and boxes as live input.

use glam::Vec3;

use super::Simulation;
use super::tools::in_centimetres;
use crate::formats::{Cue, Verb};
use crate::input::Action;

impl Simulation {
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
