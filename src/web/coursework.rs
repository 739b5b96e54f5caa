//! An assignment as the page sets, answers and grades it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::class::Trial;
use super::sandbox::Sandbox;
use super::scripts::ExerciseMarks;
use crate::course::{
    Assignment, Audit, Entry, Finding, Grade, Gradebook, Work, attempt, gradebook_table, grades_csv, name_equals,
    out_of,
};
use crate::formats::{Answer, Link, View};
use crate::graph::SharedGraph;
use crate::json::InputError;

/// An assignment, and the links that are being graded against it. With a problem, it is empty.
#[wasm_bindgen]
#[derive(Default)]
pub struct Coursework {
    assignment: Assignment,
    problem: Option<String>,
    entries: Vec<Entry>,
    grades: Vec<Grade>,
}

/// The check of one student's version.
#[wasm_bindgen]
pub struct VersionCheck(Audit);

#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Grades(Vec<Grade>);

/// A table for a gradebook and the students that it leaves out, or else why there is none.
#[derive(Default, Serialize, Tsify)]
pub struct GradeFile {
    table: String,
    left_out: Vec<String>,
    problem: Option<String>,
}

#[wasm_bindgen]
impl VersionCheck {
    /// Runs a tick, and returns 1 at the end.
    pub fn step(&mut self) -> f64 {
        f64::from(!self.0.step())
    }

    pub fn finding(&self) -> Result<Ts<Finding>, JsError> {
        Ok(self.0.finding().into_ts()?)
    }
}

/// The names in a class list.
#[wasm_bindgen]
pub fn names_in(list: &str) -> Vec<String> {
    Entry::list(list).unwrap_or_default().into_iter().map(|entry| entry.name).collect()
}

/// A class list with a row for each answer file.
#[wasm_bindgen]
pub fn list_of_files(paths: Vec<String>, texts: Vec<String>) -> String {
    Entry::list_of_files(paths.iter().map(String::as_str).zip(texts.iter().map(String::as_str)))
}

/// The assignment that has just been opened, given the view that came with it.
#[wasm_bindgen]
pub fn opened_assignment(sandbox: &Sandbox, view: Ts<View>) -> Result<Coursework, JsError> {
    let scenario = sandbox.simulation().scenario().clone();
    let view = View { camera: sandbox.camera_view(), twin: sandbox.twin_view(&scenario), ..view.to_rust()? };
    Ok(Coursework::of(Assignment::from_link(Link { scenario, view })))
}

/// For the teacher who sets it.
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
        self.problem().or_else(|| said(self.assignment.check_targets()))
    }

    /// Why it cannot be graded with.
    pub fn ungradable(&self) -> Option<String> {
        self.problem().or_else(|| said(self.assignment.check_gradable()))
    }

    /// Makes its imports playable from the sandbox's files, or returns why it cannot.
    pub fn attach(&mut self, sandbox: &Sandbox) -> Option<String> {
        said(self.assignment.attach(&sandbox.assets))
    }

    pub fn file(&self) -> String {
        self.assignment.to_json()
    }

    pub fn out_of(&self) -> f64 {
        out_of(&self.assignment)
    }

    /// Without a name, it is the link for the whole class.
    pub fn handout(&self, student: Option<String>) -> String {
        student.map_or_else(|| self.assignment.handout(), |student| self.assignment.handout_for(&student)).write()
    }

    /// A run to look at and change: the open one for 0 or else a hidden one, untouched or with the solution in it.
    pub fn run(&self, number: usize, solved: bool) -> String {
        let work = if solved { self.assignment.solution("") } else { self.assignment.untouched("") };
        let (scenario, view) = (self.assignment.numbered_run(number, &work), self.assignment.handout().view.shown());
        Link { scenario, view }.write()
    }

    pub fn trial(&self, solved: bool) -> Trial {
        let work = if solved { self.assignment.solution("") } else { self.assignment.untouched("") };
        Trial(attempt(&self.assignment, &work))
    }

    pub fn check_version(&self, student: &str) -> VersionCheck {
        VersionCheck(Audit::new(&self.assignment, student))
    }
}

/// For the student who answers it.
#[wasm_bindgen]
impl Coursework {
    /// What it asks beyond sliders and targets, as JSON.
    pub fn brief(&self) -> String {
        self.assignment.brief()
    }

    /// The link to hand in, with the sandbox's present sliders and graph.
    pub fn answer(&self, sandbox: &Sandbox, answer: Ts<Answer>) -> Result<String, JsError> {
        Ok(self.assignment.answer(&work_of(sandbox, answer.to_rust()?)).write())
    }

    /// The same work in another student's version.
    pub fn renamed(&self, sandbox: &Sandbox, answer: Ts<Answer>) -> Result<String, JsError> {
        let work = work_of(sandbox, answer.to_rust()?);
        let version = self.assignment.version(&work.answer.student);
        Ok(version.answer(&Work { params: version.untouched("").params, ..work }).write())
    }

    /// The open runs and trials that such a link would be graded by.
    pub fn attempt(&self, sandbox: &Sandbox, answer: Ts<Answer>) -> Result<Trial, JsError> {
        Ok(Trial(attempt(&self.assignment, &work_of(sandbox, answer.to_rust()?))))
    }

    /// Why a student may not have the graph with this JSON. One that cannot be read is for the sandbox to refuse.
    pub fn breach(&self, graph: &str) -> Option<String> {
        self.assignment.breach(&SharedGraph::from_json(graph).ok()?)
    }

    pub fn mark_source(&self, source: &str) -> Result<Ts<ExerciseMarks>, JsError> {
        let marks = self.assignment.exercise().map(|coding| {
            let script = coding.compile(source)?;
            Ok(coding.trials.iter().map(|trial| coding.try_out(trial, &script)).collect())
        });
        Ok(marks.map(ExerciseMarks::from).unwrap_or_default().into_ts()?)
    }

    pub fn answer_names(&self) -> Vec<String> {
        self.assignment.exercise().map(|coding| coding.answer_names()).unwrap_or_default()
    }

    /// What is wrong with a link or a file that was handed in, beside the link that it should be.
    pub fn fault_in_copy(copy: &str, link: &str) -> Option<String> {
        let (copy, link) = match [copy, link].map(Link::read) {
            [Ok(copy), Ok(link)] => (copy, link),
            [Err(cause), _] | [_, Err(cause)] => return Some(format!("It is not whole: {cause}.")),
        };
        let [ours, theirs] = [&link, &copy].map(|link| link.view.answer.clone().unwrap_or_default());
        let parts = [
            ("name", ours.student != theirs.student),
            ("sliders", link.scenario.params != copy.scenario.params),
            ("graph or clips", link.scenario.graph != copy.scenario.graph),
            ("code", ours.source != theirs.source),
            ("written answers", ours.written != theirs.written),
            ("task", (&link.view.targets, &link.scenario.input) != (&copy.view.targets, &copy.scenario.input)),
        ];
        let parts: Vec<&str> = parts.into_iter().filter_map(|(part, differs)| differs.then_some(part)).collect();
        (!parts.is_empty())
            .then(|| format!("It is whole, but differs from the answer here in its {}.", parts.join(", ")))
    }
}

/// For grading.
#[wasm_bindgen]
impl Coursework {
    /// Takes a list of students' links, or returns why it cannot.
    pub fn enrol(&mut self, list: &str) -> Option<String> {
        self.grades.clear();
        said(Entry::list(list).map(|entries| self.entries = entries))
    }

    pub fn enrolled(&self) -> usize {
        self.entries.len()
    }

    /// The runs of the first link that has no grade yet.
    pub fn next_trial(&self) -> Option<Trial> {
        self.entries.get(self.grades.len()).map(|entry| Trial(self.assignment.examine(entry)))
    }

    pub fn record(&mut self, trial: &Trial) {
        self.grades.push(trial.0.grade());
    }

    /// Those so far, each with the others that equal it.
    pub fn compared(&mut self) -> Result<Ts<Grades>, JsError> {
        name_equals(&mut self.grades);
        Ok(Grades(self.grades.clone()).into_ts()?)
    }

    /// The link to the run that earned the grade with this index, at its worst moment.
    pub fn graded_link(&self, index: usize) -> Option<String> {
        Some(self.assignment.watch(self.entries.get(index)?, self.grades.get(index)?)?.write())
    }

    pub fn csv(&self) -> String {
        grades_csv(&self.assignment, &self.grades)
    }

    pub fn gradebook(
        &self,
        #[wasm_bindgen(unchecked_param_type = "'Moodle' | 'Canvas'")] book: &str,
    ) -> Result<Ts<GradeFile>, JsError> {
        let book = if book == "Moodle" { Gradebook::Moodle } else { Gradebook::Canvas };
        let file = match gradebook_table(&self.assignment, &self.grades, book) {
            Ok((table, left_out)) => GradeFile { table, left_out, problem: None },
            Err(problem) => GradeFile { problem: Some(problem.to_string()), ..GradeFile::default() },
        };
        Ok(file.into_ts()?)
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

fn work_of(sandbox: &Sandbox, answer: Answer) -> Work {
    let simulation = sandbox.simulation();
    Work { params: *simulation.params(), graph: simulation.scenario().graph.clone(), answer }
}

fn said(outcome: Result<(), InputError>) -> Option<String> {
    outcome.err().map(|problem| problem.to_string())
}
