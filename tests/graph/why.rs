//! The explanations of a tick: the graph, the log, the blend space, the layers and the joint angles.

use crate::common::moves::running;
use crate::common::start;
use footwork::{Explanation, SharedGraph, Simulation, StateGraph};
use serde_json::{Value, json};

fn played(seconds: f64, params: Value, input: Value) -> Simulation {
    let mut simulation = start(json!({"seconds": seconds, "params": params, "input": input}));
    while !simulation.finished() {
        simulation.step();
    }
    simulation
}

#[test]
fn the_log_is_an_unbroken_walk_along_the_graph_with_the_numbers_that_fired() {
    let input = json!([{"at": 0, "move": [0, 1], "gait": "run"}, {"at": 1.5, "move": [0, -1]}, {"at": 2.3, "move": [0, 1]},
        {"at": 4, "do": "jump"}, {"at": 5.5, "move": [0, 0]}, {"at": 6, "do": "shove", "impulse": [0, 0, 300]}]);
    let mut log = Explanation::of(&played(16.0, json!({}), input), "head").unwrap().transitions;
    log.reverse();
    let path: Vec<_> = log.iter().map(|transition| transition.edge.to.as_str()).collect();
    assert_eq!(
        path,
        ["start", "cycle", "pivot", "pivot", "cycle", "jump", "cycle", "stop", "ragdoll", "get_up", "idle"]
    );
    assert!(log.windows(2).all(|pair| pair[0].edge.to == pair[1].edge.from));
    for transition in &log {
        assert!(StateGraph::of(&SharedGraph::default()).edges.contains(&transition.edge), "{transition:?}");
        assert!(!transition.numbers.is_empty(), "{transition:?}");
    }
    let numbers =
        |index: usize| log[index].numbers.iter().map(|number| (number.name, number.value)).take(2).collect::<Vec<_>>();
    assert_eq!(numbers(2), [("dot", -1.0), ("threshold", -0.5)]);
    assert_eq!(numbers(8), [("impulse", 300.0), ("threshold", 150.0)]);
}

#[test]
fn the_blend_space_holds_the_weights_in_use() {
    let between = played(2.0, json!({"gait.run_speed": 3.65}), json!([{"move": [0, 1], "gait": "run"}]));
    let weights = Explanation::of(&between, "head").unwrap().space.weights;
    assert!((weights[1][1] - 0.5).abs() < 0.01 && (weights[2][1] - 0.5).abs() < 0.01, "{weights:?}");

    let space = Explanation::of(&played(0.2, json!({}), json!([{"move": [1, 0]}])), "head").unwrap().space;
    assert_eq!((space.columns[6], space.weights[1][6]), ("90", 1.0));
}

#[test]
fn each_layer_reports_what_it_adds() {
    let added = |params: Value, joint: &str, id: &str| {
        let layers =
            Explanation::of(&played(0.5, params, json!([{"move": [0, 1], "gait": "run"}])), joint).unwrap().layers;
        layers.into_iter().find(|contribution| contribution.id == id).unwrap()
    };
    assert!((added(json!({}), "hips", "lean").degrees - 11.0).abs() < 0.7);
    assert!((added(json!({"lean.gain": 0.5}), "hips", "lean").degrees - 5.5).abs() < 0.4);
    assert_eq!(added(json!({"stage.lean": false}), "head", "lean").centimetres, 0.0);
    assert_eq!(added(json!({}), "head", "landing").centimetres, 0.0);
    assert!(added(json!({}), "leftFoot", "locomotion").centimetres > 10.0);
    assert!(Explanation::of(&start(json!({})), "tail").is_none());
}

#[test]
fn joint_angles_come_from_the_pose_and_follow_a_persons() {
    for gait in ["walk", "run"] {
        let take = running(gait, 5.0, json!({}));
        let [hip, knee, ankle] = ["leftUpperLeg", "leftLowerLeg", "leftFoot"].map(|joint| take.joint_at(joint, 4.0));
        assert!(((knee - hip).angle_between(ankle - knee).to_degrees() - take.at("angle.knee", 4.0)).abs() < 0.1);
        for joint in ["thigh", "knee", "upper_arm", "twist"] {
            let [ours, theirs] = ["angle", "human"].map(|whose| take.between(&format!("{whose}.{joint}"), 3.0, 5.0));
            let mean_gap = ours.iter().zip(&theirs).map(|(a, b)| (a - b).abs()).sum::<f32>() / theirs.len() as f32;
            assert!(mean_gap < 10.0, "{gait} {joint}: {mean_gap}");
        }
    }
    assert!(running("jog", 3.0, json!({})).between("human.knee", 1.5, 3.0).is_empty(), "nobody was measured jogging");
}
