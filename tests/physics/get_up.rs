//! Get-ups, judged by the displayed pose and the events.

use std::ops::Range;

use crate::common::falls::{HIT, any_direction, any_joint, furthest, hand_over, is_standing, shove, shoved, turned};
use crate::common::{Run, run, seeds};
use glam::{Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn step_length(take: &Run, joint: &str, tick: usize) -> f32 {
    take.joint(joint)[tick].distance(take.joint(joint)[tick - 1])
}

/// The furthest that a joint lands from where its last two ticks were carrying it.
fn pop(path: &[Vec3]) -> f32 {
    path.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).length()).fold(0.0, f32::max)
}

fn pelvis_forward(take: &Run, tick: usize) -> Vec3 {
    let [hips, left, right] = ["hips", "leftUpperLeg", "rightUpperLeg"].map(|joint| take.joint(joint)[tick]);
    (left - right).cross(hips - left).normalize()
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
                assert!(pop(&take.joint(joint)[tick - 1..]) < 0.04, "{joint} at {heading}° from the {side}");
            }
            assert!(pelvis_forward(&take, take.times.len() - 1).dot(turned(heading, Vec3::Z)) > 0.8);
        }
    }
}

/// The ticks of the last get-up.
fn rising(take: &Run) -> Range<usize> {
    let start = hand_over(take).0;
    start..start + take.signal("get_up.supports")[start..].iter().flatten().count()
}

/// How far the supports slide in all: in each tick, the move of the fastest of as many limbs as claim to bear weight.
fn slide(take: &Run) -> f32 {
    let slid = |tick: usize| {
        let step = |side: &str, joint: &str| step_length(take, &format!("{side}{joint}"), tick);
        let limbs = |side| [step(side, "Hand"), step(side, "LowerLeg").min(step(side, "Heel")).min(step(side, "Toes"))];
        let mut steps = ["left", "right"].map(limbs).concat();
        steps.sort_by(f32::total_cmp);
        let bearing = [tick - 1, tick].map(|tick| take.signal("get_up.supports")[tick].unwrap() as usize);
        bearing[0].min(bearing[1]).checked_sub(1).map_or(0.0, |last| steps[last])
    };
    rising(take).skip(1).map(slid).sum()
}

/// The most ticks on end for which a hand or a knee, of either side, lies still on the ground.
fn longest_rest(take: &Run, joint: &str, ground: &dyn Fn(Vec3) -> f32) -> usize {
    let of_side = |side: &str| {
        let path = &take.joint(&format!("{side}{joint}"))[rising(take)];
        let rests = |from: usize| {
            let on_ground = (0.02..0.075).contains(&(path[from].y - ground(path[from])));
            path[from..].iter().take_while(|at| on_ground && at.distance(path[from]) < 0.01).count()
        };
        (0..path.len()).map(rests).max().unwrap()
    };
    of_side("left").max(of_side("right"))
}

/// The deepest that a get-up is in the scene, in cm, once it has had time to come out of where physics left it.
fn inside(take: &Run) -> f32 {
    take.signal("get_up.inside")[rising(take)].iter().skip(24).flatten().copied().fold(0.0, f32::max)
}

/// Jogs along `look` in the playground for a while, stops, and is felled.
fn felled_at(look: f32, seconds: f64, impulse: Vec3, params: Value) -> Run {
    run(json!({"scene": "playground", "seconds": seconds + 9.0, "params": params, "input": [
        {"at": 0, "look": look, "move": [0, 1], "gait": "jog"},
        {"at": seconds, "move": [0, 0]},
        shove(seconds + 1.0, "chest", impulse),
    ]}))
}

#[test]
fn hands_and_knees_bear_weight_on_the_real_ground_without_sliding() {
    let stairs = |at: Vec3| 0.17 * ((at.z - 6.0) / 0.32).ceil().clamp(0.0, 12.0) * f32::from(at.x.abs() < 1.5);
    let ramp = |at: Vec3| (1.8 - (at.z + 13.0) * 0.4663).clamp(0.0, 1.8);
    type Ground<'a> = &'a dyn Fn(Vec3) -> f32;
    let cases: [(&str, f32, f64, f32, Ground); 5] = [
        ("level", 0.0, 0.1, 250.0, &|_| 0.0),
        ("level", 0.0, 0.1, -250.0, &|_| 0.0),
        ("stairs", 0.0, 2.3, 260.0, &stairs),
        ("ramp", 180.0, 3.5, -230.0, &ramp),
        ("ramp", 180.0, 5.0, 160.0, &ramp),
    ];
    for (name, look, seconds, push, ground) in cases {
        // Falls are chaotic, and some slide off the slope.
        let mut falls =
            [1.0, 1.05, 0.95, 1.1].into_iter().map(|by| felled_at(look, seconds, Vec3::Z * push * by, json!({})));
        let take =
            falls.find(|take| (ground(take.joint("hips")[hand_over(take).0]) > 0.0) == (name != "level")).unwrap();
        for joint in ["Hand", "LowerLeg"] {
            // A body that came to rest propped up on the stairs skips the start of the clip.
            let ticks = if name == "stairs" { 10 } else { 27 };
            assert!(longest_rest(&take, joint, ground) > ticks, "{joint}: {name} {push}");
        }
        assert!(slide(&take) < 0.03 && inside(&take) < 3.0, "{name} {push}: {} {}", slide(&take), inside(&take));
        for joint in footwork::joint_names() {
            assert!(
                take.joint(joint)[rising(&take)].iter().all(|&at| at.y > ground(at) - 0.025),
                "{joint}: {name} {push}"
            );
        }
    }
    assert!(inside(&felled_at(0.0, 2.3, Vec3::Z * 200.0, json!({"get_up.fit": false}))) > 10.0);
}

#[test]
fn against_a_wall_it_finds_room_and_ends_where_the_capsule_fits() {
    let felled = |along: f32, params: Value| felled_at(125.0, 2.2, vec3(-300.0, 0.0, along), params);
    let furthest_in = |take: &Run| {
        let paths = footwork::joint_names().flat_map(|joint| &take.joint(joint)[rising(take)]);
        paths.map(|at| -6.0 - at.x).fold(f32::MIN, f32::max)
    };
    let falls = [-100.0, -80.0, -60.0, -40.0, -20.0, 0.0];
    for take in falls.map(|along| felled(along, json!({}))) {
        assert!(furthest_in(&take) < 0.0 && inside(&take) < 3.0 && is_standing(&take));
        assert!(take.at("position.x", take.times[rising(&take).end - 1]) > -5.705);
    }
    assert!(falls.into_iter().any(|along| inside(&felled(along, json!({"get_up.fit": false}))) > 10.0));
}

#[test]
fn each_recovery_switch_shows_its_fault() {
    let fall = |params: Value| shoved("chest", Vec3::Z * 300.0, 6.0, params);
    let jump = |take: &Run, joint: &str| step_length(take, joint, hand_over(take).0);
    assert!(jump(&fall(json!({"get_up.move_capsule": false})), "hips") > 1.0);
    assert!(jump(&fall(json!({})), "rightHand") < 0.002);
    assert!(jump(&fall(json!({"get_up.blend": 0})), "rightHand") > 0.1);

    let take = fall(json!({"get_up.side_test": false}));
    let (tick, from) = hand_over(&take);
    assert_eq!(from, "back");
    assert!(pelvis_forward(&take, tick).y < -0.5 && pelvis_forward(&take, tick + 42).y > 0.5);
}

#[test]
fn it_gets_up_once_at_rest_or_at_the_timeout() {
    let rises_at = |params: Value| {
        let take = shoved("chest", Vec3::NEG_Z * 230.0, 7.0, params);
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

fn knock_down(scene: &str, heading: f32, seconds: f64, running: bool, blow: Value) -> Result<(), TestCaseError> {
    let hit = blow["at"].as_f64().unwrap();
    let stop = json!({"at": if running { hit } else { seconds }, "move": [0, 0]});
    let input = [json!({"at": 0, "look": heading, "move": [0, 1], "gait": "run"}), stop, blow];
    let take = run(json!({"scene": scene, "seconds": hit + 10.0, "input": input}));
    let (tick, from) = hand_over(&take);
    prop_assert_eq!(from == "back", pelvis_forward(&take, tick - 1).y > 0.0);
    prop_assert!(step_length(&take, "hips", tick) < 0.02);
    prop_assert!(is_standing(&take));
    let (ticks, on_flat) = (rising(&take), scene == "flat");
    let pop = footwork::joint_names().map(|joint| pop(&take.joint(joint)[tick - 1..ticks.end])).fold(0.0, f32::max);
    let (inside, slide) = (inside(&take), 100.0 * slide(&take));
    println!(
        "{scene} {:.2} s, pop {:.1}, inside {inside:.1}, slide {slide:.1}",
        take.times[ticks.end] - hit,
        100.0 * pop
    );
    // A limb that hangs over an edge may graze it, and be hurried round it.
    prop_assert!(pop < if on_flat { 0.05 } else { 0.07 }, "a joint pops {pop} m");
    prop_assert!(inside < if on_flat { 2.0 } else { 12.0 }, "it is {inside} cm inside");
    prop_assert!(slide < if on_flat { 2.0 } else { 6.0 }, "its supports slide {slide} cm");
    Ok(())
}

#[test]
fn a_limb_that_is_caught_or_lands_early_still_bears_weight_without_sliding() {
    let caught = shove(2.9175948403662257, "rightUpperArm", vec3(-222.2646, 432.91235, -180.95924));
    let early = shove(2.9799588133220705, "leftUpperLeg", vec3(66.6212, 228.3262, 79.29765));
    for (heading, blow) in [(131.48726, caught), (-72.271835, early)] {
        knock_down("playground", heading, 0.0, true, blow).unwrap();
    }
}

#[test]
fn a_knee_stays_put_while_a_box_holds_up_its_foot() {
    let blow = shove(2.5595550559696383, "leftHeel", vec3(396.3701, -158.05528, 396.54356));
    knock_down("playground", -152.06665, 0.0, true, blow).unwrap();
}

#[test]
fn a_late_foot_slides_off_the_ramp_that_it_is_left_on() {
    let blow = shove(4.064035861353431, "rightHeel", vec3(-0.4457559, 0.67150426, -0.5919322) * 413.54282);
    knock_down("playground", 50.646946, 2.564035861353431, false, blow).unwrap();
}

#[test]
fn a_late_arm_lets_go_of_the_leg_that_it_is_hooked_round() {
    let blow = shove(3.169320443020838, "rightLowerArm", vec3(0.28917316, -0.8038551, 0.51980376) * 532.3109);
    knock_down("playground", 18.00702, 1.669320443020838, false, blow).unwrap();
}

#[test]
fn the_lower_of_two_crossed_legs_bears_no_weight_until_the_trunk_has_rolled() {
    let blow = shove(2.0156325729962714, "leftLowerLeg", vec3(0.18576443, -0.5885659, 0.78681743) * 489.0575);
    knock_down("flat", 43.20149, 0.0, true, blow).unwrap();
}

#[test]
fn a_hand_that_bears_weight_stays_put_while_the_trunk_makes_room_for_the_other() {
    let blow = shove(3.244632729493314, "leftUpperLeg", vec3(0.6785346, 0.6488244, -0.344409) * 348.2512);
    knock_down("playground", 16.950083, 1.744632729493314, false, blow).unwrap();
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
}
