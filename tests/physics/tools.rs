//! Throwing balls at the body, and grabbing it.

use crate::common::falls::is_standing;
use crate::common::{run, start};
use footwork::{Playback, Simulation};
use glam::Vec3;
use serde_json::{Value, json};

/// Where the balls are.
fn balls(simulation: &Simulation) -> Vec<Vec3> {
    simulation.physics_view(Vec3::ZERO, 1.0).balls.iter().map(|(place, _)| place.translation).collect()
}

#[test]
fn a_ball_gives_the_body_the_momentum_that_it_loses() {
    let throw = |mass: f32| json!({"do": "throw", "mass": mass, "from": [0, 1.35, 3], "velocity": [0, 1, -12]});
    let mut simulation = start(json!({"input": [throw(25.0)]}));
    let path: Vec<f32> = (0..18).map(|_| (simulation.step(), balls(&simulation)[0].z).1).collect();
    let lost = 25.0 * (12.0 + 60.0 * (path[17] - path[16]));
    let events: Vec<Value> = simulation.events().iter().map(|event| json!(event)).collect();
    let given = events.iter().find_map(|event| event["impulse"].as_f64()).expect("a fall") as f32;
    assert!(given > 200.0 && (given / lost - 1.0).abs() < 0.15, "{given} N·s against {lost} N·s");

    for rate in [10, 60, 240] {
        let [light, middling] =
            [3.0, 11.0].map(|mass| run(json!({"seconds": 2, "params": {"sim.rate": rate}, "input": [throw(mass)]})));
        assert!(light.max("physics.head_offset", 0.0, 2.0) > 3.0 && light.at("position.z", 2.0) == 0.0, "{rate} Hz");
        assert!(middling.at("position.z", 2.0) < -0.3 && middling.events_of("ragdoll").is_empty(), "{rate} Hz");
    }
}

#[test]
fn balls_bounce_off_the_scene_are_few_and_go_away() {
    let throw =
        |i: f64| json!({"at": 0.1 * i, "do": "throw", "from": [-3, 1, -2.0 - 0.5 * i], "velocity": [-30, 0, 0]});
    let input: Vec<Value> = (0..10).map(f64::from).map(throw).collect();
    let mut simulation = start(json!({"scene": "playground", "input": input}));
    let (mut most, mut rebound) = (0, -6.0_f32);
    while !simulation.finished() {
        simulation.step();
        let balls = balls(&simulation);
        assert!(balls.iter().all(|at| at.x > -6.0 && at.y > 0.05), "{balls:?}");
        most = most.max(balls.len());
        rebound = balls.iter().map(|at| at.x).fold(rebound, f32::max);
    }
    assert!(rebound > -2.0, "{rebound}");
    assert_eq!((most, balls(&simulation).len()), (6, 0));
}

#[test]
fn a_gentle_pull_leads_the_body_and_a_lift_hangs_it_until_it_is_let_go() {
    let drag = |at: f64, to: [f64; 3]| json!({"at": at, "do": "drag", "to": to});
    let mut input = vec![json!({"do": "grab", "joint": "leftHand"})];
    input.extend((0..40).map(|i| drag(0.05 * f64::from(i), [0.25 + 0.04 * f64::from(i), 1.2, 0.0])));
    input.extend([drag(3.0, [1.8, 2.8, 0.0]), json!({"at": 10, "do": "release"})]);
    let take = run(json!({"seconds": 18, "input": input}));
    assert!(take.joint_at("leftHand", 2.9).distance(Vec3::new(1.81, 1.2, 0.0)) < 0.05);
    assert!(take.at("position.x", 2.9) > 1.0 && take.state_at(2.9) == "idle");
    assert!(take.joint_at("leftHand", 9.9).distance(Vec3::new(1.8, 2.8, 0.0)) < 0.12);
    assert!(take.joint_at("leftToes", 9.9).y > 0.3 && take.state_at(9.9) == "ragdoll" && is_standing(&take));
}

#[test]
fn live_tools_are_recorded_and_replay_from_a_link_and_after_a_rewind() {
    let mut playback = Playback::new(start(json!({})).scenario().clone());
    playback.edit(|run| run.throw(Vec3::new(1.234, 1.5, 3.0), Vec3::Y * 1.3, Vec3::ZERO, 77.7));
    playback.seek(40);
    playback.edit(|run| run.grab(5));
    for tick in 41..120 {
        playback.edit(|run| run.drag(Vec3::ZERO));
        playback.edit(|run| run.drag(Vec3::new(0.0123, 0.0234, 0.0) * tick as f32));
        playback.seek(tick);
    }
    playback.edit(Simulation::release);
    playback.seek(200);
    let (digest, scenario) = (playback.simulation().digest(), playback.simulation().recording());
    let mut replay = Simulation::from_link(&footwork::Link { scenario, view: Default::default() }.write()).unwrap();
    (0..200).for_each(|_| replay.step());
    [70, 200].into_iter().for_each(|tick| playback.seek(tick));
    assert_eq!([replay.digest(), playback.simulation().digest()], [digest.clone(), digest]);
    assert!(replay.events().iter().any(|event| json!(event)["kind"] == "ragdoll"));
}
