//! What makes the motion a person's: variation, fidgeting, hands, and a body that minds what it runs into.

use footwork::Simulation;
use glam::Vec3;
use serde_json::{Value, json};

use crate::common::moves::{changing, heading};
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
fn the_toes_turn_in_a_swing_and_point_a_new_way_at_each_step() {
    // The degrees by which the left foot points out, on each tick, and whether it is flat on the ground.
    let toe_out = |variation: u8| {
        let take = walking(1, json!({"life.variation": variation}));
        let feet = take.joint("leftFoot").iter().zip(take.joint("leftToes")).skip(180);
        feet.map(|(&ankle, &toes)| (-heading(toes - ankle), ankle.y < 0.085 && toes.y < 0.03)).collect::<Vec<_>>()
    };
    let flat = |ticks: &[(f32, bool)]| range(ticks.iter().filter(|tick| tick.1).map(|tick| tick.0));
    let (varied, looped) = (toe_out(1), toe_out(0));
    assert!(flat(&varied) > 3.0 && flat(&looped) < 1.0, "{} {}", flat(&varied), flat(&looped));
    assert!(range(looped.iter().map(|tick| tick.0)) > 10.0);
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
fn a_body_that_is_left_standing_slouches_unless_it_has_something_to_watch() {
    let head_ahead = |look: u8| {
        let take =
            run(json!({"seconds": 6, "params": {"stage.aim": false, "life.glances": 0}, "input": [{"look": look}]}));
        let ahead = |t: f64| take.joint_at("head", t).z - take.joint_at("upperChest", t).z;
        ahead(5.0) - ahead(1.0)
    };
    assert!(head_ahead(0) > head_ahead(40) + 0.005, "{} {}", head_ahead(0), head_ahead(40));
}

#[test]
fn a_runner_stops_with_one_foot_ahead_and_leaves_it_there() {
    for delay in 0..8 {
        let stopped = |variation: u8| {
            changing("run", 2.0 + 0.085 * f64::from(delay), [0.0, 0.0], json!({"life.variation": variation}))
        };
        let stagger =
            |take: &Run| (take.joint("leftFoot").last().unwrap().z - take.joint("rightFoot").last().unwrap().z).abs();
        let (varied, plain) = (stopped(1), stopped(0));
        assert!(
            (0.05..0.15).contains(&stagger(&varied)) && stagger(&plain) < 0.02,
            "{} {}",
            stagger(&varied),
            stagger(&plain)
        );
        assert_eq!(varied.metrics.forced_steps, 0);
    }
}

#[test]
fn the_legs_pass_each_other_in_a_leap() {
    let take = run(json!({"seconds": 3, "input": [{"move": [0, 1], "gait": "run"}, {"at": 2, "do": "jump"}]}));
    let leads = [2.2, 2.57, 2.85].map(|t| take.joint_at("leftFoot", t).z - take.joint_at("rightFoot", t).z);
    assert!(leads[0] * leads[1] < -0.1 && leads[1] * leads[2] < -0.1, "{leads:?}");
}

#[test]
fn a_tiny_hop_does_not_fling_the_body() {
    for delay in 0..10 {
        let input = json!([{"move": [0, 1], "gait": "run"}, {"at": 1.5 + 0.07 * f64::from(delay), "do": "jump"}]);
        let take = run(json!({"seconds": 3, "params": {"jump.speed": 1, "jump.gravity": 30}, "input": input}));
        assert!(take.joint("hips").iter().all(|at| at.y < 1.1), "delay {delay}");
    }
}

#[test]
fn no_start_or_pivot_runs_in_slow_motion() {
    let along_a_wall = json!({"scene": "playground", "seconds": 8, "input": [{"move": [0.6, -0.8], "gait": "run"},
        {"at": 1.1, "move": [1, 0]}, {"at": 3, "move": [0, 0]}, {"at": 5, "move": [0.92, 0.39]}]});
    let easing_off = json!({"seconds": 5, "input": [{"move": [0, 1], "gait": "run"},
        {"at": 2, "move": [0, -1]}, {"at": 2.4, "gait": "walk"}]});
    for (scenario, from) in [(along_a_wall, 5.0), (easing_off, 2.0)] {
        let take = run(scenario);
        let is_slow = |&&t: &&f64| {
            let rate = take.signal("clip.rate")[take.index(t)];
            t > from && ["start", "pivot"].contains(&take.state_at(t)) && rate.is_some_and(|rate| rate < 0.55)
        };
        assert_eq!((take.times.iter().find(is_slow), take.state_at(from + 2.5)), (None, "cycle"));
    }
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
