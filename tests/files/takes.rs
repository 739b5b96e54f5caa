//! A user's clips in our roles. Most takes here are recordings of our own character, disguised as a stranger's.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, LazyLock};

use footwork::{Analysis, AssetLibrary, BvhWriter, ClipUse, Explanation, FileRef, Role, Scenario, Simulation, examine};
use footwork_files::{Model, NoFolder, Property};
use glam::Vec3;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::common::moves::toward;
use crate::common::{seeds, start};

/// Our character's run from `from` seconds on, as a BVH file.
fn record(scenario: Value, from: f64) -> Vec<u8> {
    let mut simulation = start(scenario);
    let (ticks, skipped) = (simulation.scenario().ticks().0, (from * 60.0) as u32);
    let mut writer = BvhWriter::mannequin(Vec::new(), ticks - skipped, 1.0 / 60.0).unwrap();
    for tick in 0..ticks {
        simulation.step();
        if tick >= skipped {
            writer.frame(simulation.player().pose()).unwrap();
        }
    }
    writer.finish().unwrap()
}

/// Going at a gait along the heading 130°, and changing the stick at 3.5 s.
fn going(gait: &str, then: [f64; 2], seconds: f64, params: Value) -> Value {
    let input = json!([{"at": 0, "move": toward(130.0), "gait": gait}, {"at": 3.5, "move": then}]);
    json!({"seconds": seconds, "params": params, "input": input})
}

fn model(name: &str, bytes: &[u8]) -> Model {
    footwork_files::read(name, bytes, &mut NoFolder).unwrap().model
}

fn hips_track(model: &mut Model) -> &mut footwork_files::Track {
    model.clips[0].tracks.iter_mut().find(|track| track.property == Property::Translation).unwrap()
}

static ASSETS: LazyLock<AssetLibrary> = LazyLock::new(|| {
    let take = |scenario: Value, from: f64| model("take.bvh", &record(scenario, from));
    let (on, back) = (toward(130.0), toward(-50.0));
    let gently = json!({"movement.braking": 6, "movement.acceleration": 6});
    let slow_walk = take(going("walk", on, 5.5, json!({"gait.walk_speed": 1.1})), 2.5);

    let mut small = slow_walk.clone();
    small.nodes.iter_mut().for_each(|node| {
        (node.rest.translation, node.tip) = (node.rest.translation * 0.6, node.tip.map(|tip| tip * 0.6))
    });
    hips_track(&mut small).values.iter_mut().for_each(|value| *value *= 0.6);
    let mut in_place = slow_walk.clone();
    hips_track(&mut in_place).values.chunks_mut(3).for_each(|at| (at[0], at[2]) = (0.0, 0.0));
    let mut endless = slow_walk.clone();
    endless.clips[0].seconds = 1e6 / 30.0;
    let mut collapsed = slow_walk.clone();
    hips_track(&mut collapsed).values[90] = 1e30;

    let setting_off = json!({"seconds": 3, "input": [{"at": 0.5, "move": [0, 1], "gait": "run"}]});
    let swing = json!({"seconds": 3.2, "input": [{"at": 0, "do": "equip"}, {"at": 2, "do": "attack"}]});
    let bow = json!({"seconds": 2.5, "input": [{"at": 0.1, "do": "gesture", "name": "bow"}]});
    let takes = [
        ("walk.bvh", slow_walk),
        ("small.bvh", small),
        ("in-place.bvh", in_place),
        ("endless.bvh", endless),
        ("broken.bvh", collapsed),
        ("run.bvh", take(going("run", on, 4.2, json!({})), 2.5)),
        ("pivot.bvh", take(going("run", back, 6.0, gently.clone()), 2.5)),
        ("stop.bvh", take(going("run", [0.0; 2], 5.5, gently), 2.5)),
        ("start.bvh", take(setting_off, 0.0)),
        ("stand.bvh", take(json!({"seconds": 1}), 0.0)),
        ("pose.bvh", take(json!({"seconds": 1.0 / 60.0}), 0.0)),
        ("swing.bvh", take(swing, 1.9)),
        ("bow.bvh", take(bow, 0.0)),
        ("empty.bvh", Model::default()),
    ];
    let mut assets = AssetLibrary::default();
    takes.into_iter().for_each(|(name, model)| assets.add(FileRef { name: name.into(), ..FileRef::default() }, model));
    assets
});

fn wanted(role: &str, file: &str, edits: Value) -> Value {
    json!({"file": {"name": file}, "role": role, "edits": edits})
}

fn analyse(wanted: Value) -> Analysis {
    Analysis::of(&examine(&serde_json::from_value::<ClipUse>(wanted).unwrap(), &ASSETS).unwrap(), &ASSETS)
}

/// A run with these clips, and what was left out of it.
fn attach(mut scenario: Value, clips: &[Value], assets: &AssetLibrary) -> (Simulation, Vec<String>) {
    (scenario["version"], scenario["imports"]) = (1.into(), json!({"clips": clips}));
    let mut scenario = Scenario::from_json(&scenario.to_string()).unwrap();
    let problems = scenario.attach(assets).iter().map(ToString::to_string).collect();
    (Simulation::new(scenario), problems)
}

/// Plays to the end, and returns the name of every clip that was played.
fn finish(simulation: &mut Simulation) -> Vec<String> {
    let mut played = Vec::new();
    while !simulation.finished() {
        simulation.step();
        assert!(footwork::joint_names().all(|joint| simulation.joint_position(joint).unwrap().is_finite()));
        played.extend(simulation.player().clips().map(|(playhead, _)| playhead.motion.name.clone()));
    }
    played.sort();
    played.dedup();
    played
}

fn play(scenario: Value, clips: &[Value]) -> Simulation {
    let (mut simulation, problems) = attach(scenario, clips, &ASSETS);
    assert_eq!(problems, [""; 0]);
    finish(&mut simulation);
    simulation
}

struct Dice(TestRng);

impl Dice {
    fn new(seed: u32) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8)))
    }

    fn upto(&mut self, high: f64) -> f64 {
        high * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()].clone()
    }

    /// Sets off, turns, reverses and stops at random.
    fn play(&mut self, seconds: f64) -> Value {
        let (mut input, mut at, mut heading) = (Vec::new(), 0.2, 0.0);
        while at < seconds {
            let turn = self.upto(360.0);
            heading += self.pick(&[180.0, turn]);
            let stick = self.pick(&[[0.0; 2], toward(heading), toward(heading), toward(heading)]);
            input.push(json!({"at": at, "move": stick, "gait": self.pick(&["walk", "run", "run", "jog"])}));
            at += 0.2 + self.upto(2.0);
        }
        json!({"seconds": seconds, "input": input})
    }
}

/// Random play leaves no plant sliding, and plays a clip whose name begins with each of `names`.
fn assert_playable(clips: &[Value], assets: &AssetLibrary, names: &[&str]) {
    let mut played = Vec::new();
    for seed in 0..seeds(20) {
        let (mut simulation, problems) = attach(Dice::new(seed).play(30.0), clips, assets);
        assert_eq!(problems, [""; 0]);
        played.extend(finish(&mut simulation));
        let metrics = simulation.metrics();
        assert!(
            metrics.slide_worst_cm < 3.0 && metrics.sink_cm < 1.0 && metrics.pop_cm < 15.0,
            "seed {seed}: {:?} {metrics:?}",
            simulation.worst()
        );
    }
    for name in names {
        assert!(
            played.iter().any(|played| played == name || played.starts_with(&format!("{name} ("))),
            "{name} in {played:?}"
        );
    }
}

#[test]
fn a_walk_is_read_alike_at_any_size_and_in_place() {
    for (file, in_place) in [("walk.bvh", false), ("small.bvh", false), ("in-place.bvh", true)] {
        let Analysis { markers, problem, .. } = analyse(wanted("walk", file, json!({})));
        assert_eq!((problem, markers.in_place), (None, in_place), "{file}");
        assert!((markers.speed - 1.1).abs() < 0.06, "{file} goes at {}", markers.speed);
        let [from, to] = markers.range;
        assert!((to - from - 1.187).abs() < 0.04, "{file} loops over {from} to {to}");
        for contacts in &markers.contacts {
            let stance = (contacts[1][1] - contacts[1][0]) / (to - from);
            assert!((0.55..0.68).contains(&stance), "{file} is down for {stance}");
        }
        assert!(markers.yaw.iter().all(|key| key[1].abs() < 8.0), "{file}: {:?}", markers.yaw);
    }
}

#[test]
fn a_pivot_is_found_with_its_standstill_and_its_half_turn() {
    let markers = analyse(wanted("run_pivot", "pivot.bvh", json!({}))).markers;
    assert!((markers.standstill - 1.75).abs() < 0.12, "{}", markers.standstill);
    assert!((markers.yaw.last().unwrap()[1].abs() - 180.0).abs() < 10.0, "{:?}", markers.yaw);
}

#[test]
fn cycles_keep_their_feet_still_without_the_lock_and_loop_without_a_pop() {
    for (gait, file) in [("walk", "walk.bvh"), ("walk", "in-place.bvh"), ("run", "run.bvh")] {
        let scenario = json!({"seconds": 8, "params": {"foot_lock.weight": 0}, "input": [{"at": 0, "move": [0, 1], "gait": gait}]});
        let (mut simulation, _) = attach(scenario, &[wanted(gait, file, json!({}))], &ASSETS);
        (0..180).for_each(|_| simulation.step());
        let mut balls: Vec<Vec3> = Vec::new();
        while !simulation.finished() {
            simulation.step();
            balls.push(simulation.joint_position("leftToes").unwrap());
        }
        assert_eq!(Explanation::of(&simulation, "head").unwrap().clips[0].name, file.trim_end_matches(".bvh"));
        let planted: Vec<_> = balls.windows(2).filter(|two| two.iter().all(|ball| ball.y < 0.002)).collect();
        assert!(planted.len() > 30, "{file} is planted for {} ticks", planted.len());
        let slide: f32 = planted.iter().map(|two| two[0].distance(two[1])).sum();
        assert!(slide < 0.05, "{file} slides {slide} m in five seconds");
        let pop = balls.windows(3).map(|three| (three[0] + three[2] - 2.0 * three[1]).length()).fold(0.0, f32::max);
        assert!(pop < 0.06, "{file} pops by {pop} m");
    }
}

#[test]
fn a_whole_set_of_takes_is_playable() {
    let roles = [
        ("idle", "stand"),
        ("walk", "walk"),
        ("run", "run"),
        ("run_start", "start"),
        ("run_stop", "stop"),
        ("run_pivot", "pivot"),
    ];
    let clips = roles.map(|(role, name)| wanted(role, &format!("{name}.bvh"), json!({})));
    assert_playable(&clips, &ASSETS, &roles.map(|(_, name)| name));
}

#[test]
fn the_reference_captures_are_playable_with_no_edits() {
    let Some(shared) = std::env::var_os("FOOTWORK_SHARED").map(PathBuf::from) else {
        return std::io::stderr().write_all(b"skipped: FOOTWORK_SHARED is not set\n").unwrap();
    };
    let (names, mut assets) = (["walk", "run", "run-pivot"], AssetLibrary::default());
    let clips = names.map(|role| {
        let name = format!("{role}.bvh");
        let model = model(&name, &std::fs::read(shared.join("reference/mocap").join(&name)).unwrap());
        assets.add(FileRef { name: name.clone(), ..FileRef::default() }, model);
        wanted(role, &name, json!({}))
    });
    assert_playable(&clips, &assets, &names);
}

#[test]
fn a_get_up_ends_in_the_users_idle() {
    let input = json!([{"at": 0.5, "do": "shove", "joint": "chest", "impulse": [0, 0, -400]}]);
    let bowing = wanted("idle", "bow.bvh", json!({"range": [0.95, 1.05]}));
    let (mut simulation, _) = attach(json!({"seconds": 8, "input": input}), &[bowing], &ASSETS);
    while !simulation.finished() {
        simulation.step();
        assert!(simulation.joint_position("hips").unwrap().y < 1.1, "in the air at {} s", simulation.time());
    }
    assert_eq!(Explanation::of(&simulation, "head").unwrap().clips[0].name, "bow");
}

#[test]
fn an_attack_hits_at_any_bearing_but_only_within_its_strike() {
    let hits = |bearing: i32, edits: Value| {
        let input = json!([{"at": 0, "do": "equip"}, {"at": 1, "do": "attack"}]);
        let scenario = json!({"scene": "dummy", "seconds": 2.2, "params": {"dummy.bearing": bearing}, "input": input});
        let simulation = play(scenario, &[wanted("attack", "swing.bvh", edits)]);
        simulation.events().iter().filter(|event| json!(event)["kind"] == "hit").map(|hit| hit.t).collect::<Vec<_>>()
    };
    for bearing in [0, 70, -160] {
        assert!(matches!(hits(bearing, json!({}))[..], [t] if (1.3..1.8).contains(&t)), "at {bearing}°");
    }
    let too_soon = hits(0, json!({"strike": [0.0, 0.06]}));
    assert!(too_soon.iter().all(|&t| t < 1.25), "{too_soon:?}");
}

#[test]
fn an_additive_bends_the_body_by_its_weight_and_against_its_base() {
    let head = |clips: &[Value]| play(json!({"seconds": 1}), clips).joint_position("head").unwrap().z;
    let upright = head(&[]);
    let bowed = |edits: Value| head(&[wanted("additive", "bow.bvh", edits)]) - upright;
    let full = bowed(json!({}));
    assert!(full > 0.15, "{full}");
    assert!((0.4..0.65).contains(&(bowed(json!({"weight": 0.5})) / full)));
    assert!(bowed(json!({"base": {"own": 1.0}})).abs() < 0.03);
    for base in [json!("idle"), json!({"other": {"file": {"name": "stand.bvh"}, "clip": 0, "time": 0}})] {
        assert!((bowed(json!({"base": base})) - full).abs() < 0.06, "{base}");
    }
}

#[test]
fn every_edit_changes_the_motion_and_survives_a_link() {
    let cases = [
        ("walk", "walk.bvh", json!({"speed": 0.9})),
        ("walk", "walk.bvh", json!({"own_pace": true})),
        ("walk", "walk.bvh", json!({"range": [0.3, 1.4]})),
        ("walk", "walk.bvh", json!({"contacts": [[[0.1, 0.5], [1.3, 1.7], [2.5, 2.9]], [[0.7, 1.1], [1.9, 2.3]]]})),
        ("walk", "walk.bvh", json!({"sync": [[0.2, 1.4, 2.6], [0.7, 1.9]]})),
        ("walk", "walk.bvh", json!({"yaw": [[0, 20]]})),
        ("run_pivot", "pivot.bvh", json!({"standstill": 1.9})),
        ("run_pivot", "pivot.bvh", json!({"own_pace": true})),
    ];
    for (role, file, edits) in cases {
        let scenario = going(&role[..role.find('_').unwrap_or(4)], toward(-50.0), 4.0, json!({}));
        let [detected, edited] =
            [json!({}), edits.clone()].map(|edits| play(scenario.clone(), &[wanted(role, file, edits)]));
        assert_ne!(detected.digest(), edited.digest(), "{edits}");
        let link = footwork::Link { scenario: edited.scenario().clone(), view: Default::default() }.write();
        assert_eq!(footwork::Link::read(&link).unwrap().scenario.imports(), edited.scenario().imports());
    }
}

#[test]
fn a_clip_that_does_not_suit_its_role_is_told_why_and_ours_plays() {
    let cases = [
        ("walk", "stand.bvh", "a step with each foot"),
        ("run", "pose.bvh", "a step with each foot"),
        ("sprint", "walk.bvh", "too slow for a sprint"),
        ("idle", "in-place.bvh", "an idle stays where it is"),
        ("run_start", "run.bvh", "a start begins at rest"),
        ("run_stop", "run.bvh", "a stop ends at rest"),
        ("run_pivot", "stop.bvh", "goes back the way that it came"),
        ("attack", "stand.bvh", "an attack swings an arm"),
        ("idle", "empty.bvh", "has no clips"),
        ("walk", "broken.bvh", "broken.bvh as walk"),
    ];
    let ours = play(json!({"seconds": 0.2}), &[]).digest();
    for (role, file, cause) in cases {
        let (mut simulation, problems) = attach(json!({"seconds": 0.2}), &[wanted(role, file, json!({}))], &ASSETS);
        assert!(problems.len() == 1 && problems[0].contains(cause), "{role} from {file}: {problems:?}");
        finish(&mut simulation);
        assert_eq!(simulation.digest(), ours);
    }
}

#[test]
fn a_single_frame_is_an_idle_and_an_endless_clip_is_cut_short() {
    play(json!({"seconds": 0.5}), &[wanted("idle", "pose.bvh", json!({}))]);
    let endless = analyse(wanted("walk", "endless.bvh", json!({})));
    assert_eq!((endless.seconds, endless.problem), (120.0, None));
}

#[test]
fn impossible_edits_are_named_when_a_scenario_is_read() {
    let cases = [
        (wanted("walk", "a", json!({"range": [2, 1]})), "clips[0].edits: range"),
        (wanted("walk", "a", json!({"speed": 99})), "speed"),
        (wanted("walk", "a", json!({"yaw": []})), "yaw"),
        (wanted("walk", "a", json!({"sync": [vec![0; 501], []]})), "sync"),
        (wanted("walk", "a", json!({"colour": 1})), "colour"),
        (wanted("dance", "a", json!({})), "unknown role \"dance\""),
    ];
    for (clip, cause) in cases {
        let error = Scenario::from_json(&json!({"version": 1, "imports": {"clips": [clip]}}).to_string()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn no_edits_of_any_clip_in_any_role_panic() {
    let roles: Vec<_> = Role::all().map(String::from).collect();
    let files = ["walk", "in-place", "run", "pivot", "stop", "start", "stand", "pose", "swing"];
    let suited =
        [("walk", "walk"), ("run_pivot", "pivot"), ("run_stop", "stop"), ("run_start", "start"), ("attack", "swing")];
    for seed in 0..10 * seeds(150) {
        let mut dice = Dice::new(seed);
        let (any, suited) = ((dice.pick(&roles), dice.pick(&files)), dice.pick(&suited));
        let (role, file) = dice.pick(&[any, (suited.0.into(), suited.1)]);
        let mut time = || {
            let inside = dice.upto(3.5);
            dice.pick(&[0.0, 3590.0, inside, inside, inside, inside])
        };
        let mut span = || {
            let (a, b) = (time(), time());
            [a.min(b), a.max(b) + 0.001]
        };
        let all = json!({
            "range": span(), "strike": span(), "standstill": span()[0], "speed": span()[0].min(20.0),
            "contacts": [[span(), span()], [span()]], "sync": [span(), &span()[..seed as usize % 3]],
            "yaw": [span(), [span()[0], 90.0 * span()[0].min(40.0)]], "base": {"own": span()[1]},
            "in_place": seed % 2 == 0, "own_pace": true,
        });
        let mut edits = all.as_object().unwrap().clone();
        edits.retain(|_, _| dice.upto(1.0) < 0.35);
        let gait = role.split('_').next().filter(|gait| ["walk", "jog", "sprint"].contains(gait)).unwrap_or("run");
        let input = json!([
            {"at": 0, "move": [1, 0], "gait": gait, "do": "equip"}, {"at": 1.3, "move": [-1, 0]},
            {"at": 2.8, "move": [0, 0]}, {"at": 3.6, "do": "attack"},
        ]);
        let params = json!({"sim.rate": dice.pick(&[10, 30, 60]), "root_motion.enabled": dice.upto(1.0) < 0.3});
        let scenario =
            json!({"scene": dice.pick(&["flat", "playground"]), "seconds": 4.5, "params": params, "input": input});
        let clip = wanted(&role, &format!("{file}.bvh"), edits.into());
        println!("{clip}");
        finish(&mut attach(scenario, &[clip], &ASSETS).0);
    }
}

#[test]
fn a_clip_is_freed_with_the_last_run_that_plays_it() {
    let simulation = play(json!({"seconds": 0.1}), &[wanted("idle", "stand.bvh", json!({}))]);
    let footwork::SharedMotion::Users(clip) = &simulation.player().clips().next().unwrap().0.motion else {
        panic!("our own idle is playing")
    };
    let (clip, snapshot) = (Arc::downgrade(clip), simulation.clone());
    drop(simulation);
    assert!(clip.upgrade().is_some());
    drop(snapshot);
    assert!(clip.upgrade().is_none());
}

#[test]
fn the_command_line_puts_a_clip_in_a_role() {
    let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("take #1.bvh");
    std::fs::write(&file, record(json!({"seconds": 0.5}), 0.0)).unwrap();
    let run = |clip: String| {
        Command::new(env!("CARGO_BIN_EXE_footwork")).args(["run", "#v=1&seconds=1", "--clip", &clip]).output().unwrap()
    };
    let file = file.display();
    let [plain, numbered] = ["", "#0"].map(|index| run(format!("idle={file}{index}")));
    assert!(plain.status.success() && plain.stdout == numbered.stdout, "{plain:?}");
    assert!(!String::from_utf8_lossy(&plain.stdout).contains(&play(json!({"seconds": 1}), &[]).digest()));
    for (clip, cause) in
        [(format!("idle={file}#3"), "no clip 3"), (format!("nap={file}"), "unknown role"), ("idle".into(), "ROLE=FILE")]
    {
        let output = run(clip);
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
