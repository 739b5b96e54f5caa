//! Assignments, grading and sweeps. The page runs each simulation a few ticks at a time, so that it stays responsive.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::course::{Assignment, Attempt, Entry, Grade};
use crate::formats::{Link, Scenario, View};
use crate::json::{InputError, Located};
use crate::render::Orbit;
use crate::replay::Simulation;

/// Why a link would not open, as one to a very long recording would not.
#[wasm_bindgen]
pub fn problem_of_link(link: &str) -> Option<String> {
    Link::read(link).err().map(|problem| problem.to_string())
}

/// One run of a whole scenario.
#[wasm_bindgen]
pub struct Trial(Attempt);

#[wasm_bindgen]
impl Trial {
    /// Runs a tick, and returns the progress: 1 at the end.
    pub fn step(&mut self) -> f64 {
        self.0.step();
        self.0.progress()
    }

    pub fn grade(&self) -> Result<Ts<Grade>, JsError> {
        Ok(self.0.grade().into_ts()?)
    }
}

/// A copy of the sandbox's scenario, to be run with other values.
#[wasm_bindgen]
pub struct Experiment(Scenario);

#[wasm_bindgen]
impl Experiment {
    /// With this parameter at this value throughout. A switch is 0 or 1.
    pub fn trial(&self, id: &str, value: f64) -> Result<Trial, JsError> {
        let mut scenario = self.0.clone();
        scenario.set_typed(id, &value.to_string())?;
        let params = scenario.params;
        scenario.hold([id], &params);
        Ok(Trial(Attempt::new(Simulation::new(scenario))))
    }

    /// Whether the sandbox still has this scenario, leaving one parameter aside.
    pub fn is_current(&self, sandbox: &Sandbox, id: &str) -> bool {
        let mut both = [self.0.clone(), sandbox.settled(self.0.seconds())];
        both.iter_mut().for_each(|scenario| scenario.hold([id], &self.0.params));
        both[0] == both[1]
    }
}

#[wasm_bindgen]
impl Sandbox {
    /// The scenario that replays the whole timeline, as a file.
    pub fn recording_file(&self) -> String {
        self.playback.whole().to_json()
    }

    /// The seconds of the whole run: its stated length, or else what has been played or scripted.
    pub fn run_length(&self) -> f64 {
        let scenario = self.simulation().scenario();
        let played = (self.playback.length() * 10.0).ceil() / 10.0;
        scenario.seconds.unwrap_or(if scenario.input.is_empty() { played.max(scenario.seconds()) } else { played })
    }

    pub fn experiment(&self, seconds: f64) -> Experiment {
        Experiment(self.settled(seconds))
    }

    /// An assignment on the present run, seen from the present camera, with this view's question, locks and targets.
    pub fn set_assignment(&self, seconds: f64, view: Ts<View>) -> Result<Coursework, JsError> {
        let Orbit { yaw, pitch, distance } = self.camera.orbit();
        let scenario = self.settled(seconds);
        let (camera, twin) = (Some([yaw, pitch, distance]), self.twin_view(&scenario));
        let view = View { camera, twin, over: None, ..view.to_rust()? };
        let checked = Located::new(&serde_json::json!(view.targets), "targets").targets();
        Ok(Coursework::of(checked.and_then(|_| Assignment::from_link(Link { scenario, view }))))
    }

    /// The assignment that has just been opened, given the view that came with it.
    pub fn opened_assignment(&self, view: Ts<View>) -> Result<Coursework, JsError> {
        let link = Link { scenario: self.simulation().scenario().clone(), view: view.to_rust()? };
        Ok(Coursework::of(Assignment::from_link(link)))
    }
}

impl Sandbox {
    /// The present input, with the sliders that the user has moved where they now are, from the start.
    fn settled(&self, seconds: f64) -> Scenario {
        let mut scenario = self.playback.settled();
        let seconds = *scenario.seconds.insert(seconds.clamp(0.0, crate::formats::MAX_SECONDS));
        scenario.input.retain(|cue| cue.at < seconds);
        scenario
    }
}

/// An assignment, and the links that are being graded against it. With a problem, it is empty.
#[wasm_bindgen]
#[derive(Default)]
pub struct Coursework {
    assignment: Assignment,
    problem: Option<String>,
    entries: Vec<Entry>,
    grades: Vec<Grade>,
}

#[wasm_bindgen]
impl Coursework {
    /// Takes an assignment's file, or its link.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        Self::of(Assignment::read(text))
    }

    pub fn problem(&self) -> Option<String> {
        self.problem.clone()
    }

    /// Why a teacher may not make it. One that is stored opens in spite of a target that does not apply.
    pub fn refusal(&self) -> Option<String> {
        self.problem().or_else(|| self.assignment.check_targets().err().map(|problem| problem.to_string()))
    }

    /// Makes its imports playable from the sandbox's files, or returns why it cannot.
    pub fn attach(&mut self, sandbox: &Sandbox) -> Option<String> {
        self.assignment.attach(&sandbox.assets).err().map(|problem| problem.to_string())
    }

    pub fn file(&self) -> String {
        self.assignment.to_json()
    }

    pub fn handout(&self) -> String {
        self.assignment.handout().write()
    }

    /// The link to hand in, with the sandbox's present sliders.
    pub fn answer(&self, sandbox: &Sandbox) -> String {
        self.assignment.answer(sandbox.simulation().params()).write()
    }

    /// The run that such a link would be graded by.
    pub fn attempt(&self, sandbox: &Sandbox) -> Trial {
        Trial(self.assignment.attempt(sandbox.simulation().params()))
    }

    /// The run of the link that is handed out.
    pub fn start(&self) -> Trial {
        Trial(self.assignment.attempt(&self.assignment.handout().scenario.params))
    }

    /// Takes a list of students' links, or returns why it cannot.
    pub fn enrol(&mut self, list: &str) -> Option<String> {
        self.grades.clear();
        Entry::list(list).map(|entries| self.entries = entries).err().map(|problem| problem.to_string())
    }

    pub fn enrolled(&self) -> usize {
        self.entries.len()
    }

    /// The run of the first link that has no grade yet.
    pub fn next_trial(&self) -> Option<Trial> {
        self.entries.get(self.grades.len()).map(|entry| Trial(self.assignment.examine(entry)))
    }

    pub fn record(&mut self, trial: &Trial) {
        self.grades.push(trial.0.grade());
    }

    /// The link to the run that earned the grade with this index.
    pub fn graded_link(&self, index: usize) -> String {
        let mut params = self.assignment.handout().scenario.params;
        for (id, &value) in self.grades.get(index).into_iter().flat_map(|grade| &grade.changed) {
            params.set(id, value).expect("a grade holds only checked values");
        }
        self.assignment.answer(&params).write()
    }

    pub fn csv(&self) -> String {
        self.assignment.csv(&self.grades)
    }
}

impl Coursework {
    fn of(read: Result<Assignment, InputError>) -> Self {
        match read {
            Ok(assignment) => Self { assignment, ..Self::default() },
            Err(problem) => Self { problem: Some(problem.to_string()), ..Self::default() },
        }
    }
}
