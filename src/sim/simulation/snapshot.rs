//! Copies of a run at one tick, to go back to.

use std::mem::take;

use super::Simulation;
use crate::world::Scene;

pub(in crate::sim) struct Snapshot(Simulation);

impl Snapshot {
    /// How many characters it holds besides the fighters.
    pub fn crowd_size(&self) -> usize {
        self.0.crowd().map_or(0, |crowd| crowd.states().count())
    }

    /// Frees most of its memory. It can no longer be restored.
    pub fn forget_crowd(&mut self) {
        self.0.crowd = None;
    }

    pub fn is_whole(&self) -> bool {
        self.0.crowd.is_some() || self.0.scenario.scene != Scene::Crowd || self.0.frozen
    }
}

impl Simulation {
    /// Copies the present state, but not the input and the events, which grow with the run.
    pub(in crate::sim) fn snapshot(&mut self) -> Snapshot {
        let lists = (take(&mut self.scenario.input), take(&mut self.events));
        let snapshot = Snapshot(self.clone());
        (self.scenario.input, self.events) = lists;
        snapshot
    }

    /// Goes to a whole snapshot of this run. Its input before that tick must not have changed since.
    pub(in crate::sim) fn restore(&mut self, snapshot: &Snapshot) {
        *self = Self { scenario: take(&mut self.scenario), events: take(&mut self.events), ..snapshot.0.clone() };
        self.take_due_cues();
    }
}
