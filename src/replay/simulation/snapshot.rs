//! Copies of a run at one tick, to go back to.

use std::mem::take;

use super::Simulation;
use crate::scenes::Plain;

pub(crate) struct Snapshot {
    simulation: Simulation,
    is_whole: bool,
}

impl Snapshot {
    /// How many characters it holds besides the fighters.
    pub fn crowd_size(&self) -> usize {
        self.simulation.crowd().map_or(0, |crowd| crowd.states().len())
    }

    /// Frees most of its memory. It can no longer be restored.
    pub fn forget_crowd(&mut self) {
        (self.simulation.script, self.is_whole) = (Box::new(Plain), false);
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }
}

impl Simulation {
    /// Copies the present state, but not the input and the events, which grow with the run.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        let lists = (take(&mut self.scenario.input), take(&mut self.events));
        let snapshot = Snapshot { simulation: self.clone(), is_whole: true };
        (self.scenario.input, self.events) = lists;
        snapshot
    }

    /// Goes to a whole snapshot of this run. Its input before that tick must not have changed since.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        *self =
            Self { scenario: take(&mut self.scenario), events: take(&mut self.events), ..snapshot.simulation.clone() };
        self.take_due_cues();
    }
}
