//! Metrics mean what they say: at any rate, length and distance, and for a body that is limp, lifted or rigid.

use std::fs;

use footwork::{Metrics, Playback, Simulation};
use glam::Vec3Swizzles;
use serde_json::{Value, json};

use crate::common::{run, start};

pub fn case(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(format!("tests/cases/metrics/{name}.json")).unwrap()).unwrap()
}

fn played(scenario: Value) -> Simulation {
    let mut simulation = start(scenario);
    while !simulation.finished() {
        simulation.step();
    }
    simulation
}

fn measured(scenario: Value) -> Metrics {
    played(scenario).metrics()
}

fn with(mut scenario: Value, id: &str, value: impl Into<Value>) -> Value {
    scenario["params"][id] = value.into();
    scenario
}

fn there_and_back(gait: &str) -> Value {
    json!({"seconds": 6, "input": [
        {"at": 0.5, "move": [0, 1], "gait": gait}, {"at": 3, "move": [0, -1]}, {"at": 4.5, "move": [0, 0]},
    ]})
}

fn assert_near(found: f32, wanted: f32, share: f32, what: &str) {
    assert!((found - wanted).abs() <= share * wanted.abs(), "{what}: {found} against {wanted}");
}

#[test]
fn pop_and_spin_are_alike_from_sixty_ticks_a_second_up() {
    let cut = case("assignment-rate-games-pop")["scenario"].clone();
    let snap = with(there_and_back("run"), "yaw.offset", false);
    let creature = json!({"scene": "creature-course", "seconds": 5});
    for scenario in [case("pop-at-240hz"), case("fall-is-slide"), there_and_back("walk"), cut, snap, creature] {
        let usual = measured(with(scenario.clone(), "sim.rate", 60));
        for rate in [75, 90, 144, 240] {
            let (fast, what) = (measured(with(scenario.clone(), "sim.rate", rate)), format!("{rate} Hz, {scenario}"));
            assert_near(fast.pop_cm, usual.pop_cm, 0.25, &what);
            assert_near(fast.spin_deg, usual.spin_deg, 0.25, &what);
        }
    }
}

#[test]
fn a_low_or_uneven_rate_hides_no_cut() {
    // The body snaps round to the stick from a standstill, so that little else is moving.
    let snap = json!({"seconds": 1.2, "params": {"yaw.offset": false}, "input": [{"at": 1, "move": [0, -1]}]});
    let usual = measured(snap.clone());
    assert!(usual.pop_cm > 20.0 && usual.spin_deg > 90.0, "{usual:?}");
    for (rate, jitter) in [(10, 0.0), (20, 0.0), (45, 0.0), (10, 0.9), (60, 0.9), (240, 0.9)] {
        let slow = measured(with(with(snap.clone(), "sim.rate", rate), "sim.jitter", jitter));
        assert!(slow.pop_cm > 0.9 * usual.pop_cm && slow.spin_deg > 0.9 * usual.spin_deg, "{rate} Hz: {slow:?}");
    }
}

#[test]
fn a_teleport_is_no_pop() {
    let pop = |scenario: Value| measured(scenario).pop_cm;
    // What is left is the landing.
    assert!((1.0..10.0).contains(&pop(case("drop-is-pop"))));
    assert!(pop(with(case("drop-is-pop"), "sim.rate", 240)) < 10.0);
    assert!(pop(json!({"seconds": 2, "input": [{"at": 1, "do": "drop", "height": 100}]})) < 5.0);
    assert!(pop(json!({"seconds": 2, "input": [{"at": 1, "set": {"retarget.arms": 1.5}}]})) < 1.0);
    let put_back = json!([{"at": 0.4, "set": {"course.tunnel": 1}}]);
    assert!(pop(json!({"scene": "creature-course", "seconds": 1, "input": put_back})) < 10.0);
}

#[test]
fn a_limp_body_has_no_plants_and_no_lean() {
    let mut fall = start(case("fall-is-slide"));
    let mut down = Vec::new();
    while !fall.finished() {
        fall.step();
        down.extend(fall.player().ragdoll().state().map(|_| fall.metrics().plants));
    }
    assert!(down.len() > 60 && down.iter().all(|&plants| plants == 2), "{down:?}");
    let Metrics { slide_worst_cm, skim_cm, lean_deg, plants, .. } = fall.metrics();
    assert!(slide_worst_cm < 0.1 && skim_cm == 0.0 && lean_deg.abs() < 0.5 && plants == 4, "{:?}", fall.metrics());
    let tumble = measured(json!({"seconds": 3, "input": [{"at": 0.5, "do": "roll"}]}));
    assert!(tumble.lean_deg.abs() < 1.0, "{tumble:?}");
}

#[test]
fn a_gliding_statue_slides_and_skims() {
    let statue = measured(case("statue-no-slide"));
    assert!(statue.slide_worst_cm > 50.0 * statue.travel_m && statue.skim_cm > 100.0, "{statue:?}");
    for gait in ["walk", "jog", "run", "sprint"] {
        let honest = measured(there_and_back(gait));
        assert!(honest.slide_worst_cm < 0.1 && honest.skim_cm < 1.0, "{gait}: {honest:?}");
        for rate in [30, 60, 240] {
            let rigid = measured(with(with(there_and_back(gait), "stage.locomotion_weight", 0), "sim.rate", rate));
            // At a walk the lock has time to shuffle it along on real plants.
            assert!(rigid.skim_cm > 20.0 && (gait == "walk" || rigid.slide_worst_cm > 100.0), "{gait}: {rigid:?}");
        }
    }
}

#[test]
fn nothing_depends_on_how_long_or_how_far_a_run_goes() {
    let lasting = |seconds: u32| {
        let mut scenario = case("lean-dilutes");
        // A longer run would draw larger differences.
        scenario["params"]["life.variation"] = 0.into();
        scenario["seconds"] = seconds.into();
        measured(scenario)
    };
    let (short, long) = (lasting(6), lasting(3600));
    assert!(short.lean_deg > 20.0 && long.travel_m > 16_000.0, "{short:?} {long:?}");
    for name in ["lean_deg", "pop_cm", "spin_deg", "dip_cm", "lock_pull_cm", "self_cm"] {
        assert_near(long.get(name).unwrap() as f32, short.get(name).unwrap() as f32, 0.02, name);
    }
    assert!(long.slide_worst_cm < 0.05 && long.skim_cm + long.float_cm + long.sink_cm < 0.1, "{long:?}");
}

#[test]
fn a_real_slide_counts_as_much_far_from_the_origin() {
    let turning_at = |at: f64| {
        let input = json!([
            {"at": 0, "move": [1, 1], "gait": "sprint"}, {"at": at - 5.0, "move": [0, 0]},
            {"at": at, "look": 120, "mode": "strafe", "set": {"foot_lock.weight": 0, "yaw.in_place": false}},
        ]);
        measured(json!({"seconds": at + 2.0, "params": {"life.weight_shift": 0, "life.variation": 0}, "input": input}))
            .slide_worst_cm
    };
    assert!(turning_at(8.0) > 5.0);
    assert_near(turning_at(600.0), turning_at(8.0), 0.05, "the slide");
}

#[test]
fn the_lock_reports_its_pull_and_its_own_steps() {
    let [locked, free] = [1, 0].map(|weight| run(with(there_and_back("jog"), "foot_lock.weight", weight)));
    let gaps = ["leftFoot", "rightFoot"].into_iter().flat_map(|foot| locked.joint(foot).iter().zip(free.joint(foot)));
    let furthest = gaps.map(|(shown, animated)| 100.0 * shown.distance(*animated)).fold(0.0, f32::max);
    assert_near(locked.metrics.lock_pull_cm, furthest, 0.02, "the pull");
    assert_eq!((locked.metrics.forced_steps, free.metrics.lock_pull_cm < 0.01), (0, true));

    // With no clips, every plant but the first two is the lock's doing.
    let swivel = json!({"seconds": 4, "params": {"yaw.in_place": false}, "input": [
        {"at": 0.5, "mode": "strafe", "look": 120},
    ]});
    let shuffle = measured(swivel.clone());
    assert!(shuffle.forced_steps >= 2 && shuffle.forced_steps == shuffle.plants - 2, "{shuffle:?}");
    for off in [with(swivel.clone(), "foot_lock.weight", 0), with(swivel, "stage.foot_lock", false)] {
        let metrics = measured(off);
        assert!(metrics.forced_steps == 0 && metrics.lock_pull_cm < 0.01, "{metrics:?}");
    }
}

#[test]
fn travel_and_path_error_follow_the_hips() {
    let take = run(there_and_back("run"));
    let hips = take.joint("hips");
    let travel = hips.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
    assert_near(take.metrics.travel_m, travel, 1e-4, "the travel");

    let capsule = take.signal("position.x").iter().zip(take.signal("position.z"));
    let gaps = hips.iter().zip(capsule).map(|(hips, (x, z))| hips.xz().distance([x.unwrap(), z.unwrap()].into()));
    assert_near(take.metrics.path_error_cm, 100.0 * gaps.sum::<f32>() / hips.len() as f32, 1e-3, "the path error");
    assert!(measured(case("drop-is-pop")).travel_m < 0.5);
    assert_near(measured(json!({"scene": "creature-course", "seconds": 5})).travel_m, 7.2, 0.05, "the creature's");
}

#[test]
fn a_body_overlaps_itself_only_when_it_folds_through_itself() {
    assert_eq!(measured(json!({"seconds": 2})).self_cm, 0.0);
    let loose = with(with(case("fall-is-slide"), "ragdoll.self_collision", false), "ragdoll.limits", false);
    let [solid, loose] = [case("fall-is-slide"), loose].map(|scenario| measured(scenario).self_cm);
    assert!(loose > 8.0 && loose > solid, "{loose} against {solid}");
}

#[test]
fn rewinding_gives_the_same_figures() {
    let scenario = json!({"seconds": 20, "params": {"sim.rate": 144}, "input": [
        {"at": 0, "move": [0, 1], "gait": "sprint"}, {"at": 13, "do": "drop"},
        {"at": 15, "set": {"stage.locomotion": false}}, {"at": 17, "do": "shove", "impulse": [300, 0, 0]},
    ]});
    let straight = played(scenario);
    let mut playback = Playback::new(straight.scenario().clone());
    for tick in [straight.ticks(), 1900, 2300, 600, straight.ticks()] {
        playback.seek(tick);
    }
    assert_eq!(playback.simulation().metrics(), straight.metrics());
}
