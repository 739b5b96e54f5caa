//! The crowd's place in a run.

use super::Simulation;
use crate::sim::Metrics;
use crate::sim::crowd::Crowd;

impl Simulation {
    pub fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_deref()
    }

    pub(super) fn fill_crowd(&mut self) {
        self.crowd.iter_mut().for_each(|crowd| crowd.fill(self.params.crowd.count, self.scenario.seed, &self.world));
    }

    pub(super) fn with_crowd(&self, metrics: Metrics) -> Metrics {
        let Some(crowd) = self.crowd() else { return metrics };
        Metrics { crowd_updates: crowd.mean_updates(), crowd_jump_deg: crowd.worst_jump, ..metrics }
    }
}
