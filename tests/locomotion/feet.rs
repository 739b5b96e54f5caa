//! What the feet do in the final pose: distance matching, stride warping and the foot lock.

use crate::common;
use crate::common::moves::{changing, circling, running, toward};
use crate::common::{Run, run};
use serde_json::{Value, json};

/// A start, a run, a reversal `delay` ticks past 2 s, and a stop as long after it.
fn course(gait: &str, delay: u32, params: Value) -> Run {
    let late = f64::from(delay) / 60.0;
    run(json!({"seconds": 8.5, "params": params, "input": [
        {"at": 0.3, "move": [0, 1], "gait": gait}, {"at": 2.0 + late, "move": [0, -1]},
        {"at": 4.5 + 2.0 * late, "move": [0, 0]}]}))
}

fn assert_planted(take: &Run, slide_cm: f32, case: &str) {
    let metrics = take.metrics;
    assert!(metrics.plants > 3, "{case}: {metrics:?}");
    assert!(
        metrics.slide_worst_cm < slide_cm && metrics.sink_cm < 1.0 && metrics.skim_cm < 10.0,
        "{case}: {metrics:?}"
    );
}

#[test]
fn the_clips_alone_keep_a_steady_gait_planted() {
    for gait in ["walk", "jog", "run", "sprint"] {
        let mut simulation = common::start(json!({"seconds": 6, "params": {"foot_lock.weight": 0},
            "input": [{"at": 0, "move": [0, 1], "gait": gait}]}));
        let mut last = [glam::Vec3::Y; 2];
        let mut slide = [0.0; 2];
        while !simulation.finished() {
            simulation.step();
            for (foot, name) in ["leftToes", "rightToes"].into_iter().enumerate() {
                let ball = simulation.joint_position(name).unwrap();
                let planted = ball.y < 0.002 && last[foot].y < 0.002 && simulation.time() > 2.5;
                slide[foot] = if planted { slide[foot] + (ball - last[foot]).with_y(0.0).length() } else { 0.0 };
                last[foot] = ball;
                assert!(slide[foot] < 0.02, "{gait} slides at {} s", simulation.time());
            }
        }
        assert_planted(&running(gait, 6.0, json!({})), 1.0, gait);
    }
}

#[test]
fn a_start_run_reversal_and_stop_stay_planted_and_smooth_at_every_phase() {
    for (gait, ticks) in [("walk", 64), ("jog", 45), ("run", 41), ("sprint", 34)] {
        for delay in 0..ticks {
            let (take, case) = (course(gait, delay, json!({})), format!("{gait}, {delay} ticks late"));
            assert_planted(&take, 2.0, &case);
            assert!(take.metrics.pop_cm < if gait == "sprint" { 8.5 } else { 7.0 }, "{case}: {:?}", take.metrics);
            assert_eq!(take.states(), ["idle", "start", "cycle", "pivot", "cycle", "stop", "idle"], "{case}");
        }
    }
}

#[test]
fn starts_in_every_direction_stay_planted_and_smooth() {
    for gait in ["walk", "jog", "run", "sprint"] {
        for angle in (-180..=180).step_by(20) {
            let take = run(json!({"seconds": 3, "input": [{"at": 0.2, "move": toward(angle.into()), "gait": gait}]}));
            assert_planted(&take, 2.0, &format!("{gait} to {angle}°"));
            assert!(take.metrics.pop_cm < 7.0, "{gait} to {angle}°: {:?}", take.metrics);
        }
    }
}

#[test]
fn halved_or_doubled_settings_stay_planted() {
    for (id, default) in [("movement.acceleration", 8.0), ("movement.braking", 9.0), ("gait.run_speed", 4.5)] {
        for (factor, delay) in [(0.5, 0), (0.5, 20), (2.0, 0), (2.0, 20)] {
            assert_planted(&course("run", delay, json!({id: default * factor})), 3.0, &format!("{id} × {factor}"));
        }
    }
}

#[test]
fn played_by_time_alone_the_feet_skate() {
    let slide = |matching: bool| {
        let params = json!({"gait.walk_speed": 0.8, "foot_lock.weight": 0, "transition.distance_matching": matching});
        running("walk", 8.0, params).metrics.slide_mean_cm
    };
    assert!(slide(false) > 3.0 * slide(true), "{} against {}", slide(false), slide(true));
}

#[test]
fn stride_warping_shortens_a_slow_walks_steps() {
    let plants = |warp: f64| {
        running("walk", 10.0, json!({"gait.walk_speed": 0.6, "transition.stride_warp": warp})).metrics.plants
    };
    assert!(f64::from(plants(1.0)) > 1.3 * f64::from(plants(0.0)));
}

#[test]
fn short_steps_dip_the_hips_less() {
    let lowest = |speed: f64| {
        let take = running("walk", 8.0, json!({"gait.walk_speed": speed, "life.variation": 0}));
        take.joint("hips")[take.index(4.0)..].iter().map(|hips| hips.y).fold(f32::MAX, f32::min)
    };
    assert!(lowest(0.7) > lowest(1.4) + 0.01, "{} against {}", lowest(0.7), lowest(1.4));
}

#[test]
fn without_the_lock_a_curve_leaves_skid_marks() {
    assert_planted(&circling(80.0, json!({})), 1.0, "locked");
    assert!(circling(80.0, json!({"foot_lock.weight": 0})).metrics.slide_worst_cm > 3.0);
}

#[test]
fn the_legs_pass_each_other_through_corners_and_pivots() {
    for (gait, angle) in [("walk", 90.0), ("jog", -90.0), ("run", 90.0), ("walk", 180.0), ("run", 180.0)] {
        for delay in (0..60).step_by(6) {
            let take = changing(gait, 2.0 + f64::from(delay) / 60.0, toward(angle), json!({}));
            for joint in ["LowerLeg", "Foot"] {
                let [left, right] = ["left", "right"].map(|side| take.joint(&format!("{side}{joint}")));
                let gap = left.iter().zip(right).map(|(a, b)| a.distance(*b)).fold(f32::MAX, f32::min);
                assert!(gap > 0.09, "{gait} through {angle}°, {delay} ticks late: {joint} gap {gap}");
            }
        }
    }
}

#[test]
fn a_stop_ends_with_the_feet_near_each_other_and_still() {
    for delay in (0..64).step_by(4) {
        let take = changing("walk", 2.0 + f64::from(delay) / 60.0, [0.0, 0.0], json!({}));
        let end = *take.times.last().unwrap();
        assert!((take.joint_at("leftFoot", end).z - take.joint_at("rightFoot", end).z).abs() < 0.2);
        assert_eq!(take.min("foot_lock.left", end - 0.3, end) + take.min("foot_lock.right", end - 0.3, end), 2.0);
    }
}
