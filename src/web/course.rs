//! The course as the page reads and marks it. The page fetches the files.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::course::{
    Better, Challenge, Chapter, Focus, Homework, Lesson, Mark, Package, Prediction, Preset, Prose, Term,
};
use crate::formats::syntax::json_of;
use crate::formats::{Link, Scenario, View};
use crate::graph::SharedGraph;
use crate::params::{Params, Value};

#[wasm_bindgen]
pub struct Syllabus {
    package: Package,
    /// Each id with its lesson, or with why that cannot be read. They arrive in any order.
    lessons: Vec<(String, Result<Lesson, String>)>,
    problems: Vec<String>,
}

/// One of a lesson's runs.
#[derive(Serialize, Tsify)]
pub struct LessonRun {
    /// The scenario alone, with no view.
    link: String,
    /// Every parameter's starting value, by id.
    #[tsify(type = "[string, Value][]")]
    values: Vec<(String, Value)>,
}

#[derive(Serialize, Tsify)]
pub struct LessonChallenge {
    /// What it asks, in Markdown.
    text: String,
    start: LessonRun,
    solution: LessonRun,
    sliders: Vec<String>,
}

/// A lesson as the list shows it.
#[derive(Serialize, Tsify)]
pub struct LessonEntry {
    id: String,
    title: String,
    summary: String,
    /// Its chapter's title.
    chapter: Option<String>,
    minutes: u32,
    /// What it says, for a search.
    text: String,
}

#[derive(Serialize, Tsify)]
pub struct LessonPage {
    id: String,
    title: String,
    summary: String,
    prose: Prose,
    code: Vec<String>,
    sliders: Vec<String>,
    /// The link to the run that it opens on, with the lesson's camera and plots.
    opening: String,
    before: LessonRun,
    after: LessonRun,
    metric: Option<String>,
    measure: String,
    better: Better,
    /// Up to two, in the order that they are taken.
    challenges: Vec<LessonChallenge>,
    /// For a lesson that is answered in the graph editor: the graph that it starts from and a solution, as JSON.
    graphs: Option<[String; 2]>,
    figure: Option<&'static str>,
    drawing: Option<&'static str>,
    focus: Focus,
    prediction: Option<Prediction>,
}

#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Contents {
    title: String,
    presets: Vec<Preset>,
    lessons: Vec<LessonEntry>,
    chapters: Vec<Chapter>,
    glossary: Vec<Term>,
    homework: Vec<Homework>,
    /// Each with its file and line.
    problems: Vec<String>,
}

/// Why a file of presets cannot be read as JSON, with the line.
#[wasm_bindgen]
pub fn problem_of_presets(text: &str) -> Option<String> {
    json_of(text).err().map(|fault| format!("it is not valid JSON: {fault}"))
}

#[derive(Serialize, Tsify)]
pub struct Marking(Vec<Mark>);

#[wasm_bindgen]
impl Syllabus {
    /// Takes the text of `pkg.json`.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        let (package, problems) = Package::read(text);
        let problems = problems.iter().chain(&package.warnings).map(ToString::to_string).collect();
        Self { package, lessons: Vec::new(), problems }
    }

    /// The lessons to fetch, in order.
    pub fn ids(&self) -> Vec<String> {
        self.package.lessons.clone()
    }

    pub fn add(&mut self, id: &str, text: &str) {
        self.lessons.push((id.to_owned(), Lesson::read(id, text).map_err(|problem| format!("lessons/{problem}"))));
    }

    pub fn add_missing(&mut self, id: &str, cause: &str) {
        self.lessons.push((id.to_owned(), Err(self.package.missing(id, cause).to_string())));
    }

    pub fn contents(&self) -> Result<Ts<Contents>, JsError> {
        let listed = self.package.lessons.iter().filter_map(|id| self.outcome(id));
        let faults = listed.clone().filter_map(|lesson| lesson.as_ref().err());
        let contents = Contents {
            title: self.package.title.clone(),
            presets: self.package.presets.clone(),
            lessons: listed.flatten().map(|lesson| entry(lesson, &self.package)).collect(),
            chapters: self.package.chapters.clone(),
            glossary: self.package.glossary.clone(),
            homework: self.package.homework.clone(),
            problems: self.problems.iter().chain(faults).cloned().collect(),
        };
        Ok(contents.into_ts()?)
    }

    pub fn page(&self, id: &str) -> Result<Option<Ts<LessonPage>>, JsError> {
        Ok(self.lesson(id).map(|lesson| page(lesson).into_ts()).transpose()?)
    }

    /// A lesson's metric before and after; empty if it has none.
    pub fn scores(&self, id: &str) -> Vec<f64> {
        let lesson = self.lesson(id).into_iter();
        lesson.flat_map(|lesson| [&lesson.before, &lesson.after].map(|run| lesson.score(run))).flatten().collect()
    }

    pub fn moment(&self, id: &str) -> Option<f64> {
        self.lesson(id)?.moment()
    }

    /// Marks one of a lesson's challenges with the sandbox's present parameters.
    pub fn mark(&self, id: &str, stage: usize, sandbox: &Sandbox) -> Result<Ts<Marking>, JsError> {
        let challenge = self.lesson(id).and_then(|lesson| lesson.challenge.iter().chain(&lesson.then).nth(stage));
        let marks = challenge.map(|challenge| challenge.mark(sandbox.simulation().params()));
        Ok(Marking(marks.unwrap_or_default()).into_ts()?)
    }

    /// Marks a graph's JSON, for a lesson that is answered in the graph editor.
    pub fn mark_graph(&self, id: &str, graph: &str) -> Result<Ts<Marking>, JsError> {
        let asked =
            self.lesson(id).and_then(|lesson| lesson.challenge.as_ref()).zip(SharedGraph::from_json(graph).ok());
        Ok(Marking(asked.map_or_else(Vec::new, |(challenge, graph)| challenge.mark_graph(&graph))).into_ts()?)
    }

    fn lesson(&self, id: &str) -> Option<&Lesson> {
        self.outcome(id)?.as_ref().ok()
    }

    fn outcome(&self, id: &str) -> Option<&Result<Lesson, String>> {
        self.lessons.iter().find(|(known, _)| known == id).map(|(_, outcome)| outcome)
    }
}

fn entry(lesson: &Lesson, package: &Package) -> LessonEntry {
    LessonEntry {
        id: lesson.id.clone(),
        title: lesson.title.clone(),
        summary: lesson.summary.clone(),
        chapter: package.chapter_of(&lesson.id).map(|chapter| chapter.title.clone()),
        minutes: lesson.minutes(),
        text: format!("{} {}", lesson.prose.idea, lesson.prose.engines),
    }
}

fn page(lesson: &Lesson) -> LessonPage {
    let run = |scenario: &Scenario| LessonRun {
        link: Link { scenario: scenario.clone(), view: View::default() }.write(),
        values: Params::specs().map(|spec| (spec.id(), spec.get(&scenario.params))).collect(),
    };
    let challenge = |(challenge, text): (&Challenge, &String)| LessonChallenge {
        text: text.clone(),
        start: run(&challenge.start),
        solution: run(&challenge.solution),
        sliders: challenge.sliders.clone(),
    };
    let challenges = lesson.challenge.iter().chain(&lesson.then).zip([&lesson.prose.challenge, &lesson.prose.then]);
    LessonPage {
        id: lesson.id.clone(),
        title: lesson.title.clone(),
        summary: lesson.summary.clone(),
        prose: lesson.prose.clone(),
        code: lesson.code.clone(),
        sliders: lesson.sliders.clone(),
        opening: lesson.link(if lesson.builds { &lesson.before } else { &lesson.after }),
        before: run(&lesson.before),
        after: run(&lesson.after),
        metric: lesson.metric.clone(),
        measure: lesson.measure.clone(),
        better: lesson.better,
        challenges: challenges.map(challenge).collect(),
        graphs: lesson.builds.then(|| [&lesson.before, &lesson.after].map(|run| run.graph.to_json().to_string())),
        figure: lesson.figure,
        drawing: lesson.drawing,
        focus: lesson.focus,
        prediction: lesson.prediction.clone(),
    }
}
