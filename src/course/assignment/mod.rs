//! An assignment: a run, what students may change in it, and what their answer must do.

mod brief;
mod coding;
mod file;
pub(super) mod review;
mod secrets;
mod vary;

use brief::Brief;
use secrets::Secrets;

use super::journey::Needed;
use crate::formats::{Answer, Link, Scenario, Target, View};
use crate::graph::SharedGraph;
use crate::json::{InputError, Result};
use crate::params::Params;
use crate::retarget::AssetLibrary;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// As the teacher wrote it, with its length stated.
    pub(super) scenario: Scenario,
    /// In the order of the parameters' table.
    pub(super) unlocked: Vec<String>,
    pub(super) targets: Vec<Target>,
    pub(super) brief: Brief,
    pub(super) secrets: Secrets,
    /// The question, and how the page shows the run.
    view: View,
    pub(super) needed: Needed,
}

/// All that a student may have made. An assignment takes only the parts that it asks for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    pub params: Params,
    pub graph: SharedGraph,
    pub answer: Answer,
}

impl Assignment {
    /// Refuses a target whose metric does not apply to its run. Reading does not, so that a stored one opens.
    pub fn check_targets(&self) -> Result<()> {
        let view = |targets: &Vec<Target>| View { targets: Some(targets.clone()), ..self.view.clone() };
        for &scene in self.brief.vary.scenes.iter().chain([&self.scenario.scene]) {
            let scenario = Scenario { scene, ..self.scenario.clone() };
            for run in &self.secrets.runs {
                let link = Link { scenario: run.over(scenario.clone()), view: view(self.targets_of(run)) };
                link.check_targets().map_err(|cause| InputError(format!("{}: {cause}", run.name)))?;
            }
            Link { scenario, view: view(&self.targets) }.check_targets()?;
        }
        Ok(())
    }

    /// Refuses a copy that lacks the hidden runs, as the link that is handed out does.
    pub fn check_gradable(&self) -> Result<()> {
        if self.brief.hidden && !self.secrets.has_hidden() {
            let cause = "this is the students' copy, without its hidden runs: grade with the teacher's own file";
            return Err(InputError(format!("assignment: {cause}")));
        }
        Ok(())
    }

    /// For attaching the files that it imports.
    pub fn scenario_mut(&mut self) -> &mut Scenario {
        self.needed = Needed::default();
        self.secrets.runs.iter_mut().for_each(|run| run.needed = Needed::default());
        &mut self.scenario
    }

    /// Makes its imports playable. A run with stand-ins would earn other marks, so a missing file is an error.
    pub fn attach(&mut self, assets: &AssetLibrary) -> Result<()> {
        self.scenario_mut().attach(assets).into_iter().next().map_or(Ok(()), Err)
    }

    pub fn varies(&self) -> bool {
        !self.brief.vary.is_empty()
    }

    /// The assignment as one student gets it.
    pub fn version(&self, student: &str) -> Self {
        let (mut version, vary) = (self.clone(), &self.brief.vary);
        if !self.varies() {
            return version;
        }
        vary.change(student, version.scenario_mut());
        let hidden = version.secrets.runs.iter_mut().filter_map(|run| run.targets.as_mut()).flatten();
        for target in version.targets.iter_mut().chain(hidden) {
            let first = self.targets.iter().find(|first| first.metric == target.metric);
            let Some(shift) = first.and_then(|first| vary.shift(student, first)) else { continue };
            let bounds = [&mut target.min, &mut target.max].into_iter().flatten();
            bounds.for_each(|bound| *bound = ((*bound + shift) * 1e6).round() / 1e6);
        }
        version.view.targets = Some(version.targets.clone());
        version
    }

    /// What a student has before they change anything.
    pub fn untouched(&self, student: &str) -> Work {
        let answer = Answer { student: student.trim().to_owned(), ..Answer::default() };
        Work { params: self.scenario.params, graph: self.scenario.graph.clone(), answer }
    }

    /// The teacher's solution, over the values that a student starts from.
    pub fn solution(&self, student: &str) -> Work {
        let (solution, mut work) = (&self.secrets.solution, self.untouched(student));
        solution.params.iter().for_each(|(id, &value)| work.params.set(id, value).expect("its values were checked"));
        work.answer.source.clone_from(&solution.source);
        Work { graph: solution.graph.clone().unwrap_or(work.graph), ..work }
    }

    /// The link that all students start from.
    pub fn handout(&self) -> Link {
        self.answer(&self.untouched(""))
    }

    /// The link that one of them gets from that by typing their name.
    pub fn handout_for(&self, student: &str) -> Link {
        let version = self.version(student);
        version.answer(&version.untouched(student))
    }

    /// The link to hand in: the teacher's run with a student's work in it.
    pub fn answer(&self, work: &Work) -> Link {
        let answer = Some(work.answer.clone()).filter(|answer| *answer != Answer::default());
        let brief = Some(self.brief.to_json(true).to_string()).filter(|_| self.brief != Brief::default());
        Link { scenario: self.run_of(work), view: View { answer, brief, ..self.view.clone() } }
    }

    /// The unlocked sliders have the student's values from start to end. The starter stands in for unreadable code.
    pub(super) fn run_of(&self, work: &Work) -> Scenario {
        let mut scenario = self.scenario.clone();
        scenario.hold(self.unlocked.iter().map(String::as_str), &work.params);
        if self.brief.frees_graph() {
            scenario.graph = work.graph.clone();
        }
        if let Some((coding, hook)) = self.brief.exercise.as_ref().and_then(|coding| Some((coding, coding.hook?))) {
            let theirs = work.answer.source.as_ref().and_then(|source| coding.compile(source).ok());
            scenario.scripts = scenario.scripts.with(hook, theirs.or(Some(coding.starter.clone())));
        }
        scenario
    }

    /// The same in the hidden run with this number, from 1, or in the open one for 0.
    pub fn numbered_run(&self, number: usize, work: &Work) -> Scenario {
        let (open, hidden) = (self.run_of(work), number.checked_sub(1).and_then(|it| self.secrets.runs.get(it)));
        let Some(mut scenario) = hidden.map(|run| run.over(open.clone())) else { return open };
        scenario.hold(self.unlocked.iter().map(String::as_str), &work.params);
        scenario
    }

    pub(super) fn targets_of<'a>(&'a self, run: &'a secrets::HiddenRun) -> &'a Vec<Target> {
        run.targets.as_ref().unwrap_or(&self.targets)
    }

    /// Why a student may not have this graph.
    pub fn breach(&self, graph: &SharedGraph) -> Option<String> {
        self.brief.breach(&self.scenario.graph, graph)
    }

    /// Its fields that a link packs, as JSON.
    pub fn brief(&self) -> String {
        self.brief.to_json(false).to_string()
    }

    pub fn exercise(&self) -> Option<&coding::Coding> {
        self.brief.exercise.as_ref()
    }
}
