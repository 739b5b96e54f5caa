//! What a challenge asks of a run.

use serde::Deserialize;

use super::mark::Mark;
use crate::formats::Target;
use crate::metrics::Metrics;
use crate::replay::Simulation;
use crate::trace::Signal;

/// A range that a metric, or a figure taken from a signal, must lie in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    label: String,
    pub(super) metric: Option<String>,
    signal: Option<String>,
    #[serde(default)]
    take: Statistic,
    /// The seconds between which the signal is read.
    from: Option<f64>,
    to: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
}

/// How a signal's values become one figure.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Statistic {
    #[default]
    Last,
    Highest,
    Lowest,
    Sum,
}

impl Goal {
    pub(super) fn check(&self, seconds: f64) -> std::result::Result<(), String> {
        match (&self.metric, &self.signal) {
            (Some(metric), None) if self.from.or(self.to).is_none() => Metrics::check_name(metric)?,
            (Some(_), None) => return Err("a metric covers the whole run, so it takes no from or to".into()),
            (None, Some(signal)) if Signal::from_id(signal).is_some() => {}
            (None, Some(signal)) => return Err(format!("unknown signal {signal:?}")),
            _ => return Err("a goal needs either a metric or a signal".into()),
        }
        let in_order = self.from.unwrap_or(0.0) <= self.to.unwrap_or(seconds) && self.to.unwrap_or(0.0) <= seconds;
        if !in_order {
            return Err(format!("from and to must be in order, and within the run's {seconds} s"));
        }
        Target::check_range(self.min, self.max).map_err(|cause| cause.replace("needs", "a goal needs"))
    }

    /// Takes the tick that has just run into the signal's figure.
    pub(super) fn read(&self, figure: Option<f64>, simulation: &Simulation) -> Option<f64> {
        let watched = self.from.unwrap_or(0.0) - 1e-6..=self.to.unwrap_or(f64::INFINITY) + 1e-6;
        let value = self.signal.as_ref().and_then(|id| simulation.signal(id)).map(f64::from);
        let value = value.filter(|_| watched.contains(&simulation.time()));
        figure.into_iter().chain(value).reduce(match self.take {
            Statistic::Last => |_, value| value,
            Statistic::Highest => f64::max,
            Statistic::Lowest => f64::min,
            Statistic::Sum => |sum, value| sum + value,
        })
    }

    pub(super) fn mark(&self, figure: Option<f64>, metrics: &Metrics, applies: impl Fn(&str) -> bool) -> Mark {
        let value = self.metric.as_ref().map_or(figure, |name| metrics.get(name));
        Mark::new(&self.label, value, self.min, self.max).only_if(self.metric.as_deref().is_none_or(applies))
    }
}
