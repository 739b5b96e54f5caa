//! What makes the motion a person's: variation, fidgeting, hands, and a body that minds what it runs into.

use footwork::Simulation;
use glam::Vec3;
use serde_json::{Value, json};

use crate::common::{Run, run, start};

fn walking(seed: u32, params: Value) -> Run {
    run(json!({"seconds": 12, "seed": seed, "params": params, "input": [{"move": [0, 1], "gait": "walk"}]}))
}

/// How far ahead of the hips a hand gets in each stride after the third second.
fn reaches(take: &Run, hand: &str) -> Vec<f32> {
    let ahead: Vec<f32> = take.joint(hand).iter().zip(take.joint("hips")).map(|(hand, hips)| hand.z - hips.z).collect();
    ahead[180..].windows(3).filter(|at| at[1] > at[0].max(at[2]).max(0.1)).map(|at| at[1]).collect()
}

fn range(values: impl IntoIterator<Item = f32>) -> f32 {
    let (least, most) = values.into_iter().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    most - least
}

#[test]
fn no_two_strides_are_alike_and_a_seed_repeats_them_all() {
    let (varied, looped) = (walking(1, json!({})), walking(1, json!({"life.variation": 0, "breath.gain": 0})));
    assert!(range(reaches(&varied, "leftHand")) > 0.03 && range(reaches(&looped, "leftHand")) < 0.003);
    assert_eq!(varied.digest, walking(1, json!({})).digest);
    assert_ne!(varied.joint("leftHand"), walking(2, json!({})).joint("leftHand"));
    assert_eq!(varied.signal("position.z"), looped.signal("position.z"));
    assert!(varied.metrics.slide_worst_cm < 0.1);
}

#[test]
fn an_idle_shifts_its_weight_and_looks_about_on_planted_feet() {
    let idle = |params: Value| run(json!({"seconds": 30, "params": params}));
    let (alive, still) = (idle(json!({})), idle(json!({"life.weight_shift": 0, "life.glances": 0})));
    let sway = |take: &Run| range(take.joint("hips").iter().map(|at| at.x));
    assert!(sway(&alive) > 0.05 && sway(&still) < 0.02, "{} {}", sway(&alive), sway(&still));
    assert_eq!((alive.metrics.plants, alive.metrics.forced_steps), (2, 0));

    let gaze = |glances: u8| {
        let mut simulation = start(json!({"seconds": 30, "params": {"life.glances": glances}}));
        let head = footwork::joint_names().position(|name| name == "head").unwrap();
        range((0..1800).map(|_| {
            simulation.step();
            simulation.shown_joints()[head].z_axis.x
        }))
    };
    assert!(gaze(1) > 0.4 && gaze(0) < 0.2, "{} {}", gaze(1), gaze(0));
}

#[test]
fn hands_close_to_run_and_to_grip_and_open_to_wave() {
    let fists = |input: Value| {
        let mut simulation = start(json!({"input": input}));
        (0..60).for_each(|_| simulation.step());
        simulation.player().readout(simulation.clips()).fists.map(|fist| (10.0 * fist).round())
    };
    assert_eq!(fists(json!([])), [0.0, 0.0]);
    assert_eq!(fists(json!([{"move": [0, 1], "gait": "sprint"}])), [8.0, 8.0]);
    assert_eq!(fists(json!([{"do": "equip"}])), [0.0, 10.0]);
    assert_eq!(fists(json!([{"do": "gesture", "name": "wave"}])), [0.0, -10.0]);
}

#[test]
fn a_runner_who_hits_a_foe_is_stopped_and_puts_out_the_hands() {
    let charge = |brace: u8| {
        let params = json!({"dummy.distance": 6, "body.brace": brace});
        run(json!({"scene": "dummy", "seconds": 2.2, "params": params, "input": [{"move": [0, 1], "gait": "run"}]}))
    };
    let (braced, stiff) = (charge(1), charge(0));
    let hit = braced.signal("body.brace_weight").iter().position(|weight| weight.unwrap() > 0.5).unwrap();
    let t = braced.times[hit] + 0.1;
    assert!(braced.at("speed", t) < 1.0, "the legs do not run on");
    let hands =
        |take: &Run| (take.joint_at("leftHand", t) + take.joint_at("rightHand", t)) / 2.0 - take.joint_at("hips", t);
    assert!((hands(&braced) - hands(&stiff)).dot(Vec3::new(0.0, 1.0, 1.0)) > 0.2);
}

#[test]
fn the_worst_pop_is_reported_with_its_moment_its_joint_and_the_node_that_made_it() {
    let cut = json!({"seconds": 2, "params": {"slots.blend_in": 0, "stage.inertia": false},
        "input": [{"at": 0.2, "move": [0, 1], "gait": "run"}, {"at": 1.5, "do": "gesture", "name": "wave"}]});
    let (mut simulation, mut blame): (Simulation, _) = (start(cut), footwork::Blame::default());
    while !simulation.finished() {
        let dt = simulation.dt();
        simulation.step();
        blame.observe(&simulation, dt);
    }
    let worst = simulation.worst().pop_cm.unwrap();
    assert!((1.5..1.56).contains(&worst.t) && worst.joint.starts_with("right"), "{worst:?}");
    assert_eq!(blame.node(), Some("right_arm"));
}
