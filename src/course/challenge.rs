//! A challenge, and its marking: the lesson's input is simulated again with the learner's sliders, or their graph.

use std::sync::OnceLock;

use toml::Spanned;

use super::goal::Goal;
use super::header::{self, ChallengeHeader, Header};
use super::journey::{self, Journey};
use super::mark::Mark;
use super::source::{Problem, Result, Source};
use crate::formats::Scenario;
use crate::graph::SharedGraph;
use crate::params::Params;
use crate::replay::Simulation;

#[derive(Clone, Debug)]
pub struct Challenge {
    pub start: Scenario,
    pub solution: Scenario,
    /// The lesson's sliders that are not fixed. Nothing else that the learner changes counts.
    pub sliders: Vec<String>,
    goals: Vec<Goal>,
    /// The metres of the solution's journey that an answer must cover. They are found at the first marking.
    needed: OnceLock<Option<f64>>,
    /// Where the challenge begins.
    place: Problem,
}

impl Challenge {
    pub(super) fn read(
        table: &Spanned<ChallengeHeader>,
        lesson: &Header,
        sliders: &[String],
        [before, after]: [SharedGraph; 2],
        source: Source,
    ) -> Result<Self> {
        let own = table.get_ref();
        let seconds = own.seconds.as_ref().unwrap_or(&lesson.seconds);
        let scenario = lesson.scenario(seconds, own.input.as_ref().unwrap_or(lesson.input.get_ref()), source)?;
        let start = header::changed(&header::changed(&scenario, &own.start, source)?, &own.fixed, source)?;
        let solution = Scenario { graph: after, ..header::changed(&start, &own.solution, source)? };
        let start = Scenario { graph: before, ..start };

        let fixed = header::ids(&own.fixed);
        let sliders: Vec<String> = sliders.iter().filter(|id| !fixed.contains(id)).cloned().collect();
        if let Some(id) = header::ids(&own.solution).into_iter().find(|id| !sliders.contains(id)) {
            let place = own.solution.as_ref().map_or(table.span(), Spanned::span);
            return Err(source.problem(place, format!("the solution sets {id}, which the learner cannot")));
        }
        if own.goals.is_empty() || own.solution.is_none() && lesson.graphs.is_none() {
            return Err(source.problem(table.span(), "a challenge needs a solution and at least one goal"));
        }
        for goal in &own.goals {
            goal.get_ref().check(*seconds.get_ref()).map_err(|cause| source.problem(goal.span(), cause))?;
        }
        let goals = own.goals.iter().map(|goal| goal.get_ref().clone()).collect();
        Ok(Self { start, solution, sliders, goals, needed: OnceLock::new(), place: source.problem(table.span(), "") })
    }

    /// Marks the learner's parameters: each goal, and then the journey if it falls short.
    pub fn mark(&self, learner: &Params) -> Vec<Mark> {
        let mut scenario = self.start.clone();
        for spec in Params::specs().filter(|spec| self.sliders.contains(&spec.id())) {
            spec.set(&mut scenario.params, spec.get(learner)).expect("parameters hold only checked values");
        }
        let (mut marks, journey) = self.mark_goals(scenario);
        if !self.goals.iter().any(|goal| goal.metric.as_deref() == Some(journey::OWN_METRIC)) {
            marks.extend(journey.shortfall(*self.needed.get_or_init(|| Journey::of(self.solution.clone()).needed())));
        }
        marks
    }

    /// Marks the learner's graph, with the challenge's own parameters.
    pub fn mark_graph(&self, graph: &SharedGraph) -> Vec<Mark> {
        self.mark_goals(Scenario { graph: graph.clone(), ..self.start.clone() }).0
    }

    fn mark_goals(&self, scenario: Scenario) -> (Vec<Mark>, Journey) {
        let (mut simulation, mut figures) = (Simulation::new(scenario), vec![None; self.goals.len()]);
        let mut journey = Journey::default();
        while journey.step(&mut simulation) {
            self.goals.iter().zip(&mut figures).for_each(|(goal, figure)| *figure = goal.read(*figure, &simulation));
        }
        let is_free = |id: &str| self.sliders.iter().any(|slider| slider == id);
        let applies = |metric: &str| self.solution.lacks_for(metric, &is_free).is_none();
        let marks = self.goals.iter().zip(figures).map(|(goal, it)| goal.mark(it, &simulation.metrics(), applies));
        (marks.collect(), journey)
    }

    /// Makes sure that the solution passes, and that neither the start nor standing still does.
    /// A graph cannot stop the capsule, so it has no way to stand still.
    pub(super) fn prove(&self) -> Result<()> {
        let missed = |scenario: &Scenario| self.mark_goals(scenario.clone()).0.into_iter().find(Mark::is_missed);
        let standing = |scenario: &Scenario| Scenario { input: Default::default(), ..scenario.clone() };
        let cause = if let Some(Mark { label, value, .. }) = missed(&self.solution) {
            format!(
                "the solution misses the goal {label:?}, with {}",
                value.map_or("no value".into(), |v| v.to_string())
            )
        } else if missed(&self.start).is_none() {
            "the challenge is passed from the start".into()
        } else if self.start.graph == self.solution.graph
            && [&self.start, &self.solution].into_iter().any(|scenario| missed(&standing(scenario)).is_none())
        {
            "the challenge is passed by standing still".into()
        } else {
            return Ok(());
        };
        Err(Problem { cause, ..self.place.clone() })
    }
}
