//! Copies of a run at one tick, to go back to.

use std::mem::take;

use super::Simulation;

pub(in crate::sim) struct Snapshot(Simulation);

impl Simulation {
    /// Copies the present state, but not the crowd, nor the input and the events, which grow with the run.
    pub(in crate::sim) fn snapshot(&mut self) -> Snapshot {
        let lists = (take(&mut self.scenario.input), take(&mut self.events), self.crowd.take());
        let snapshot = Snapshot(self.clone());
        (self.scenario.input, self.events, self.crowd) = lists;
        snapshot
    }

    /// Goes to a snapshot of this run. Its input before that tick must not have changed since.
    pub(in crate::sim) fn restore(&mut self, snapshot: &Snapshot) {
        *self = Self { scenario: take(&mut self.scenario), events: take(&mut self.events), ..snapshot.0.clone() };
        self.take_due_cues();
    }
}
