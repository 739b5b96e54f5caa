//! Bad graphs are refused with the node and the cause, and no graph that is accepted can break a run.

use crate::common::dice::Dice;
use crate::common::graphs::{clip, default_graph, whole};
use crate::common::{run, seeds};
use footwork::{KINDS, Scenario};
use serde_json::{Value, json};

fn refusal(graph: &Value) -> Option<String> {
    Scenario::from_json(&json!({"version": 1, "graph": graph}).to_string()).err().map(|error| error.to_string())
}

#[test]
fn a_refusal_names_the_node_and_the_cause() {
    let layer = |id: &str, input: &str| json!({"id": id, "kind": "lean", "inputs": [input]});
    let machine = |fields: Value| {
        let mut node = json!({"id": "m", "kind": "state_machine", "inputs": ["a"], "entry": "a"});
        node.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        whole(vec![clip("a", "idle"), node])
    };
    let stack = (1..70).map(|level| layer(&format!("n{level}"), &format!("n{}", level - 1)));
    let cases = [
        (whole(vec![layer("a", "b"), layer("b", "a")]), r#""a""#, "cycle"),
        (whole(vec![layer("a", "a")]), r#""a""#, "cycle"),
        (whole(vec![json!({"id": "a", "kind": "wobble"})]), r#""a""#, r#"unknown kind "wobble""#),
        (whole(vec![clip("a", "moonwalk")]), r#""a""#, r#"unknown clip "moonwalk""#),
        (whole(vec![json!({"id": "a", "kind": "clip"})]), r#""a""#, r#"needs "clip""#),
        (whole(vec![layer("a", "ghost")]), r#""a""#, r#"unknown input "ghost""#),
        (whole(vec![json!({"id": "a", "kind": "lean"})]), r#""a""#, "takes 1 input, and this has 0"),
        (whole(vec![clip("a", "idle"), clip("a", "walk")]), r#""a""#, "two nodes"),
        (json!({"nodes": [clip("a", "idle")]}), "output", "must be the id"),
        (json!({"nodes": [clip("a", "idle")], "output": "b"}), r#""b""#, "no node has the id"),
        (machine(json!({"entry": null})), r#""m""#, r#"needs "entry""#),
        (machine(json!({"entry": "z"})), r#""m""#, r#"unknown state "z""#),
        (machine(json!({"transitions": [{"to": "a", "when": "motion.sped"}]})), r#""m""#, "motion.sped"),
        (whole((0..257).map(|id| clip(&format!("n{id}"), "idle")).collect()), r#""n256""#, "over 256 nodes"),
        (whole([clip("n0", "idle")].into_iter().chain(stack).collect()), r#""n64""#, "over 64 nodes deep"),
        (whole(vec![clip("a", "idle"), json!({"id": "b", "kind": "blend", "inputs": ["a", "a"]})]), r#""a""#, "a copy"),
        (
            whole(vec![clip("a", "idle"), json!({"id": "b", "kind": "foot_lock", "inputs": ["a"]})]),
            r#""b""#,
            "foot_goals",
        ),
        (json!({"changes": {"lean": null}}), r#""landing""#, r#"unknown input "lean""#),
        (json!({"changes": {"lean": {"wieght": 2}}}), r#""lean""#, r#"unknown field "wieght""#),
        (json!({"changes": {"lean": {"weight": 99}}}), r#""lean""#, "out of range"),
        (json!({"changes": {"lean": {"enabled": "state.finished"}}}), r#""lean""#, "only a state machine"),
    ];
    for (graph, node, cause) in cases {
        let message = refusal(&graph).unwrap_or_else(|| panic!("accepted, though {cause}"));
        assert!(message.contains(node) && message.contains(cause), "{message}");
    }
}

fn play(dice: &mut Dice, graph: &Value) {
    let mut input = dice.play(5.0, &["walk", "run", "sprint"]);
    for verb in ["jump", "roll", "gesture", "equip", "attack", "kick", "dodge", "drop", "shove"] {
        input.push(json!({"at": dice.between(0.0, 5.0), "do": verb}));
    }
    input.push(json!({"at": dice.between(0.0, 9.0), "do": "shove", "impulse": [0, 0, 300]}));
    let scene = dice.pick(&["flat", "playground", "dummy", "arena", "crowd"]);
    let mut params = dice.params(0.1);
    params["crowd.count"] = 3.into();
    let scenario = json!({"seconds": 6, "scene": scene, "graph": graph, "params": params, "input": input});
    // It fails on a panic, or on anything that is not finite.
    let played = std::panic::catch_unwind(|| run(scenario.clone()));
    assert!(played.is_ok(), "{scenario}");
}

/// A node of any kind over inputs of any kind, which goes last in `nodes`.
fn grow(dice: &mut Dice, nodes: &mut Vec<Value>, depth: usize) -> String {
    let kinds: Vec<_> = KINDS.iter().filter(|entry| entry.kind.inputs.is_empty() == (depth == 0)).collect();
    let (entry, mut inputs) = (dice.pick(&kinds), Vec::new());
    for _ in 0..entry.kind.inputs.len().max(entry.kind.most_inputs.min(3)) {
        let beneath = if inputs.is_empty() { depth - 1 } else { dice.below(depth.min(2)) };
        inputs.push(grow(dice, nodes, beneath));
    }
    let mut node = json!({"id": format!("n{}", nodes.len()), "kind": entry.kind.name, "inputs": inputs});
    let bound = ["motion.speed", "motion.fall_speed", "pivot.dot", "lean.gain", "position.z"];
    for field in entry.fields {
        let when = dice.pick(&[json!(true), json!("motion.driving"), json!(["motion.speed", "<", 1])]);
        node[field.name] = match (field.name, field.takes) {
            ("clip", _) => dice.pick(&["idle", "walk", "sprint", "fall", "wave", "jump"]).into(),
            ("places", _) if entry.kind.name == "blend_space_1d" => json!([0, 1.4, 5]),
            ("places", _) => json!([[0, 0], [0, 3], [-2, 0]]),
            ("entry", _) => node["inputs"][0].clone(),
            ("transitions", _) => (0..4).map(|_| transition(dice, &inputs)).collect(),
            ("slot", _) => dice.pick(&["full_body", "upper_body", "right_arm"]).into(),
            ("limb", _) => dice.pick(&["left_arm", "right_leg"]).into(),
            (_, "point") => dice.pick(&[json!([0, 0, 0]), json!([0.3, 1.5, "position.z"]), json!([1e6, -1e6, 0])]),
            (_, "condition") if dice.below(2) == 0 => when,
            (_, "number") => {
                let ((min, max), id) = (field.range.unwrap_or((-1e6, 1e6)), dice.pick(&bound));
                dice.pick(&[json!(min), json!(max), json!(id), Value::Null])
            }
            _ => Value::Null,
        };
    }
    nodes.push(node);
    format!("n{}", nodes.len() - 1)
}

fn transition(dice: &mut Dice, states: &[String]) -> Value {
    let when =
        ["motion.driving", "!motion.driving", "state.finished", "next.ready", "motion.airborne", "motion.rolling"];
    json!({
        "to": dice.pick(states), "when": dice.pick(&when), "reenter": dice.below(4) == 0,
        "entry": dice.pick(&["start", "phase", "join", "leading_foot"]),
        "blend": {"kind": dice.pick(&["cut", "cross_fade", "inertialization"]), "seconds": dice.pick(&[0.0, 0.2, 10.0])},
    })
}

#[test]
fn any_graph_that_is_accepted_runs() {
    let (tries, mut accepted) = (60 * seeds(50), 0);
    for seed in 0..tries {
        let (mut dice, mut nodes) = (Dice::new(seed), Vec::new());
        grow(&mut dice, &mut nodes, seed as usize % 6);
        let graph = whole(nodes);
        if refusal(&graph).is_none() {
            play(&mut dice, &graph);
            accepted += 1;
        }
    }
    assert!(accepted > tries / 2, "only {accepted} of {tries} were accepted");
}

#[test]
fn the_default_runs_with_its_layers_shuffled_and_its_transitions_thinned() {
    for seed in 0..15 * seeds(40) {
        let (mut dice, mut graph) = (Dice::new(seed), default_graph());
        let mut nodes = graph["nodes"].as_array().unwrap().clone();
        let mut layers = nodes.split_off(1 + nodes.iter().position(|node| node["id"] == "locomotion").unwrap());
        nodes.last_mut().unwrap()["transitions"].as_array_mut().unwrap().retain(|_| dice.below(5) > 0);
        layers.retain(|layer| layer["id"] == "foot_goals" || dice.below(4) > 0);
        for _ in 0..seed % 12 {
            let [a, b] = [0; 2].map(|_| dice.below(layers.len()));
            layers.swap(a, b);
        }
        for mut layer in layers {
            layer["inputs"] = json!([nodes.last().unwrap()["id"]]);
            nodes.push(layer);
        }
        graph = whole(nodes);
        match refusal(&graph) {
            Some(message) => assert!(message.contains("needs a foot_goals node"), "{message}"),
            None => play(&mut dice, &graph),
        }
    }
}
