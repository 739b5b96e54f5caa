//! Lean, landing and breathing, and the order of the pose stages.

mod common;

use common::moves::{changing, circling, heading, toward};
use common::{Take, run};
use glam::{Quat, Vec3};
use serde_json::{Value, json};

/// The trunk's tilt in degrees, as `[right, forward]` of the way the body faces.
fn tilt(take: &Take, t: f64) -> [f32; 2] {
    let trunk = Quat::from_rotation_y(take.at("yaw.body", t).to_radians())
        * (take.joint_at("neck", t) - take.joint_at("hips", t));
    [-trunk.x, trunk.z].map(|part| libm::atan2f(part, trunk.y).to_degrees())
}

fn start_and_stop(angle: f64, params: Value) -> Take {
    run(json!({"seconds": 8, "params": params, "input": [
        {"at": 0, "move": toward(angle), "gait": "walk"}, {"at": 1, "move": [0, 0]},
        {"at": 3, "move": toward(angle), "gait": "run"}, {"at": 6, "move": [0, 0]}]}))
}

fn dropped(height: f64, params: Value) -> Take {
    run(json!({"seconds": 2.5, "params": params, "input": [{"at": 0.1, "do": "drop", "height": height}]}))
}

fn landing(take: &Take) -> (f64, f64) {
    let lands = take.events_of("land");
    assert_eq!(lands.len(), 1);
    (lands[0]["t"].as_f64().unwrap(), lands[0]["weight"].as_f64().unwrap())
}

fn dip(take: &Take) -> f32 {
    take.joint_at("hips", 0.0).y - take.joint("hips").iter().map(|hips| hips.y).fold(f32::MAX, f32::min)
}

#[test]
fn lean_reads_one_at_a_start_zero_at_a_cruise_and_minus_one_at_a_stop_at_any_heading() {
    for angle in [0.0, 90.0, 180.0, -135.0] {
        let take = start_and_stop(angle, json!({}));
        for (t, lean) in [(3.5, 1.0), (5.5, 0.0), (6.55, -1.0)] {
            assert!((take.at("lean.forward", t) - lean).abs() < 0.02, "{angle}° at {t} s");
            assert!(take.at("lean.right", t).abs() < 0.02);
        }
        assert!(tilt(&take, 3.4)[1] > 25.0 && tilt(&take, 6.4)[1] < -5.0, "{angle}°");
    }
    assert!(start_and_stop(90.0, json!({"lean.naive_world_axes": true})).at("lean.right", 3.5) > 0.95);
}

#[test]
fn full_lean_tips_the_trunk_fifteen_degrees() {
    let (on, off) = (start_and_stop(0.0, json!({})), start_and_stop(0.0, json!({"lean.gain": 0})));
    for (t, degrees) in [(3.5, 15.0), (6.55, -15.0)] {
        assert!((tilt(&on, t)[1] - tilt(&off, t)[1] - degrees).abs() < 1.5);
    }
}

#[test]
fn circles_lean_inward() {
    for rate in [80.0, -80.0] {
        let take = circling(rate, json!({}));
        for t in [2.0, 3.1, 4.2, 5.3] {
            assert!(take.at("lean.right", t) * rate.signum() as f32 > 0.6);
            assert!(tilt(&take, t)[0] * rate.signum() as f32 > 7.0);
            let travel = heading(take.position(t + 0.02) - take.position(t - 0.02));
            assert!((take.at("yaw.body", t) - travel + 5.0).rem_euclid(360.0) < 10.0, "it faces along the curve");
        }
    }
}

#[test]
fn at_a_half_life_of_zero_the_lean_snaps() {
    assert!(changing("run", 2.0, [0.0, 0.0], json!({})).largest_step("lean.forward") < 0.15);
    assert!(changing("run", 2.0, [0.0, 0.0], json!({"lean.half_life": 0})).largest_step("lean.forward") > 0.99);
}

#[test]
fn a_teleport_is_no_acceleration() {
    let take = run(json!({"seconds": 3, "input": [{"at": 0, "move": [0, 1]}, {"at": 2, "do": "drop", "height": 2}]}));
    assert!(take.between("accel.forward", 1.5, 3.0).iter().all(|accel| accel.abs() < 1e-3));
}

#[test]
fn bypassing_any_stage_changes_the_pose_and_leaves_the_path() {
    let take = |params: Value| {
        let mut scenario = json!({"seconds": 5, "params": params, "input": [
            {"at": 0, "move": [0, 1], "gait": "sprint"}, {"at": 1.5, "move": [1, 0]}, {"at": 2.5, "do": "jump"},
            {"at": 3.5, "move": [-1, 0]}]});
        scenario["params"]["breath.injury"] = 30.into();
        run(scenario)
    };
    let whole = take(json!({}));
    for stage in ["locomotion", "jumps", "inertialization", "lean", "landing", "breathing", "foot_lock"] {
        let bypassed = take(json!({format!("stage.{stage}"): false}));
        assert_eq!(bypassed.position(5.0), whole.position(5.0), "{stage}");
        let moved = |joint| whole.joint(joint).iter().zip(bypassed.joint(joint)).any(|(a, b)| a.distance(*b) > 0.02);
        assert!(moved("leftHand") || moved("leftFoot"), "{stage}");
    }
}

#[test]
fn additives_after_ik_sink_the_feet() {
    assert!(dropped(0.82, json!({})).metrics.sink_cm < 0.1);
    assert!(dropped(0.82, json!({"stage.additives_last": true})).metrics.sink_cm > 3.0);
}

#[test]
fn a_wrong_base_distorts_the_limbs() {
    let hand = |wrong: bool| dropped(4.0, json!({"stage.wrong_base": wrong})).joint_at("rightHand", 1.15);
    assert!(hand(true).distance(hand(false)) > 0.15);
}

#[test]
fn a_landing_weighs_its_fall_speed_at_any_tick_rate() {
    for rate in [10, 60, 240] {
        for (height, weight) in [(0.0, 0.0), (0.2, 0.25), (0.82, 0.5), (4.0, 1.0), (13.0, 1.0)] {
            let take = dropped(height, json!({"sim.rate": rate}));
            let (t, measured) = landing(&take);
            assert!((measured - weight).abs() < 0.005, "{height} m at {rate} Hz weighs {measured}");
            assert!((f64::from(take.at("landing.weight", t + 0.1)) - measured).abs() < 1e-6);
            assert_eq!(take.at("landing.weight", t + 0.6), 0.0);
        }
    }
    assert_eq!(landing(&dropped(0.2, json!({"landing.full_speed": 0.1}))).1, 1.0);
}

#[test]
fn heaviness_scales_the_dip_and_never_the_fall() {
    let takes = [0.0, 1.0, 1.5].map(|gain| dropped(4.0, json!({"landing.gain": gain})));
    assert!(takes.iter().all(|take| landing(take) == landing(&takes[0])));
    for (take, metres) in takes.iter().zip([0.0, 0.3, 0.45]) {
        assert!((dip(take) - metres).abs() < 0.04, "dips {} m", dip(take));
    }
}

#[test]
fn a_moving_landing_compresses_too() {
    let lowest = |gain: f64| {
        dip(&run(json!({"seconds": 3, "params": {"landing.gain": gain},
            "input": [{"at": 0, "move": [0, 1]}, {"at": 1.5, "do": "drop", "height": 4}]})))
    };
    assert!(lowest(1.0) > lowest(0.0) + 0.2);
}

#[test]
fn sprinting_spends_stamina_and_rest_restores_it() {
    let take =
        run(json!({"seconds": 7, "input": [{"at": 0, "move": [0, 1], "gait": "sprint"}, {"at": 4, "gait": "walk"}]}));
    assert!((take.at("breath.exhaustion", 4.0) - 80.0).abs() < 0.1);
    assert!((take.at("breath.exhaustion", 7.0) - 50.0).abs() < 0.1);
    let phases = take.between("breath.phase", 0.0, 7.0);
    assert!(phases.windows(2).all(|pair| (0.24..=1.0).contains(&((pair[1] - pair[0]).rem_euclid(1.0) * 60.0))));
    assert_eq!(run(json!({"seconds": 1, "params": {"breath.injury": 50}})).at("breath.exhaustion", 1.0), 50.0);
}

#[test]
fn breathing_deepens_with_exhaustion() {
    let take =
        |injury: u32, gain: u32| run(json!({"seconds": 7, "params": {"breath.injury": injury, "breath.gain": gain}}));
    let still = take(0, 1);
    let heave = |take: Take| {
        let offsets: Vec<Vec3> =
            take.joint("head").iter().zip(still.joint("head")).skip(120).map(|(a, b)| a - b).collect();
        offsets.iter().map(|offset| offset.distance(offsets[0])).fold(0.0, f32::max)
    };
    let heaves = [30, 65, 100].map(|injury| heave(take(injury, 1)));
    assert!(heaves[0] > 0.002 && heaves.is_sorted() && heaves[2] > 0.03, "{heaves:?}");
    assert_eq!(heave(take(100, 0)), 0.0);
}
