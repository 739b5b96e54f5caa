//! Shoves and falls, judged by the displayed pose and the events.

use crate::common::falls::{HIT, any_direction, any_joint, furthest, hand_over, is_standing, shove, shoved, turned};
use crate::common::{run, seeds, start};
use footwork::Simulation;
use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// How far a light shove from the front moves a joint.
fn flinch(struck: &str, watched: &str, params: Value) -> f32 {
    let take = shoved(struck, Vec3::NEG_Z * 55.0, 2.0, params);
    furthest(&take, &run(json!({"seconds": 2})), watched, 0.0)
}

#[test]
fn a_light_shove_moves_the_chest_and_fades_with_the_feet_planted_at_any_rate() {
    for rate in [10, 50, 60, 144, 240] {
        let params = json!({"sim.rate": rate});
        let still = run(json!({"seconds": 2.5, "params": params}));
        for impulse in [Vec3::NEG_Z * 55.0, Vec3::X * 55.0, Vec3::Z * 60.0] {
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
    let still = run(json!({"seconds": 2.2}));
    for joint in footwork::joint_names() {
        let take = shoved(joint, Vec3::new(36.0, 0.0, -48.0), 2.2, json!({"ragdoll.threshold": 61}));
        assert_eq!(take.states(), ["idle"], "{joint}");
        assert!(take.metrics.slide_worst_cm < 0.5 && take.metrics.sink_cm < 0.5, "{joint}: {:?}", take.metrics);
        let moved = furthest(&take, &still, joint, 0.0);
        assert!(moved > 0.02, "{joint} moved {moved} m");
        assert!(furthest(&take, &still, joint, HIT + 1.5) < 0.004, "{joint}");
        assert_eq!(take.max("physics.weight", HIT + 1.5, 2.2), 0.0);
    }
}

#[test]
fn a_runner_staggers_and_keeps_running() {
    let running = json!({"at": 0, "move": [0, 1], "gait": "run"});
    let plain = run(json!({"seconds": 4, "input": [running]}));
    for (at, impulse) in [(2.0, Vec3::NEG_Z), (2.1, Vec3::Z), (2.2, Vec3::X), (2.3, Vec3::NEG_X)] {
        let take = run(json!({"seconds": 4, "input": [running, shove(at, "chest", impulse * 140.0)]}));
        assert!(take.min("speed", 2.0, 4.0) > 4.4);
        assert!((take.joint_at("hips", 4.0) - plain.joint_at("hips", 4.0)).dot(impulse) > 0.6);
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
    let toned = |tone: f32| head(json!({"ragdoll.tone": tone, "fall.reach": 0}));
    assert!((toned(0.0) - toned(100.0)).abs() > 0.01);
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
    let input = [
        json!({"do": "throw", "mass": 9}),
        shove(0.6, "chest", Vec3::new(700.0, 200.0, 100.0)),
        json!({"at": 1.5, "do": "grab"}),
        json!({"at": 1.6, "do": "drag", "to": [4, 2, 1]}),
        json!({"at": 2.5, "do": "release"}),
    ];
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

#[test]
fn a_hit_to_the_shoulder_moves_the_upper_body_while_the_legs_keep_running() {
    let running = json!({"at": 0, "move": [0, 1], "gait": "run"});
    let plain = run(json!({"seconds": 3, "input": [running]}));
    for at in [2.0, 2.1, 2.2] {
        let take = run(json!({"seconds": 3, "input": [running, shove(at, "leftUpperArm", Vec3::NEG_Z * 60.0)]}));
        assert!(furthest(&take, &plain, "leftUpperArm", 0.0) > 0.05 && furthest(&take, &plain, "leftHand", 0.0) > 0.1);
        assert_eq!(take.signal("speed"), plain.signal("speed"));
        for foot in ["leftToes", "rightToes"] {
            assert!(furthest(&take, &plain, foot, 0.0) < 0.03, "{foot}: {}", furthest(&take, &plain, foot, 0.0));
        }
    }
}

#[test]
fn each_region_weight_lets_physics_into_its_own_bones_alone() {
    let regions = [("head", "head"), ("trunk", "neck"), ("arms", "leftHand"), ("hips", "hips"), ("legs", "leftFoot")];
    let none = Value::Object(regions.iter().map(|(region, _)| (format!("region.{region}"), json!(0))).collect());
    for (region, joint) in regions {
        let mut params = none.clone();
        assert!(flinch(joint, joint, params.clone()) < 1e-3, "{region}");
        params[format!("region.{region}")] = json!(1);
        assert!(flinch(joint, joint, params.clone()) > 0.015, "{region}");
        assert!(region == "hips" || flinch(joint, "hips", params) < 0.03, "{region}");
    }
}

#[test]
fn a_knee_that_lies_bent_backward_swings_no_foot_through_the_floor_in_the_get_up() {
    for bearing in (0..12).map(|twelfth| 30.0 * twelfth as f32) {
        let take = shoved("chest", turned(bearing, Vec3::Z * 400.0), 9.0, json!({"ragdoll.limits": false}));
        let lowest =
            ["leftToes", "rightToes"].iter().flat_map(|toes| take.joint(toes)).map(|at| at.y).fold(0.0, f32::min);
        assert!(lowest > -0.03, "{bearing}: {lowest} m");
    }
}

#[test]
fn a_harder_shove_is_caught_in_more_steps_that_neither_slide_nor_cross() {
    for (bearing, rate) in (0..8).map(|eighth| 45.0 * eighth as f32).zip([60, 30, 144, 60].into_iter().cycle()) {
        let direction = turned(bearing, Vec3::Z);
        let [(near, few), (far, many)] = [85.0, 145.0].map(|size| {
            let take = shoved("chest", direction * size, 3.0, json!({"sim.rate": rate}));
            assert!(is_standing(&take) && take.events_of("ragdoll").is_empty());
            assert!(take.metrics.slide_worst_cm < 1.0 && take.metrics.sink_cm < 0.5, "{bearing}: {:?}", take.metrics);
            let gaps = take.joint("leftFoot").iter().zip(take.joint("rightFoot")).map(|(left, right)| left.x - right.x);
            assert!(gaps.fold(1.0, f32::min) > 0.1, "{bearing}");
            let moved = |joint| take.joint_at(joint, 3.0) - take.joint_at(joint, 0.0);
            assert!(moved("leftFoot").distance(moved("rightFoot")) < 0.01);
            (moved("leftFoot").dot(direction), take.metrics.plants - 2)
        });
        assert!((0.1..0.3).contains(&near) && (0.8..1.1).contains(&far), "{bearing}: {near} m and {far} m");
        assert!(few >= 2 && many > few, "{bearing}: {few} and {many} steps");
    }
    let skating = shoved("chest", Vec3::Z * 145.0, 3.0, json!({"stumble.steps": false}));
    assert!(skating.metrics.slide_worst_cm > 50.0);
}

#[test]
fn a_wall_stops_a_stumble() {
    let walk = [json!({"move": [1, -0.6], "gait": "run"}), json!({"at": 2, "move": [0, 0]})];
    let input = [&walk[..], &[shove(3.0, "chest", Vec3::NEG_X * 145.0)]].concat();
    let take = run(json!({"scene": "playground", "seconds": 5.5, "input": input}));
    assert!((-5.71..-5.6).contains(&take.min("position.x", 3.0, 5.5)), "{}", take.min("position.x", 3.0, 5.5));
    assert!(take.at("physics.stumble", 3.7) == 0.0 && is_standing(&take));
}

#[test]
fn the_hands_reach_the_ground_before_the_chest_and_spare_the_head() {
    for direction in [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X] {
        let [braced, limp] = [1, 0].map(|reach| shoved("chest", direction * 200.0, 3.0, json!({"fall.reach": reach})));
        let lands = |joint: &str, height: f32| braced.joint(joint).iter().position(|at| at.y < height).unwrap_or(999);
        assert!(lands("leftHand", 0.12).min(lands("rightHand", 0.12)) <= lands("chest", 0.22), "{direction}");
        let [soft, hard] = [braced, limp].map(|take| take.max("physics.head_impact", HIT, 3.0));
        // Sideways, even a limp body lands on its shoulder.
        assert!(soft < 2.0 && (hard > 4.0 || direction.z == 0.0), "{direction}: {soft} m/s against {hard} m/s");
    }
}

#[test]
fn a_felled_runner_travels_on_unless_the_velocity_is_not_inherited() {
    let input = [json!({"at": 0, "move": [0, 1], "gait": "run"}), shove(2.0, "chest", Vec3::X * 160.0)];
    let [kept, lost] = [1, 0].map(|share| {
        let take = run(json!({"seconds": 3.5, "params": {"fall.momentum": share}, "input": input}));
        take.joint_at("hips", 3.5).z - take.joint_at("hips", 2.0).z
    });
    assert!(kept > 1.8 && lost.abs() < 0.6, "{kept} m and {lost} m");
}

#[test]
fn only_a_very_hard_landing_collapses() {
    let dropped = |height: f32, params: Value| {
        run(json!({"seconds": 9, "params": params, "input": [{"do": "drop", "height": height}]}))
    };
    assert!(dropped(6.0, json!({})).events_of("ragdoll").is_empty());
    assert!(dropped(14.0, json!({"fall.landing_speed": 20})).events_of("ragdoll").is_empty());
    let take = dropped(14.0, json!({}));
    assert_eq!(take.events_of("ragdoll")[0]["t"], take.events_of("land")[0]["t"]);
    assert!(take.joint("head")[hand_over(&take).0].y < 0.7 && is_standing(&take));
}

#[test]
fn without_self_collision_one_knee_goes_through_the_other() {
    let [solid, hollow] = [true, false].map(|on| {
        let take = shoved("leftLowerLeg", Vec3::NEG_X * 200.0, 2.0, json!({"ragdoll.self_collision": on}));
        let gaps = take.joint("leftLowerLeg").iter().zip(take.joint("rightLowerLeg")).map(|(a, b)| a.distance(*b));
        gaps.fold(1.0, f32::min)
    });
    assert!(solid > 0.1 && hollow < 0.07, "{solid} m and {hollow} m");
}

/// What one knock-down came to. Lengths are in centimetres, and times in seconds from the blow.
#[derive(Debug, Default)]
struct KnockDown {
    widest_gap: f32,
    resting_gap: f32,
    resting_past_limit: f32,
    resting_depth: f32,
    hand_over_jump: f32,
    rises: f32,
    stands: f32,
}

/// Sets off along `look`, and is struck at a run or once it has stopped again.
fn knock_down(scene: &str, (joint, impulse): (&str, Vec3), (look, at, running): (f32, f64, bool)) -> KnockDown {
    let stop = json!({"at": if running { at } else { at - 1.2 }, "move": [0, 0]});
    let input = [json!({"look": look, "move": [0, 1], "gait": "run"}), stop, shove(at, joint, impulse)];
    let mut simulation = start(json!({"scene": scene, "seconds": at + 10.0, "input": input}));
    let names = footwork::signals().into_iter().find(|signal| signal.id == "state").unwrap().names;
    let mut result = KnockDown::default();
    while result.stands == 0.0 {
        assert!(!simulation.finished(), "still down after {input:?}");
        let pelvis = simulation.player().world_pose().matrix(0);
        simulation.step();
        assert!(simulation.player().world_pose().as_floats().iter().all(|number| number.is_finite()));
        let (state, since) = (names[simulation.signal("state").unwrap() as usize], (simulation.time() - at) as f32);
        if state == "ragdoll" {
            let contacts = simulation.physics_view(Vec3::ZERO, 1.0).contacts;
            let depths = contacts.iter().filter(|contact| contact.with_scenery).map(|contact| contact.depth);
            let under_plane = footwork::joint_names().map(|joint| -simulation.joint_position(joint).unwrap().y);
            result.resting_depth = 100.0 * depths.chain(under_plane).fold(0.0, f32::max);
            result.resting_gap = simulation.signal("physics.joint_gap").unwrap();
            result.resting_past_limit = simulation.signal("physics.past_limit").unwrap();
            result.widest_gap = result.widest_gap.max(result.resting_gap);
        } else if state == "get_up" && result.rises == 0.0 {
            result.rises = since;
            result.hand_over_jump =
                100.0 * simulation.joint_position("hips").unwrap().distance(pelvis.w_axis.truncate());
            let event = simulation.events().iter().map(|event| json!(event)).find(|event| event["kind"] == "get_up");
            assert_eq!(event.unwrap()["from"], if pelvis.z_axis.y > 0.0 { "back" } else { "front" }, "{input:?}");
        } else if state != "get_up" && result.rises > 0.0 {
            result.stands = since;
        }
    }
    // It may have come to rest facing a wall, so any of four ways will do.
    let obeys = [0.0, 90.0, 180.0, 270.0].into_iter().any(|look| {
        let mut steered = simulation.clone();
        steered.steer([0.0, 1.0], look, footwork::Gait::Jog);
        (0..30).for_each(|_| steered.step());
        steered.signal("speed").unwrap() > 0.5
    });
    assert!(obeys, "no control after {input:?}");
    result
}

#[test]
fn knock_downs_hold_together_come_to_rest_and_end_standing() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let case = (any_joint(), any_direction(), 250.0f32..600.0, -180.0f32..180.0, 1.5..3.5);
    for scene in ["flat", "playground"] {
        let mut knock = |index: u32| {
            let (joint, direction, size, look, at) = case.new_tree(&mut runner).unwrap().current();
            knock_down(scene, (joint, direction * size), (look, at, index.is_multiple_of(2)))
        };
        let results: Vec<KnockDown> = (0..seeds(200)).map(&mut knock).collect();
        let check = |name: &str, figure: fn(&KnockDown) -> f32, share: f32, limit: f32| {
            let mut figures: Vec<f32> = results.iter().map(figure).collect();
            figures.sort_by(f32::total_cmp);
            let at = |share: f32| figures[(share * figures.len() as f32).ceil() as usize - 1];
            println!("{scene}, {name}: median {:.2}, 95% {:.2}, worst {:.2}", at(0.5), at(0.95), at(1.0));
            assert!(at(share) < limit, "{scene}, {name}: {}", at(share));
        };
        check("joint gap in motion, cm", |each| each.widest_gap, 1.0, 5.0);
        check("joint gap at rest, cm", |each| each.resting_gap, 1.0, 2.0);
        check("past a limit at rest, degrees", |each| each.resting_past_limit, 1.0, 10.0);
        check("inside the ground at rest, cm", |each| each.resting_depth, 1.0, 3.0);
        check("pelvis at the hand-over, cm", |each| each.hand_over_jump, 1.0, 2.0);
        check("getting up, s", |each| each.rises, 0.95, 6.0);
        check("standing, s", |each| each.stands, 1.0, 10.0);
    }
}

/// Each physics parameter at one end of its range or at its default.
fn any_settings() -> impl Strategy<Value = Value> {
    let groups = ["ragdoll.", "region.", "stumble.", "fall.", "get_up.", "sim.rate", "jump.gravity"];
    let ours = |id: &str| groups.iter().any(|start| id.starts_with(start));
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
        blows in prop::collection::vec((any_joint(), any_direction(), 0.0f32..4.2, 0..4), 1..6),
    ) {
        let mut simulation = start(json!({"scene": "playground", "seconds": 200, "params": params}));
        let state = |simulation: &Simulation| simulation.signal("state");
        simulation.step();
        let idle = state(&simulation);
        for (joint, direction, power, tool) in blows {
            let joint = footwork::joint_names().position(|name| name == joint).unwrap();
            let at = simulation.player().world_pose().position(joint);
            match tool {
                0 => simulation.throw(at + direction * power, at, Vec3::ZERO, libm::exp10f(power)),
                1 => {
                    simulation.grab(joint);
                    simulation.drag(at + direction * libm::exp10f(power - 2.0));
                }
                _ => simulation.shove(joint, direction * libm::exp10f(power)),
            }
            (0..12).for_each(|_| simulation.step());
        }
        simulation.release();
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
