//! How one goal or target went.

use serde::Serialize;

use crate::formats::Target;
use crate::metrics::Metrics;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    pub label: String,
    /// Absent if the signal was undefined throughout, or the metric does not apply.
    pub value: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub met: bool,
    /// False for a metric that the scene cannot move. Such a mark is neither met nor missed.
    pub applies: bool,
    /// What it has earned, and could.
    pub points: f64,
    pub out_of: f64,
}

impl Mark {
    pub(super) fn of_target(target: &Target, metrics: &Metrics) -> Self {
        Self::new(&target.metric, metrics.get(&target.metric), target.min, target.max)
            .worth(target.points.unwrap_or(1.0))
    }

    pub(super) fn worth(self, out_of: f64) -> Self {
        Self { points: if self.met { out_of } else { 0.0 }, out_of, ..self }
    }

    /// Whether it keeps an answer from passing.
    pub fn is_missed(&self) -> bool {
        self.applies && !self.met
    }

    pub(super) fn only_if(self, applies: bool) -> Self {
        if applies { self } else { Self { value: None, met: false, applies, ..self }.worth(0.0) }
    }

    /// The figure is judged as the learner sees it: to two decimals, or as many as its bounds have.
    pub(super) fn new(label: &str, value: Option<f64>, min: Option<f64>, max: Option<f64>) -> Self {
        let rounded = |value: f64, steps: f64| (value * steps).round() / steps + 0.0;
        let shows_bounds = |steps: &f64| min.iter().chain(&max).all(|&bound| rounded(bound, *steps) == bound);
        let steps = [1e2, 1e3, 1e4, 1e5].into_iter().find(shows_bounds).unwrap_or(1e6);
        let value = value.map(|value| rounded(value, steps));
        let range = min.unwrap_or(f64::NEG_INFINITY)..=max.unwrap_or(f64::INFINITY);
        let met = value.is_some_and(|value| range.contains(&value));
        Self { label: label.to_owned(), value, min, max, met, applies: true, points: f64::from(met), out_of: 1.0 }
    }
}
