//! The sword, its moves, and the three ways of finding a hit.

use std::collections::BTreeSet;

use crate::common::moves::{heading, toward};
use crate::common::{Run, run, start};
use serde_json::{Value, json};

/// The sword is drawn at once, and `input` follows.
fn armed(scene: &str, seconds: f64, params: Value, input: Value) -> Value {
    let cues = [json!({"at": 0, "do": "equip"})].into_iter().chain(input.as_array().unwrap().iter().cloned());
    json!({"scene": scene, "seconds": seconds, "params": params, "input": cues.collect::<Value>()})
}

fn against_dummy(verb: &str, params: Value) -> Run {
    run(armed("dummy", 2.6, params, json!([{"at": 1, "do": verb}])))
}

fn attacks_at(times: &[f64], params: Value) -> Run {
    run(armed("flat", 6.0, params, times.iter().map(|at| json!({"at": at, "do": "attack"})).collect()))
}

fn fields(take: &Run, kind: &str, field: &str) -> Vec<Value> {
    take.events_of(kind).iter().map(|event| event[field].clone()).collect()
}

fn hits(take: &Run) -> usize {
    take.events_of("hit").len()
}

#[test]
fn changing_weapon_set_in_any_state_leaves_the_feet_alone() {
    let course = json!([{"at": 0.3, "move": [0, 1], "gait": "run"}, {"at": 2, "move": [0, -1]},
        {"at": 3.5, "do": "jump"}, {"at": 5, "move": [0, 0]}]);
    let unarmed = run(json!({"seconds": 7, "input": course}));
    for at in [0.1, 1.2, 1.9, 3.4, 4.8] {
        let mut input = course.clone();
        input
            .as_array_mut()
            .unwrap()
            .extend([json!({"at": at, "do": "equip"}), json!({"at": at + 1.2, "do": "unequip"})]);
        let take = run(json!({"seconds": 7, "input": input}));
        assert!(take.signal("gait.phase") == unarmed.signal("gait.phase"), "at {at} s");
        let mut feet = take.joint("leftFoot").iter().zip(unarmed.joint("leftFoot"));
        assert!(feet.all(|(armed, unarmed)| armed.distance(*unarmed) < 0.01), "at {at} s");
        assert!(take.joint_at("rightHand", at + 0.36).distance(unarmed.joint_at("rightHand", at + 0.36)) > 0.3);
    }
}

#[test]
fn the_sword_changes_parent_where_the_sockets_meet() {
    let passed = |gait: &str, params: Value| {
        run(armed("flat", 3.0, params, json!([{"at": 0, "move": [1, -1], "gait": gait}, {"at": 1.5, "do": "unequip"}])))
    };
    for (gait, rate) in [("walk", 60), ("sprint", 60), ("run", 10), ("jog", 240)] {
        let take = passed(gait, json!({"sim.rate": rate, "breath.injury": 90}));
        assert_eq!(fields(&take, "socket", "parent"), ["hand", "back"]);
        assert!(take.metrics.socket_jump_cm < 1.0, "{gait} at {rate} Hz: {:?}", take.metrics);
    }
    assert!(passed("walk", json!({"combat.socket_timing": -0.2})).metrics.socket_jump_cm > 30.0);
}

#[test]
fn a_change_of_mind_leaves_the_sword_where_it_was_last_asked_to_be() {
    for gap in [0.1, 0.36, 0.5, 0.8] {
        let take =
            run(armed("flat", 3.0, json!({}), json!([{"at": gap, "do": "unequip"}, {"at": 1.8, "do": "equip"}])));
        assert_eq!([take.at("sword.in_hand", 1.75), take.at("sword.in_hand", 3.0)], [0.0, 1.0], "{gap}");
        assert!(take.metrics.socket_jump_cm < 1.0, "{gap}");
    }
}

#[test]
fn a_request_during_a_move_waits_for_the_arm() {
    for verb in ["attack", "kick", "dodge", "roll"] {
        let take = run(armed("flat", 3.5, json!({}), json!([{"at": 1, "do": verb}, {"at": 1.2, "do": "unequip"}])));
        assert_eq!(fields(&take, "socket", "parent"), ["hand", "back"], "{verb}");
        assert!(
            take.metrics.pop_cm < 15.0 && take.min("sword.clearance", 0.0, 3.5) > 0.0,
            "{verb}: {:?}",
            take.metrics
        );
    }
}

#[test]
fn the_lock_reaches_six_metres_at_any_bearing_and_strafing_faces_it() {
    let locked = |distance: f64| {
        run(json!({"scene": "dummy", "seconds": 2, "params": {"dummy.bearing": 170, "dummy.distance": distance}}))
            .signal("attack.range")[60]
    };
    assert!(locked(5.9).is_some() && locked(6.1).is_none());

    let circle = |t: f64| json!({"at": t, "mode": "strafe", "gait": "walk", "move": [1, 0], "look": -23.0 * t});
    let input: Value = (0..60).map(|tenth| circle(f64::from(tenth) / 10.0)).collect();
    let take = run(armed("dummy", 6.0, json!({"dummy.distance": 2}), input));
    assert!(take.min("attack.error", 0.0, 6.0) > -5.0 && take.max("attack.error", 0.0, 6.0) < 5.0);
    assert!(take.at("yaw.body", 6.0) < -90.0);
}

#[test]
fn a_combo_is_two_parts_and_a_finisher_and_a_late_request_restarts_it() {
    assert_eq!(fields(&attacks_at(&[1.0, 1.4, 2.0, 3.0], json!({})), "attack", "part"), [1, 2, 3, 1]);
    assert_eq!(fields(&attacks_at(&[1.0, 2.5, 4.2], json!({})), "attack", "part"), [1, 2, 1]);
    assert_eq!(attacks_at(&[1.0, 1.1], json!({})).metrics.attacks, 1, "too early even for the buffer");
    assert_eq!(attacks_at(&[1.0, 1.4], json!({"combat.buffer": 0})).metrics.attacks, 1);
}

#[test]
fn the_seed_draws_each_step_from_its_clips() {
    let mut drawn = BTreeSet::new();
    for seed in 0..8 {
        let mut scenario =
            armed("flat", 2.5, json!({}), json!([1.0, 1.4, 2.0].map(|at| json!({"at": at, "do": "attack"}))));
        scenario["seed"] = seed.into();
        drawn.extend(
            run(scenario).events_of("attack").iter().map(|event| (event["part"] == 3, event["clip"].to_string())),
        );
    }
    assert_eq!(drawn.iter().map(|(finisher, _)| *finisher).collect::<Vec<_>>(), [false, false, true, true]);
}

#[test]
fn the_nearest_heading_is_chosen_and_corrected_onto_the_target() {
    let take = against_dummy("attack", json!({"dummy.bearing": 120}));
    let attack = take.events_of("attack")[0];
    assert!(attack["index"] == 3 && (attack["correction"].as_f64().unwrap() + 15.0).abs() < 0.01);
    assert!((take.at("yaw.body", 1.6) - 120.0).abs() < 0.1);
    assert_eq!(fields(&against_dummy("attack", json!({"dummy.bearing": -175})), "attack", "index"), [-4]);

    let naive =
        json!({"dummy.bearing": 120, "combat.naive_correction": true, "dummy.distance": 1.8, "sweep.event": true});
    let take = against_dummy("attack", naive);
    assert!((take.at("yaw.body", 1.6) - 150.0).abs() < 0.1 && hits(&take) == 0);
}

#[test]
fn an_attack_hits_the_dummy_exactly_once_at_every_bearing_and_rate() {
    for (rate, bearing) in
        [10, 30, 60, 120].into_iter().flat_map(|rate| (-180..180).step_by(15).map(move |bearing| (rate, bearing)))
    {
        let mut scenario = armed(
            "dummy",
            2.0,
            json!({"sim.rate": rate, "dummy.bearing": bearing}),
            json!([{"at": 0.6, "do": "attack"}]),
        );
        scenario["seed"] = (bearing + 180).into();
        let take = run(scenario);
        assert_eq!(fields(&take, "hit", "target"), ["dummy"], "{bearing}° at {rate} Hz");
        assert_eq!(take.at("health.foe", 2.0), 80.0);
    }
}

#[test]
fn every_swing_keeps_its_feet_planted_and_its_blade_out_of_its_owner() {
    for (seed, angle) in (-180..180).step_by(30).enumerate() {
        let cues = [1.0, 1.6, 2.3].map(|at| json!({"at": at, "do": "attack", "move": toward(f64::from(angle) * at)}));
        let mut scenario = armed(
            "flat",
            6.0,
            json!({}),
            json!([cues[0], cues[1], cues[2], {"at": 3.6, "do": "kick"},
            {"at": 4.6, "do": "dodge"}, {"at": 5.1, "do": "roll"}]),
        );
        scenario["seed"] = seed.into();
        let take = run(scenario);
        assert_eq!(take.metrics.attacks, 3);
        assert!(take.min("sword.clearance", 0.0, 6.0) > 0.0, "{angle}°: {}", take.min("sword.clearance", 0.0, 6.0));
        assert!(take.metrics.slide_worst_cm < 3.0, "{angle}°: {:?}", take.metrics);
    }
}

#[test]
fn the_hips_lead_the_strike_and_the_blade_comes_last() {
    let take = attacks_at(&[1.0], json!({}));
    let fastest = |speed: &dyn Fn(f64) -> f32| {
        (72..96).map(|tick| f64::from(tick) / 60.0).max_by(|a, b| speed(*a).total_cmp(&speed(*b))).unwrap()
    };
    let line = |joint: &str, t| {
        heading(take.joint_at(&format!("left{joint}"), t) - take.joint_at(&format!("right{joint}"), t))
    };
    let turning = |joint: &str| fastest(&|t| (line(joint, t) - line(joint, t - 1.0 / 60.0)).abs());
    assert!(
        turning("UpperLeg") < turning("UpperArm") && turning("UpperArm") <= fastest(&|t| take.at("sword.tip_speed", t))
    );
}

#[test]
fn a_landing_does_not_cancel_an_attack() {
    let take = run(armed("dummy", 3.0, json!({}), json!([{"at": 1, "do": "jump"}, {"at": 1.7, "do": "attack"}])));
    assert_eq!((take.events_of("land").len(), take.state_at(2.3), hits(&take)), (1, "attack", 1));
}

#[test]
fn a_long_attack_closes_the_distance_unless_a_wall_stops_it() {
    let take = against_dummy("long_attack", json!({"dummy.distance": 3.5}));
    assert_eq!((take.at("attack.shift", 1.2), hits(&take)), (0.5, 1));
    assert!((take.position(2.6).z - 2.0).abs() < 0.01);
    assert_eq!(hits(&against_dummy("long_attack", json!({"dummy.distance": 5.5}))), 1);
    assert_eq!(hits(&against_dummy("long_attack", json!({"dummy.distance": 3.5, "combat.long_weight": 0}))), 0);

    let take = run(armed(
        "playground",
        6.0,
        json!({}),
        json!([{"at": 0, "move": toward(130.0)}, {"at": 1.8, "move": [0, 0]},
        {"at": 3.5, "do": "long_attack"}]),
    ));
    assert!(take.position(3.4).x > -4.5 && (-5.75..-5.0).contains(&take.min("position.x", 0.0, 6.0)));
}

#[test]
fn a_dodge_goes_equally_far_along_any_input_and_backward_without() {
    for (stick, angle) in [([0, 0], 180.0), ([0, 1], 0.0), ([1, 1], 45.0), ([-1, 0], -90.0)] {
        let take = run(
            json!({"seconds": 2, "input": [{"at": 0.5, "move": stick, "do": "dodge"}, {"at": 0.6, "move": [0, 0]}]}),
        );
        assert!((take.position(0.85).length() - 2.5).abs() < 0.01 && (take.position(2.0).length() - 2.5).abs() < 0.01);
        assert!((heading(take.position(2.0)).abs() - f32::abs(angle)).abs() < 0.1 && take.metrics.slide_worst_cm < 3.0);
    }
}

#[test]
fn a_dodge_is_a_hop_and_not_a_skate() {
    for stick in [[0, 0], [0, 1], [1, 0], [-1, -1]] {
        let take = run(json!({"seconds": 2, "input": [{"at": 0.5, "move": stick, "mode": "strafe", "do": "dodge"}]}));
        for joint in ["leftToes", "rightToes"] {
            assert!([0.62, 0.68, 0.72].iter().all(|&t| take.joint_at(joint, t).y > 0.1), "{joint}, stick {stick:?}");
        }
        assert!(take.joint_at("hips", 0.68).y > take.joint_at("hips", 0.92).y + 0.15);
    }
}

#[test]
fn an_event_trace_fires_once_at_any_rate() {
    for (rate, radius) in [(10, 0.2), (120, 0.2), (60, 0.0)] {
        let take =
            against_dummy("attack", json!({"sim.rate": rate, "sweep.event": true, "sweep.event_radius": radius}));
        assert_eq!((take.between("sweep.casts", 0.0, 2.6).iter().sum::<f32>(), hits(&take)), (1.0, 1), "{rate} Hz");
    }
}

#[test]
fn a_sweep_reaches_as_far_at_any_rate_but_naive_casts_cut_the_corner() {
    let reach = |rate: u32, jitter: f64, naive: bool| {
        let params = |cm: i32| json!({"sim.rate": rate, "sim.jitter": jitter, "sweep.naive": naive, "dummy.distance": f64::from(cm) / 100.0});
        let distances: Vec<i32> = (130..260).step_by(5).collect();
        distances[distances.partition_point(|&cm| hits(&against_dummy("attack", params(cm))) == 1) - 1]
    };
    let usual = reach(60, 0.0, false);
    for (rate, jitter) in [(10, 0.0), (30, 0.0), (120, 0.0), (10, 0.9), (30, 0.9)] {
        assert_eq!(reach(rate, jitter, false), usual, "{rate} Hz with {jitter} of jitter");
    }
    assert!(reach(10, 0.0, true) <= usual - 20 && reach(120, 0.0, true) >= usual - 5);
}

#[test]
fn a_wall_ends_the_swing_and_staggers_the_attacker() {
    let take = run(armed(
        "playground",
        6.0,
        json!({}),
        json!([{"at": 0, "move": toward(130.0)}, {"at": 2.6, "move": toward(90.0)},
        {"at": 3.5, "move": [0, 0]}, {"at": 4.2, "do": "attack"}]),
    ));
    assert_eq!((take.events_of("wall").len(), take.state_at(4.8)), (1, "recoil"));
    assert!(take.position(5.5).x > take.position(4.1).x + 0.2);
}

#[test]
fn five_cuts_beat_the_dummy_which_gets_up_and_goes_back_to_its_mark() {
    let cuts: Value = (0..5).map(|cut| json!({"at": 1.0 + 1.1 * f64::from(cut), "do": "attack"})).collect();
    let take = run(armed("dummy", 18.0, json!({}), cuts));
    assert_eq!((hits(&take), fields(&take, "defeat", "actor")), (5, vec![json!("dummy")]));
    assert_eq!((fields(&take, "get_up", "actor"), take.at("health.foe", 18.0)), (vec![json!("dummy")], 100.0));
}

#[test]
fn a_kick_reaches_its_distance_and_fells() {
    let take = against_dummy("kick", json!({}));
    assert!((take.events_of("ragdoll")[0]["impulse"].as_f64().unwrap() - 250.0).abs() < 0.1);
    assert_eq!(hits(&against_dummy("kick", json!({"dummy.distance": 1.5}))), 0);
}

#[test]
fn every_side_recoils_away_from_the_blow() {
    for facing in [0.0, 90.0, 180.0, -90.0] {
        // Without physics, what is left is the clip.
        let params = json!({"ragdoll.weight": 0, "dummy.facing": facing});
        let mut simulation = start(armed("dummy", 3.0, params, json!([{"at": 1, "do": "attack"}])));
        while simulation.signal("health.foe") != Some(80.0) {
            simulation.step();
        }
        let struck = simulation.joint_position_of("dummy", "neck").unwrap();
        (0..8).for_each(|_| simulation.step());
        let moved = simulation.joint_position_of("dummy", "neck").unwrap() - struck;
        assert!(moved.z > 0.1 && moved.z > 2.0 * moved.x.abs(), "facing {facing}°: {moved}");
    }
}

#[test]
fn moves_cost_stamina_unless_it_is_infinite() {
    let dodges = |infinite: bool| {
        let input: Value = (0..3).map(|n| json!({"at": 0.7 * f64::from(n), "do": "dodge"})).collect();
        let params = json!({"combat.stamina_cost": 50, "combat.infinite_stamina": infinite});
        (run(json!({"seconds": 3, "params": params, "input": input})).position(3.0).length() / 2.5).round()
    };
    assert_eq!([dodges(false), dodges(true)], [2.0, 3.0]);
}

#[test]
fn a_dodge_into_a_wall_keeps_the_hips_out_of_it() {
    for at in [1.8, 2.0, 2.2, 2.6] {
        let take = run(json!({"scene": "playground", "seconds": 4, "input": [
            {"at": 0, "move": toward(130.0)}, {"at": at, "move": toward(90.0), "do": "dodge"}]}));
        // The wall's face is at x = -6.
        assert!(take.min("position.x", 0.0, 4.0) < -5.6, "at {at} s");
        assert!(take.joint("hips").iter().all(|hips| hips.x > -5.95), "at {at} s");
    }
}
