//! The second way to move: the clips' root carries the capsule.

use crate::common::moves::{changing, running, toward};
use crate::common::{Run, run};
use serde_json::{Value, json};

fn carried(mut params: Value) -> Value {
    params["root_motion.enabled"] = true.into();
    params
}

fn path_length(take: &Run) -> f32 {
    take.times.windows(2).map(|t| take.position(t[0]).distance(take.position(t[1]))).sum()
}

#[test]
fn travel_matches_the_root_track() {
    for (gait, clip_speed) in [("walk", 1.4), ("jog", 2.8), ("run", 4.5), ("sprint", 6.5)] {
        let take = run(json!({"seconds": 9, "params": carried(json!({})), "input": [
            {"at": 0.1, "move": [1, 1], "gait": gait}, {"at": 4, "move": [-1, -1]}, {"at": 6.5, "move": [0, 0]}]}));
        assert_eq!(take.states(), ["idle", "start", "cycle", "pivot", "cycle", "stop", "idle"]);
        let track = take.between("root_motion.track_speed", 0.0, 9.0).iter().sum::<f32>() / 60.0;
        assert!((path_length(&take) / track - 1.0).abs() < 0.01, "{gait}");
        assert!((take.position(3.9).distance(take.position(2.9)) / clip_speed - 1.0).abs() < 0.01, "{gait}");
        assert!(take.metrics.slide_worst_cm < 2.0 && take.metrics.pop_cm < 8.5, "{gait}: {:?}", take.metrics);
    }
}

#[test]
fn a_start_in_any_direction_keeps_to_its_line() {
    for (gait, angle) in
        ["walk", "run"].into_iter().flat_map(|gait| [20.0, 70.0, 110.0, 160.0, 180.0].map(|it| (gait, it)))
    {
        let ([right, ahead], input) = (toward(angle), json!([{"move": toward(angle), "gait": gait}]));
        let end = run(json!({"seconds": 2, "params": carried(json!({})), "input": input})).position(2.0);
        let aside = f64::from(-end.x) * ahead - f64::from(end.z) * right;
        assert!(aside.abs() < 0.03, "{gait} at {angle}°: {aside} m");
    }
}

#[test]
fn the_controllers_limits_have_no_say() {
    let end = |limit: f64| {
        let params = carried(json!({"movement.acceleration": limit, "movement.braking": limit}));
        changing("run", 2.0, [0.0, 0.0], params).position(4.5)
    };
    assert_eq!(end(3.0), end(30.0));
}

#[test]
fn scaled_travel_makes_the_feet_skate() {
    let slide = |travel: f64| {
        running("jog", 10.0, carried(json!({"root_motion.travel": travel, "foot_lock.weight": 0})))
            .metrics
            .slide_mean_cm
    };
    assert!(slide(1.0) < 2.0 && slide(1.25) > 10.0, "{} and {}", slide(1.0), slide(1.25));
}

#[test]
fn the_capsule_turns_at_its_rate_with_no_yaw_offset() {
    let take = changing("jog", 2.0, toward(110.0), carried(json!({})));
    assert!((take.largest_step("yaw.capsule") - 360.0 / 60.0).abs() < 0.01);
    assert_eq!(take.signal("yaw.capsule"), take.signal("yaw.body"));
    assert!((take.at("yaw.capsule", 2.6) - 110.0).abs() < 0.5);
}

#[test]
fn both_a_press_and_a_release_must_last() {
    let take = run(json!({"seconds": 4, "params": carried(json!({})), "input": [
        {"at": 0.2, "move": [0, 1]}, {"at": 0.25, "move": [0, 0]},
        {"at": 1, "move": [0, 1]}, {"at": 3, "move": [0, 0]}, {"at": 3.05, "move": [0, 1]}]}));
    assert_eq!(take.states(), ["idle", "start", "cycle"]);
    assert_eq!([take.state_at(1.09), take.state_at(1.12)], ["idle", "start"]);
}

#[test]
fn the_rotation_lock_stops_a_start_overshooting() {
    let furthest = |lock: bool| {
        let params = carried(json!({"root_motion.rotation_lock": lock}));
        run(json!({"seconds": 2, "params": params, "input": [{"at": 0, "move": [1, 0]}]})).max("yaw.body", 0.0, 2.0)
    };
    assert!(furthest(true) < 90.5 && furthest(false) > 110.0, "{} and {}", furthest(true), furthest(false));
}

#[test]
fn steering_works_after_an_interrupted_start() {
    let take = run(json!({"seconds": 3, "params": carried(json!({})), "input": [
        {"at": 0, "move": toward(170.0)}, {"at": 0.3, "do": "jump"}, {"at": 0.4, "move": toward(70.0)}]}));
    assert_eq!(take.at("root_motion.locked", 0.28), 1.0);
    assert!((take.at("yaw.body", 1.1) - 70.0).abs() < 1.0 && (take.at("yaw.body", 3.0) - 70.0).abs() < 1.0);
}

#[test]
fn it_strafes_and_a_wall_stops_it() {
    let side = run(json!({"seconds": 3, "params": carried(json!({})), "input": [{"mode": "strafe", "move": [1, 0]}]}));
    assert!(side.position(3.0).x < -3.5 && side.at("yaw.body", 3.0) == 0.0);
    let take = run(json!({"scene": "playground", "seconds": 6, "params": carried(json!({})), "input": [
        {"at": 0, "move": toward(125.0), "gait": "run"}, {"at": 1.1, "move": toward(90.0)}]}));
    assert_eq!((take.state_at(6.0), take.at("speed", 6.0)), ("idle", 0.0));
}
