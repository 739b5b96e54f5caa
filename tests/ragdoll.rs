//! Shoves and falls, judged by the displayed pose and the events.

mod common;

use common::{Take, run, seeds, start};
use footwork::Simulation;
use glam::{Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const HIT: f64 = 0.5;

fn shove(at: f64, joint: &str, impulse: Vec3) -> Value {
    json!({"at": at, "do": "shove", "joint": joint, "impulse": impulse.to_array()})
}

/// A standing character, shoved once.
fn shoved(joint: &str, impulse: Vec3, seconds: f64, params: Value) -> Take {
    run(json!({"seconds": seconds, "params": params, "input": [shove(HIT, joint, impulse)]}))
}

/// The furthest that a joint gets from where it is in another take, from `from` seconds on.
fn furthest(take: &Take, other: &Take, joint: &str, from: f64) -> f32 {
    let gaps = take.joint(joint).iter().zip(other.joint(joint)).map(|(a, b)| a.distance(*b));
    gaps.skip(take.index(from)).fold(0.0, f32::max)
}

/// How far a light shove from the front moves a joint.
fn flinch(struck: &str, watched: &str, params: Value) -> f32 {
    let take = shoved(struck, Vec3::NEG_Z * 55.0, 2.0, params);
    furthest(&take, &run(json!({"seconds": 2})), watched, 0.0)
}

/// The tick in which physics hands over to the last get-up, and the side that it starts from.
fn hand_over(take: &Take) -> (usize, &str) {
    let event = *take.events_of("get_up").last().expect("a get-up");
    let rising = |tick: usize| take.state_at(take.times[tick]) == "get_up";
    let tick = (1..take.times.len()).rfind(|&tick| rising(tick) && !rising(tick - 1)).unwrap();
    (tick, event["from"].as_str().unwrap())
}

fn is_standing(take: &Take) -> bool {
    let end = *take.times.last().unwrap();
    take.state_at(end) == "idle" && take.joint_at("head", end).y - take.joint_at("leftHeel", end).y > 1.4
}

fn turned(degrees: f32, vector: Vec3) -> Vec3 {
    Quat::from_rotation_y(-degrees.to_radians()) * vector
}

#[test]
fn a_light_shove_moves_the_chest_and_fades_with_the_feet_planted_at_any_rate() {
    for rate in [10, 50, 60, 144, 240] {
        let params = json!({"sim.rate": rate});
        let still = run(json!({"seconds": 2.5, "params": params}));
        for impulse in [Vec3::NEG_Z * 55.0, Vec3::X * 55.0, Vec3::Z * 140.0] {
            let take = shoved("chest", impulse, 2.5, params.clone());
            assert_eq!(take.states(), ["idle"]);
            let moved = furthest(&take, &still, "chest", 0.0);
            assert!((0.03..0.3).contains(&moved), "{moved} m at {rate} Hz from {impulse}");
            assert_eq!(take.max("physics.weight", 0.0, 1.0), 1.0);
            assert_eq!(take.max("physics.weight", HIT + 1.5, 2.5), 0.0);
            assert!(furthest(&take, &still, "head", HIT + 1.5) < 1e-4);
            for joint in ["leftHeel", "leftToes", "rightHeel", "rightToes"] {
                assert!(furthest(&take, &still, joint, 0.0) < 0.002, "{joint} at {rate} Hz from {impulse}");
            }
        }
    }
}

#[test]
fn every_joint_absorbs_sixty_newton_seconds_at_the_lowest_threshold() {
    for joint in footwork::joint_names() {
        let take = shoved(joint, Vec3::new(36.0, 0.0, -48.0), 2.0, json!({"ragdoll.threshold": 61}));
        assert_eq!(take.states(), ["idle"], "{joint}");
        assert!(take.metrics.slide_worst_cm < 0.5 && take.metrics.sink_cm < 0.5, "{joint}: {:?}", take.metrics);
    }
}

#[test]
fn a_runner_staggers_and_keeps_running() {
    let running = json!({"at": 0, "move": [0, 1], "gait": "run"});
    let plain = run(json!({"seconds": 4, "input": [running]}));
    for (at, impulse) in [(2.0, Vec3::NEG_Z), (2.1, Vec3::Z), (2.2, Vec3::X), (2.3, Vec3::NEG_X)] {
        let take = run(json!({"seconds": 4, "input": [running, shove(at, "chest", impulse * 140.0)]}));
        assert_eq!(take.signal("speed"), plain.signal("speed"));
        assert!(furthest(&take, &plain, "chest", 0.0) > 0.08);
        assert!(take.metrics.slide_worst_cm < 2.0 && take.metrics.sink_cm < 1.0, "{impulse}: {:?}", take.metrics);
    }
}

#[test]
fn the_weight_halves_every_half_life_and_at_zero_a_hit_has_no_effect() {
    for half_life in [0.15, 0.5] {
        let take = shoved("chest", Vec3::Z * 55.0, 2.0, json!({"ragdoll.half_life": half_life}));
        let weights: Vec<f32> = take.between("physics.weight", 0.0, 2.0).into_iter().filter(|&w| w > 0.0).collect();
        assert!((weights[(half_life * 60.0) as usize] - 0.5).abs() < 0.02);
    }
    assert_eq!(flinch("chest", "head", json!({"ragdoll.weight": 0})), 0.0);
}

#[test]
fn firmer_drives_and_a_slower_struck_part_flinch_less() {
    let usual = flinch("head", "head", json!({}));
    for params in [
        json!({"ragdoll.stiffness": 8000}),
        json!({"ragdoll.damping": 800}),
        json!({"ragdoll.give": 0}),
        json!({"ragdoll.part_speed": 1}),
        json!({"ragdoll.weight": 0.5}),
    ] {
        let moved = flinch("head", "head", params.clone());
        assert!(moved < 0.9 * usual, "{params}: {moved} m against {usual} m");
    }
}

#[test]
fn the_threshold_decides_who_falls() {
    for threshold in [61.0, 150.0, 250.0] {
        let falls = |size: f32| {
            let take = shoved("chest", turned(40.0, Vec3::Z * size), 1.0, json!({"ragdoll.threshold": threshold}));
            take.events_of("ragdoll").len()
        };
        assert_eq!([falls(threshold - 1.0), falls(threshold)], [0, 1]);
    }
}

#[test]
fn a_hard_shove_fells_from_any_side_even_straight_down() {
    for direction in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        for joint in ["head", "hips", "leftHand", "rightFoot"] {
            let take = shoved(joint, direction * 250.0, 9.0, json!({}));
            assert_eq!(take.states(), ["idle", "ragdoll", "get_up", "idle"], "{joint} {direction}");
            assert!(take.joint("chest")[hand_over(&take).0].y < 0.5, "{joint} {direction}");
        }
    }
}

#[test]
fn a_fall_keeps_the_runners_momentum() {
    let input = [json!({"at": 0, "move": [0, 1], "gait": "run"}), shove(2.0, "chest", Vec3::X * 200.0)];
    let take = run(json!({"seconds": 3, "input": input}));
    let velocity = (take.joint_at("hips", 2.3) - take.joint_at("hips", 2.1)) / 0.2;
    assert!((velocity.z - 4.5).abs() < 1.2 && (velocity.x - 200.0 / 70.0).abs() < 1.0, "{velocity}");
}

#[test]
fn gravity_and_not_the_tick_rate_sets_the_pace_of_a_fall() {
    let head = |params: Value| shoved("chest", Vec3::NEG_Z * 200.0, 1.0, params).joint_at("head", HIT + 0.4).y;
    let usual = head(json!({}));
    for rate in [10, 50, 240] {
        assert!((head(json!({"sim.rate": rate})) - usual).abs() < 0.06, "{rate} Hz");
    }
    assert!(head(json!({"jump.gravity": 2})) > usual + 0.3);
    assert!((head(json!({"ragdoll.tone": 0})) - head(json!({"ragdoll.tone": 100}))).abs() > 0.01);
}

/// The most that the left knee folds the wrong way in a fall, as the sine of the angle.
fn knee_overextension(limits: bool) -> f32 {
    let input = [shove(HIT, "leftUpperLeg", Vec3::NEG_Z * 250.0)];
    let mut simulation = start(json!({"seconds": 3, "params": {"ragdoll.limits": limits}, "input": input}));
    let index = |name: &str| footwork::joint_names().position(|joint| joint == name).unwrap();
    let mut worst: f32 = 0.0;
    while !simulation.finished() {
        simulation.step();
        let [thigh, shank] =
            ["leftUpperLeg", "leftLowerLeg"].map(|name| simulation.player().world_pose().matrix(index(name)));
        worst = worst.max(-shank.y_axis.dot(thigh.z_axis));
    }
    worst
}

#[test]
fn without_limits_knees_fold_backwards() {
    let [limited, free] = [true, false].map(knee_overextension);
    assert!(limited < 0.17 && free > 0.5, "{limited} and {free}");
}

#[test]
fn the_wall_stops_a_thrown_body() {
    let take = run(
        json!({"scene": "playground", "seconds": 10, "input": [shove(HIT, "hips", Vec3::new(-900.0, 200.0, -700.0))]}),
    );
    let nearest = |joint: &str| take.joint(joint).iter().map(|at| at.x).fold(0.0, f32::min);
    assert!(nearest("hips") < -5.7);
    assert!(footwork::joint_names().all(|joint| nearest(joint) > -6.05));
    assert!(is_standing(&take));
}

#[test]
fn a_copy_taken_at_any_moment_replays_exactly() {
    let input = [shove(0.1, "head", Vec3::X * 50.0), shove(0.6, "chest", Vec3::new(700.0, 200.0, 100.0))];
    let mut simulation = start(json!({"scene": "playground", "seconds": 5, "input": input}));
    let mut copies: Vec<Simulation> = Vec::new();
    while !simulation.finished() {
        if simulation.ticks().is_multiple_of(20) {
            copies.push(simulation.clone());
        }
        simulation.step();
        copies.iter_mut().for_each(Simulation::step);
    }
    assert!(copies.iter().all(|copy| copy.digest() == simulation.digest()));
}

fn any_joint() -> impl Strategy<Value = &'static str> {
    prop::sample::select(footwork::joint_names().collect::<Vec<_>>())
}

fn any_direction() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-1.0f32..1.0).prop_map(|parts| Vec3::from(parts).normalize_or(Vec3::Z))
}

/// Each physics parameter at one end of its range or at its default.
fn any_settings() -> impl Strategy<Value = Value> {
    let ours = |id: &str| ["ragdoll.", "get_up.", "sim.rate", "jump.gravity"].iter().any(|start| id.starts_with(start));
    let choices = footwork::parameters().into_iter().filter(|param| ours(&param.id)).map(|param| {
        let info = json!(param);
        let values = if info["min"].is_null() {
            vec![json!(true), json!(false)]
        } else {
            ["min", "default", "max"].map(|key| info[key].clone()).to_vec()
        };
        (Just(param.id.to_string()), prop::sample::select(values))
    });
    choices.collect::<Vec<_>>().prop_map(|pairs| Value::Object(pairs.into_iter().collect()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: seeds(200),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_blow_or_setting_explodes_or_sticks(
        params in any_settings(),
        blows in prop::collection::vec((any_joint(), any_direction(), 0.0f32..4.2), 1..5),
    ) {
        let mut simulation = start(json!({"scene": "playground", "seconds": 200, "params": params}));
        let state = |simulation: &Simulation| simulation.signal("state");
        simulation.step();
        let idle = state(&simulation);
        for (joint, direction, power) in blows {
            let joint = footwork::joint_names().position(|name| name == joint).unwrap();
            simulation.shove(joint, direction * libm::exp10f(power));
            (0..5).for_each(|_| simulation.step());
        }
        while state(&simulation) != idle || simulation.signal("physics.weight") != Some(0.0) {
            prop_assert!(!simulation.finished(), "still down");
            simulation.step();
            for joint in ["hips", "head", "leftHand", "rightToes"] {
                let at = simulation.joint_position(joint).unwrap();
                prop_assert!(at.is_finite() && at.y > -0.5, "{joint} is at {at}");
            }
        }
    }
}
