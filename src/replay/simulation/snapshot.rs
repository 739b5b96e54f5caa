//! Copies of a run at one tick, to go back to.

use std::mem::take;

use super::Simulation;
use crate::scenes::Plain;

pub(crate) struct Snapshot {
    simulation: Simulation,
    is_whole: bool,
}

impl Snapshot {
    /// Copies the present state, but not the input and the events, which grow with the run.
    pub fn of(run: &mut Simulation) -> Self {
        let lists = (take(&mut run.scenario.input), take(&mut run.events));
        let snapshot = Self { simulation: run.clone(), is_whole: true };
        (run.scenario.input, run.events) = lists;
        snapshot
    }

    /// It must be whole, and the run's input before its tick must not have changed since.
    pub fn restore(&self, run: &mut Simulation) {
        *run =
            Simulation { scenario: take(&mut run.scenario), events: take(&mut run.events), ..self.simulation.clone() };
        run.take_due_cues();
    }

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
