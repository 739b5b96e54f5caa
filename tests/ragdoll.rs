//! Shoves, falls and get-ups, judged by the displayed pose and the events.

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

fn step_length(take: &Take, joint: &str, tick: usize) -> f32 {
    take.joint(joint)[tick].distance(take.joint(joint)[tick - 1])
}

/// The furthest that a joint lands from where its last two ticks were carrying it.
fn pop(path: &[Vec3]) -> f32 {
    path.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).length()).fold(0.0, f32::max)
}

fn pelvis_forward(take: &Take, tick: usize) -> Vec3 {
    let [hips, left, right] = ["hips", "leftUpperLeg", "rightUpperLeg"].map(|joint| take.joint(joint)[tick]);
    (left - right).cross(hips - left).normalize()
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
fn the_get_up_matches_how_the_body_lies_at_eight_headings() {
    for heading in (0..8).map(|eighth| eighth as f32 * 45.0) {
        for (push, side) in [(-250.0, "back"), (250.0, "front")] {
            let take = run(json!({"seconds": 9, "input": [
                {"at": 0, "look": heading, "move": [0, 1], "gait": "walk"},
                {"at": 1.5, "move": [0, 0]},
                shove(3.0, "chest", turned(heading, Vec3::Z * push)),
            ]}));
            let (tick, from) = hand_over(&take);
            assert_eq!(from, side, "{heading}°");
            assert!(step_length(&take, "hips", tick) < 0.02);
            // Through the blend it neither rolls over nor spins round.
            assert!(pelvis_forward(&take, tick).dot(pelvis_forward(&take, tick + 18)) > 0.7, "{heading}° {side}");
            assert!(take.joint("head")[tick].distance(take.joint("head")[tick + 18]) < 0.4, "{heading}° {side}");
            assert!(is_standing(&take));
            for joint in footwork::joint_names() {
                assert!(pop(&take.joint(joint)[tick - 1..]) < 0.07, "{joint} at {heading}° from the {side}");
            }
            assert!(pelvis_forward(&take, take.times.len() - 1).dot(turned(heading, Vec3::Z)) > 0.8);
        }
    }
}

#[test]
fn hands_and_knees_bear_weight_without_sliding() {
    let supports = [
        (-250.0, "rightHand", 1.1),
        (250.0, "rightHand", 1.1),
        (250.0, "leftHand", 0.8),
        (250.0, "rightLowerLeg", 1.5),
    ];
    for (push, joint, until) in supports {
        let take = shoved("chest", Vec3::Z * push, 6.0, json!({}));
        let tick = hand_over(&take).0;
        let path = &take.joint(joint)[tick + 19..tick + (until * 60.0) as usize];
        assert!(path.iter().all(|at| at.y < 0.07 && at.distance(path[0]) < 0.02), "{joint} after {push} N·s");
    }
}

#[test]
fn each_recovery_switch_shows_its_fault() {
    let fall = |params: Value| shoved("chest", Vec3::Z * 300.0, 6.0, params);
    let jump = |take: &Take, joint: &str| step_length(take, joint, hand_over(take).0);
    assert!(jump(&fall(json!({"get_up.move_capsule": false})), "hips") > 1.0);
    assert!(jump(&fall(json!({})), "rightHand") < 0.002);
    assert!(jump(&fall(json!({"get_up.blend": 0})), "rightHand") > 0.1);

    let take = fall(json!({"get_up.side_test": false}));
    let (tick, from) = hand_over(&take);
    assert_eq!(from, "back");
    assert!(pelvis_forward(&take, tick).y < -0.5 && pelvis_forward(&take, tick + 18).y > 0.5);
}

#[test]
fn it_gets_up_once_at_rest_or_at_the_timeout() {
    let rises_at = |params: Value| {
        let take = shoved("chest", Vec3::NEG_Z * 200.0, 7.0, params);
        take.times[hand_over(&take).0] - HIT
    };
    let usual = rises_at(json!({}));
    assert!((1.0..3.0).contains(&usual), "{usual} s");
    assert!((rises_at(json!({"get_up.rest_time": 2})) - usual - 1.5).abs() < 0.1);
    assert!(rises_at(json!({"get_up.rest_speed": 2})) < usual - 0.1);
    assert!((5.0..5.5).contains(&rises_at(json!({"get_up.rest_speed": 0}))));
    assert!((2.0..2.5).contains(&rises_at(json!({"get_up.rest_speed": 0, "get_up.timeout": 2}))));
}

#[test]
fn it_can_be_shoved_while_down_and_while_getting_up() {
    let first = shove(HIT, "chest", Vec3::NEG_Z * 200.0);
    let once = run(json!({"seconds": 12, "input": [first]}));
    let rises = once.times[hand_over(&once).0];
    let then = |second: Value| run(json!({"seconds": 12, "input": [first, second]}));

    let kicked = then(shove(rises - 0.2, "hips", Vec3::new(200.0, 100.0, 0.0)));
    assert_eq!(kicked.states(), once.states());
    assert!(furthest(&kicked, &once, "hips", 11.0) > 0.3);

    let nudged = then(shove(rises + 1.5, "chest", Vec3::X * 60.0));
    assert_eq!(nudged.states(), once.states());
    assert!(furthest(&nudged, &once, "chest", 0.0) > 0.03);

    let drop = json!({"at": rises + 1.0, "do": "drop", "height": 2});
    for take in [then(shove(rises + 1.5, "chest", Vec3::X * 200.0)), then(drop)] {
        assert_eq!(take.states(), ["idle", "ragdoll", "get_up", "ragdoll", "get_up", "idle"]);
    }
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

fn knock_down(scene: &str, heading: f32, seconds: f64, running: bool, blow: Value) -> Result<(), TestCaseError> {
    let hit = blow["at"].as_f64().unwrap();
    let stop = json!({"at": if running { hit } else { seconds }, "move": [0, 0]});
    let input = [json!({"at": 0, "look": heading, "move": [0, 1], "gait": "run"}), stop, blow];
    let take = run(json!({"scene": scene, "seconds": hit + 10.0, "input": input}));
    let (tick, from) = hand_over(&take);
    prop_assert_eq!(from == "back", pelvis_forward(&take, tick - 1).y > 0.0);
    prop_assert!(step_length(&take, "hips", tick) < 0.02);
    prop_assert!(is_standing(&take));
    for joint in footwork::joint_names() {
        let path = &take.joint(joint)[tick - 1..];
        let lowest = path.iter().map(|at| at.y).fold(0.0, f32::min);
        let pop = pop(path);
        prop_assert!(lowest > -0.02, "{joint} goes down to {lowest} m");
        // A straight limb that sweeps half a turn within the blend reads 7 cm, however smoothly it goes.
        // One that meets the edge of a step on its way is lifted over it as well.
        prop_assert!(pop < if scene == "flat" { 0.12 } else { 0.15 }, "{joint} pops {pop} m");
    }
    Ok(())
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
    fn every_knock_down_ends_standing(
        joint in any_joint(),
        direction in any_direction(),
        size in 250.0f32..600.0,
        heading in -180.0f32..180.0,
        seconds in 1.0..3.0,
    ) {
        for (scene, running) in [("flat", false), ("flat", true), ("playground", false), ("playground", true)] {
            let at = if running { seconds } else { seconds + 1.5 };
            knock_down(scene, heading, seconds, running, shove(at, joint, direction * size))?;
        }
    }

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
