//! Grades a student's link. Only its unlocked sliders are taken from it, and the teacher's own run is simulated.

use std::collections::BTreeMap;

use serde::Serialize;

use super::challenge::Mark;
use super::{Assignment, Entry};
use crate::params::{Params, Value};
use crate::sim::{Limits, Link, Metrics, Simulation, Target};

/// How far a link's input may exceed the teacher's: by minutes of dragging a slider. More is not even unpacked.
const ALLOWANCE: Limits = Limits { bytes: 512 << 10, cues: 10_000, reason: ", far more than the assignment's" };
/// The most bytes that a cue without settings takes in a link.
const CUE_BYTES: usize = 300;
const SETTING_BYTES: usize = 60;
const LONGEST_REASON: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Pass,
    /// It misses a target.
    Fail,
    /// It changes what it may not.
    Flagged,
    /// It cannot be read.
    #[default]
    Invalid,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct Grade {
    /// Where the link starts in the list, from 1.
    pub line: usize,
    pub name: String,
    pub pass: bool,
    pub result: Standing,
    /// Why it does not pass.
    pub reasons: Vec<String>,
    /// The parameters that differ from the teacher's, by id.
    pub changed: BTreeMap<String, Value>,
    pub targets: Vec<Mark>,
    pub metrics: Option<Metrics>,
}

/// A grade in the making. The page simulates it a few ticks at a time.
pub struct Attempt {
    grade: Grade,
    targets: Vec<Target>,
    /// None for a link that cannot be read.
    run: Option<Simulation>,
}

impl Assignment {
    pub fn grade(&self, entry: &Entry) -> Grade {
        let mut attempt = self.examine(entry);
        while attempt.step() {}
        attempt.grade()
    }

    pub(crate) fn examine(&self, entry: &Entry) -> Attempt {
        let grade = Grade { line: entry.line, name: entry.name.clone(), ..Grade::default() };
        match self.read_answer(&entry.link) {
            Ok(link) => {
                let review = self.review(&link.scenario);
                let grade = Grade { reasons: review.flags, changed: review.changed, ..grade };
                Attempt { grade, ..self.attempt(&review.params) }
            }
            Err(cause) => {
                let reasons = vec![cause.chars().take(LONGEST_REASON).collect()];
                Attempt { grade: Grade { reasons, ..grade }, targets: Vec::new(), run: None }
            }
        }
    }

    pub(crate) fn attempt(&self, student: &Params) -> Attempt {
        Attempt::new(Simulation::new(self.answer(student).scenario), self.targets.clone())
    }

    fn read_answer(&self, text: &str) -> Result<Link, String> {
        let limits = self.limits();
        // Packing shrinks input to well under a quarter of its allowance, and searching a long text takes time.
        if (limits.bytes / 4..=Link::MAX_BYTES).contains(&text.len()) {
            return Err(format!("the link has {} kB{}", text.len() >> 10, limits.reason));
        }
        if text.len() <= Link::MAX_BYTES && !text.contains('#') && !Link::is_in(text) {
            return Err("there is no Footwork link on this line".to_owned());
        }
        Link::read_within(text, limits).map_err(|cause| cause.to_string())
    }

    fn limits(&self) -> Limits {
        let input = &self.scenario.input;
        let bytes: usize = input.iter().map(|cue| CUE_BYTES + SETTING_BYTES * cue.set.len()).sum();
        Limits {
            bytes: (bytes + ALLOWANCE.bytes).min(Link::LIMITS.bytes),
            cues: input.len() + ALLOWANCE.cues,
            ..ALLOWANCE
        }
    }
}

impl Attempt {
    pub fn new(run: Simulation, targets: Vec<Target>) -> Self {
        Self { grade: Grade::default(), targets, run: Some(run) }
    }

    /// Runs one tick, or returns false at the end.
    pub fn step(&mut self) -> bool {
        self.run.as_mut().filter(|run| !run.finished()).map(Simulation::step).is_some()
    }

    /// From 0 to 1.
    #[cfg(target_arch = "wasm32")]
    pub fn progress(&self) -> f64 {
        self.run.as_ref().filter(|run| !run.finished()).map_or(1.0, |run| run.time() / run.scenario().seconds())
    }

    pub fn grade(&self) -> Grade {
        let mut grade = self.grade.clone();
        let Some(metrics) = self.run.as_ref().map(Simulation::metrics) else { return grade };
        let flagged = !grade.reasons.is_empty();
        grade.targets = self.targets.iter().map(|target| Mark::of_target(target, &metrics)).collect();
        grade.reasons.extend(grade.targets.iter().filter(|mark| !mark.met).map(shortfall));
        grade.pass = grade.reasons.is_empty();
        grade.result = match (flagged, grade.pass) {
            (true, _) => Standing::Flagged,
            (false, true) => Standing::Pass,
            (false, false) => Standing::Fail,
        };
        Grade { metrics: Some(metrics), ..grade }
    }
}

fn shortfall(Mark { label, value, min, max, .. }: &Mark) -> String {
    let value = value.unwrap_or(f64::NAN);
    match min.filter(|&min| value < min) {
        Some(min) => format!("{label} is {value}, under {min}"),
        None => format!("{label} is {value}, over {}", max.unwrap_or(f64::INFINITY)),
    }
}
