//! The forward roll, judged by the displayed pose and the capsule's path.

use crate::common::{Run, run};
use glam::Vec3;
use serde_json::{Value, json};

const SECONDS: f64 = 0.9;
/// In centimetres. Most rolls stay under 8.5, but on stairs and at some phases of a gait a leg jolts in the dive.
const WORST_POP: f32 = 12.0;

/// Sets off along `look` at a gait, or stands, and rolls at `at`.
fn roll(scene: &str, gait: Option<&str>, look: f32, at: f64, params: Value) -> Run {
    let setting_off = gait.map(|gait| json!({"at": 0, "look": look, "move": [0, 1], "gait": gait}));
    let input: Vec<_> = setting_off.into_iter().chain([json!({"at": at, "do": "roll"})]).collect();
    run(json!({"scene": scene, "seconds": at + 1.8, "params": params, "input": input}))
}

/// Walks up to the playground's long wall, stops a step short of it, and rolls at it.
fn at_the_wall(params: Value) -> Run {
    run(json!({"scene": "playground", "seconds": 5, "params": params, "input": [
        {"at": 0, "look": 120, "move": [0, 1], "gait": "jog"},
        {"at": 2.1, "look": 90},
        {"at": 3, "move": [0, 0]},
        {"at": 3.5, "do": "roll"},
    ]}))
}

fn during<'a>(take: &'a Run, joint: &str, from: f64, to: f64) -> &'a [Vec3] {
    &take.joint(joint)[take.index(from)..=take.index(to)]
}

fn lowest(path: &[Vec3], ground: impl Fn(Vec3) -> f32) -> f32 {
    path.iter().map(|&at| at.y - ground(at)).fold(f32::INFINITY, f32::min)
}

/// Degrees that the trunk turns forward about the X axis.
fn tumble(take: &Run, from: f64, to: f64) -> f32 {
    let hips = during(take, "hips", from, to);
    let trunks: Vec<_> = during(take, "chest", from, to).iter().zip(hips).map(|(chest, hips)| chest - hips).collect();
    trunks.windows(2).map(|pair| libm::atan2f(pair[0].cross(pair[1]).x, pair[0].dot(pair[1])).to_degrees()).sum()
}

#[test]
fn it_goes_over_hands_shoulder_and_back_from_any_gait() {
    let gaits = [None, Some("walk"), Some("jog"), Some("run"), Some("sprint")];
    for (gait, at) in gaits.into_iter().flat_map(|gait| [2.0, 2.15, 2.3].map(|at| (gait, at))) {
        let take = roll("flat", gait, 0.0, at, json!({}));
        assert_eq!([0.05, SECONDS - 0.03].map(|t| take.state_at(at + t)), ["roll"; 2]);
        assert_eq!(take.state_at(at + SECONDS + 0.04), if gait.is_some() { "cycle" } else { "idle" });
        assert!((tumble(&take, at, at + 1.8) - 360.0).abs() < 20.0, "{gait:?}");

        let touches = |joint: &str, height: f32| {
            let path = during(&take, joint, at, at + SECONDS);
            path.iter().position(|point| point.y < height).unwrap_or_else(|| panic!("{joint} at a {gait:?}"))
        };
        let hands = touches("leftHand", 0.06).max(touches("rightHand", 0.06));
        let order = [hands, touches("neck", 0.17), touches("chest", 0.14), touches("hips", 0.14)];
        assert!(order.is_sorted(), "{order:?} at a {gait:?}");
        for (joint, flesh) in
            [("hips", 0.09), ("chest", 0.085), ("head", 0.055), ("leftLowerArm", 0.03), ("rightHand", 0.015)]
        {
            assert!(lowest(take.joint(joint), |_| 0.0) > flesh, "{joint} at a {gait:?}");
        }
        let metrics = take.metrics;
        assert!(
            metrics.pop_cm < WORST_POP && metrics.sink_cm < 1.0 && metrics.slide_worst_cm < 2.0,
            "{gait:?}: {metrics:?}"
        );
    }
}

#[test]
fn it_goes_as_far_at_any_tick_rate() {
    let travel = |rate: u32| roll("flat", None, 0.0, 0.5, json!({"sim.rate": rate})).at("position.z", 2.3);
    assert!((1.5..2.5).contains(&travel(60)));
    assert!([10, 30, 240].iter().all(|&rate| (travel(rate) - travel(60)).abs() < 0.1));
}

#[test]
fn the_root_shifts_back_and_returns_in_straight_lines() {
    let [with, without] = [0.5, 0.0].map(|offset| roll("flat", None, 0.0, 1.0, json!({"roll.offset": offset})));
    // The tick that starts at 1 s is the roll's first.
    for (time, offset) in [(0.05, 0.5 / 3.0), (0.15, 0.5), (0.4, 1.0 / 3.0), (0.65, 0.5 / 3.0), (SECONDS, 0.0)] {
        assert!((with.at("roll.root_shift", 1.0 + time) - offset).abs() < 0.005, "{time} s");
        let shown = without.joint_at("hips", 1.0 + time).z - with.joint_at("hips", 1.0 + time).z;
        // Until 0.2 s, inertialization hides a part of it.
        assert!(time < 0.2 || (shown - offset).abs() < 0.02, "{shown} m at {time} s");
    }
}

#[test]
fn the_root_offset_keeps_the_head_out_of_a_wall_and_leaves_the_capsule_alone() {
    let [with, without] = [json!({}), json!({"roll.offset": 0})].map(at_the_wall);
    let head_inside = |take: &Run| take.joint("head").iter().map(|at| -6.0 - at.x).fold(f32::MIN, f32::max);
    assert!(head_inside(&without) > 0.2 && head_inside(&with) < head_inside(&without) - 0.3);
    assert!(with.metrics.wall_cm < 0.65 * without.metrics.wall_cm, "{:?} {:?}", with.metrics, without.metrics);
    for axis in ["position.x", "position.y", "position.z"] {
        assert_eq!(with.signal(axis), without.signal(axis));
    }
}

#[test]
fn drawing_on_top_changes_nothing_that_is_measured() {
    let [on, off] = [true, false].map(|on| at_the_wall(json!({"roll.offset": 0, "roll.draw_on_top": on})));
    assert!(off.metrics.wall_cm > 20.0);
    assert_eq!((on.signal("wall.penetration"), on.joint("head")), (off.signal("wall.penetration"), off.joint("head")));
}

#[test]
fn it_lies_on_stairs_and_ramps() {
    let stairs = |at: Vec3| 0.17 * ((at.z - 6.0) / 0.32).ceil().clamp(0.0, 12.0);
    let steep_stairs = |at: Vec3| 0.204 * ((15.0 - at.z) / 0.3).ceil().clamp(0.0, 10.0);
    let ramp = |at: Vec3| (1.8 - (at.z + 13.0) * 0.4663).clamp(0.0, 1.8);
    type Ground<'a> = &'a dyn Fn(Vec3) -> f32;
    let cases: [(f32, f64, Ground); 3] = [(0.0, 2.6, &stairs), (0.0, 8.4, &steep_stairs), (180.0, 3.6, &ramp)];
    for (look, at, ground) in cases {
        let take = roll("playground", Some("jog"), look, at, json!({}));
        let height = |joint: &str| lowest(during(&take, joint, at, at + SECONDS), ground);
        assert!((take.at("position.y", at + SECONDS) - take.at("position.y", at)).abs() > 0.5, "at {at} s");
        for joint in ["hips", "chest"] {
            assert!((0.07..0.24).contains(&height(joint)), "{joint} is {} m up at {at} s", height(joint));
        }
        assert!(height("head") > 0.06 && height("leftHand").min(height("rightHand")) > 0.0, "at {at} s");
        assert!(take.metrics.pop_cm < WORST_POP, "{:?}", take.metrics);
    }
}

#[test]
fn off_a_ledge_it_finishes_in_the_air_and_lands_on_its_feet() {
    let take = roll("playground", Some("jog"), 180.0, 6.85, json!({}));
    assert!(take.states().ends_with(&["roll", "fall", "cycle"]), "{:?}", take.states());
    assert!((tumble(&take, 6.85, 8.65) + 360.0).abs() < 30.0);
    assert!(take.at("speed", 7.75) > 2.0 && lowest(take.joint("head"), |_| 0.0) > 0.5);
}

#[test]
fn it_cannot_begin_in_the_air_or_be_jumped_out_of_but_can_be_knocked_down() {
    let states =
        |first: &str, then: Value| run(json!({"seconds": 2, "input": [{"at": 0.2, "do": first}, then]})).states();
    assert!(!states("jump", json!({"at": 0.6, "do": "roll"})).contains(&"roll"));
    assert_eq!(states("roll", json!({"at": 0.6, "do": "jump"})), ["idle", "roll", "idle"]);
    assert_eq!(
        states("roll", json!({"at": 0.6, "do": "shove", "impulse": [300, 0, 0]}))[..3],
        ["idle", "roll", "ragdoll"]
    );
}
