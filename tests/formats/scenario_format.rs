//! What a scenario may say, and what is said back when it is wrong.

use footwork::{Scenario, Simulation, Value};
use serde_json::json;

fn refusal(text: &str) -> String {
    Scenario::from_json(text).expect_err(text).to_string()
}

#[test]
fn a_byte_order_mark_and_crlf_are_tolerated() {
    let plain = Scenario::from_json(r#"{"version": 1, "seconds": 2}"#).unwrap();
    assert_eq!(Scenario::from_json("\u{feff}{\r\n\"version\": 1,\r\n\"seconds\": 2\r\n}\r\n"), Ok(plain));
}

#[test]
fn a_file_reads_the_same_in_every_encoding() {
    let text = "{\r\n\"name\": \"Zoë 山田 🙂\"}\r\n";
    let marked = format!("\u{feff}{text}");
    let utf_16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [text.into(), marked.clone().into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
        assert_eq!(footwork_files::text_of(&bytes), text);
    }
}

/// Why nothing is opened. An assignment with a fault of syntax gets the same words.
fn unopened(text: &str) -> String {
    let (link, problems) = footwork::open(text);
    assert_eq!((link, problems.len()), (None, 1), "{text}");
    problems[0].to_string()
}

#[test]
fn a_fault_of_syntax_is_given_its_cause_and_its_line() {
    for (text, cause, place) in [
        (include_str!("../cases/class/duplicate-key.json"), r#""at" is given twice"#, "line 1 column 74"),
        (include_str!("../cases/class/leading-comment.json"), "no comments", "line 1 column 1"),
        (include_str!("../cases/class/smart-quotes.json"), "curly (smart) quotes", "line 1 column 65"),
        ("{\"version\": 1,\n\"version\": 1}", r#""version" is given twice"#, "line 2"),
        (
            "{\"scenario\": {\"params\": {\"lean.gain\": 1,\n\n\"lean.gain\": 2}}}",
            r#""lean.gain" is given twice"#,
            "line 3",
        ),
        ("\n/* from https://example.edu/#v=1&seconds=2 */\n{\"version\": 1}", "no comments", "line 2 column 1"),
        ("# seconds=2\n{\"version\": 1}", "no comments", "line 1 column 1"),
        ("{\"version\": 1, // as it must be\n\"seed\": 2}", "no comments", "line 1 column 16"),
        ("{\n  “version”: 1}", "curly (smart) quotes", "line 2 column 3"),
        ("{\"scene\": \"flat”,\n\"version\": 1}", "curly (smart) quotes", "line 1 column 16"),
        ("```json\n{\"version\": 1}\n```", "code fence", "line 1 column 1"),
        ("{\"seconds\": NaN}", r#"no word "NaN""#, "line 1 column 13"),
        ("{'version': 1}", "single quotes", "line 1 column 2"),
        ("{\"version\":\u{a0}1}", "U+00A0", "line 1 column 12"),
        ("{\"question\": \"Is it “fair”?\",\n}", "trailing comma", "line 2"),
    ] {
        for said in [unopened(text), footwork::Assignment::read(text).unwrap_err().to_string()] {
            assert!(said.contains(cause) && said.contains(place), "{text}: {said}");
        }
    }
}

#[test]
fn json_of_another_kind_opens_nothing_and_is_called_what_it_is() {
    for (text, cause) in [
        (r#"{"hello": 1}"#, r#"not a scenario or an assignment: unknown field "hello""#),
        (r#"{"name": "site", "version": "1.0.0"}"#, "not a scenario or an assignment"),
        (include_str!("../released/v1/presets.json"), "this is a file of presets, not a scenario"),
        (include_str!("../../pkg.json"), "this is a course's pkg.json"),
        (r#"{"asset": {"version": "2.0"}, "scene": 0}"#, "this is a glTF model"),
        (r#"{"version": 1, "unlocked": [], "targets": []}"#, r#"assignment: needs "scenario""#),
    ] {
        assert!(unopened(text).contains(cause), "{} lacks {cause}", unopened(text));
    }
    for (text, seconds) in [("{}", 10.0), (r#"{"version": 1, "seconds": 2, "hello": 1}"#, 2.0)] {
        let (link, problems) = footwork::open(text);
        assert_eq!((link.unwrap().scenario.seconds(), problems.len()), (seconds, 1), "{text}");
    }
}

#[test]
fn a_saved_scenario_reads_back_the_same() {
    for scenario in [Scenario::default(), crate::formats::links::full().scenario] {
        assert_eq!(Scenario::from_json(&scenario.to_json()), Ok(scenario));
    }
}

#[test]
fn defaults_are_the_same_as_saying_them() {
    let short = json!({"version": 1, "input": [{"do": "shove", "impulse": [1, 2, 3]}]});
    let cue = json!({"at": 0, "do": "shove", "joint": "chest", "impulse": [1, 2, 3]});
    let long = json!({"version": 1, "scene": "flat", "seed": 1, "params": {"sim.rate": 60}, "input": [cue]});
    assert_eq!(Scenario::from_json(&short.to_string()).unwrap(), Scenario::from_json(&long.to_string()).unwrap());
}

#[test]
fn a_bad_document_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "not valid JSON"),
        ("{\"version\": 1,\n}", "line 2"),
        (r#"{"version": 1, "seconds": 1e999}"#, "out of range"),
        (r#"{"version": 1, "seconds": NaN}"#, "not valid JSON"),
        (&"[".repeat(10_000), "not valid JSON"),
        (&format!(r#"{{"version": 1, "input": [{}{{}}]}}"#, "{},".repeat(1 << 20)), "over 500000 entries"),
        ("[]", "scenario: must be an object"),
        ("{}", r#"needs "version": 1"#),
        (r#"{"version": 2, "novelty": true}"#, "version 2 is newer"),
        (r#"{"version": "1"}"#, "version: must be a number"),
    ] {
        assert!(refusal(text).contains(cause), "{} lacks {cause}", refusal(text));
    }
}

#[test]
fn a_bad_field_is_refused_with_its_place_and_cause() {
    let cue = |cue| json!({"input": [{}, cue]});
    for (mut scenario, cause) in [
        (json!({"secs": 1}), r#"unknown field "secs""#),
        (json!({"seconds": 3601}), "seconds: out of range: 3601 is not between 0 and 3600"),
        (json!({"seed": 1.5}), "seed: must be a whole number"),
        (json!({"scene": "moon"}), r#"scene: unknown scene "moon" (expected one of flat, playground, dummy"#),
        (json!({"imports": {"character": {"file": {"name": "a"}, "height": 1e39}}}), "imports: out of range"),
        (json!({"imports": {"model": 1}}), "imports: unknown field"),
        (json!({"imports": {"character": {}}}), "imports: missing field"),
        (json!({"params": {"lean.gian": 1}}), r#"params: unknown parameter "lean.gian""#),
        (json!({"params": {"lean.gain": 99}}), "lean.gain is out of range"),
        (json!({"params": {"lean.gain": "big"}}), r#"lean.gain must be a number, not "big""#),
        (json!({"params": {"sim.rate": 60.5}}), "sim.rate must be a whole number"),
        (json!({"input": {}}), "input: must be a list"),
        (cue(json!({"at": -1})), "input[1].at: out of range"),
        (cue(json!({"moove": [0, 1]})), r#"input[1]: unknown field "moove""#),
        (cue(json!({"move": [1]})), "input[1].move: must be a list of 2 numbers"),
        (cue(json!({"move": [0, 1e30]})), "input[1].move[1]: out of range"),
        (cue(json!({"gait": "skip"})), r#"input[1].gait: unknown gait "skip""#),
        (cue(json!({"mode": "crab"})), r#"input[1].mode: unknown mode "crab""#),
        (cue(json!({"set": {"lean.gain": null}})), "input[1].set: lean.gain must be a number, not null"),
        (cue(json!({"do": "punch"})), r#"input[1].do: unknown action "punch""#),
        (cue(json!({"do": "fly"})), r#"unknown action "fly""#),
        (cue(json!({"do": "shove", "joint": "tail"})), r#"input[1].joint: unknown joint "tail""#),
        (cue(json!({"do": "jump", "height": 2})), r#"input[1].height: belongs with "do": "drop""#),
        (cue(json!({"do": "drag", "to": [0, 1, 0], "joint": "head"})), r#"belongs with "do": "shove" or "grab""#),
        (cue(json!({"do": "drag"})), r#"input[1].do: a drag needs "to""#),
        (cue(json!({"do": "throw", "mass": 0})), "input[1].mass: out of range"),
        (cue(json!({"do": "throw", "velocity": [0, 0, 51]})), "input[1].velocity[2]: out of range"),
    ] {
        scenario["version"] = 1.into();
        let message = refusal(&scenario.to_string());
        assert!(message.contains(cause), "{message} lacks {cause}");
    }
}

#[test]
fn salvage_keeps_what_is_valid() {
    let text = r#"{"version": 1, "scene": 3, "params": {"a.b": 1, "lean.gain": 2}, "input": [7, {"at": 30}]}"#;
    let (scenario, problems) = Scenario::salvage_json(text);
    let simulation = Simulation::new(scenario.unwrap());
    assert_eq!(problems.len(), 3, "{problems:?}");
    assert_eq!((simulation.param("lean.gain"), simulation.scenario().seconds()), (Ok(Value::Number(2.0)), 32.0));
}

#[test]
fn every_preset_is_valid_and_unlike_the_others() {
    let package: serde_json::Value = serde_json::from_str(include_str!("../../pkg.json")).unwrap();
    assert!(package["title"].is_string());
    let (mut names, mut scenarios) = (Vec::new(), Vec::new());
    for preset in package["presets"].as_array().unwrap() {
        let name = preset["name"].as_str().unwrap();
        let text = json!({"version": 1, "params": preset["params"]}).to_string();
        let scenario = Scenario::from_json(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(!names.contains(&name) && !scenarios.contains(&scenario), "{name} repeats another preset");
        names.push(name);
        scenarios.push(scenario);
    }
    assert_eq!(scenarios[0], Scenario::default());
}
