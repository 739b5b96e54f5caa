//! Detecting a reversal, and playing the pivot.

use std::collections::BTreeSet;

use crate::common::moves::{changing, toward};
use crate::common::{Run, run};
use serde_json::{Value, json};

const BACK: [f64; 2] = [0.0, -1.0];

fn pivots(take: &Run) -> usize {
    take.events_of("pivot").len()
}

/// A run along +Z, reversed at 2 s and again at `second`.
fn twice_reversed(second: f64, params: Value) -> Run {
    run(json!({"seconds": 5, "params": params, "input": [
        {"at": 0, "move": [0, 1], "gait": "run"}, {"at": 2, "move": BACK}, {"at": second, "move": [0, 1]}]}))
}

#[test]
fn a_reversal_pivots_once_and_soon_moves_the_new_way() {
    for gait in ["walk", "jog", "run", "sprint"] {
        let take = changing(gait, 2.0, BACK, json!({}));
        assert_eq!(pivots(&take), 1, "{gait}");
        assert_eq!(take.states(), ["start", "cycle", "pivot", "cycle"]);
        assert!(take.joint_at("hips", 2.75).z < take.joint_at("hips", 2.73).z, "{gait}");
    }
}

#[test]
fn standing_stopping_and_a_corner_never_pivot() {
    assert_eq!(pivots(&run(json!({"seconds": 2}))), 0);
    assert_eq!(pivots(&changing("run", 2.0, [1.0, 0.0], json!({}))), 0);
    let stop = changing("run", 2.0, [0.0, 0.0], json!({}));
    assert_eq!(pivots(&stop), 0);
    assert_eq!(stop.between("pivot.dot", 2.02, 4.0), [0.0f32; 0], "the dot is undefined without input");
}

#[test]
fn a_threshold_of_zero_makes_a_corner_a_u_turn() {
    assert_eq!(pivots(&changing("run", 2.0, [1.0, 0.0], json!({"pivot.threshold": 0}))), 1);
}

#[test]
fn without_gates_a_zero_vector_pivots_at_rest() {
    let at_rest =
        |naive: bool| run(json!({"seconds": 2, "params": {"pivot.threshold": 0, "pivot.naive_gates": naive}}));
    assert_eq!([pivots(&at_rest(false)), pivots(&at_rest(true))], [0, 1]);
}

#[test]
fn a_light_stick_or_a_slow_body_does_not_pivot() {
    assert_eq!(pivots(&changing("run", 2.0, [0.0, -0.15], json!({}))), 0);
    assert_eq!(pivots(&changing("run", 0.05, BACK, json!({}))), 0);
}

#[test]
fn many_true_ticks_give_one_pulse() {
    let count = |take: &Run, id| take.between(id, 0.0, 4.0).iter().sum::<f32>();
    let take = changing("run", 2.0, BACK, json!({}));
    assert!(count(&take, "pivot.condition") >= 12.0);
    assert_eq!(count(&take, "pivot.pulse"), 1.0);
    let naive = changing("run", 2.0, BACK, json!({"pivot.naive_pulse": true}));
    assert_eq!(pivots(&naive) as f32, count(&naive, "pivot.condition"));
}

#[test]
fn clip_and_rotation_agree_on_the_side_of_a_noisy_reversal() {
    let mismatches = |naive: bool| {
        let mismatched = |&n: &i32| {
            // The run wavers just before the reversal, so the body and the velocity point slightly apart.
            let (waver, noise) = (f64::from(n % 7 - 3) * 5.0, f64::from(n % 11 - 5));
            let take = run(json!({"seconds": 1.7, "params": {"pivot.naive_seam": naive}, "input": [
                {"at": 0, "move": [0, 1], "gait": "run"}, {"at": 1.15, "move": toward(waver)},
                {"at": 1.2, "move": toward(180.0 + noise)}]}));
            (take.events_of("pivot")[0]["side"] == "right") != (take.at("yaw.body", 1.7) > 0.0)
        };
        (0..100).filter(mismatched).count()
    };
    assert_eq!(mismatches(false), 0);
    assert!(mismatches(true) > 5);
}

#[test]
fn an_exact_half_turn_goes_right() {
    for look in [0.0, 37.0, -90.0, 180.0] {
        let take =
            run(json!({"seconds": 3.1, "input": [{"at": 0, "move": [0, 1], "look": look}, {"at": 3, "move": BACK}]}));
        assert_eq!(take.events_of("pivot")[0]["turn"], 179.0, "looking along {look}°");
    }
}

#[test]
fn two_sides_at_two_phases_give_four_clips() {
    let clips = |foot_test: bool| {
        let mut clips = BTreeSet::new();
        for (angle, at) in [(160.0, 2.1), (160.0, 2.44), (-160.0, 2.1), (-160.0, 2.44)] {
            let take = changing("run", at, toward(angle), json!({"pivot.foot_test": foot_test}));
            let event = take.events_of("pivot")[0];
            let left_ahead = take.joint_at("leftFoot", at).z > take.joint_at("rightFoot", at).z;
            assert!(!foot_test || (event["foot"] == "left") == left_ahead);
            clips.insert(format!("{} {}", event["side"], event["foot"]));
        }
        clips.len()
    };
    assert_eq!([clips(true), clips(false)], [4, 2]);
}

#[test]
fn playback_begins_at_the_plant_marker() {
    assert_eq!(changing("run", 2.0, BACK, json!({})).at("clip.time", 2.01), 0.9);
    let from_the_top = changing("run", 2.0, BACK, json!({"pivot.entry": 0}));
    assert_eq!(from_the_top.at("clip.time", 2.01), 0.0);
    assert!(from_the_top.at("yaw.body", 2.8).abs() < 2.0, "it runs on before turning");
}

#[test]
fn the_captured_turn_is_paid_back_smoothly_and_in_full() {
    let take = changing("run", 2.0, toward(150.0), json!({}));
    assert_eq!(take.state_at(3.0), "pivot");
    assert!((take.at("yaw.body", 3.0) - 150.0).abs() < 1.0);
    assert!(take.largest_step("yaw.body") < 5.0);
    assert!(changing("run", 2.0, toward(150.0), json!({"pivot.capture_yaw": false})).largest_step("yaw.body") > 149.0);
}

#[test]
fn the_exit_blend_lasts_its_time_and_stays_in_phase() {
    for gait in ["walk", "jog", "run", "sprint"] {
        let gaps = changing(gait, 2.0, BACK, json!({})).between("pivot.phase_gap", 2.0, 4.0);
        assert!((17..=24).contains(&gaps.len()), "{gait} blends for {} ticks", gaps.len());
        assert!(gaps.iter().all(|gap| gap.abs() < 0.02));
    }
}

#[test]
fn release_a_jump_or_the_old_direction_leave_early() {
    for (mut change, state) in
        [(json!({"move": [0, 0]}), "stop"), (json!({"do": "jump"}), "jump"), (json!({"move": [0, 1]}), "cycle")]
    {
        change["at"] = 2.15.into();
        let input = json!([{"at": 0, "move": [0, 1], "gait": "run"}, {"at": 2, "move": BACK}, change]);
        assert_eq!(run(json!({"seconds": 2.3, "input": input})).state_at(2.3), state);
    }
}

#[test]
fn a_second_reversal_starts_a_fresh_pivot() {
    let take = twice_reversed(2.8, json!({}));
    assert_eq!(pivots(&take), 2);
    assert_eq!(take.states(), ["start", "cycle", "pivot", "cycle"]);
    assert_eq!(take.events_of("pivot")[1]["side"], "left", "it turns back the way it came");
    assert!(take.metrics.pop_cm < 8.0 && take.at("yaw.body", 5.0).abs() < 1.0);
    assert_eq!(pivots(&twice_reversed(2.8, json!({"pivot.reentry": false}))), 1);
}

#[test]
fn one_alias_takes_start_and_cycle_to_pivot_and_an_empty_one_traps_it() {
    assert_eq!(changing("run", 0.4, BACK, json!({})).states(), ["start", "pivot", "cycle"]);
    assert_eq!(changing("run", 2.0, BACK, json!({"pivot.exit_alias": false})).states(), ["start", "cycle", "pivot"]);
}

#[test]
fn without_pivot_clips_a_pulse_passes_through_idle_unseen_into_a_start() {
    let take = changing("run", 2.0, BACK, json!({"pivot.enabled": false}));
    assert_eq!(take.states(), ["start", "cycle", "idle", "start", "cycle"]);
    assert_eq!([take.state_at(2.01), take.state_at(2.03)], ["idle", "start"]);
    // On the idle tick the run carries on. A standing pose would have put the feet together.
    let running_on = changing("run", 2.0, [0.0, 1.0], json!({}));
    for joint in ["leftFoot", "rightFoot", "leftHand"] {
        assert!(take.joint_at(joint, 2.01).distance(running_on.joint_at(joint, 2.01)) < 0.03, "{joint}");
    }
    assert!(take.at("yaw.body", 4.5).abs() > 179.0 && take.metrics.slide_worst_cm < 3.0);
}
