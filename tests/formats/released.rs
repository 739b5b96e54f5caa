//! What users saved with each release opens, whole. `released/README.md` says what must stay true of each file.

use std::fs;
use std::path::Path;

use footwork::{Assignment, Entry, Link, Package, Scenario, Simulation};
use footwork_files::bundle::Bundle;
use serde_json::{Value, json};

use crate::common::program::{folder, footwork, printed};

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/v1");

fn text(name: &str) -> String {
    fs::read_to_string(format!("{V1}/{name}")).unwrap()
}

fn saved(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

fn names(kind: &str) -> Vec<String> {
    serde_json::from_value(saved("names.json")[kind].take()).unwrap()
}

fn unzipped(name: &str) -> Bundle {
    Bundle::read(&fs::read(format!("{V1}/{name}")).unwrap(), &mut |_| ()).unwrap()
}

/// Parameters are kept in 32 bits, and a switch is 0 or 1.
fn number(value: &Value) -> f32 {
    value.as_bool().map_or_else(|| value.as_f64().unwrap() as f32, f32::from)
}

fn assert_has(simulation: &Simulation, settings: &Value, context: &str) {
    for (id, wanted) in settings.as_object().into_iter().flatten() {
        assert_eq!(number(&json!(simulation.param(id).unwrap())), number(wanted), "{id} in {context}");
    }
}

fn opened(text: &str) -> Link {
    let (link, problems) = footwork::open(text);
    assert_eq!(problems, [], "{text}");
    link.unwrap()
}

#[test]
fn each_run_lasts_its_ticks_with_its_settings_and_the_players_events() {
    for (name, run) in saved("runs.json").as_object().unwrap() {
        let sources = [run["link"].as_str().map(str::to_owned), run.get("scenario").map(Value::to_string)];
        let digests = sources.iter().flatten().map(|source| {
            let mut simulation = Simulation::new(opened(source).scenario);
            assert_has(&simulation, &run["scenario"]["params"], name);
            while !simulation.finished() {
                simulation.step();
            }
            run["scenario"]["input"]
                .as_array()
                .into_iter()
                .flatten()
                .for_each(|cue| assert_has(&simulation, &cue["set"], name));
            let events = simulation.events().iter().map(|event| json!(event));
            // The file lists neither changes of state nor blows that land.
            let own =
                events.filter(|event| event["actor"] == "player" && event["kind"] != "state" && event["kind"] != "hit");
            let kinds: Value = own.map(|mut event| event["kind"].take()).collect();
            assert_eq!((&json!(simulation.ticks()), &kinds), (&run["ticks"], &run["player_events"]), "{name}");
            simulation.digest()
        });
        let digests: Vec<String> = digests.collect();
        assert_eq!(digests.first(), digests.last(), "the link and the scenario of {name} differ");
    }
}

#[test]
fn typed_links_keep_their_settings_and_their_view() {
    let runs = saved("runs.json");
    let [typed, shown] = ["typed", "view"].map(|name| opened(runs[name]["link"].as_str().unwrap()));
    assert_has(&Simulation::new(typed.scenario), &json!({"lean.gain": 0}), "typed");
    let locked = typed.view.locked.unwrap();
    assert_eq!((typed.view.question.unwrap().as_str(), locked.len()), ("Why?", footwork::parameters().len() - 1));
    assert!(!locked.contains(&"lean.gain".to_owned()));

    let view = shown.view;
    assert_eq!((view.camera, view.paused), (Some([90.0, 10.0, 4.0]), Some(30)));
    assert_eq!(json!([view.plots]), json!([[["speed"], ["lean.forward", "lean.right"]]]));
    assert_eq!(json!(view.overlays), json!(["skeleton", "arrows"]));
    let twin = view.twin.unwrap();
    assert_eq!(json!([json!(twin.mode), json!(twin.params)]), json!(["side", {"lean.gain": 0.0}]));
}

#[test]
fn every_parameter_has_its_default_in_a_link_and_can_be_named() {
    let defaults = &saved("names.json")["parameters"];
    assert_has(&Simulation::from_link("#v=1").unwrap(), defaults, "an empty link");
    let fields: Vec<_> = defaults.as_object().unwrap().iter().map(|(id, value)| format!("{id}={value}")).collect();
    assert_eq!(opened(&format!("#v=1&{}", fields.join("&"))).scenario, Scenario::default());
}

#[test]
fn every_signal_metric_and_lesson_keeps_its_name() {
    let place = folder("released-names", &[]);
    let report = printed(&place, &["run", "#v=1&seconds=0.1", "--csv", "signals.csv"]);
    let table = fs::read_to_string(place.join("signals.csv")).unwrap();
    for signal in names("signals") {
        assert!(table.lines().next().unwrap().split(',').any(|column| column == signal), "{signal}");
        opened(&format!("#v=1&plots={signal}"));
    }
    for metric in names("metrics") {
        assert!(report["metrics"][&metric].is_number(), "{metric}");
        opened(&format!("#v=1&targets={metric}:max:1"));
    }
    let (package, _) = Package::read(include_str!("../../pkg.json"));
    for lesson in names("lessons") {
        assert!(package.lessons.contains(&lesson), "{lesson}");
    }
}

#[test]
fn each_answer_gets_the_result_that_its_name_says() {
    let assignment = Assignment::read(&text("assignment.json")).unwrap();
    let grades = Entry::list(&text("answers.txt")).unwrap().into_iter().map(|entry| assignment.grade(&entry));
    let results: Value = grades.map(|grade| json!([grade.name, grade.result])).collect();
    assert_eq!(results, json!([["passes", "pass"], ["fails", "fail"], ["flagged", "flagged"], ["invalid", "invalid"]]));
}

#[test]
fn the_presets_are_valid_settings() {
    let (package, problems) = Package::read(&text("presets.json"));
    assert_eq!((problems, json!(package.presets)[0]["name"].as_str()), (vec![], Some("Loose")));
    let scenario = json!({"version": 1, "params": json!(package.presets)[0]["params"]});
    let simulation = Simulation::new(opened(&scenario.to_string()).scenario);
    assert_has(&simulation, &json!({"lean.gain": 3, "gait.sync": false}), "Loose");
}

#[test]
fn the_bundle_plays_its_clip_with_its_edits() {
    let bundle = format!("{V1}/bundle.zip");
    let mut link = opened(str::from_utf8(unzipped("bundle.zip").run().unwrap()).unwrap());
    let clip = link.scenario.imports().clips[0].clone();
    assert_eq!((clip.file.name.as_str(), json!(clip.role)), ("stroll.bvh", json!("walk")));
    assert_ne!(clip.edits, Default::default());

    let run = |arguments: &[&str]| printed(Path::new("."), &[&["run"], arguments].concat());
    let whole = run(&[&bundle]);
    assert_eq!((&whole["ticks"], &whole), (&json!(240), &run(&[&link.write(), "--file", &bundle])));
    link.scenario.imports_mut().clips.clear();
    assert_ne!(whole["digest"], run(&[&link.write()])["digest"]);
}

#[test]
fn a_teachers_course_is_listed_whole_even_when_a_function_has_gone() {
    let mut course = unzipped("course.zip").files;
    let lean = course.get_mut("lessons/lean.md").unwrap();
    *lean = String::from_utf8_lossy(lean).replacen("code = [", "code = [\"Lean::long_gone\", ", 1).into_bytes();
    let files: Vec<(&str, &[u8])> = course.iter().map(|(path, bytes)| (path.as_str(), &bytes[..])).collect();
    let output = footwork(&folder("released-course", &files), &["lessons", "."]);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    let rows: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(rows.iter().map(|row| row["id"].as_str().unwrap()).collect::<Vec<_>>(), names("lessons"));
    assert_eq!(said.matches("unknown function").count(), 1, "every released name still leads to its code: {said}");
    assert!(said.contains("lean.md:4: unknown function \"Lean::long_gone\", whose listing is left out"), "{said}");
}
