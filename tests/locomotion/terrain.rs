//! The playground: the capsule on steps, slopes and walls, and the feet on stairs and ramps.

use crate::common;
use crate::common::moves::toward;
use crate::common::{Run, run, seeds};
use glam::Vec3;
use serde_json::{Value, json};

fn play(seconds: f64, params: Value, input: Value) -> Run {
    run(json!({"scene": "playground", "seconds": seconds, "params": params, "input": input}))
}

/// Up the gentle stairs and down the steep ones, then back. A `shuffle` of 0 to 1 changes which foot meets them.
fn over_the_stairs(gait: &str, shuffle: f64, params: Value) -> Run {
    let way = match gait {
        "walk" => 20.5,
        "jog" => 13.5,
        _ => 7.5,
    };
    let input = json!([{"at": 0, "move": [0, shuffle], "gait": "walk"}, {"at": 0.6, "move": [0, 1], "gait": gait},
        {"at": way, "move": [0, 0]}, {"at": way + 1.0, "move": [0, -1]}]);
    play(2.0 * way + 1.0, params, input)
}

/// Runs to `x` on the way to the ramps, and climbs the one that is there from the third second.
fn to_the_ramp(x: f64, gait: &str) -> Vec<Value> {
    vec![
        json!({"at": 0, "move": [-x.signum(), 0], "gait": "walk"}),
        json!({"at": x.abs() / 1.4, "move": [0, 0]}),
        json!({"at": 3, "move": [0, -1], "gait": gait}),
    ]
}

/// Up a ramp to the deck, and down again.
fn over_the_ramp(x: f64, gait: &str, params: Value) -> Run {
    let mut input = to_the_ramp(x, gait);
    let mut simulation = common::start(json!({"scene": "playground", "seconds": 30, "params": params, "input": input}));
    while simulation.signal("position.z").is_none_or(|z| z > -13.0) {
        assert!(!simulation.finished(), "{gait} never climbs at {x}");
        simulation.step();
    }
    let top = simulation.time();
    input.extend([json!({"at": top, "move": [0, 0]}), json!({"at": top + 1.5, "move": [0, 1]})]);
    play(2.0 * top - 2.0, params, input.into())
}

/// The least and the most that either knee is bent, in degrees. A knee that bends backward reads negative.
fn knee_range(take: &Run) -> (f32, f32) {
    let mut range = (f32::MAX, f32::MIN);
    for side in ["left", "right"] {
        let [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map(|joint| take.joint(&format!("{side}{joint}")));
        for tick in 0..hip.len() {
            let leftward = take.joint("leftUpperLeg")[tick] - take.joint("rightUpperLeg")[tick];
            let (thigh, shank) = (knee[tick] - hip[tick], ankle[tick] - knee[tick]);
            let sine = thigh.cross(shank).length().copysign(thigh.cross(shank).dot(leftward));
            let bend = libm::atan2f(sine, thigh.dot(shank)).to_degrees();
            range = (range.0.min(bend), range.1.max(bend));
        }
    }
    range
}

fn assert_sure_footed(take: &Run, case: &str) {
    let (metrics, (straightest, most_bent)) = (take.metrics, knee_range(take));
    assert!(metrics.float_cm < 1.5 && metrics.sink_cm < 1.5 && metrics.slide_worst_cm < 3.0, "{case}: {metrics:?}");
    println!("{case}: knees {straightest:.0} to {most_bent:.0}, {metrics:?}");
    assert!(metrics.pop_cm < 10.0, "{case}: {metrics:?}");
    assert!(straightest > 2.0 && most_bent < 150.0, "{case}: knees from {straightest} to {most_bent}");
    assert!(!take.states().contains(&"fall"), "{case}");
}

#[test]
fn on_stairs_planted_feet_touch_and_swinging_feet_clear() {
    for (gait, seed) in ["walk", "jog", "run"].into_iter().flat_map(|gait| (0..seeds(8)).map(move |seed| (gait, seed)))
    {
        let take = over_the_stairs(gait, f64::from(seed * 3 % 8) / 8.0, json!({}));
        assert!(take.max("position.z", 0.0, 99.0) > 15.0 && take.at("position.z", 99.0) < 6.0, "{gait}");
        assert_sure_footed(&take, &format!("{gait}, seed {seed}"));
    }
}

#[test]
fn on_ramps_and_rough_ground_too() {
    for gait in ["walk", "jog", "run"] {
        for x in [2.6, 0.0, -2.6] {
            assert_sure_footed(&over_the_ramp(x, gait, json!({})), &format!("{gait} at {x}"));
        }
        let input = json!([{"at": 0, "move": [1, 0], "gait": "walk"}, {"at": 2.5, "move": [0, 1], "gait": gait}]);
        let take = play(11.0, json!({}), input);
        assert!(take.max("position.y", 0.0, 11.0) > 0.1);
        // The middle of a sole can rest on a slab's edge, where the metric does not look.
        let metrics = take.metrics;
        assert!(metrics.float_cm < 2.5 && metrics.sink_cm < 1.0 && metrics.pop_cm < 10.0, "{gait}: {metrics:?}");
    }
}

#[test]
fn a_walker_takes_one_stair_a_step() {
    let take = play(10.0, json!({}), json!([{"at": 0, "move": [0, 1], "gait": "walk"}]));
    let mut treads = Vec::new();
    for tick in take.index(5.5)..take.times.len() {
        for side in ["left", "right"] {
            let pinned = &take.signal(&format!("foot_lock.{side}"))[tick - 1..=tick];
            if pinned == [Some(0.0), Some(1.0)] {
                treads.push((take.joint(&format!("{side}Toes"))[tick].y / 0.17).round() as i32);
            }
        }
    }
    assert!(treads.len() > 6 && treads.windows(2).all(|pair| pair[1] == pair[0] + 1), "{treads:?}");
}

#[test]
fn standing_on_stairs_at_any_heading_both_feet_rest_on_a_tread() {
    for (turn, heading) in (0..8).map(|turn| (f64::from(turn), 45.0 * f64::from(turn))) {
        let stop = 3.6 + 0.09 * turn;
        let input = json!([{"at": 0, "move": [0, 1]}, {"at": stop, "move": toward(heading), "gait": "walk"},
            {"at": stop + 1.0, "move": [0, 0]}]);
        let take = play(8.0, json!({}), input);
        for side in ["left", "right"] {
            let above_tread = |point: Vec3| point.y - 0.17 * ((point.z - 6.0) / 0.32 + 1.0).floor().clamp(0.0, 12.0);
            let [heel, ball] = ["Heel", "Toes"].map(|joint| above_tread(take.joint_at(&format!("{side}{joint}"), 8.0)));
            assert!(ball.abs() < 0.01 && heel > -0.01, "{side} at {heading}°: heel {heel}, ball {ball}");
            assert_eq!(take.min(&format!("foot_lock.{side}"), 7.3, 8.0), 1.0, "{side} at {heading}° keeps stepping");
        }
    }
}

#[test]
fn across_a_slope_the_pelvis_drops_and_the_soles_tilt() {
    let input = json!([{"at": 0, "move": [0.3, -1], "gait": "run"}, {"at": 2.3, "move": [0, -1], "gait": "walk"},
        {"at": 5, "move": [1, 0]}, {"at": 5.5, "move": [0, 0]}]);
    let take = play(8.0, json!({}), input.clone());
    assert!(take.at("foot_ik.pelvis_shift", 8.0) < -5.0 && (take.at("foot_ik.slope", 8.0) - 35.0).abs() < 0.1);
    for joint in ["leftHeel", "leftToes", "rightHeel", "rightToes"] {
        let point = take.joint_at(joint, 8.0);
        assert!((point.y - 1.8 + (point.z + 13.0) * 0.7002).abs() < 0.01, "{joint} at {point}");
    }
    assert!(play(8.0, json!({"foot_ik.pelvis": false}), input).metrics.float_cm > 4.0);
}

#[test]
fn foot_ik_changes_only_height_and_no_more_than_its_reach() {
    let climb = |params: Value| play(7.0, params, json!([{"at": 0, "move": [0, 1]}]));
    let (fitted, level) = (climb(json!({})), climb(json!({"stage.foot_ik": false})));
    assert!(level.metrics.sink_cm > 10.0 && fitted.metrics.sink_cm < 1.0);
    for (with, without) in fitted.joint("leftToes").iter().zip(level.joint("leftToes")) {
        assert!((*with - *without).with_y(0.0).length() < 0.02, "{with} against {without}");
    }
    let short = climb(json!({"foot_ik.reach": 0.05}));
    assert!(short.max("foot_ik.left", 0.0, 7.0) < 7.6 && fitted.max("foot_ik.left", 0.0, 7.0) > 10.0);
}

#[test]
fn the_body_glides_where_the_capsule_steps() {
    let climb = |params: Value| play(7.0, params, json!([{"at": 0, "move": [0, 1], "gait": "walk"}]));
    let (smooth, raw) =
        (climb(json!({})), climb(json!({"ground.smoothing": 0, "ground.span": 0, "stage.foot_ik": false})));
    assert!(smooth.largest_step("position.y") > 0.16 && smooth.largest_step("body.height") < 0.025);
    assert!(climb(json!({"stage.foot_ik": false})).largest_step("body.height") < 0.025);
    assert!(raw.largest_step("body.height") > 0.15);
}

#[test]
fn no_speed_or_rate_takes_the_capsule_off_the_stairs_or_the_steepest_ramp() {
    for rate in [10, 30, 240] {
        let params = json!({"sim.rate": rate, "ground.climb": 1});
        let take = play(3.5, params.clone(), json!([{"at": 0, "move": [0, 1], "gait": "sprint"}]));
        assert!(take.at("position.z", 3.5) > 17.0 && take.max("jump.in_air", 0.0, 3.5) == 0.0, "stairs at {rate}");
        let take = over_the_ramp(-2.6, "jog", params);
        assert!(take.at("position.z", 99.0) > -9.0 && take.max("jump.in_air", 0.0, 99.0) == 0.0, "ramp at {rate}");
    }
}

#[test]
fn a_runner_stops_at_a_wall_and_stands_there_with_hands_and_feet_out_of_it() {
    for gait in ["walk", "run", "sprint"] {
        let input = json!([{"at": 0, "move": [0, -1], "gait": "run"}, {"at": 1, "move": [0, 0]},
            {"at": 2, "move": [1, 0], "gait": gait}]);
        let take = play(8.5, json!({}), input);
        assert!((take.at("position.x", 8.5) + 5.7).abs() < 0.1 && take.state_at(8.5) == "idle", "{gait}");
        assert_eq!(take.min("foot_lock.left", 8.0, 8.5) + take.min("foot_lock.right", 8.0, 8.5), 2.0);
        assert!(take.metrics.wall_cm < 2.0 && take.metrics.pop_cm < 8.0, "{gait}: {:?}", take.metrics);
    }
}

#[test]
fn the_capsule_slides_into_a_corner_and_round_a_post_and_comes_out_again() {
    let input = json!([{"at": 0, "move": toward(125.0), "gait": "run"}, {"at": 5, "move": toward(-45.0)}]);
    let take = play(6.5, json!({}), input);
    assert!(take.position(5.0).distance(Vec3::new(-5.7, 0.0, -8.7)) < 0.25, "{}", take.position(5.0));
    assert!(take.state_at(5.0) == "idle" && take.at("speed", 6.0) > 4.0);

    let take = play(2.4, json!({}), json!([{"at": 0, "move": toward(-28.5), "gait": "run"}]));
    let post = Vec3::new(3.5, 0.0, 6.0);
    let nearest = take.times.iter().map(|&t| take.position(t).distance(post)).fold(f32::MAX, f32::min);
    assert!((0.35..0.4).contains(&nearest) && take.at("position.z", 2.4) > 7.0, "{nearest}");
}
