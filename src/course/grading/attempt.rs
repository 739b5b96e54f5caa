//! A grade in the making. The page simulates it a few ticks at a time.

use super::{Grade, Standing, WorstMoment};
use crate::course::journey::{self, Journey, Survey};
use crate::course::{Assignment, Mark, Work};
use crate::formats::{Scenario, Target};
use crate::metrics::Moment;
use crate::params::Params;
use crate::replay::Simulation;

#[derive(Default)]
pub struct Attempt {
    /// The row so far. Any reasons in it are flags.
    row: Grade,
    /// The marks and the reasons of an exercise, which need no run.
    coded: Grade,
    /// Whether code that should move the character cannot be read, so that no run is the student's.
    is_undriven: bool,
    /// The open run, and then the hidden ones. A link that cannot be read has none.
    legs: Vec<Leg>,
}

struct Leg {
    /// Only a hidden run has one.
    name: Option<String>,
    /// Each with whether it applies.
    targets: Vec<(Target, bool)>,
    run: Simulation,
    journey: Journey,
    survey: Survey,
}

pub(crate) fn attempt(assignment: &Assignment, work: &Work) -> Attempt {
    let hidden =
        assignment.secrets.runs.iter().map(|run| (Some(run.name.clone()), assignment.targets_of(run), &run.needed));
    let legs = [(None, &assignment.targets, &assignment.needed)].into_iter().chain(hidden).enumerate();
    let leg = |(number, (name, targets, needed)): (usize, (_, &Vec<Target>, _))| Leg {
        name,
        targets: targets.iter().map(|target| (target.clone(), applies(assignment, number, target))).collect(),
        run: Simulation::new(assignment.numbered_run(number, work)),
        journey: Journey::default(),
        survey: Survey::new(needed, || journeys(assignment, number, targets)),
    };
    let mut attempt = Attempt { legs: legs.map(leg).collect(), ..Attempt::default() };
    mark_code(assignment, work, &mut attempt);
    attempt
}

/// The points of all its targets and trials.
pub fn out_of(assignment: &Assignment) -> f64 {
    let runs =
        [&assignment.targets].into_iter().chain(assignment.secrets.runs.iter().map(|run| assignment.targets_of(run)));
    let targets =
        runs.enumerate().flat_map(|(number, all)| all.iter().filter(move |it| applies(assignment, number, it)));
    let trials = assignment.exercise().into_iter().flat_map(|coding| &coding.trials).chain(&assignment.secrets.trials);
    total(targets.map(|target| target.points.unwrap_or(1.0)).chain(trials.map(|trial| trial.points)))
}

fn applies(assignment: &Assignment, run: usize, target: &Target) -> bool {
    let is_free = |id: &str| assignment.unlocked.iter().any(|free| free == id);
    let hidden = run.checked_sub(1).map(|index| assignment.secrets.runs[index].over(assignment.scenario.clone()));
    hidden.as_ref().unwrap_or(&assignment.scenario).lacks_for(&target.metric, &is_free).is_none()
}

/// The runs whose journey will do: the one handed out, and the same with the free sliders at their defaults, since
/// a teacher may start from a speed that is meant to be put right.
fn journeys(assignment: &Assignment, run: usize, targets: &[Target]) -> Vec<Scenario> {
    if targets.is_empty() || targets.iter().any(|target| target.metric == journey::OWN_METRIC) {
        return Vec::new();
    }
    let starts = [assignment.untouched(""), Work { params: Params::default(), ..assignment.untouched("") }];
    let mut runs = starts.map(|work| assignment.numbered_run(run, &work)).to_vec();
    runs.dedup();
    runs
}

fn mark_code(assignment: &Assignment, work: &Work, Attempt { coded, is_undriven, .. }: &mut Attempt) {
    let Some(coding) = assignment.exercise() else { return };
    let script = work.answer.source.as_ref().map_or(Ok(coding.starter.clone()), |source| coding.compile(source));
    *is_undriven = script.is_err() && coding.hook.is_some();
    coded.reasons.extend(script.as_ref().err().map(|fault| format!("its code cannot be read: {fault}")));
    for (trials, marks) in [(&coding.trials, &mut coded.trials), (&assignment.secrets.trials, &mut coded.hidden)] {
        for (mark, fault) in trials.iter().map(|trial| coding.mark(trial, script.as_ref().ok())) {
            let [right, all] = [mark.value, mark.min].map(Option::unwrap_or_default);
            let cause = fault.map_or(format!("{right} of {all} answers are right"), |fault| fault.to_string());
            coded.reasons.extend((!mark.met && script.is_ok()).then(|| format!("{}: {cause}", mark.label)));
            marks.push(mark);
        }
    }
}

impl Attempt {
    /// One run, with nothing asked of it.
    pub fn new(run: Simulation) -> Self {
        let (name, targets, journey, survey) = Default::default();
        Self { legs: vec![Leg { name, targets, run, journey, survey }], ..Self::default() }
    }

    pub(super) fn unread(row: Grade) -> Self {
        Self::default().of(row)
    }

    pub(super) fn of(self, row: Grade) -> Self {
        Self { row, ..self }
    }

    /// Runs one tick, or returns false at the end.
    pub fn step(&mut self) -> bool {
        self.legs.iter_mut().any(|leg| leg.journey.step(&mut leg.run) || leg.survey.step())
    }

    pub fn finish(mut self) -> Grade {
        while self.step() {}
        self.grade()
    }

    /// From 0 to 1, by the answer's own runs.
    pub fn progress(&self) -> f64 {
        let share = |leg: &Leg| (leg.run.time() / leg.run.scenario().seconds()).min(1.0);
        self.legs.iter().map(share).sum::<f64>() / self.legs.len().max(1) as f64
    }

    pub fn grade(&self) -> Grade {
        let Some(open) = self.legs.first() else { return self.row.clone() };
        let (is_flagged, Grade { trials, hidden, reasons, .. }) = (!self.row.reasons.is_empty(), self.coded.clone());
        let mut grade =
            Grade { trials, hidden, metrics: Some(open.run.metrics()), worst: self.worst(), ..self.row.clone() };
        grade.targets = open.marks();
        if grade.marks().next().is_some() && !grade.marks().any(|mark| mark.applies) {
            grade.reasons.push("none of the assignment's targets applies to its scene".to_owned());
            return Grade { result: if is_flagged { Standing::Flagged } else { Standing::Invalid }, ..grade };
        }
        grade.journey = open.shortfall();
        grade.reasons.extend(reasons);
        for leg in &self.legs {
            let mut marks = leg.marks();
            let faults = [leg.shortfall().as_ref().map(stays_behind), leg.run.script_fault().map(stops)];
            // Standing still meets most targets, and so does our code when it takes over from a faulty script.
            if self.is_undriven || faults.iter().any(Option::is_some) {
                marks.iter_mut().for_each(|mark| mark.points = 0.0);
            }
            let named = |text: String| leg.name.as_ref().map_or(text.clone(), |name| format!("{name}: {text}"));
            let missed = marks.iter().filter(|mark| mark.is_missed()).map(shortfall);
            grade.reasons.extend(missed.chain(faults.into_iter().flatten()).map(named));
            match leg.name {
                None => grade.targets = marks,
                Some(_) => {
                    grade.hidden.extend(marks.into_iter().map(|it| Mark { label: named(it.label.clone()), ..it }))
                }
            }
        }
        let blank = (1..).zip(&grade.written).filter(|(_, text)| text.trim().is_empty());
        grade.reasons.extend(blank.map(|(number, _)| format!("leaves question {number} unanswered")));
        grade.pass = grade.reasons.is_empty();
        grade.out_of = total(grade.marks().map(|mark| mark.out_of));
        grade.points = total(grade.marks().filter(|_| !is_flagged).map(|mark| mark.points));
        grade.result = match (is_flagged, grade.pass) {
            (true, _) => Standing::Flagged,
            (false, true) => Standing::Pass,
            (false, false) => Standing::Fail,
        };
        grade
    }

    fn worst(&self) -> Option<WorstMoment> {
        let moments = self.legs.iter().enumerate().flat_map(|(run, leg)| {
            let at = move |rank: u8, of: &str, t: f64| (rank, WorstMoment { run, t, of: of.to_owned() });
            let (worst, marks) = (leg.run.worst(), leg.marks());
            let fault = leg.run.script_fault().map(|it| at(0, "script", f64::from(it.tick) * f64::from(leg.run.dt())));
            let of = |metric: &str, rank: u8| worst.of(metric).map(|Moment { t, .. }| at(rank, metric, t));
            let of_targets = marks.iter().filter_map(|mark| of(&mark.label, if mark.is_missed() { 1 } else { 3 }));
            let pop = of("pop_cm", if marks.iter().any(Mark::is_missed) { 2 } else { 4 });
            fault.into_iter().chain(of_targets).chain(pop).collect::<Vec<_>>()
        });
        moments.min_by_key(|&(rank, _)| rank).map(|(_, moment)| moment)
    }
}

impl Leg {
    fn marks(&self) -> Vec<Mark> {
        let metrics = self.run.metrics();
        self.targets.iter().map(|(target, applies)| Mark::of_target(target, &metrics).only_if(*applies)).collect()
    }

    fn shortfall(&self) -> Option<Mark> {
        self.journey.shortfall(self.survey.needed())
    }
}

/// Without the digits that adding tenths leaves behind.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.sum::<f64>() * 1e6).round() / 1e6 + 0.0
}

fn stops(stopped: &crate::script::Stopped) -> String {
    format!("its script stops on tick {}, at {}", stopped.tick, stopped.fault)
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
