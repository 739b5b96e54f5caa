//! The tick: timing, determinism and recording.

use crate::common::{run, start};
use footwork::{Gait, Link, Simulation};
use glam::Vec3;
use serde_json::json;

#[test]
fn input_acts_on_the_first_tick_that_starts_at_its_time() {
    let take = run(json!({"seconds": 1, "input": [{"at": 0.5, "move": [0, 1]}]}));
    assert_eq!(take.times.len(), 60);
    assert_eq!(take.signal("speed").iter().position(|speed| speed.unwrap() > 0.0), Some(30));
}

#[test]
fn look_turns_the_stick_and_input_need_not_be_sorted() {
    let take = run(json!({"seconds": 5, "input": [{"at": 2, "move": [0, 0]}, {"move": [0, 1], "look": 90}]}));
    let hips = take.joint_at("hips", 5.0);
    assert!(hips.x < -3.0 && hips.z.abs() < 1.0, "{hips}");
    assert_eq!(take.at("speed", 5.0), 0.0);
}

#[test]
fn the_rate_can_change_during_a_run() {
    let scenario = json!({"seconds": 2, "params": {"sim.rate": 30}, "input": [{"at": 1, "set": {"sim.rate": 120}}]});
    assert_eq!(start(scenario.clone()).scenario().ticks().0, 150);
    let take = run(scenario);
    assert_eq!((take.times.len(), take.times[149]), (150, 2.0));
}

#[test]
fn without_a_length_a_run_outlasts_its_input() {
    assert_eq!(start(json!({})).scenario().seconds(), 10.0);
    assert_eq!(start(json!({"input": [{"at": 20, "do": "jump"}]})).scenario().seconds(), 22.0);
}

#[test]
fn a_clone_continues_as_its_original_does() {
    let input = json!([{"move": [1, 1]}, {"at": 0.5, "do": "shove", "impulse": [300, 0, 0]}]);
    let mut original = start(json!({"input": input}));
    (0..50).for_each(|_| original.step());
    let (mut copy, earlier) = (original.clone(), original.digest());
    for _ in 0..120 {
        original.step();
        copy.step();
    }
    assert_eq!(original.digest(), copy.digest());
    assert_ne!(original.digest(), earlier);
}

#[test]
fn live_input_and_slider_moves_replay_from_their_link() {
    let mut live = start(json!({"input": [{"at": 0.3333, "set": {"lean.gain": 3}}]}));
    for tick in 0..400 {
        let turn = tick as f32 * 0.731;
        live.steer([0.123_456, if tick < 200 { 0.987_654 } else { -1.0 }], turn, Gait::ALL[tick / 100]);
        match tick {
            0 | 20 | 399 => [0.5, 0.1 + turn / 200.0].iter().for_each(|&gain| live.set("lean.gain", gain).unwrap()),
            77 => live.set("sim.rate", 47).unwrap(),
            90 => live.jump(),
            150 => live.set("sim.rate", 240).unwrap(),
            250 => live.drop_from(0.4321),
            300 => live.shove(2, Vec3::new(123.456, 7.0, -200.001)),
            _ => {}
        }
        live.step();
    }
    let link = Link { scenario: live.recording(), ..Link::default() }.write_as_of(live.time());
    let mut replay = Simulation::from_link(&link).unwrap();
    while !replay.finished() {
        replay.step();
    }
    assert_eq!((replay.ticks(), replay.digest()), (400, live.digest()));
    assert_eq!((replay.events(), replay.param("lean.gain")), (live.events(), live.param("lean.gain")));
}

#[test]
fn a_gliding_pose_slides_as_far_as_it_travels() {
    let off = json!({"stage.locomotion": false, "stage.foot_lock": false, "stage.lean": false, "breath.gain": 0,
        "life.variation": 0, "life.weight_shift": 0});
    let take = run(json!({"seconds": 2, "params": off, "input": [{"at": 0.5, "move": [0, 1]}]}));
    let travel = 100.0 * (take.joint_at("leftToes", 2.0).z - take.joint_at("leftToes", 0.0).z);
    assert_eq!(take.metrics.plants, 2);
    assert!(travel > 100.0 && (take.metrics.slide_mean_cm - travel).abs() < 2.0, "{:?}", take.metrics);
}
