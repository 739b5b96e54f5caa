//! Grades a student's link. Only its unlocked sliders are taken from it, and the teacher's own run is simulated.

use std::collections::BTreeMap;

use serde::Serialize;

use super::challenge::Mark;
use super::journey::{self, Journey, Survey};
use super::{Assignment, Entry};
use crate::formats::{Limits, Link, Scenario, Target};
use crate::metrics::Metrics;
use crate::params::{Params, Value};
use crate::replay::Simulation;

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
    /// It misses a target, or does not make the journey.
    Fail,
    /// It changes what it may not.
    Flagged,
    /// It cannot be read, or no target applies.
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
    /// Only for an answer that falls short of the run's journey.
    pub journey: Option<Mark>,
    pub metrics: Option<Metrics>,
}

/// A grade in the making. The page simulates it a few ticks at a time.
#[derive(Default)]
pub struct Attempt {
    grade: Grade,
    /// Each with whether it applies.
    targets: Vec<(Target, bool)>,
    /// None for a link that cannot be read.
    run: Option<Simulation>,
    journey: Journey,
    survey: Survey,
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
                Attempt { grade: Grade { reasons, ..grade }, ..Attempt::default() }
            }
        }
    }

    pub(crate) fn attempt(&self, student: &Params) -> Attempt {
        Attempt {
            targets: self.targets.iter().map(|target| (target.clone(), self.applies(&target.metric))).collect(),
            survey: Survey::new(&self.needed, || self.journeys()),
            ..Attempt::new(Simulation::new(self.answer(student).scenario))
        }
    }

    /// The runs whose journey will do: the one handed out, and the same with the free sliders at their defaults, since
    /// a teacher may start from a speed that is meant to be put right.
    fn journeys(&self) -> Vec<Scenario> {
        if self.targets.iter().any(|target| target.metric == journey::OWN_METRIC) {
            return Vec::new();
        }
        let mut runs = vec![self.handout().scenario, self.answer(&Params::default()).scenario];
        runs.dedup();
        runs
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
    pub fn new(run: Simulation) -> Self {
        Self { run: Some(run), ..Self::default() }
    }

    /// Runs one tick, or returns false at the end.
    pub fn step(&mut self) -> bool {
        self.run.as_mut().is_some_and(|run| self.survey.step() || self.journey.step(run))
    }

    /// From 0 to 1.
    #[cfg(target_arch = "wasm32")]
    pub fn progress(&self) -> f64 {
        let Some(run) = self.run.as_ref().filter(|run| !run.finished()) else { return 1.0 };
        let share = |run: &Simulation| (run.time() / run.scenario().seconds()).min(1.0);
        self.survey.runs().chain([run]).map(share).sum::<f64>() / (1 + self.survey.runs().count()) as f64
    }

    pub fn grade(&self) -> Grade {
        let mut grade = self.grade.clone();
        let Some(metrics) = self.run.as_ref().map(Simulation::metrics) else { return grade };
        let flagged = !grade.reasons.is_empty();
        let mark = |(target, applies): &(Target, bool)| Mark::of_target(target, &metrics).only_if(*applies);
        grade.targets = self.targets.iter().map(mark).collect();
        if !grade.targets.is_empty() && !grade.targets.iter().any(|mark| mark.applies) {
            grade.reasons.push("none of the assignment's targets applies to its scene".to_owned());
            let result = if flagged { Standing::Flagged } else { Standing::Invalid };
            return Grade { result, metrics: Some(metrics), ..grade };
        }
        grade.journey = self.journey.shortfall(self.survey.needed());
        grade.reasons.extend(grade.targets.iter().filter(|mark| mark.is_missed()).map(shortfall));
        grade.reasons.extend(grade.journey.iter().map(stays_behind));
        grade.pass = grade.reasons.is_empty();
        grade.result = match (flagged, grade.pass) {
            (true, _) => Standing::Flagged,
            (false, true) => Standing::Pass,
            (false, false) => Standing::Fail,
        };
        Grade { metrics: Some(metrics), ..grade }
    }
}

fn stays_behind(Mark { value, min, .. }: &Mark) -> String {
    let [made, needed] = [value, min].map(|metres| metres.unwrap_or(0.0));
    format!("it must still make the run's journey, but travels {made} m of the {needed} m needed")
}

fn shortfall(Mark { label, value, min, max, .. }: &Mark) -> String {
    let value = value.unwrap_or(f64::NAN);
    match min.filter(|&min| value < min) {
        Some(min) => format!("{label} is {value}, under {min}"),
        None => format!("{label} is {value}, over {}", max.unwrap_or(f64::INFINITY)),
    }
}
