//! A character of another build moves as smoothly as the mannequin, and its own mesh keeps out of the scene.

use footwork::{CharacterUse, Simulation};
use footwork_files::Model;
use glam::Vec3;
use serde_json::{Value, json};

use crate::common::mash::{Watch, mashed};
use crate::common::models::{importing, public, read, skin};
use crate::common::{run, seeds, start};

/// A cartoon: the plain rig, with a head that is wider than the capsule.
fn big_headed() -> Model {
    let (mut model, neck) = (read("tests/cases/rigs/control-plain-rig.gltf"), Vec3::Y * 1.56);
    let parts = model.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives);
    for at in parts.flat_map(|part| &mut part.positions).filter(|at| at[1] > neck.y) {
        *at = (neck + (Vec3::from(*at) - neck) * Vec3::new(4.5, 2.5, 4.5)).into();
    }
    model
}

fn wearing(model: &Model, scenario: Value) -> Simulation {
    importing(model, json!({"character": CharacterUse::default()}), scenario).unwrap()
}

/// The centimetres by which the mesh goes deepest into the ground or a block.
fn deepest(model: &Model, scenario: Value) -> f32 {
    let (mut simulation, mut nodes, mut deepest) = (wearing(model, scenario), Vec::new(), 0.0_f32);
    while !simulation.finished() {
        simulation.step();
        simulation.retargeter().unwrap().nodes(&simulation.shown_joints(), false, &mut nodes);
        for point in skin(model, &nodes) {
            let inside = simulation.world().blocks().iter().map(|block| {
                let local = block.rotation.conjugate() * (point - block.centre);
                (block.half_size - local.abs().with_y(local.y)).min_element()
            });
            deepest = inside.fold(deepest.max(-point.y), f32::max);
        }
    }
    100.0 * deepest
}

fn worst_snap(mut simulation: Simulation) -> (f32, f32) {
    let (mut watch, mut snap) = (Watch::default(), 0.0_f32);
    while !simulation.finished() {
        simulation.step();
        snap = watch.snaps(&simulation).iter().map(|it| it.value).fold(snap, f32::max);
    }
    (snap, simulation.metrics().slide_worst_cm)
}

fn builds() -> [Value; 3] {
    [json!({"retarget.legs": 0.6}), json!({"retarget.legs": 1.4}), json!({"retarget.legs": 0.8, "retarget.arms": 1.5})]
}

#[test]
fn a_large_head_keeps_out_of_a_wall() {
    // The long wall is 6 m to the right of the start, and a little behind it.
    let input = json!([{"move": [0.8, -0.6], "gait": "jog"}, {"at": 4, "move": [0, 0]}]);
    let depth = deepest(&big_headed(), json!({"scene": "playground", "seconds": 5, "input": input}));
    assert!(depth < 3.0, "{depth} cm");
}

#[test]
fn a_large_head_keeps_out_of_the_stairs_that_it_falls_on() {
    let fall = json!({"at": 4.2, "move": [0, 0], "do": "shove", "joint": "chest", "impulse": [0, 0, 300]});
    let input = json!([{"move": [0, 1], "gait": "walk"}, fall]);
    let depth = deepest(&big_headed(), json!({"scene": "playground", "seconds": 11, "input": input}));
    assert!(depth < 8.0, "{depth} cm");
}

#[test]
fn a_roll_neither_snaps_a_long_arm_nor_drags_a_short_leg() {
    let roll = json!({"seconds": 2, "input": [{"at": 0.3, "do": "roll"}]});
    let variants = builds().map(|params| start(json!({"params": params, "seconds": 2, "input": roll["input"]})));
    for (build, simulation) in variants.into_iter().chain([wearing(&big_headed(), roll.clone())]).enumerate() {
        let (snap, slide) = worst_snap(simulation);
        assert!(snap <= 12.0 && slide < 1.0, "build {build}: snap {snap}, slide {slide}");
    }
}

#[test]
fn short_legs_swing_clear_of_a_ramp() {
    // Up the steepest, which is behind the start and to the right.
    let input = json!([{"move": [0.27, -0.96], "gait": "jog"}]);
    let climb = run(json!({"scene": "playground", "seconds": 6.5, "params": {"retarget.legs": 0.5}, "input": input}));
    let highest = climb.joint("hips").iter().map(|at| at.y).fold(0.0, f32::max);
    assert!(highest > 1.5 && climb.metrics.sink_cm < 0.5, "{:?}", climb.metrics);
}

#[test]
fn key_mashing_snaps_no_joint_of_any_build() {
    for (params, seed) in builds().iter().flat_map(|params| (0..seeds(30)).map(move |seed| (params, seed))) {
        let mut scenario = mashed(seed, "flat", true);
        scenario["params"] = params.clone();
        let (snap, slide) = worst_snap(start(scenario));
        assert!(snap <= 12.0 && slide < 3.0, "{params}, seed {seed}: snap {snap}, slide {slide}");
    }
}

/// With `--nocapture`, the soak prints the table in docs/import.md.
#[test]
fn key_mashing_jolts_public_rigs_little_more_than_the_mannequin() {
    for name in [
        "rigs/mesh2motion_ue_names_human-male.glb",
        "fbx/maya_kenney_character_7700_binary.fbx",
        "rigs/kaykit_Knight.glb",
    ] {
        let Some(model) = public(name).map(read) else { return };
        for acts in [false, true] {
            let runs = (0..seeds(24)).map(|seed| worst_snap(wearing(&model, mashed(seed, "playground", acts))));
            let (mut snaps, mut slides): (Vec<_>, Vec<_>) = runs.unzip();
            let [snap, slide] = [&mut snaps, &mut slides].map(|all| {
                all.sort_by(f32::total_cmp);
                [all[all.len() / 2], all[all.len() - 1]]
            });
            println!("{name}, actions {acts}: snap {snap:.1?}, slide {slide:.1?}");
            assert!(snap[0] <= 12.0 && snap[1] <= 16.0, "{name}: {snap:?}");
        }
    }
}

#[test]
fn a_character_of_our_own_build_is_left_as_the_mannequin_is() {
    let mut scenario = mashed(2, "playground", false);
    scenario["params"] = json!({"retarget.rest_arms": 45});
    let mut simulation = start(scenario);
    while !simulation.finished() {
        simulation.step();
        for (joint, shown) in simulation.shown_joints().iter().enumerate() {
            let gap = shown.w_axis.truncate().distance(simulation.player().world_pose().position(joint));
            assert!(gap < 0.03, "joint {joint} is {gap} m out at {} s", simulation.time());
        }
    }
}
