//! Copies of a run at one tick, to go back to.

use std::mem::take;

use super::Simulation;

pub(crate) struct Snapshot(Simulation);

impl Snapshot {
    /// Copies the present state, but not the input and the events, which grow with the run.
    pub fn of(run: &mut Simulation) -> Self {
        let lists = (take(&mut run.scenario.input), take(&mut run.events));
        let snapshot = Self(run.clone());
        (run.scenario.input, run.events) = lists;
        snapshot
    }

    /// The run's input before its tick must not have changed since.
    pub fn restore(&self, run: &mut Simulation) {
        *run = Simulation { scenario: take(&mut run.scenario), events: take(&mut run.events), ..self.0.clone() };
        run.take_due_cues();
    }

    /// How many characters it holds besides the fighters.
    pub fn crowd_size(&self) -> usize {
        self.0.crowd().map_or(0, |crowd| crowd.states().len())
    }
}
