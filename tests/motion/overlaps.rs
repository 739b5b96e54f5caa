//! However actions overlap, and whatever the body meets, it stays a body.

use serde_json::Value;

use crate::common::mash::{Reading, Watch, bends, mashed, pairs};
use crate::common::{seeds, start};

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
    /// `deepest` is the centimetres allowed in a wall.
    fn assert_whole(&self, deepest: f32, case: &str) {
        assert!(self.snap.value <= 12.0, "{case}: {:?}", self.snap);
        assert!(self.bends[0].value > -1.0 && self.bends[1].value < 160.0, "{case}: {:?}", self.bends);
        assert!(self.metrics.wall_cm <= deepest, "{case}: {:?}", self.metrics);
    }

    fn is_clear(&self, deepest: f32) -> bool {
        self.metrics.self_cm < 5.0 && self.metrics.sink_cm <= deepest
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
        found.assert_whole(8.0, &name);
        let footing = found.metrics.float_cm.max(found.metrics.slide_worst_cm);
        assert!(found.is_clear(8.0) && footing < 5.0, "{name}: {:?}", found.metrics);
    }
}

#[test]
fn any_action_may_follow_any_other() {
    for scenario in pairs().iter().step_by(if seeds(3) == 3 { 1 } else { 41 }) {
        let found = extremes(scenario);
        found.assert_whole(0.0, &scenario.to_string());
        assert!(found.is_clear(8.0), "{scenario}: {:?}", found.metrics);
    }
}

/// The soak plays 20 minutes in each scene, with actions and without. A few runs graze a limb or a step: see the manual.
#[test]
fn key_mashing_never_snaps_a_joint_or_enters_a_wall() {
    let (mut runs, mut grazing) = (0, Vec::new());
    for scene in ["flat", "playground", "dummy", "arena", "crowd"] {
        for (seed, (acts, deepest)) in (0..seeds(60)).flat_map(|seed| [(seed, (true, 8.0)), (seed, (false, 3.0))]) {
            let (found, case) = (extremes(&mashed(seed, scene, acts)), format!("{scene}, seed {seed}, actions {acts}"));
            found.assert_whole(deepest, &case);
            runs += 1;
            grazing.extend((!found.is_clear(deepest)).then_some((case, found.metrics.self_cm, found.metrics.sink_cm)));
        }
    }
    println!("of {runs}: {grazing:#?}");
    assert!(20 * grazing.len() <= runs, "{grazing:?}");
}

#[test]
fn a_level_shove_gives_a_jumper_no_height() {
    let highest =
        |scenario: Value| crate::common::run(scenario).joint("hips").iter().map(|at| at.y).fold(0.0, f32::max);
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
    assert!(without("arena-hit-in-jump", "stage.inertia").snap.value > 12.0);
    assert!(without("sword-arm-through-trunk", "stage.body_limits").metrics.self_cm > 5.0);
}
