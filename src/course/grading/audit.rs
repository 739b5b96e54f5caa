//! Checks one student's version: does it pass untouched, and can it be passed at all?
//!
//! The search begins at the teacher's solution, and tries one free slider at a time: a step each way, and then the value
//! at which a straight line through the last two runs would meet the target that is furthest off.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::Grade;
use super::attempt::{Attempt, attempt};
use crate::course::{Assignment, Mark, Work};
use crate::params::{Kind, Params, Spec, Value};

const MOST_TRIES: usize = 200;
/// Each round's steps are this share of a slider's range.
const REACHES: [f64; 7] = [0.1, 0.25, 0.04, 0.5, 0.015, 1.0, 0.005];

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct Finding {
    pub name: String,
    pub passes_untouched: bool,
    pub can_be_passed: bool,
    /// Of the answer that passes, or else of the nearest, with what that lacks.
    pub sliders: BTreeMap<String, Value>,
    pub reasons: Vec<String>,
    pub tries: usize,
    /// The student's own link, and that answer's.
    pub link: String,
    pub answer: String,
}

enum Move {
    Untouched,
    Solution,
    /// A share of the range from the best value so far. A switch is flipped.
    Step(Spec, f64),
    /// With how many lines in a row have led here.
    Aim(Spec, f64, u8),
}

pub struct Audit {
    version: Assignment,
    solution: Work,
    moves: VecDeque<Move>,
    rounds: usize,
    running: Option<(Move, Work, Attempt)>,
    best: Option<(Work, Grade)>,
    finding: Finding,
}

impl Audit {
    pub fn new(assignment: &Assignment, student: &str) -> Self {
        let (version, finding) =
            (assignment.version(student), Finding { name: student.to_owned(), ..Finding::default() });
        let moves = [Move::Untouched, Move::Solution].into();
        Self { version, solution: assignment.solution(student), moves, rounds: 0, running: None, best: None, finding }
    }

    /// Runs one tick, or returns false at the end.
    pub fn step(&mut self) -> bool {
        if self.running.as_mut().is_some_and(|(.., attempt)| attempt.step()) {
            return true;
        }
        if let Some((made, work, attempt)) = self.running.take() {
            self.learn(&made, work, attempt.grade());
        }
        let is_passed = self.best.as_ref().is_some_and(|(_, grade)| grade.pass);
        if !is_passed && self.finding.tries < MOST_TRIES {
            self.running = self.next().map(|(made, work)| (made, work.clone(), attempt(&self.version, &work)));
        }
        self.running.is_some()
    }

    pub fn finish(mut self) -> Finding {
        while self.step() {}
        self.finding()
    }

    pub fn finding(&self) -> Finding {
        let Some((work, grade)) = &self.best else { return self.finding.clone() };
        let breach = self.version.brief.frees_graph().then(|| self.version.breach(&work.graph)).flatten();
        Finding {
            can_be_passed: grade.pass && breach.is_none(),
            sliders: self.sliders().map(|spec| (spec.id(), spec.get(&work.params))).collect(),
            reasons: breach.map(|it| format!("the solution {it}")).into_iter().chain(grade.reasons.clone()).collect(),
            link: self.version.answer(&self.version.untouched(&self.finding.name)).write(),
            answer: self.version.answer(work).write(),
            ..self.finding.clone()
        }
    }

    fn sliders(&self) -> impl Iterator<Item = Spec> {
        self.version.unlocked.iter().filter_map(|id| Params::spec(id).ok())
    }

    fn next(&mut self) -> Option<(Move, Work)> {
        loop {
            if self.moves.is_empty() {
                let reach = *REACHES.get(self.rounds)?;
                let steps = |spec: Spec| {
                    [reach, -reach]
                        .into_iter()
                        .take(1 + usize::from(spec.range.is_some()))
                        .map(move |it| Move::Step(spec, it))
                };
                (self.moves, self.rounds) = (self.sliders().flat_map(steps).collect(), self.rounds + 1);
            }
            let (made, best) = (self.moves.pop_front()?, self.best.as_ref().map(|(work, _)| work));
            let work = match (&made, best) {
                (Move::Untouched, _) => self.version.untouched(&self.finding.name),
                (&Move::Step(spec, share), Some(best)) => moved(best, spec, |value, span| value + share * span),
                (&Move::Aim(spec, value, _), Some(best)) => moved(best, spec, |_, _| value),
                _ => self.solution.clone(),
            };
            if Some(&work) != best {
                return Some((made, work));
            }
        }
    }

    fn learn(&mut self, made: &Move, work: Work, grade: Grade) {
        self.finding.tries += 1;
        let is_better = self.best.as_ref().is_none_or(|(_, best)| distance(&grade) < distance(best));
        let lines = match *made {
            Move::Untouched => {
                self.finding.passes_untouched = grade.pass && grade.marks().next().is_some();
                // The solution's graph and code are the ones to go on with.
                self.best = grade.pass.then_some((work, grade));
                return;
            }
            Move::Step(spec, _) => Some((spec, 0)),
            Move::Aim(spec, _, lines) => (is_better && lines < 3).then_some((spec, lines)),
            Move::Solution => None,
        };
        if let Some(((spec, lines), (from, before))) = lines.zip(self.best.as_ref()) {
            let [from, to] = [from, &work].map(|work| number(spec, work));
            let aim = share_to_meet(before, &grade).map(|share| Move::Aim(spec, from + share * (to - from), lines + 1));
            aim.into_iter().filter(|_| spec.range.is_some()).for_each(|aim| self.moves.push_front(aim));
        }
        if is_better {
            self.best = Some((work, grade));
        }
    }
}

fn number(spec: Spec, work: &Work) -> f64 {
    match spec.get(&work.params) {
        Value::Number(number) => number,
        Value::Switch(on) => on.into(),
    }
}

/// `to` is given the slider's value and the length of its range. The result is round, so that a student could type it.
fn moved(work: &Work, spec: Spec, to: impl Fn(f64, f64) -> f64) -> Work {
    let (mut moved, now) = (work.clone(), number(spec, work));
    let value = spec.range.map_or(Value::Switch(now == 0.0), |(low, high)| {
        let per_unit =
            [1.0, 1e1, 1e2, 1e3].into_iter().find(|it| spec.kind == Kind::Integer || (high - low) * it >= 200.0);
        let per_unit = per_unit.unwrap_or(1e4);
        Value::Number(((to(now, high - low) * per_unit).round() / per_unit).clamp(low, high))
    });
    spec.set(&mut moved.params, value).map_or_else(|_| work.clone(), |()| moved)
}

/// How far a mark is from its range, as a share of the range's own size.
fn gap(mark: &Mark) -> f64 {
    let (Some(value), true) = (mark.value, mark.is_missed()) else { return f64::from(mark.is_missed()) };
    let bound = mark.min.filter(|&min| value < min).or(mark.max).unwrap_or(value);
    (value - bound).abs() / bound.abs().max(1.0)
}

fn distance(grade: &Grade) -> f64 {
    // A run that has forfeited its points is no way forward, however near it looks.
    let forfeits = grade.marks().filter(|mark| mark.met && mark.points < mark.out_of).count();
    grade.marks().chain(&grade.journey).map(gap).sum::<f64>() + forfeits as f64 + 1e-6 * grade.reasons.len() as f64
}

/// How far along the way from one run to another the target is met that the slider moves most, of those missed.
fn share_to_meet(before: &Grade, after: &Grade) -> Option<f64> {
    let missed = before.marks().zip(after.marks()).filter(|(old, new)| old.is_missed() || new.is_missed());
    let moved = missed.filter_map(|(old, new)| Some((old, old.value?, new.value? - old.value?)));
    let size = |&(_, value, change): &(&Mark, f64, f64)| change.abs() / value.abs().max(1.0);
    let (mark, value, change) = moved.filter(|it| size(it) > 0.0).max_by(|a, b| size(a).total_cmp(&size(b)))?;
    let aim = match (mark.min, mark.max) {
        (Some(min), Some(max)) => min.midpoint(max),
        (Some(min), None) => min + 0.05 * min.abs(),
        (None, max) => max.map(|max| max - 0.05 * max.abs())?,
    };
    Some((aim - value) / change)
}
