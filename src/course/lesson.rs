//! One lesson: a run before and after a technique or else a figure to drag, the words about it, and a challenge.

use footwork_figures::{FIGURES, Figure};
use toml::Spanned;

use super::challenge::Challenge;
use super::functions::{migrated, unknown};
use super::header::{self, Header};
use super::header::{Better, Focus, Prediction};
use super::markdown::Prose;
use super::source::{Problem, Result, Source};
use crate::drawings::{DIAGRAMS, Diagram};
use crate::formats::{Link, Scenario, View};
use crate::graph::SharedGraph;
use crate::metrics::Metrics;
use crate::replay::Simulation;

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
    /// Whether those two differ in their graphs, and the learner is to turn the one into the other.
    pub builds: bool,
    /// The metric that proves the point, if any does, and what the page calls it.
    pub metric: Option<String>,
    pub measure: String,
    pub better: Better,
    pub challenge: Option<Challenge>,
    pub then: Option<Challenge>,
    /// The names of its figure, which takes the place of the runs, and of the diagram that stands beside them.
    pub figure: Option<&'static str>,
    pub drawing: Option<&'static str>,
    pub focus: Focus,
    pub prediction: Option<Prediction>,
    /// The second that its author wants looked at.
    pub(super) stated_moment: Option<f64>,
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
        let scenario = header.run(source)?;
        if let Some(moment) = header.moment.as_ref().filter(|it| !(0.0..=scenario.seconds()).contains(it.get_ref())) {
            return Err(
                source.problem(moment.span(), format!("the moment must be within the run's {} s", scenario.seconds()))
            );
        }
        if let Some(table) = &header.predict {
            let Prediction { options, answer, .. } = table.get_ref();
            if options.len() < 2 || !(1..=options.len()).contains(answer) {
                return Err(source
                    .problem(table.span(), "a prediction needs two options or more, and an answer counted from 1"));
            }
        }
        if let Some(table) = header.then.as_ref().filter(|_| header.challenge.is_none()) {
            return Err(source.problem(table.span(), "[then] must follow a [challenge]"));
        }
        if let Some(metric) = &header.metric {
            Metrics::check_name(metric.get_ref()).map_err(|cause| source.problem(metric.span(), cause))?;
        }
        let metric = header.metric.as_ref().map(|metric| metric.get_ref().clone());
        let graphs = header.graphs(source)?;
        let with = |graph: &SharedGraph| Scenario { graph: graph.clone(), ..scenario.clone() };
        let [challenge, then] = [&header.challenge, &header.then]
            .map(|table| table.as_ref().map(|table| Challenge::read(table, &header, &sliders, graphs.clone(), source)));
        Ok(Self {
            id: id.to_owned(),
            prose: Prose::read(body, header.then.is_some()),
            code: code.map(|name| migrated(name.get_ref()).to_owned()).collect(),
            warnings: warnings.collect(),
            view: header.view(id, source)?,
            before: header::changed(&with(&graphs[0]), &header.before, source)?,
            after: header::changed(&with(&graphs[1]), &header.after, source)?,
            builds: header.graphs.is_some(),
            measure: if header.measure.is_empty() {
                metric.clone().unwrap_or_default()
            } else {
                header.measure.clone()
            },
            metric,
            better: header.better.unwrap_or_default(),
            challenge: challenge.transpose()?,
            then: then.transpose()?,
            figure: one_of(&header.figure, FIGURES.iter().map(|figure| figure.name), source)?,
            drawing: one_of(&header.drawing, DIAGRAMS.iter().map(|diagram: &Diagram| diagram.name), source)?,
            focus: header.focus,
            prediction: header.predict.map(Spanned::into_inner),
            stated_moment: header.moment.map(Spanned::into_inner),
            sliders,
            place: source.problem(header.metric.map_or(0..0, |metric| metric.span()), ""),
            title: header.title,
            summary: header.summary,
        })
    }

    pub fn figure(&self) -> Option<&'static Figure> {
        FIGURES.iter().find(|figure| Some(figure.name) == self.figure)
    }

    /// An estimate: reading at 150 words a minute, a minute to watch, and three for each challenge, or six to build one.
    pub fn minutes(&self) -> u32 {
        let challenges = [&self.prose.challenge, &self.prose.then].into_iter().filter(|text| !text.is_empty()).count();
        (self.prose.idea.split_whitespace().count().div_ceil(150) + 1 + if self.builds { 6 } else { 3 } * challenges)
            as u32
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
        self.challenge.iter().chain(&self.then).try_for_each(Challenge::prove)
    }
}

fn one_of(
    name: &Option<Spanned<String>>,
    known: impl Iterator<Item = &'static str>,
    source: Source,
) -> Result<Option<&'static str>> {
    let (Some(name), known) = (name, known.collect::<Vec<_>>()) else { return Ok(None) };
    let unknown =
        || source.problem(name.span(), format!("unknown name {:?} (expected {})", name.get_ref(), known.join(", ")));
    known.iter().find(|known| *known == name.get_ref()).map(|&found| Some(found)).ok_or_else(unknown)
}
