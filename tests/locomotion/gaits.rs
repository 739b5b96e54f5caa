//! The controller, the state machine, starts, stops, gaits and jumps.

use crate::common::moves::{changing, heading, running, toward};
use crate::common::run;
use serde_json::json;

#[test]
fn a_diagonal_is_no_faster_and_follows_the_camera() {
    let scenario = |relative: bool| {
        run(json!({"seconds": 3, "params": {"movement.camera_relative": relative},
            "input": [{"at": 0, "move": [1, 1], "look": 90, "gait": "run"}, {"at": 2, "move": [0, 0]}]}))
    };
    let take = scenario(true);
    assert!((take.at("speed", 1.5) - 4.5).abs() < 1e-3);
    assert!((take.at("yaw.capsule", 1.5) - 135.0).abs() < 1e-3);
    assert!((take.at("yaw.capsule", 3.0) - 135.0).abs() < 1e-3, "zero input holds the last direction");
    assert!((scenario(false).at("yaw.capsule", 1.5) - 45.0).abs() < 1e-3);
}

#[test]
fn the_capsule_accelerates_and_brakes_at_its_limits_scaled_for_a_walk() {
    for (gait, scale) in [("run", 1.0), ("walk", 1.4 / 4.5)] {
        let take = changing(gait, 2.0, [0.0, 0.0], json!({}));
        assert!((take.at("accel.forward", 0.3) - 8.0 * scale).abs() < 0.01);
        assert!((take.at("accel.forward", 2.4) + 9.0 * scale).abs() < 0.01);
        assert_eq!(take.states(), ["start", "cycle", "stop", "idle"]);
    }
}

#[test]
fn a_start_ends_on_its_heading_without_a_step() {
    let start = |params| run(json!({"seconds": 2, "params": params, "input": [{"at": 0.2, "move": toward(110.0)}]}));
    let take = start(json!({}));
    assert_eq!(take.at("start.angle", 0.4), 90.0);
    assert!((take.at("yaw.body", 1.0) - 110.0).abs() < 0.1);
    assert!(take.largest_step("yaw.body") < 7.0);
    assert!(start(json!({"yaw.offset": false})).largest_step("yaw.body") > 109.0);
}

#[test]
fn a_start_picks_the_nearest_direction_with_ties_away_from_zero() {
    for (angle, clip) in [(22.5, 45.0), (-22.5, -45.0), (22.0, 0.0), (-170.0, -180.0), (170.0, 180.0), (180.0, 180.0)] {
        let take = run(json!({"seconds": 0.8, "input": [{"at": 0, "move": [0, 1], "look": angle}]}));
        assert_eq!([take.min("start.angle", 0.0, 0.8), take.max("start.angle", 0.0, 0.8)], [clip; 2], "{angle}°");
    }
    let unlatched = run(
        json!({"seconds": 0.8, "params": {"transition.latch_start": false}, "input": [{"at": 0, "move": [0, -1]}]}),
    );
    assert_eq!([unlatched.at("start.angle", 0.0), unlatched.at("start.angle", 0.7)], [180.0, 0.0]);
}

#[test]
fn input_interrupts_a_stop_and_release_interrupts_a_start() {
    let take = run(json!({"seconds": 3, "input": [
        {"at": 0, "move": [0, 1]}, {"at": 0.3, "move": [0, 0]}, {"at": 1.0, "move": [0, 1]}]}));
    assert_eq!(take.states(), ["start", "stop", "start", "cycle"]);
}

#[test]
fn a_brief_release_does_not_stop_unless_the_delay_is_zero() {
    let tapped = |delay: f64| {
        run(json!({"seconds": 3, "params": {"movement.stop_delay": delay}, "input": [
            {"at": 0, "move": [0, 1]}, {"at": 2, "move": [0, 0]}, {"at": 2.05, "move": [0, 1]}]}))
    };
    assert_eq!(tapped(0.1).states(), ["start", "cycle"]);
    assert!(tapped(0.1).min("speed", 1.5, 3.0) > 2.799);
    assert!(tapped(0.0).states().contains(&"stop"));
}

#[test]
fn the_start_delay_holds_back_a_start_but_never_a_pivot() {
    let take = run(json!({"seconds": 3, "params": {"movement.start_delay": 0.3}, "input": [
        {"at": 0, "move": [0, 1], "gait": "run"}, {"at": 2, "move": [0, 0]}, {"at": 2.2, "move": [0, -1]}]}));
    assert_eq!([take.state_at(0.28), take.state_at(0.35), take.state_at(2.21)], ["idle", "start", "pivot"]);
}

#[test]
fn speed_maps_to_the_blend_space() {
    for (speed, coordinate) in [(2.8, 1.0), (3.65, 1.5), (4.5, 2.0), (5.5, 2.5), (6.5, 3.0)] {
        let take = running("run", 2.0, json!({"gait.run_speed": speed}));
        assert!((take.at("gait.multiplier", 2.0) - coordinate).abs() < 1e-3, "{speed} m/s");
    }
    assert_eq!(running("walk", 2.0, json!({})).at("gait.multiplier", 2.0), 0.5);
    assert_eq!(
        running("run", 2.0, json!({"gait.run_speed": 3.4, "gait.blend": false})).at("gait.multiplier", 2.0),
        1.0
    );
}

#[test]
fn unsynced_gaits_shuffle() {
    let slide = |sync: bool| {
        let params = json!({"gait.run_speed": 3.65, "gait.sync": sync, "foot_lock.weight": 0});
        running("run", 8.0, params).metrics.slide_mean_cm
    };
    assert!(slide(false) > 3.0 * slide(true), "{} against {}", slide(false), slide(true));
}

#[test]
fn the_cycle_enters_at_the_phase_the_start_ends_on() {
    for angle in [0.0, -90.0, 135.0] {
        let take = run(json!({"seconds": 2, "input": [{"at": 0, "move": toward(angle), "gait": "run"}]}));
        let phases = take.between("gait.phase", 0.0, 2.0);
        assert!(phases.windows(2).all(|pair| (pair[1] - pair[0]).rem_euclid(1.0) < 0.04), "{angle}°");
    }
}

#[test]
fn a_stop_enters_within_an_eighth_of_a_stride_of_its_marker() {
    let widest_gap = |four: bool| {
        let stop =
            |tick| changing("run", 1.5 + f64::from(tick) / 60.0, [0.0, 0.0], json!({"transition.four_stops": four}));
        (0..41).map(|tick| stop(tick).at("stop.gap", 2.5).abs()).fold(0.0, f32::max)
    };
    assert!((0.11..=0.125).contains(&widest_gap(true)));
    assert!((0.23..=0.25).contains(&widest_gap(false)));
}

#[test]
fn without_inertialization_the_pose_pops() {
    let pop =
        |seconds: f64| changing("run", 2.0, [0.0, -1.0], json!({"transition.inertialization": seconds})).metrics.pop_cm;
    assert!(pop(0.2) < 7.0 && pop(0.0) > 15.0, "{} and {}", pop(0.2), pop(0.0));
}

#[test]
fn a_jump_flies_a_parabola_and_landing_clears_both_flags() {
    let take = run(json!({"seconds": 2, "input": [{"at": 0.5, "do": "jump"}, {"at": 0.7, "do": "jump"}]}));
    assert!((take.max("position.y", 0.0, 2.0) - 4.5 * 4.5 / (2.0 * 9.81)).abs() < 0.002);
    assert_eq!(take.states(), ["idle", "jump", "idle"]);
    let flags = |t| [take.at("jump.in_air", t), take.at("jump.in_jump", t)];
    assert_eq!([flags(1.0), flags(1.5)], [[1.0; 2], [0.0; 2]]);
}

#[test]
fn a_fall_plays_no_take_off() {
    let take = run(json!({"seconds": 3, "input": [{"at": 0, "move": [0, 1]}, {"at": 1.5, "do": "drop", "height": 1}]}));
    assert_eq!(take.states(), ["start", "cycle", "fall", "cycle"]);
    assert_eq!(take.max("jump.in_jump", 0.0, 3.0), 0.0);
}

#[test]
fn the_body_leads_a_corner_but_stays_near_its_line_of_travel() {
    let take = changing("run", 2.0, [1.0, 0.0], json!({}));
    let travel = |t: f64| heading(take.position(t + 0.02) - take.position(t));
    assert!((15.0..=45.0).contains(&(take.at("yaw.body", 2.3) - travel(2.3))));
    assert!((take.at("yaw.body", 3.5) - 90.0).abs() < 0.5);
}

#[test]
fn the_tick_rate_hardly_changes_the_path() {
    let end = |rate: u32| changing("run", 2.0, [0.0, -1.0], json!({"sim.rate": rate})).position(4.0);
    assert!(end(30).distance(end(120)) < 0.02);
}

#[test]
fn running_off_a_ledge_falls_without_a_take_off_and_lands_by_its_height() {
    let take = run(json!({"scene": "playground", "seconds": 12, "input": [
        {"at": 0, "move": toward(-110.0)}, {"at": 2.7, "move": [0, 1], "gait": "walk"}, {"at": 9, "move": [1, 0]}]}));
    assert_eq!(take.states(), ["start", "cycle", "fall", "cycle"]);
    assert!((take.at("position.y", 9.0) - 0.82).abs() < 1e-3, "it climbed the steps");
    assert!((take.events_of("land")[0]["weight"].as_f64().unwrap() - 0.5).abs() < 0.01);
    assert!(take.metrics.sink_cm < 1.0, "{:?}", take.metrics);
}

#[test]
fn a_wall_stops_the_run_until_the_stick_points_along_it() {
    let take = run(json!({"scene": "playground", "seconds": 4.5, "input": [
        {"at": 0, "move": toward(125.0), "gait": "run"}, {"at": 1, "move": toward(80.0)}, {"at": 3.5, "move": toward(45.0)}]}));
    assert_eq!((take.state_at(3.4), take.at("speed", 3.4)), ("idle", 0.0));
    assert!(take.at("speed", 4.2) > 1.0);
}

#[test]
fn camera_pitch_never_bends_a_diagonal() {
    let end =
        |pitch: f64| run(json!({"seconds": 2, "input": [{"move": [1, 1], "look": 20, "pitch": pitch}]})).position(2.0);
    assert_eq!(end(0.0), end(-70.0));
    assert!((heading(end(-70.0)) - 65.0).abs() < 0.01);
}

#[test]
fn the_turbo_clip_plays_once_and_then_the_sprint_loops() {
    let sprint = |weight: f64| {
        run(json!({"seconds": 5, "params": {"gait.turbo": weight}, "input": [
            {"at": 0, "move": [0, 1], "gait": "jog"}, {"at": 2, "gait": "sprint"}]}))
    };
    let take = sprint(1.0);
    assert_eq!((take.events_of("turbo").len(), take.between("turbo.time", 0.0, 5.0).len()), (1, 30));
    assert_eq!((take.states(), take.at("gait.multiplier", 5.0)), (vec!["start", "cycle"], 3.0));
    let lunge = |t| take.joint_at("head", t).z - sprint(0.0).joint_at("head", t).z;
    assert!(lunge(2.2) > 0.08 && lunge(3.5).abs() < 0.001);
    assert!(running("sprint", 3.0, json!({})).events_of("turbo").is_empty(), "a sprint from rest has its own start");
}

#[test]
fn a_standing_jump_crouches_while_its_capsule_is_already_rising() {
    let take = run(json!({"seconds": 2, "input": [{"at": 0.5, "do": "jump"}]}));
    assert!(take.position(0.6).y > 0.3);
    assert!(take.joint_at("hips", 0.6).y < take.joint_at("hips", 0.5).y - 0.08);
    assert!(take.metrics.sink_cm < 1.0 && take.metrics.pop_cm < 8.0, "{:?}", take.metrics);
}

#[test]
fn a_course_has_the_same_pivots_and_landings_and_end_at_any_rate() {
    let course = |rate: u32| {
        run(json!({"seconds": 17, "params": {"sim.rate": rate}, "input": [
            {"at": 0.3, "move": [0, 1], "gait": "run"}, {"at": 2, "move": [0, -1]}, {"at": 3.5, "do": "jump"},
            {"at": 5, "move": [1, 0], "gait": "jog"}, {"at": 6.51, "move": [-1, 0]}, {"at": 8, "mode": "strafe"},
            {"at": 9.5, "do": "drop", "height": 0.82}, {"at": 11.02, "mode": "orient", "gait": "sprint"},
            {"at": 13, "move": [1, 0.2]}, {"at": 15, "move": [0, 0]}]}))
    };
    let usual = course(60);
    assert_eq!([usual.events_of("pivot").len(), usual.events_of("land").len()], [3, 2]);
    for take in [30, 120].map(course) {
        for kind in ["pivot", "land"] {
            assert_eq!(take.events_of(kind).len(), usual.events_of(kind).len());
            for (event, same) in take.events_of(kind).into_iter().zip(usual.events_of(kind)) {
                let apart = |field: &str| event[field].as_f64().unwrap_or(0.0) - same[field].as_f64().unwrap_or(0.0);
                assert!(apart("t").abs() < 0.06 && apart("weight").abs() < 0.01, "{event} against {same}");
            }
        }
        assert!(take.position(17.0).distance(usual.position(17.0)) < 0.3);
    }
}
