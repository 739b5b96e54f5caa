//! Graphs in scenarios, links, twins and assignments, and on the command line.

use crate::common::graphs::{clip, default_graph, default_without, whole};
use crate::common::program::{folder, footwork, printed, refusal};
use crate::common::{run, start};
use footwork::{Link, Playback, Scenario, Simulation, Twin, TwinMode, View};
use serde_json::{Value, json};

fn scenario(graph: Value) -> Value {
    let input = json!([{"move": [0, 1], "gait": "run"}, {"at": 1.5, "move": [0, -1]}, {"at": 2.5, "do": "jump"}]);
    json!({"version": 1, "seconds": 4, "graph": graph, "input": input})
}

fn digest(mut simulation: Simulation) -> String {
    while !simulation.finished() {
        simulation.step();
    }
    simulation.digest()
}

#[test]
fn the_printed_default_is_the_default() {
    let here = folder("graph-default", &[]);
    let graph = printed(&here, &["graph"]);
    assert_eq!(graph, default_graph());
    assert_eq!(run(scenario(graph.clone())).digest, run(scenario(json!({}))).digest);
    assert!(!start(scenario(graph)).scenario().to_json().contains("graph"), "so it is not stored");
}

#[test]
fn the_default_without_its_lean_has_a_short_link_that_replays_and_prints() {
    let (written, text) = (scenario(default_without("lean")), scenario(default_without("lean")).to_string());
    let here = folder("graph-lean", &[("a.json", text.as_bytes())]);
    let link = printed(&here, &["link", "a.json"])["link"].as_str().unwrap().to_owned();
    assert!(link.len() < 400, "{} characters", link.len());
    let replayed = printed(&here, &["run", &link]);
    assert_eq!(replayed["digest"], run(written).digest);
    assert_ne!(replayed["digest"], run(scenario(json!({}))).digest);
    assert_eq!(printed(&here, &["graph", &link]), default_without("lean"));
}

#[test]
fn any_graph_comes_back_from_a_file_and_from_a_link() {
    let added = json!({"changes": {"gaze": {"kind": "look_at", "inputs": ["chains"], "target": [1.0, 2.5, 0]}}, "output": "gaze"});
    for graph in
        [whole(vec![clip("a", "walk"), clip("spare", "run")]), added, json!({"changes": {"lean": {"after_ik": null}}})]
    {
        let scenario = start(scenario(graph)).scenario().clone();
        assert!(!scenario.graph().is_default());
        assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario);
        let link = Link { scenario, view: View::default() };
        assert_eq!(Link::read(&link.write()).unwrap(), link);
    }
}

#[test]
fn a_bad_graph_is_refused_on_the_command_line_and_spoils_nothing_else_in_the_page() {
    let text = scenario(whole(vec![clip("a", "moonwalk")])).to_string();
    let here = folder("graph-bad", &[("a.json", text.as_bytes())]);
    assert!(["run", "graph", "link"].iter().all(|command| refusal(&here, &[command, "a.json"]).contains("moonwalk")));
    assert!(refusal(&here, &["run", "#v=1&graph=AAAA"]).contains("graph: it is damaged"));
    let (salvaged, problems) = Scenario::salvage_json(&text);
    assert_eq!((salvaged.unwrap(), problems.len()), (start(scenario(json!({}))).scenario().clone(), 1));
}

#[test]
fn a_twin_keeps_its_own_graph_through_an_edit_a_rewind_and_a_link() {
    let [walking, upright, plain] =
        [whole(vec![clip("a", "walk")]), default_without("lean"), json!({})].map(|graph| start(scenario(graph)));
    let mut playback = Playback::new(plain.scenario().clone());
    playback.set_twin(Some(walking.as_twin()));
    playback.seek(200);
    playback.revise(upright.scenario().clone());
    assert_eq!(playback.simulation().ticks(), 200);
    playback.seek(30);
    playback.seek(240);
    assert_eq!(playback.simulation().digest(), digest(upright.clone()));
    assert_eq!(playback.twin().unwrap().simulation().digest(), digest(walking.clone()));

    for twin in [walking.as_twin(), plain.as_twin(), upright.as_twin()] {
        let view = View { twin: Some(twin.to_view(TwinMode::Side, upright.scenario())), ..View::default() };
        let read = Link::read(&Link { scenario: upright.scenario().clone(), view }.write()).unwrap();
        assert_eq!(Twin::of_view(&read.view.twin.unwrap(), &read.scenario).unwrap(), twin);
    }
}

#[test]
fn the_crowd_has_the_players_graph_and_foes_have_the_default() {
    let graph = whole(vec![clip("a", "walk")]);
    let mut crowd = start(json!({"scene": "crowd", "params": {"crowd.count": 5}, "graph": graph}));
    let mut arena = start(json!({"scene": "arena", "graph": graph}));
    (0..60).for_each(|_| [&mut crowd, &mut arena].into_iter().for_each(Simulation::step));
    assert_eq!(crowd.crowd().unwrap().states().collect::<Vec<_>>(), ["playing"; 4]);
    assert!(std::sync::Arc::ptr_eq(arena.fight().foes()[0].character.graph(), &footwork::SharedGraph::default()));
}

#[test]
fn a_table_names_the_graphs_own_states() {
    let machine = json!({"id": "m", "kind": "state_machine", "inputs": ["amble"], "entry": "amble"});
    let text = scenario(whole(vec![clip("amble", "walk"), machine])).to_string();
    let here = folder("graph-csv", &[("a.json", text.as_bytes())]);
    assert!(footwork(&here, &["run", "a.json", "--csv", "a.csv"]).status.success());
    let table = std::fs::read_to_string(here.join("a.csv")).unwrap();
    assert!(table.lines().skip(1).all(|row| row.split(',').nth(1) == Some("amble")));
}

#[test]
fn an_answer_that_changes_the_graph_is_flagged_and_a_lock_target_needs_a_lock() {
    let assignment = |graph: Value, metric: &str| json!({"version": 1, "question": "?", "scenario": scenario(graph), "unlocked": ["lean.gain"], "targets": [{"metric": metric, "max": 500}]});
    let link =
        |graph: Value| Link { scenario: start(scenario(graph)).scenario().clone(), view: View::default() }.write();
    let list = format!("Ann {}\nBo {}\n", link(default_without("lean")), link(json!({})));
    let [ours, lockless] =
        [assignment(default_without("lean"), "pop_cm"), assignment(default_without("foot_lock"), "forced_steps")]
            .map(|it| it.to_string());
    let here = folder(
        "graph-grade",
        &[("a.json", ours.as_bytes()), ("b.json", lockless.as_bytes()), ("list.txt", list.as_bytes())],
    );
    let grades = printed(&here, &["grade", "a.json", "list.txt"]);
    assert_eq!(
        [&grades[0]["result"], &grades[1]["result"], &grades[1]["reasons"][0]],
        ["pass", "flagged", "changes the graph"]
    );
    assert!(refusal(&here, &["link", "b.json"]).contains("a foot_lock node"));
}
