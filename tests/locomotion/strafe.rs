//! Facing one way while going another, and turning on the spot.

use crate::common::moves::{heading, toward};
use crate::common::{Run, run};
use serde_json::{Value, json};

fn strafing(gait: &str, angle: f64, seconds: f64, params: Value) -> Run {
    run(json!({"seconds": seconds + 2.0, "params": params, "input": [
        {"at": 0.2, "mode": "strafe", "gait": gait, "move": toward(angle)}, {"at": seconds, "move": [0, 0]}]}))
}

/// The least distance by which a right joint is to the right of the left one, along the line of the hips.
fn least_spread(take: &Run, joint: &str) -> f32 {
    let across = |name: &str, t| take.joint_at(&format!("right{name}"), t) - take.joint_at(&format!("left{name}"), t);
    let spread = |&t: &f64| across(joint, t).dot(across("UpperLeg", t).with_y(0.0).normalize());
    take.times.iter().map(spread).fold(f32::MAX, f32::min)
}

fn looking(looks: &[(f64, f64)], params: Value) -> Run {
    let cues: Vec<_> = looks.iter().map(|(at, look)| json!({"at": at, "mode": "strafe", "look": look})).collect();
    run(json!({"seconds": 4, "params": params, "input": cues}))
}

#[test]
fn every_direction_holds_its_facing_and_never_crosses_the_legs() {
    for gait in ["walk", "jog", "run", "sprint"] {
        for angle in (-7..=8).map(|sixteenths| 22.5 * f64::from(sixteenths)) {
            let (take, case) = (strafing(gait, angle, 3.0, json!({})), format!("{gait} to {angle}°"));
            assert_eq!(take.states(), ["idle", "strafe", "idle"], "{case}");
            assert!((heading(take.position(3.0)) - angle as f32 + 1.0).rem_euclid(360.0) < 2.0, "{case}");
            assert_eq!([take.min("yaw.body", 0.0, 5.0), take.max("yaw.body", 0.0, 5.0)], [0.0; 2], "{case}");
            assert!(least_spread(&take, "Foot") > 0.08 && least_spread(&take, "LowerLeg") > 0.12, "{case}");
            assert!(take.metrics.slide_worst_cm < 2.0 && take.metrics.pop_cm < 8.0, "{case}: {:?}", take.metrics);
        }
    }
}

#[test]
fn the_blend_keeps_the_feet_planted_without_the_lock() {
    for (gait, angle) in [("walk", 67.0), ("jog", -112.0), ("run", 22.0), ("run", 157.0)] {
        let slide = strafing(gait, angle, 14.0, json!({"foot_lock.weight": 0})).metrics.slide_mean_cm;
        assert!(slide < 2.0, "{gait} to {angle}°: {slide}");
    }
}

#[test]
fn circling_a_point_faces_it_only_in_strafe_mode() {
    let furthest_off = |mode: &str| {
        // At a jog's sideways speed this is a circle 1.5 m from its centre.
        let look = |t: f64| -62.0 * t;
        let cue = |tick| json!({"at": tick / 60.0, "mode": mode, "move": [1, 0], "look": look(tick / 60.0)});
        let take = run(json!({"seconds": 6, "input": (0..360).map(f64::from).map(cue).collect::<Value>()}));
        let off = |&t: &f64| ((take.at("yaw.body", t) - look(t) as f32 + 180.0).rem_euclid(360.0) - 180.0).abs();
        take.times.iter().map(off).fold(0.0, f32::max)
    };
    assert!(furthest_off("strafe") < 5.0 && furthest_off("orient") > 80.0);
}

#[test]
fn a_reversal_passes_through_the_centre_without_a_pivot() {
    let take = run(json!({"seconds": 4, "input": [
        {"at": 0, "mode": "strafe", "gait": "run", "move": [1, 0]}, {"at": 2, "move": [-1, 0]}]}));
    assert_eq!((take.states(), take.events_of("pivot").len()), (vec!["strafe"], 0));
    assert!(take.at("strafe.right", 2.0) > 2.5 && take.at("strafe.right", 4.0) < -2.5);
    assert!(least_spread(&take, "Foot") > 0.05);
}

#[test]
fn leaving_strafe_mode_turns_to_the_travel_and_speeds_up() {
    let take = run(json!({"seconds": 4.5, "input": [
        {"at": 0, "mode": "strafe", "gait": "run", "move": toward(160.0)}, {"at": 2, "mode": "orient"}]}));
    assert_eq!(take.states(), ["strafe", "cycle"]);
    assert!((take.at("yaw.body", 4.5) - 160.0).abs() < 1.0 && take.at("speed", 4.5) > 4.49);
}

#[test]
fn a_turn_in_place_ends_on_its_facing_and_goes_nowhere() {
    for look in [60.0, 90.0, -90.0, 130.0, -170.0] {
        let take = looking(&[(0.5, look)], json!({}));
        assert_eq!(take.states(), ["idle", "turn", "idle"]);
        assert!((take.at("yaw.body", 2.0) - look as f32).abs() < 0.5, "{look}°");
        let end = take.events_of("state")[1]["t"].as_f64().unwrap();
        assert_eq!(take.position(end).length(), 0.0);
        let between_feet = |t| (take.joint_at("leftFoot", t) + take.joint_at("rightFoot", t)) / 2.0;
        assert!(look.abs() != 90.0 || between_feet(end).distance(between_feet(0.4)) < 0.02);
        assert!(take.metrics.slide_worst_cm < 1.0 && take.metrics.plants >= 4);
    }
    let within = looking(&[(0.5, 59.0)], json!({}));
    assert_eq!((within.states(), within.at("yaw.body", 4.0)), (vec!["idle"], 0.0));
}

#[test]
fn one_turn_interrupts_another() {
    let take = looking(&[(0.5, 90.0), (1.0, -20.0)], json!({}));
    let states: Vec<_> = take.events_of("state").iter().map(|event| event["to"].clone()).collect();
    assert_eq!(states, ["turn", "turn", "idle"]);
    assert!((take.at("yaw.body", 4.0) + 20.0).abs() < 0.5 && take.largest_step("yaw.body") < 5.0);
}
