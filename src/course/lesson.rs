//! One lesson: a run before and after a technique, the words about it, and a challenge.

use serde::{Deserialize, Serialize};

use super::challenge::Challenge;
use super::functions::{migrated, unknown};
use super::header::{self, Header};
use super::markdown::Prose;
use super::source::{Problem, Result, Source};
use crate::formats::{Link, Scenario, View};
use crate::metrics::Metrics;
use crate::replay::Simulation;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Better {
    #[default]
    Lower,
    Higher,
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    pub summary: String,
    pub prose: Prose,
    /// The names of the functions that it shows.
    pub code: Vec<String>,
    pub sliders: Vec<String>,
    pub view: View,
    pub before: Scenario,
    pub after: Scenario,
    /// The metric that proves the point, if any does, and what the page calls it.
    pub metric: Option<String>,
    pub measure: String,
    pub better: Better,
    pub challenge: Option<Challenge>,
    /// What deserves mending, though the lesson opens.
    pub warnings: Vec<Problem>,
    /// Where the metric is named.
    place: Problem,
}

impl Lesson {
    pub const MAX_BYTES: usize = 256 << 10;

    /// Reads the file `{id}.md`, and refuses it at its first problem. Nothing is simulated.
    pub fn read(id: &str, text: &str) -> Result<Self> {
        let file = format!("{id}.md");
        let source = Source::new(&file, text);
        if text.len() > Self::MAX_BYTES {
            return Err(source.problem(0..0, format!("the lesson is larger than {} kB", Self::MAX_BYTES >> 10)));
        }
        let (header, body) = Header::read(source)?;
        if header.title.trim().is_empty() {
            return Err(source.problem(source.find("title", 0..0), "the title is empty"));
        }
        let code = header.code.iter().flat_map(|names| names.get_ref());
        let warnings = code.clone().filter_map(|name| Some(source.problem(name.span(), unknown(name.get_ref())?)));
        let sliders: Vec<_> =
            header.sliders.get_ref().iter().map(|id| header::slider(id, source)).collect::<Result<_>>()?;
        let scenario = header.scenario(&header.seconds, &header.input, source)?;
        if let Some(metric) = &header.metric {
            Metrics::check_name(metric.get_ref()).map_err(|cause| source.problem(metric.span(), cause))?;
        }
        let metric = header.metric.as_ref().map(|metric| metric.get_ref().clone());
        let challenge = header.challenge.as_ref().map(|table| Challenge::read(table, &header, &sliders, source));
        Ok(Self {
            id: id.to_owned(),
            prose: Prose::read(body),
            code: code.map(|name| migrated(name.get_ref()).to_owned()).collect(),
            warnings: warnings.collect(),
            view: header.view(id, source)?,
            before: header::changed(&scenario, &header.before, source)?,
            after: header::changed(&scenario, &header.after, source)?,
            measure: if header.measure.is_empty() {
                metric.clone().unwrap_or_default()
            } else {
                header.measure.clone()
            },
            metric,
            better: header.better.unwrap_or_default(),
            challenge: challenge.transpose()?,
            sliders,
            place: source.problem(header.metric.map_or(0..0, |metric| metric.span()), ""),
            title: header.title,
            summary: header.summary,
        })
    }

    /// The link that plays one of the lesson's runs, in its view.
    pub fn link(&self, scenario: &Scenario) -> String {
        Link { scenario: scenario.clone(), view: self.view.clone() }.write()
    }

    /// The lesson's metric over a whole run.
    pub fn score(&self, scenario: &Scenario) -> Option<f64> {
        let (metric, mut simulation) = (self.metric.as_ref()?, Simulation::new(scenario.clone()));
        while !simulation.finished() {
            simulation.step();
        }
        simulation.metrics().get(metric)
    }

    /// Simulates the lesson, to make sure that its metric improves and that its challenge is fair.
    pub fn prove(&self) -> Result<()> {
        if let Some((before, after)) = self.score(&self.before).zip(self.score(&self.after)) {
            let (improves, way) = match self.better {
                Better::Lower => (after < before, "lower"),
                Better::Higher => (after > before, "higher"),
            };
            if !improves {
                let cause = format!("the metric should be {way} after, but goes from {before:.2} to {after:.2}");
                return Err(Problem { cause, ..self.place.clone() });
            }
        }
        self.challenge.as_ref().map_or(Ok(()), Challenge::prove)
    }
}
