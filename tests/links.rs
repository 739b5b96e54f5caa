//! Links: what they hold, how they can be edited, and what happens to a damaged one.

use crate::common::{seeds, start};
use footwork::{Link, Overlay, Scenario, Simulation, TwinMode, TwinView, Value, View};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

const SCENARIO: &str = r#"{
    "version": 1, "scene": "playground", "seconds": 9.5, "seed": 7, "params": {"lean.gain": 1.5, "gait.sync": false},
    "input": [
        {"at": 0.1, "move": [0.3, 1], "look": -33.3, "gait": "run"},
        {"at": 0.2, "do": "drop", "height": 0.82, "set": {"lean.gain": 0, "sim.rate": 30}},
        {"at": 0.30000000000000004, "do": "shove", "joint": "head", "impulse": [0, 0, -300]}
    ]
}"#;

fn full() -> Link {
    let view = View {
        camera: Some([-40.5, 20.0, 1.25]),
        plots: Some(vec![vec!["speed".into()], vec!["lean.forward".into(), "lean.right".into()]]),
        overlays: Some(vec![Overlay::Skeleton, Overlay::Arrows]),
        paused: Some(120),
        twin: Some(TwinView { mode: TwinMode::Side, params: [("lean.gain".into(), Value::Number(0.0))].into() }),
        lesson: Some("foot-lock".into()),
        question: Some("Why is <b>a & b</b> = 100%25 + #1?\nPourquoi, déjà ?".into()),
        locked: Some(vec!["lean.gain".into(), "sim.rate".into()]),
    };
    Link { scenario: Scenario::from_json(SCENARIO).unwrap(), view }
}

fn gain(link: Link) -> Value {
    Simulation::new(link.scenario).param("lean.gain").unwrap()
}

#[test]
fn a_link_holds_its_scenario_and_view() {
    let text = full().write();
    assert!(text.contains("&v=1&scene=playground&lean.gain=1.5&gait.sync=false&"), "{text}");
    assert_eq!(Link::read(&text), Ok(full()));
    assert_eq!(Link::read(&full().write_as_of(5.0)), Ok(full()));

    let bare = Link { view: View { plots: Some(vec![]), overlays: Some(vec![]), ..View::default() }, ..full() };
    assert_eq!(Link::read(&bare.write()), Ok(bare));
}

#[test]
fn whole_urls_and_percent_encoding_are_accepted() {
    let text = full().write();
    let encoded: String = text.bytes().map(|byte| format!("%{byte:02X}")).collect();
    for link in [format!(" https://example.org/a/b.html?x=1{text}\n"), text[1..].to_owned(), encoded] {
        assert_eq!(Link::read(&link), Ok(full()));
    }
}

#[test]
fn a_typed_link_needs_no_count_or_marker() {
    assert_eq!(gain(Link::read("#v=1&scene=flat&lean.gain=1.5").unwrap()), Value::Number(1.5));
}

#[test]
fn a_generated_link_can_be_edited_and_added_to() {
    let edited = full().write().replace("lean.gain=1.5", "lean.gain=2.25&landing.gain=0");
    assert_eq!(gain(Link::read(&edited).unwrap()), Value::Number(2.25));
}

#[test]
fn a_slider_moved_during_a_recording_is_readable_and_editable() {
    let mut live = start(json!({}));
    live.step();
    live.set("lean.gain", 2).unwrap();
    let text = Link { scenario: live.recording(), ..Link::default() }.write_as_of(live.time());

    let mut replay = Simulation::from_link(&text.replace("lean.gain=2&", "lean.gain=3&")).unwrap();
    assert_eq!(replay.param("lean.gain"), Ok(Value::Number(1.0)));
    replay.step();
    assert_eq!(replay.param("lean.gain"), Ok(Value::Number(3.0)));
}

#[test]
fn a_cut_at_any_place_is_noticed_and_no_half_value_is_used() {
    let text = full().write();
    for end in 2..text.len() {
        let (link, problems) = Link::salvage(&text[..end]);
        assert!(problems[0].to_string().contains("cut short"), "{}: {problems:?}", &text[..end]);
        let whole_value = end > text.find("&gait.sync").unwrap() + 1;
        assert_eq!(gain(link), Value::Number(if whole_value { 1.5 } else { 1.0 }), "{}", &text[..end]);
    }
    assert!(Link::read("#").is_err());
}

#[test]
fn a_lost_field_is_noticed() {
    let error = Link::read(&full().write().replace("&seed=7", "")).unwrap_err();
    assert!(error.to_string().contains("cut out"), "{error}");
}

#[test]
fn damage_to_the_input_never_changes_it_unnoticed() {
    let text = full().write();
    for place in text.find("input=").unwrap() + 6..text.len() - 4 {
        let mut damaged = text.clone();
        damaged.replace_range(place..=place, if &text[place..=place] == "A" { "z" } else { "A" });
        match Link::read(&damaged) {
            Ok(link) => assert_eq!(link, full()),
            Err(error) => assert!(error.to_string().contains("damaged"), "{error}"),
        }
    }
}

#[test]
fn salvage_keeps_what_is_valid_and_names_the_rest() {
    let bad = [
        ("v=2", "version 2 is newer"),
        ("lean.gian=1", r#"unknown parameter "lean.gian""#),
        ("landing.gain=99", "landing.gain is out of range"),
        ("breath.gain=NaN", "breath.gain must be a number"),
        ("seconds=inf", "seconds: must be a number"),
        ("scene=crowd", "not in this release"),
        ("plots=speed,mood", r#"unknown signal "mood""#),
        ("overlays=wings", r#"unknown overlay "wings""#),
        ("camera=1,2", "camera: must be yaw,pitch,distance"),
        ("paused=-1", "paused: out of range"),
        ("twin=above", r#"unknown mode "above""#),
        ("twin.lean.gain=99", "twin: lean.gain is out of range"),
        ("lesson=../secret", "lesson: must be an id"),
        ("locked=lean.gain,lean.gian", r#"locked: unknown parameter "lean.gian""#),
    ];
    let (link, problems) = Link::salvage(&format!("#{}&lean.gain=2", bad.map(|field| field.0).join("&")));
    assert_eq!((gain(link), problems.len()), (Value::Number(2.0), bad.len()));
    for (problem, (_, cause)) in problems.iter().zip(bad) {
        assert!(problem.to_string().contains(cause), "{problem} lacks {cause}");
    }
}

#[test]
fn oversized_links_and_recordings_are_refused() {
    use base64::Engine;
    assert!(Link::read(&format!("#v=1{}", "&".repeat(3 << 20))).unwrap_err().to_string().contains("longer than"));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; Scenario::MAX_BYTES + 1], 1);
    let link = format!("#v=1&input={}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert!(Link::read(&link).unwrap_err().to_string().contains("over 32 MB"));
}

fn mutated(text: &str, edits: &[(Index, usize, String)]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for (place, removed, inserted) in edits {
        let start = place.index(letters.len());
        letters.splice(start..(start + removed).min(letters.len()), inserted.chars());
    }
    letters.into_iter().collect()
}

/// Whatever was salvaged must run, and survive being written and read again.
fn check(link: Link, problems: &[footwork::InputError]) {
    assert!(problems.iter().all(|problem| !problem.to_string().contains('\n')), "{problems:?}");
    assert_eq!(Link::read(&link.write()).unwrap().scenario, link.scenario);
    let mut simulation = Simulation::new(link.scenario);
    (0..25).for_each(|_| simulation.step());
    assert!(simulation.joint_position("head").unwrap().is_finite());
}

proptest! {
    #![proptest_config(Config {
        cases: 200 * seeds(100),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn mutated_links_and_scenarios_are_refused_or_run(
        edits in prop::collection::vec((any::<Index>(), 0..3usize, r#"[-0-9e.,&=%#:"\[\]{}\né😀]{0,3}"#), 1..3),
    ) {
        let (link, problems) = Link::salvage(&mutated(&full().write(), &edits));
        check(link, &problems);
        let (scenario, problems) = Scenario::salvage_json(&mutated(SCENARIO, &edits));
        check(Link { scenario: scenario.unwrap_or_default(), ..Link::default() }, &problems);
    }
}
