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
    for text_with in [text, &marked] {
        let utf_16 = |order: fn(u16) -> [u8; 2]| text_with.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [text_with.as_bytes().to_vec(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
            assert_eq!(footwork::text_of(&bytes), text);
        }
    }
    assert_eq!(footwork::text_of(b"Zo\xeb, Zo\xc3\xab"), "Zoë, Zoë");
}

#[test]
fn a_saved_scenario_reads_back_the_same() {
    for scenario in [Scenario::default(), crate::links::full().scenario] {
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
    let package: serde_json::Value = serde_json::from_str(include_str!("../pkg.json")).unwrap();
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
