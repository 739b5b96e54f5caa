//! Our own course, lesson by lesson: its proof, its challenge and its words.

use crate::common;
use std::collections::BTreeSet;
use std::fs;

use footwork::{Better, Lesson, Link, Package, Simulation};

fn text(id: &str) -> String {
    fs::read_to_string(format!("www/lessons/{id}.md")).unwrap()
}

fn lessons() -> Vec<Lesson> {
    let (package, problems) = Package::read(include_str!("../../pkg.json"));
    assert_eq!(problems, []);
    package.lessons.iter().map(|id| Lesson::read(id, &text(id)).unwrap_or_else(|problem| panic!("{problem}"))).collect()
}

fn played(link: &str) -> Simulation {
    let mut simulation = Simulation::from_link(link).unwrap();
    while !simulation.finished() {
        simulation.step();
    }
    simulation
}

#[test]
fn every_lesson_file_is_listed() {
    let files = fs::read_dir("www/lessons").unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let listed: BTreeSet<_> = lessons().iter().map(|lesson| format!("{}.md", lesson.id)).collect();
    assert_eq!(listed, files.collect());
    assert!(listed.len() >= 16);
}

#[test]
fn every_metric_is_twice_as_good_after_by_a_margin_that_can_be_seen() {
    for lesson in lessons() {
        let Some(metric) = &lesson.metric else { continue };
        let [before, after] =
            [&lesson.before, &lesson.after].map(|run| played(&lesson.link(run)).metrics().get(metric).unwrap());
        let (small, large) = if lesson.better == Better::Lower { (after, before) } else { (before, after) };
        // Centimetres or degrees; for a count, two more, or one where there was none.
        let margin = if metric.ends_with("_cm") || metric.ends_with("_deg") {
            3.0
        } else if small == 0.0 {
            1.0
        } else {
            2.0
        };
        assert!(large >= 2.0 * small && large - small >= margin, "{}: {metric} {before} to {after}", lesson.id);
    }
}

#[test]
fn before_and_after_share_their_input_and_differ_only_in_the_lessons_sliders() {
    for lesson in lessons() {
        let mut before = lesson.before.clone();
        let after = Simulation::new(lesson.after.clone());
        lesson.sliders.iter().for_each(|id| before.set_typed(id, &after.param(id).unwrap().to_string()).unwrap());
        assert_eq!(before, lesson.after, "{}", lesson.id);
        let [before, after] = [&lesson.before, &lesson.after].map(|run| lesson.link(run));
        assert_eq!(Link::read(&after).unwrap().view.lesson.as_ref(), Some(&lesson.id));

        let [mut before, mut after] = [before, after].map(|link| Simulation::from_link(&link).unwrap());
        let mut differs = false;
        while !differs && !after.finished() {
            before.step();
            after.step();
            differs = common::looks_different(&common::seen(&before), &common::seen(&after), 0.03);
        }
        assert!(differs, "{}: the two sides look alike", lesson.id);
    }
}

#[test]
fn every_challenge_is_passed_by_its_solution_alone() {
    let mut too_easy = Vec::new();
    for lesson in lessons() {
        let challenge = lesson.challenge.as_ref().unwrap();
        let passes = |learner| challenge.mark(Simulation::new(learner).params()).iter().all(|mark| mark.met);
        assert!(passes(challenge.solution.clone()), "{}", lesson.id);
        let wrong = [&challenge.start, &lesson.before, &lesson.after, &Default::default()];
        too_easy.extend(wrong.into_iter().any(|run| passes(run.clone())).then(|| lesson.id.clone()));
        // This also plays the start and the solution with no input.
        assert_eq!(lesson.prove(), Ok(()));
    }
    assert!(too_easy.is_empty(), "passed without solving them: {too_easy:?}");
}

#[test]
fn only_a_challenges_own_sliders_are_marked() {
    let lesson = Lesson::read("sync-markers", &text("sync-markers")).unwrap();
    let challenge = lesson.challenge.unwrap();
    let mut learner = challenge.start.clone();
    let marks = |learner: &footwork::Scenario| challenge.mark(Simulation::new(learner.clone()).params());
    let honest = marks(&learner);
    for (id, value) in [("gait.sync", "true"), ("foot_lock.weight", "1"), ("sim.rate", "10")] {
        learner.set_typed(id, value).unwrap();
    }
    assert_eq!(marks(&learner), honest);
}

#[test]
fn every_lesson_is_short_and_has_all_its_parts() {
    for lesson in lessons() {
        let (id, prose) = (&lesson.id, &lesson.prose);
        let words = text(id).rsplit("+++").next().unwrap().split_whitespace().count();
        assert!(words < 300, "{id} has {words} words");
        assert!(prose.idea.contains("```"), "{id} has no formula");
        assert!(["Unreal", "Unity", "Godot"].iter().all(|engine| prose.engines.contains(engine)), "{id}");
        assert!(!prose.challenge.is_empty() && !prose.hint.is_empty() && !lesson.summary.is_empty(), "{id}");
        assert!((3..=5).contains(&lesson.sliders.len()) && !lesson.code.is_empty(), "{id}");
        assert!(
            lesson.view.plots.is_some_and(|plots| (1..=2).contains(&plots.len())) && lesson.view.camera.is_some(),
            "{id}"
        );
    }
}

#[test]
fn every_indexed_function_is_whole_and_stands_at_its_line_of_the_source() {
    assert!(footwork::FUNCTIONS.len() > 100);
    for function in footwork::FUNCTIONS {
        let (file, name) = (fs::read_to_string(function.file).unwrap(), function.name);
        let lines = file.lines().skip(function.line as usize - 1);
        assert!(function.source.lines().zip(lines).all(|(shown, real)| shown.trim() == real.trim()), "{name}");
        assert!(function.source.contains(&format!("fn {}", name.rsplit(':').next().unwrap())), "{name}");
        assert_eq!(function.source.matches('{').count(), function.source.matches('}').count(), "{name}");
    }
}
