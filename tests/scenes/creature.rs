//! The creature, through scenarios. Limbs and solids are measured here too, apart from its own meter.

use crate::common::mash::mashed;
use crate::common::{Run, run, seeds, start};
use footwork::{Link, Playback, Scenario, Simulation};
use glam::Vec3;
use serde_json::{Value, json};

const STAIRS: u32 = 1;
const GYM: u32 = 2;
const TUNNEL: u32 = 3;
const ROOM: u32 = 4;
const WALL: u32 = 5;

fn scenario(seconds: f64, params: Value, input: Value) -> Value {
    json!({"scene": "creature-course", "seconds": seconds, "params": params, "input": input})
}

/// By itself, from the front of an obstacle.
fn at(obstacle: u32, seconds: f64, mut params: Value) -> Value {
    params["course.start"] = obstacle.into();
    scenario(seconds, params, json!([]))
}

/// Across open ground, toward -X.
fn across(seconds: f64, params: Value) -> Run {
    run(scenario(seconds, params, json!([{"move": [1, 0]}])))
}

/// Plays a scenario, and looks at it after each tick.
fn watch(scenario: Value, mut look: impl FnMut(&Simulation)) -> Simulation {
    let mut simulation = start(scenario);
    while !simulation.finished() {
        simulation.step();
        look(&simulation);
    }
    simulation
}

fn feet(simulation: &Simulation) -> Vec<Vec3> {
    simulation.creature().unwrap().walker.figure.limbs().iter().map(|limb| limb.foot).collect()
}

fn why(simulation: &Simulation) -> String {
    simulation.creature().unwrap().walker.pilot.halt.map(|halt| halt.explain()).unwrap_or_default()
}

/// The times at which the front left foot lands.
fn landings(take: &Run) -> Vec<f64> {
    let down = take.signal("creature.l1");
    (1..down.len()).filter(|&i| down[i] == Some(1.0) && down[i - 1] == Some(0.0)).map(|i| take.times[i]).collect()
}

/// The deepest of nine points along each bone.
fn depth(simulation: &Simulation) -> f32 {
    let creature = simulation.creature().unwrap();
    let figure = &creature.walker.figure;
    let near = creature.course.solids().iter().filter(|solid| solid.distance(figure.centre()).0 < 2.0);
    let mut deepest: f32 = 0.0;
    for (solid, [from, to]) in near.flat_map(|solid| figure.bones().map(move |bone| (solid, bone))) {
        for share in (0..=8).map(|i| i as f32 / 8.0) {
            let beyond = (solid.rotation.inverse() * (from.centre.lerp(to.centre, share) - solid.centre)).abs()
                - solid.half_size;
            let distance = beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - solid.radius;
            deepest = deepest.max(from.radius + (to.radius - from.radius) * share - distance);
        }
    }
    deepest
}

#[test]
fn it_finishes_the_course_cleanly_on_four_six_or_eight_limbs() {
    let others = (1..=seeds(20)).skip(1).flat_map(|seed| [(seed, 2), (seed, 4)]);
    for (seed, pairs) in (1..=seeds(20)).map(|seed| (seed, 3)).chain(others) {
        let mut simulation =
            start(json!({"scene": "creature-course", "seed": seed, "params": {"creature.pairs": pairs}}));
        while simulation.metrics().course_done < 1.0 {
            simulation.step();
            let place = format!("seed {seed}, {pairs} pairs, {:.2} s", simulation.time());
            assert!(simulation.time() < 120.0 && why(&simulation).is_empty(), "{place}: {}", why(&simulation));
            assert!(simulation.signal("creature.feet_down").unwrap() >= 3.0, "{place}");
            assert!(!simulation.ticks().is_multiple_of(5) || depth(&simulation) < 0.02, "{place}");
        }
        let metrics = simulation.metrics();
        assert_eq!(feet(&simulation).len(), 2 * pairs);
        assert!(
            metrics.slide_worst_cm < 0.1 && metrics.stretch_cm < 0.01 && metrics.wall_cm < 2.0,
            "seed {seed}: {metrics:?}"
        );
    }
}

#[test]
fn the_seed_changes_the_obstacles() {
    let sizes = |seed: u32| -> Vec<Vec3> {
        let simulation = start(json!({"scene": "creature-course", "seed": seed}));
        simulation.creature().unwrap().course.solids().iter().map(|solid| solid.half_size).collect()
    };
    assert!(sizes(1).iter().filter(|size| !sizes(2).contains(size)).count() > 15);
}

#[test]
fn it_reaches_a_chosen_goal_with_no_clip_playing_and_then_never_steps() {
    let take = run(scenario(12.0, json!({}), json!([{"do": "goal", "to": [-5, 0, -4]}])));
    assert!((take.at("speed", 3.5) - 1.5).abs() < 0.15);
    assert!(take.joint_at("hips", 12.0).distance(Vec3::new(-5.0, 0.6, -4.0)) < 0.3);
    assert!(take.signal("clip.time").iter().chain(take.signal("gait.phase")).all(Option::is_none));
    assert_eq!((take.min("creature.feet_down", 7.0, 12.0), take.max("creature.halted", 0.0, 12.0)), (6.0, 0.0));
}

#[test]
fn ground_traces_find_a_kerb_and_without_them_feet_float_and_sink() {
    let mut on_kerb = 0;
    let traced = watch(at(STAIRS, 6.0, json!({})), |simulation| {
        on_kerb += feet(simulation).iter().filter(|foot| (foot.y - 0.2).abs() < 1e-4 && foot.z < 10.5).count();
    });
    assert!(on_kerb > 60 && traced.metrics().sink_cm < 0.1 && traced.metrics().float_cm < 0.1);
    let blind = run(at(STAIRS, 9.0, json!({"foothold.down": false}))).metrics;
    assert!(blind.sink_cm > 10.0 && blind.float_cm > 2.0, "{blind:?}");
}

#[test]
fn planted_feet_hold_while_the_body_is_dragged_until_the_limbs_run_out_of_reach() {
    let input = json!([{"do": "goal", "to": [0, 0, 0]}, {"at": 0.2, "do": "drag", "to": [3, 0.6, -1]}]);
    let first = feet(&start(scenario(1.0, json!({}), json!([]))));
    let held = watch(scenario(3.0, json!({"step.enabled": false}), input.clone()), |simulation| {
        let figure = &simulation.creature().unwrap().walker.figure;
        for (limb, first) in figure.limbs().iter().zip(&first) {
            assert!(limb.foot.distance(*first) < 0.001);
            assert!((limb.hip.distance(limb.knee) + limb.knee.distance(limb.foot) - 1.2).abs() < 1e-4);
            let outward = (limb.foot - limb.hip).with_y(0.0).normalize() + Vec3::Y;
            assert!((limb.knee - limb.hip.midpoint(limb.foot)).dot(outward) > 0.0, "a knee bends inward");
        }
    });
    assert!(held.signal("creature.reach").unwrap() > 98.0 && (0.2..1.0).contains(&held.signal("position.x").unwrap()));
    let stepping = run(scenario(4.0, json!({}), input));
    assert!(stepping.at("position.x", 4.0) > 2.8 && stepping.metrics.slide_worst_cm < 0.1);
}

#[test]
fn a_foot_steps_at_its_trigger_distance_or_its_reach() {
    let slowly =
        |trigger: f64| across(14.0, json!({"creature.speed": 0.4, "step.variation": 0, "step.trigger": trigger}));
    for trigger in [0.25, 0.4] {
        let behind = -slowly(trigger).min("creature.ahead", 6.0, 14.0);
        assert!((-0.02..0.09).contains(&(f64::from(behind) - trigger)), "{behind} m at a trigger of {trigger}");
    }
    assert!((94.5..98.0).contains(&slowly(0.8).max("creature.reach", 6.0, 14.0)));
}

#[test]
fn two_metres_a_second_lead_by_forty_centimetres_anywhere_and_without_it_the_legs_trail() {
    for stick in [[1.0, 0.0], [-0.6, -0.8]] {
        let params = json!({"creature.speed": 2, "step.variation": 0});
        let take = run(scenario(20.0, params, json!([{"move": stick}])));
        for time in landings(&take).into_iter().filter(|&time| time > 4.0) {
            assert!(
                (take.at("creature.ahead", time) - 0.4).abs() < 0.025,
                "{} at {time} s",
                take.at("creature.ahead", time)
            );
        }
        assert!(take.joint_at("hips", 20.0).length() > 35.0);
    }
    let [led, trailing] = [0.2, 0.0].map(|lead| across(6.0, json!({"step.lead": lead})).metrics.trail_cm);
    assert!(led < 11.0 && trailing > led + 8.0, "{led} and {trailing} cm");
}

#[test]
fn a_step_lifts_on_a_sine_and_is_raised_over_a_kerb_and_without_lift_it_skates() {
    let take = across(5.0, json!({"step.variation": 0}));
    let landing = take.index(landings(&take)[4]);
    for (tick, lift) in take.signal("creature.lift")[landing - 12..=landing].iter().enumerate() {
        assert!((lift.unwrap() - 15.0 * libm::sinf(std::f32::consts::PI * tick as f32 / 12.0)).abs() < 0.1);
    }
    let low = run(at(STAIRS, 3.0, json!({"step.lift": 0.03})));
    assert!(low.at("position.z", 3.0) > 10.8 && low.metrics.wall_cm < 0.5, "{:?}", low.metrics);
    assert!(across(4.0, json!({"step.lift": 0})).metrics.slide_worst_cm > 100.0);
}

#[test]
fn the_body_rides_at_its_height_and_pitches_up_stairs() {
    let take = run(at(STAIRS, 7.0, json!({})));
    assert!((take.at("position.y", 0.3) - 0.6).abs() < 0.02 && take.at("creature.pitch", 0.3).abs() < 0.5);
    assert!((20.0..35.0).contains(&take.max("creature.pitch", 3.0, 6.0)));
    let lowered = run(scenario(1.0, json!({"creature.speed": 0}), json!([{"set": {"creature.height": 0.4}}])));
    assert!((lowered.at("position.y", 0.15) - 0.5).abs() < 0.015);
}

#[test]
fn intervals_vary_yet_replay_and_without_variation_the_gait_is_clockwork() {
    let spread = |take: &Run| take.max("creature.interval", 10.0, 20.0) - take.min("creature.interval", 10.0, 20.0);
    let [varied, again, clockwork] = [15, 15, 0].map(|percent| across(20.0, json!({"step.variation": percent})));
    assert_eq!(varied.digest, again.digest);
    assert!(spread(&varied) > 0.08 && spread(&clockwork) < 0.02, "{} and {}", spread(&varied), spread(&clockwork));
}

#[test]
fn it_climbs_a_wall_without_flicker_and_without_sideways_traces_it_stalls() {
    // Floor, near face, top, far face, floor: each foot's surface changes four times, and never back.
    let (mut surfaces, mut highest) = (vec![vec![Vec3::Y]; 6], 0.0_f32);
    let climbed = watch(at(WALL, 14.0, json!({})), |simulation| {
        highest = highest.max(simulation.signal("position.y").unwrap());
        for (seen, limb) in surfaces.iter_mut().zip(&simulation.creature().unwrap().walker.limbs) {
            let normal = limb.foothold.normal;
            if normal.abs().max_element() > 0.97 && normal.dot(seen[seen.len() - 1]) < 0.5 {
                seen.push(normal);
            }
        }
    });
    assert!(climbed.metrics().course_done == 1.0 && highest > 2.6);
    assert!(surfaces.iter().all(|seen| seen.len() <= 5), "{surfaces:?}");
    let stalled = watch(at(WALL, 8.0, json!({"foothold.sideways": false})), |_| {});
    assert!(stalled.signal("position.y").unwrap() < 0.7 && why(&stalled).contains("in the way"));
}

#[test]
fn it_crawls_through_a_low_tunnel() {
    let take = run(at(TUNNEL, 7.0, json!({})));
    assert!((take.min("creature.headroom", 0.0, 7.0) - 0.6).abs() < 0.001 && take.max("position.y", 2.0, 3.5) < 0.35);
    assert!(take.at("position.z", 7.0) - take.at("position.z", 0.0) > 8.0 && take.metrics.wall_cm < 2.0);
}

#[test]
fn it_braces_in_a_shrinking_room_and_its_footholds_move_with_the_walls() {
    let (mut carried, mut last) = (0.0, Vec::new());
    let simulation = watch(at(ROOM, 11.0, json!({})), |simulation| {
        let limbs = &simulation.creature().unwrap().walker.limbs;
        let braced = limbs.iter().zip(&last).filter(|(limb, _)| limb.step.is_none() && limb.foothold.brace);
        carried += braced.map(|(limb, &last)| limb.pose.foot.distance(last)).filter(|&moved| moved < 0.01).sum::<f32>();
        last = feet(simulation);
        assert!(depth(simulation) < 0.02);
    });
    assert!(run(at(ROOM, 6.0, json!({}))).max("creature.bracing", 0.0, 6.0) >= 2.0);
    assert!(carried > 0.4 && simulation.metrics().slide_worst_cm < 0.1, "{carried} m, {:?}", simulation.metrics());
}

#[test]
fn it_crosses_the_bars_with_three_limbs_holding_and_without_grips_it_stops() {
    let take = run(at(GYM, 6.0, json!({})));
    assert!(take.at("course.done", 6.0) > 0.0 && take.min("position.y", 0.0, 4.5) > 1.6);
    assert!(take.min("creature.feet_down", 0.0, 6.0) >= 3.0);
    let gripless = run(at(GYM, 6.0, json!({"foothold.grip": false})));
    assert_eq!(gripless.at("course.done", 6.0), 0.0);
    let stranded = watch(at(GYM, 8.0, json!({"foothold.grip": false, "foothold.sideways": false})), |_| {});
    assert!(why(&stranded).contains("no foothold"), "{}", why(&stranded));
}

#[test]
fn an_unreachable_goal_or_a_small_gap_stops_it_for_good_and_says_why() {
    let boxes = json!([
        {"do": "goal", "to": [0, 0, 0]}, {"do": "move_box", "index": 1, "to": [-0.85, 0, 5]},
        {"do": "move_box", "index": 2, "to": [0.85, 0, 5]}, {"at": 2, "do": "goal", "to": [0, 0, 7]},
    ]);
    let cases = [
        (scenario(8.0, json!({}), json!([{"do": "goal", "to": [0, 4, 2]}])), "4.0 m from the nearest place"),
        (at(TUNNEL, 8.0, json!({"course.tunnel": 0.35})), "0.35 m high"),
        (scenario(9.0, json!({}), boxes), "m wide"),
        (scenario(8.0, json!({"step.enabled": false}), json!([])), "full reach"),
    ];
    for (case, reason) in cases {
        let (take, simulation) = (run(case.clone()), watch(case, |_| {}));
        assert!(why(&simulation).contains(reason), "{:?} lacks {reason:?}", why(&simulation));
        assert_eq!(take.signal("creature.halted").windows(2).filter(|pair| pair[0] != pair[1]).count(), 1, "{reason}");
        assert!(take.min("creature.feet_down", 7.0, 8.0) == 6.0 && take.max("speed", 7.0, 8.0) < 0.01, "{reason}");
    }
}

#[test]
fn it_climbs_over_a_box_that_is_moved_into_its_way() {
    let input = json!([{"do": "move_box", "index": 1, "to": [0, 0, 4.5]}]);
    let take = run(scenario(9.0, json!({}), input));
    assert!(take.max("position.y", 0.0, 6.0) > 1.05 && take.at("course.done", 9.0) > 0.0 && take.metrics.wall_cm < 2.0);
}

#[test]
fn rewind_twin_and_link_give_the_same_bits() {
    let input = json!([
        {"at": 1, "do": "move_box", "index": 0, "to": [0, 0, 4]}, {"at": 3, "do": "drag", "to": [1, 0.5, 2]},
        {"at": 4, "do": "release", "set": {"creature.pairs": 4}}, {"at": 5, "do": "goal", "to": [2, 0, 6]}, {"at": 7, "do": "goal"},
    ]);
    let mut json = scenario(9.0, json!({}), input);
    let wanted = run(json.clone()).digest;
    json["version"] = 1.into();
    let scenario = Scenario::from_json(&json.to_string()).unwrap();
    let link = Link { scenario: scenario.clone(), view: Default::default() }.write();
    let mut playback = Playback::new(Link::read(&link).unwrap().scenario);
    playback.set_twin(Some(playback.simulation().as_twin()));
    playback.seek(200);
    assert_eq!(playback.twin().unwrap().simulation().digest(), playback.simulation().digest());
    for tick in [540, 100, 540] {
        playback.seek(tick);
    }
    assert_eq!(playback.simulation().digest(), wanted);
}

#[test]
fn bad_orders_are_refused_by_name() {
    for (cue, cause) in [
        (json!({"do": "move_box", "index": 3, "to": [0, 0, 0]}), "input[0].index: the boxes are 0 to 2"),
        (json!({"do": "move_box"}), "needs \"to\""),
        (json!({"do": "goal", "index": 1}), "belongs with"),
    ] {
        let error = Scenario::from_json(&json!({"version": 1, "input": [cue]}).to_string()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn own_parameters() -> Vec<(String, Vec<Value>)> {
    let own = footwork::parameters().into_iter().filter(|spec| spec.group.starts_with("Creature"));
    let extremes = |spec: footwork::ParamInfo| match spec.min.zip(spec.max) {
        Some((min, max)) => (spec.id, vec![json!(max), json!(min)]),
        None => (spec.id, vec![json!(false), json!(true)]),
    };
    own.map(extremes).collect()
}

#[test]
fn each_of_its_parameters_changes_the_run() {
    for (id, extremes) in own_parameters() {
        let obstacle = match id.as_str() {
            "foothold.grip" | "course.bars" => GYM,
            "creature.fit" | "course.tunnel" => TUNNEL,
            "course.room" => ROOM,
            "foothold.sideways" | "foothold.margin" => WALL,
            _ => STAIRS,
        };
        let usual = at(obstacle, 3.5, json!({}));
        let before = feet(&watch(usual.clone(), |_| {}));
        let changes = |value: &Value| {
            let mut changed = usual.clone();
            changed["params"][&id] = value.clone();
            feet(&watch(changed, |_| {})).iter().zip(&before).any(|(a, b)| a.distance(*b) > 0.005)
        };
        assert!(extremes.iter().any(changes), "{id} changes nothing");
    }
}

#[test]
fn random_orders_at_extreme_settings_never_break_a_bone_or_a_number() {
    let parameters = own_parameters();
    for seed in 1..=seeds(60) {
        let mut state = u64::from(seed);
        let mut below = |count: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % count
        };
        let cues = (0..40).map(|index| {
            let (id, extremes) = &parameters[below(parameters.len())];
            let to = [below(9) as f64 - 4.0, below(4) as f64 - 1.0, below(60) as f64 - 3.0];
            let mut cue = match below(6) {
                0 => json!({"do": "goal", "to": to}),
                1 => json!({"do": "drag", "to": to}),
                2 => json!({"do": "move_box", "index": below(3), "to": [0, 0, below(4)]}),
                3 => json!({"move": [below(3) as f64 - 1.0, below(3) as f64 - 1.0], "do": "release"}),
                _ => json!({"move": [0, 0], "do": "goal"}),
            };
            (cue["at"], cue["set"]) = (json!(0.4 * f64::from(index)), json!({id: extremes[below(2)]}));
            cue
        });
        let rate = [10, 240, 60][seed as usize % 3];
        let take = run(scenario(16.0, json!({"sim.rate": rate}), cues.collect()));
        assert!(take.metrics.stretch_cm < 0.1 && take.metrics.pop_cm.is_finite(), "seed {seed}: {:?}", take.metrics);
    }
}

/// By hand it goes where the course never does: off the side of a bar, and round in the tunnel's mouth.
#[test]
fn steering_by_hand_neither_flings_a_knee_nor_wedges_the_chest() {
    let found = [(TUNNEL, 1), (TUNNEL, 12), (GYM, 9), (ROOM, 17)];
    for (obstacle, seed) in
        found.into_iter().chain((0..seeds(20)).flat_map(|seed| (0..=WALL).map(move |at| (at, seed))))
    {
        let mut steered = mashed(seed, "creature-course", false);
        steered["params"]["course.start"] = obstacle.into();
        let footwork::Metrics { pop_cm, wall_cm, .. } = run(steered).metrics;
        assert!(pop_cm < 30.0 && wall_cm < 2.0, "obstacle {obstacle}, seed {seed}: pop {pop_cm}, wall {wall_cm}");
    }
}
