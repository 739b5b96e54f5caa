//! However actions overlap, and whatever the body meets, it stays a body.

use serde_json::{Value, json};

use crate::common::dice::Dice;
use crate::common::mash::{Reading, Watch, bends, mashed, pairs};
use crate::common::moves::toward;
use crate::common::{run, seeds, start};

/// A run's worst: snap in centimetres, least and most bend in degrees, and metrics.
struct Extremes {
    snap: Reading,
    bends: [Reading; 2],
    metrics: footwork::Metrics,
}

fn extremes(scenario: &Value) -> Extremes {
    let (mut simulation, mut watch) = (start(scenario.clone()), Watch::default());
    let (mut snaps, mut bent) = (Vec::new(), Vec::new());
    while !simulation.finished() {
        simulation.step();
        snaps.extend(watch.snaps(&simulation));
        bent.extend(bends(&simulation));
    }
    let by_value = |a: &&Reading, b: &&Reading| a.value.total_cmp(&b.value);
    let bends = [bent.iter().min_by(by_value), bent.iter().max_by(by_value)].map(|bend| *bend.unwrap());
    Extremes { snap: *snaps.iter().max_by(by_value).unwrap(), bends, metrics: simulation.metrics() }
}

impl Extremes {
    fn hinges_hold(&self) -> bool {
        self.bends[0].value > -1.0 && self.bends[1].value < 160.0
    }

    /// `deepest` is the centimetres allowed in a solid.
    fn is_within(&self, deepest: f32) -> bool {
        let footwork::Metrics { self_cm, wall_cm, sink_cm, .. } = self.metrics;
        self.hinges_hold() && self.snap.value <= 12.0 && self_cm < 5.0 && wall_cm.max(sink_cm) <= deepest
    }
}

impl std::fmt::Display for Extremes {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Reading { value, t, joint }, footwork::Metrics { self_cm, wall_cm, sink_cm, .. }) =
            (self.snap, self.metrics);
        write!(out, "snap {value:.1} of {joint} at {t:.2} s, self {self_cm:.1}, wall {wall_cm:.1}, sink {sink_cm:.1}")
    }
}

fn case(name: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(format!("tests/cases/motion/{name}.json")).unwrap()).unwrap()
}

#[test]
fn the_known_collisions_of_moves_are_smooth_and_clear() {
    for file in std::fs::read_dir("tests/cases/motion").unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let found = extremes(&case(&name));
        let footing = found.metrics.float_cm.max(found.metrics.slide_worst_cm);
        assert!(found.is_within(8.0) && footing < 5.0, "{name}: {found}, float or slide {footing}");
    }
}

#[test]
fn any_action_may_follow_any_other() {
    for scenario in pairs().iter().step_by(if seeds(3) == 3 { 1 } else { 41 }) {
        let found = extremes(scenario);
        assert!(found.is_within(8.0), "{scenario}: {found}");
    }
}

fn assert_mashing_is_within(scene: &str, seed: u32, acts: bool) {
    let found = extremes(&mashed(seed, scene, acts));
    assert!(found.is_within(if acts { 8.0 } else { 3.0 }), "{scene}, seed {seed}, actions {acts}: {found}");
}

/// The soak plays 20 minutes in each scene, with actions and without.
#[test]
fn key_mashing_keeps_within_the_targets() {
    for scene in ["flat", "playground", "dummy", "arena", "crowd"] {
        for (seed, acts) in (0..seeds(60)).flat_map(|seed| [(seed, true), (seed, false)]) {
            assert_mashing_is_within(scene, seed, acts);
        }
    }
}

#[test]
fn so_it_does_in_root_motion_and_with_motion_matching() {
    for (mode, seed) in [("root_motion.enabled", 44), ("matching.enabled", 6)] {
        for (seed, acts) in (seed..seed + seeds(10)).flat_map(|seed| [(seed, true), (seed, false)]) {
            let mut scenario = mashed(seed, "arena", acts);
            scenario["params"][mode] = true.into();
            let found = extremes(&scenario);
            assert!(found.is_within(if acts { 8.0 } else { 3.0 }), "{mode}, seed {seed}, actions {acts}: {found}");
        }
    }
}

#[test]
fn short_ticks_do_not_add_up_to_a_snap() {
    for (rate, seed) in [120, 240].into_iter().flat_map(|rate| (0..seeds(20)).map(move |seed| (rate, seed))) {
        let mut scenario = mashed(seed, "playground", true);
        scenario["params"]["sim.rate"] = rate.into();
        let found = extremes(&scenario);
        assert!(found.snap.value <= 12.0, "{rate} Hz, seed {seed}: {found}");
    }
}

#[test]
fn a_long_drop_puts_no_foot_through_the_floor() {
    for (height, stick) in (1..=7).flat_map(|height| [(height, [0, 0]), (height, [0, 1])]) {
        let input = json!([{"move": stick, "gait": "run"}, {"at": 1.5, "do": "drop", "height": height}]);
        let found = extremes(&json!({"seconds": 4, "input": input}));
        assert!(found.is_within(2.0), "{height} m, stick {stick:?}: {found}");
    }
}

#[test]
fn a_foot_that_is_let_go_steps_back_to_its_place() {
    let (grab, release) = (json!({"at": 0.5, "do": "grab", "joint": "leftFoot"}), json!({"at": 1.5, "do": "release"}));
    let take = run(json!({"seconds": 3, "input": [grab, {"at": 0.6, "do": "drag", "to": [0.3, 0, 0.3]}, release]}));
    assert!(take.joint_at("leftFoot", 1.4).distance(take.joint_at("leftFoot", 2.9)) > 0.15);
    assert!(take.metrics.slide_worst_cm < 3.0, "{} cm", take.metrics.slide_worst_cm);
}

#[test]
fn fighters_who_lean_together_keep_their_heads_apart() {
    for seed in [7, 13, 17, 37] {
        let mut scenario = mashed(seed, "arena", true);
        scenario["params"]["combat.infinite_health"] = true.into();
        let mut simulation = start(scenario);
        while !simulation.finished() {
            simulation.step();
            let pair = [simulation.player(), &simulation.fight().foes()[0].character];
            let [a, b] = ["player", simulation.fight().foes()[0].name]
                .map(|it| simulation.joint_position_of(it, "head").unwrap());
            assert!(
                a.distance(b) > 0.15 || pair.iter().any(|it| it.is_down()),
                "seed {seed} at {} s",
                simulation.time()
            );
        }
    }
}

#[test]
fn a_get_up_with_crossed_legs_and_a_roll_at_a_low_wall_keep_within_them() {
    for (seed, acts) in [(38, false), (102, false), (93, true), (145, true), (177, true), (179, true)] {
        assert_mashing_is_within("arena", seed, acts);
    }
    assert_mashing_is_within("playground", 109, false);
    assert_mashing_is_within("playground", 167, true);
}

#[test]
fn a_get_up_plans_its_limbs_round_each_other() {
    let (stick, impulse) = ([-0.21742829997627797, -0.9760762953629321], [-95.2507861751723, 0.0, 332.503807549017]);
    let input =
        json!([{"move": stick, "gait": "run"}, {"at": 1.0231, "move": [0, 0], "do": "shove", "impulse": impulse}]);
    let found = extremes(&json!({"seconds": 7, "seed": 878, "input": input}));
    assert!(found.is_within(3.0), "{found}");
}

#[test]
fn a_hand_keeps_out_of_its_own_shoulder_and_of_a_falling_thigh() {
    assert_mashing_is_within("arena", 267, true);
    assert_mashing_is_within("arena", 250, true);
}

#[test]
fn a_toe_at_the_corner_of_a_stair_backs_out_of_it() {
    assert_mashing_is_within("playground", 240, false);
}

#[test]
fn a_swinging_foot_goes_round_a_leg_that_has_just_lifted() {
    assert_mashing_is_within("arena", 29, false);
}

#[test]
fn a_dodge_brakes_for_the_end_of_a_wall_and_for_its_corner() {
    assert_mashing_is_within("arena", 314, true);
    assert_mashing_is_within("playground", 285, true);
}

#[test]
fn a_dodge_past_a_corner_or_over_a_ledge_does_not_skate_on() {
    for (scene, seed) in [("arena", 141), ("playground", 179), ("playground", 247), ("playground", 375)] {
        let mut scenario = mashed(seed, scene, true);
        let actions = scenario["input"].as_array_mut().unwrap().iter_mut().filter(|cue| cue.get("do").is_some());
        for (_, cue) in actions.enumerate().filter(|(n, _)| n % 4 < 3) {
            *cue = json!({"at": cue["at"], "do": "dodge"});
        }
        let found = extremes(&scenario);
        let slide = found.metrics.slide_worst_cm;
        assert!(found.is_within(8.0) && slide < 5.0, "{scene}, seed {seed}: {found}, slide {slide}");
    }
}

#[test]
fn a_limb_that_is_flung_straight_drags_the_trunk() {
    [2260, 3116, 4704, 5122].into_iter().for_each(|seed| assert_mashing_is_within("playground", seed, true));
    [4874, 5154, 5361].into_iter().for_each(|seed| assert_mashing_is_within("arena", seed, true));
}

#[test]
fn a_limb_slows_before_it_meets_a_wall() {
    assert_mashing_is_within("arena", 84, false);
    assert_mashing_is_within("arena", 218, false);
    // This knee is fast enough to look past the middle of the wall.
    assert_mashing_is_within("playground", 3638, false);
}

#[test]
fn a_blade_that_a_wall_strikes_back_does_not_jolt_the_body() {
    assert_mashing_is_within("arena", 202, true);
    assert_mashing_is_within("arena", 289, true);
}

#[test]
fn a_late_limb_wriggles_out_of_an_edge_or_the_body_and_catches_up() {
    for (scene, seed) in [("playground", 220), ("playground", 504), ("playground", 684), ("arena", 405), ("arena", 994)]
    {
        assert_mashing_is_within(scene, seed, true);
    }
}

#[test]
fn a_head_slides_round_the_corner_of_a_pillar() {
    assert_mashing_is_within("arena", 520, false);
}

#[test]
fn a_roll_that_hangs_on_a_high_ledge_drops_from_it_smoothly() {
    assert_mashing_is_within("playground", 2096, true);
}

#[test]
fn a_shoved_kick_and_a_hard_fall_keep_the_knee_in_its_range() {
    assert_mashing_is_within("arena", 751, true);
    assert_mashing_is_within("arena", 149, true);
}

#[test]
fn a_stumble_off_the_stairs_takes_its_feet_along() {
    let slide = extremes(&mashed(2149, "playground", true)).metrics.slide_worst_cm;
    assert!(slide < 5.0, "{slide} cm");
}

#[test]
fn a_late_foot_keeps_out_of_a_terrace_above_the_body() {
    let found = extremes(&mashed(296, "playground", true));
    assert!(found.metrics.sink_cm <= 8.0, "{found}");
}

#[test]
fn a_swinging_toe_does_not_plough_a_ramp_or_a_stair() {
    for (seed, acts) in [(11, false), (297, false), (313, false), (247, true), (310, true), (324, true), (343, true)] {
        let slide = extremes(&mashed(seed, "playground", acts)).metrics.slide_worst_cm;
        assert!(slide < 5.0, "seed {seed}: {slide} cm");
    }
}

#[test]
fn a_stumbling_foot_leaves_rough_ground_before_it_moves_over_it() {
    for seed in [185, 5072, 5109, 5138, 5173] {
        let (mut scenario, mut dice) = (mashed(seed, "playground", false), Dice::new(seed + 77));
        for _ in 0..12 {
            let (at, [x, z]) = (dice.between(0.0, 20.0), toward(dice.between(-180.0, 180.0)));
            let shove = json!({"at": at, "do": "shove", "impulse": [120.0 * x, 0, 120.0 * z]});
            scenario["input"].as_array_mut().unwrap().push(shove);
        }
        let slide = run(scenario).metrics.slide_worst_cm;
        assert!(slide < 5.0, "seed {seed}: {slide} cm");
    }
}

#[test]
fn a_foot_that_is_perched_on_an_edge_does_not_spin() {
    for (seed, acts) in [(112, false), (172, false), (311, false), (80, true), (209, true)] {
        let slide = extremes(&mashed(seed, "playground", acts)).metrics.slide_worst_cm;
        assert!(slide < 5.0, "seed {seed}: {slide} cm");
    }
}

#[test]
fn a_level_shove_gives_a_jumper_no_height() {
    let highest = |scenario: Value| run(scenario).joint("hips").iter().map(|at| at.y).fold(0.0, f32::max);
    let mut unshoved = case("shove-after-jump");
    unshoved["input"].as_array_mut().unwrap().retain(|cue| cue["do"] != "shove");
    assert!(highest(case("shove-after-jump")) <= highest(unshoved) + 0.02);
}

#[test]
fn each_safety_net_catches_what_it_is_for() {
    let without = |name: &str, stage: &str| {
        let mut scenario = case(name);
        scenario["params"][stage] = false.into();
        extremes(&scenario)
    };
    let jolts = ["arena-hit-in-jump", "jump-shove", "land-on-stair-edge"];
    assert!(jolts.iter().any(|name| without(name, "stage.inertia").snap.value > 12.0));
    let tangles = ["dodge-head-in-wall", "knee-folds-shut", "stair-side-edge"];
    assert!(tangles.iter().any(|name| without(name, "stage.body_limits").metrics.self_cm > 5.0));
    assert!(without("hand-in-ramp", "stage.body_limits").metrics.wall_cm > 8.0);
}
