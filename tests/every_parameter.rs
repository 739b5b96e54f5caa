//! No slider does nothing.

mod common;

use common::start;
use serde_json::{Value, json};

/// A tour of every system, with a turned camera, a light stick, a tap, a second reversal and both kinds of shove.
fn tour() -> Value {
    json!([
        {"at": 0.2, "move": [1, -1], "gait": "walk", "look": 30}, {"at": 2, "gait": "jog"},
        {"at": 3, "move": [0, 1], "gait": "run"}, {"at": 3.8, "move": [0, -1]}, {"at": 5.5, "move": [1, 0]},
        {"at": 7, "move": [-1, 0]}, {"at": 7.1, "move": [-0.4, 0.9]}, {"at": 7.2, "move": [-1, 0]},
        {"at": 9, "gait": "sprint"}, {"at": 10, "do": "jump"}, {"at": 10.2, "move": [0, 1]},
        {"at": 12, "move": [0, -0.6]}, {"at": 14.3, "move": [0, 0]},
        {"at": 16.5, "move": [0, 1], "gait": "run"}, {"at": 18.1, "move": [0, 0]},
        {"at": 20, "do": "shove", "impulse": [0, 0, 60]}, {"at": 21, "do": "shove", "joint": "leftHand", "impulse": [200, 0, 0]},
        {"at": 28, "do": "shove", "impulse": [-150, 0, 260]}, {"at": 36, "do": "shove", "impulse": [150, 0, -260]},
    ])
}

/// Where a hand and a foot are, twice a second. The digest would also notice changes that never show.
fn outcome(params: Value) -> impl Iterator<Item = glam::Vec3> {
    let mut simulation = start(json!({"params": params, "input": tour()}));
    (1..=88).flat_map(move |half_seconds| {
        while simulation.time() < f64::from(half_seconds) / 2.0 - 1e-6 {
            simulation.step();
        }
        ["leftHand", "rightFoot"].map(|joint| simulation.joint_position(joint).unwrap())
    })
}

#[test]
fn every_parameter_visibly_changes_some_run() {
    // These only matter beside another setting.
    let context = |id: &str| match id {
        "pivot.naive_gates" => json!({"pivot.threshold": 0}),
        _ => json!({}),
    };
    let by_default: Vec<_> = outcome(json!({})).collect();
    let mut idle = Vec::new();
    for spec in footwork::parameters() {
        let others = match spec.min.zip(spec.max) {
            Some((min, max)) => vec![json!(min), json!(max)],
            None => vec![json!(json!(spec.default) == false)],
        };
        let base = context(&spec.id);
        let before = if base == json!({}) { by_default.clone() } else { outcome(base.clone()).collect() };
        let changes = |value: &Value| {
            let mut params = base.clone();
            params[&spec.id] = value.clone();
            outcome(params).zip(&before).any(|(a, b)| a.distance(*b) > 0.005)
        };
        if !others.iter().any(changes) {
            idle.push(spec.id);
        }
    }
    assert!(idle.is_empty(), "these change nothing: {idle:?}");
}
