//! The crowd's place in a run.

use super::Simulation;
use crate::sim::Metrics;
use crate::sim::crowd::Crowd;

impl Simulation {
    pub fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_deref()
    }

    /// Takes the crowd out for a journey in time, since replaying it would take too long.
    pub(in crate::sim) fn set_crowd_aside(&mut self) -> Option<Box<Crowd>> {
        self.crowd.take()
    }

    /// It carries on from where it was, except at tick 0, where it begins again.
    pub(in crate::sim) fn return_crowd(&mut self, crowd: Option<Box<Crowd>>) {
        self.crowd = if self.ticks() == 0 { crowd.map(|_| Box::default()) } else { crowd };
        self.fill_crowd();
    }

    pub(super) fn fill_crowd(&mut self) {
        self.crowd.iter_mut().for_each(|crowd| crowd.fill(self.params.crowd.count, self.scenario.seed, &self.world));
    }

    pub(super) fn with_crowd(&self, metrics: Metrics) -> Metrics {
        let Some(crowd) = self.crowd() else { return metrics };
        Metrics { crowd_updates: crowd.mean_updates(), crowd_jump_deg: crowd.worst_jump, ..metrics }
    }
}
