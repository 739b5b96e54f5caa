//! Grades a student's link. Only what the assignment asks for is taken from it, and the teacher's own runs are simulated.

mod attempt;
mod audit;
mod gradebook;
mod likeness;

use std::collections::BTreeMap;

pub use attempt::Attempt;
pub(crate) use attempt::{attempt, out_of};
pub use audit::{Audit, Finding};
pub use gradebook::{Gradebook, gradebook_table, grades_csv};
pub use likeness::name_equals;
use serde::Serialize;

use super::Mark;
use super::assignment::review::review;
use super::roster::Identity;
use super::{Assignment, Entry, names};
use crate::formats::{Limits, Link, View};
use crate::metrics::Metrics;
use crate::params::Value;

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
    /// It misses a target or a trial, does not make the journey, or leaves a question unanswered.
    Fail,
    /// It changes what it may not, or was made under another name.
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
    /// The name that the link was made under.
    pub student: String,
    pub pass: bool,
    pub result: Standing,
    pub points: f64,
    pub out_of: f64,
    /// Why it does not pass.
    pub reasons: Vec<String>,
    /// The parameters that differ from the teacher's, by id.
    pub changed: BTreeMap<String, Value>,
    pub targets: Vec<Mark>,
    /// The exercise's open trials; and the hidden trials, and then the hidden runs' targets.
    pub trials: Vec<Mark>,
    pub hidden: Vec<Mark>,
    /// Only for an answer that falls short of the open run's journey.
    pub journey: Option<Mark>,
    pub metrics: Option<Metrics>,
    pub worst: Option<WorstMoment>,
    pub written: Vec<String>,
    pub source: Option<String>,
    /// The other rows with the same sliders, graph and code; and those with one of the same written answers.
    pub same_as: Vec<String>,
    pub same_words_as: Vec<String>,
    #[serde(skip)]
    identity: Identity,
    /// Equal for equal work.
    #[serde(skip)]
    fingerprint: Option<u64>,
}

/// Where to look first: at a script's fault, or else at the worst of a missed target, or else of a target, or of a pop.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorstMoment {
    /// The number of a hidden run from 1, or 0 for the open one.
    pub run: usize,
    pub t: f64,
    /// A metric, or `script`.
    pub of: String,
}

impl Grade {
    fn called(&self) -> String {
        if self.name.is_empty() { format!("line {}", self.line) } else { self.name.clone() }
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.targets.iter().chain(&self.trials).chain(&self.hidden)
    }
}

impl Assignment {
    pub fn grade(&self, entry: &Entry) -> Grade {
        self.examine(entry).finish()
    }

    pub(crate) fn examine(&self, entry: &Entry) -> Attempt {
        let Entry { line, name, identity, .. } = entry.clone();
        let row = Grade { line, name, identity, out_of: out_of(self), ..Grade::default() };
        let link = match self.read_answer(&entry.link) {
            Ok(link) => link,
            Err(cause) => {
                return Attempt::unread(Grade { reasons: vec![cause.chars().take(LONGEST_REASON).collect()], ..row });
            }
        };
        let student = super::roster::tidy(student_of(&link));
        let version = self.version(student_of(&link));
        let mut review = review(&version, &link);
        // A nameless link is no version at all, so how it differs from one says nothing.
        if self.varies() && student.is_empty() {
            review.flags = vec!["was made under no name, so it is nobody's version".to_owned()];
        } else if !student.is_empty() && !row.name.is_empty() && !is_listed_as(&student, entry) {
            review.flags.insert(0, format!("was made under the name {student:?}"));
        }
        let name = if row.name.is_empty() { student.clone() } else { row.name.clone() };
        let (written, source) = (review.work.answer.written.clone(), review.work.answer.source.clone());
        let (reasons, changed, fingerprint) =
            (review.flags, review.changed, likeness::fingerprint(&version, &review.work));
        let row = Grade { name, student, reasons, changed, written, source, fingerprint, ..row };
        attempt(&version, &review.work).of(row)
    }

    /// The link to a student's graded run, paused at its worst moment. It is for the teacher, as it may be a hidden run.
    pub fn watch(&self, entry: &Entry, grade: &Grade) -> Option<Link> {
        let link = self.read_answer(&entry.link).ok()?;
        let version = self.version(student_of(&link));
        let (work, worst) = (review(&version, &link).work, grade.worst.as_ref());
        let scenario = version.numbered_run(worst.map_or(0, |worst| worst.run), &work);
        let until = |t: f64| crate::formats::Scenario { seconds: Some(t), ..scenario.clone() }.ticks().0;
        let view = View { paused: worst.map(|worst| until(worst.t)), ..version.handout().view.shown() };
        Some(Link { scenario, view })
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
        // A graph, code and words may each be as large as the page lets a student make them.
        let made = if self.brief == Default::default() { 0 } else { 4 * ALLOWANCE.bytes };
        Limits {
            bytes: (bytes + made + ALLOWANCE.bytes).min(Link::LIMITS.bytes),
            cues: input.len() + ALLOWANCE.cues,
            ..ALLOWANCE
        }
    }
}

fn student_of(link: &Link) -> &str {
    link.view.answer.as_ref().map_or("", |answer| &answer.student)
}

fn is_listed_as(student: &str, Entry { name, identity, .. }: &Entry) -> bool {
    identity.all().into_iter().chain([name]).any(|listed| names::stands_for(student, listed))
}
