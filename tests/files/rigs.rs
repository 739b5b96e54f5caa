//! Rigs and loops as tools really write them, from `tests/cases/rigs`. Each is judged by its mesh or its steps.

use footwork::{Analysis, CharacterUse, ClipUse, Corrections, Humanoid, Simulation, examine};
use footwork_files::{Model, Property};
use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::common::models::{assets_of, importing, read, skin};
use crate::common::program::{folder, printed, refusal};

fn case(name: &str) -> Model {
    read(format!("tests/cases/rigs/{name}"))
}

fn walking(model: &Model, imports: Value) -> Simulation {
    let scenario = json!({"seconds": 6, "params": {"life.variation": 0}, "input": [{"move": [0, 1], "gait": "walk"}]});
    importing(model, imports, scenario).unwrap()
}

const MAPS: [(&str, &[(&str, &str)]); 10] = [
    ("control-plain-rig.gltf", &[("hips", "Hips"), ("leftHand", "Hand.L")]),
    ("rigify-default-export.glb", &[("hips", "DEF-spine"), ("head", "DEF-spine.006"), ("leftLowerLeg", "DEF-shin.L")]),
    ("rigify-deform-only.glb", &[("hips", "DEF-spine"), ("head", "DEF-spine.006"), ("rightHand", "DEF-hand.R")]),
    ("spine-beside-pelvis.gltf", &[("hips", "CC_Base_Hip"), ("spine", "CC_Base_Waist")]),
    (
        "foot-controls-as-legs.gltf",
        &[("leftUpperLeg", "UpperLeg.L"), ("leftLowerLeg", "LowerLeg.L"), ("leftFoot", "Foot.L")],
    ),
    ("hands-under-ik.gltf", &[("leftUpperArm", "UpperArm.L"), ("leftLowerArm", "LowerArm.L"), ("leftHand", "Hand.L")]),
    ("mesh-named-hand.gltf", &[("leftHand", "Palm1.L")]),
    ("end-nodes-no-bind.gltf", &[("leftFoot", "LowerLeg.L_end")]),
    ("no-hand-bones.gltf", &[("leftLowerArm", "LowerArm.L")]),
    ("names-with-suffix.gltf", &[("rightFoot", "Foot.R_Armature")]),
];

#[test]
fn inspect_gives_the_bones_that_carry_the_mesh() {
    let here = std::env::current_dir().unwrap().join("tests/cases/rigs");
    for (name, joints) in MAPS {
        let found = &printed(&here, &["inspect", name])["humanoid"];
        joints.iter().for_each(|(joint, node)| assert_eq!(found[joint], *node, "{name}"));
    }
    let height = Humanoid::detect(&case("foot-controls-as-legs.gltf"), &Corrections::default()).unwrap().height();
    assert!((height - 1.82).abs() < 0.03, "{height}");
}

#[test]
fn every_limb_of_the_mesh_follows_and_none_comes_off() {
    for name in
        MAPS.map(|(name, _)| name).into_iter().chain(["../formats/plain-rig.fbx", "../formats/plain-rig-draco.glb"])
    {
        let model = case(name);
        let (mut simulation, mut nodes) = (walking(&model, json!({"character": CharacterUse::default()})), Vec::new());
        for _ in 0..12 {
            (0..13).for_each(|_| simulation.step());
            simulation.retargeter().unwrap().nodes(&simulation.shown_joints(), false, &mut nodes);
            let (points, joints) = (skin(&model, &nodes), simulation.shown_joints().map(|it| it.w_axis.truncate()));
            let nearest =
                |point: Vec3, list: &[Vec3]| list.iter().map(|it| it.distance(point)).fold(f32::MAX, f32::min);
            for (joint, at) in footwork::joint_names().zip(joints) {
                let is_limb = ["Leg", "Arm", "Foot", "Hand"].iter().any(|part| joint.ends_with(part));
                assert!(!is_limb || nearest(at, &points) < 0.13, "{name}: no mesh is at {joint}");
            }
            let furthest = points.iter().map(|&point| nearest(point, &joints)).fold(0.0, f32::max);
            assert!(furthest < 0.33, "{name}: some mesh is {furthest} m from every joint");
        }
    }
}

#[test]
fn a_map_that_the_mesh_does_not_follow_names_its_joint_and_can_be_overruled() {
    let bones = ["UpperArm:upper_arm", "LowerArm:forearm", "Hand:hand"].map(|pair| pair.split_once(':').unwrap());
    let bones = bones.map(|(ours, its)| (format!("left{ours}"), format!("ORG-{its}.L"))).to_vec();
    let (model, corrections) = (case("rigify-default-export.glb"), Corrections { bones, ..Corrections::default() });
    let fault = Humanoid::detect(&model, &corrections).unwrap_err();
    assert!(fault.contains("does not follow leftLowerArm") && fault.contains("moves with \"DEF-"), "{fault}");
    assert!(Humanoid::detect(&model, &Corrections { trusted: true, ..corrections }).is_ok());
}

#[test]
fn a_file_that_is_no_humanoid_says_so() {
    let here = folder(
        "rigs-stick",
        &[("stick.bvh", b"HIERARCHY ROOT a { OFFSET 0 1 0 CHANNELS 0 } MOTION Frames: 0 Frame Time: 1")],
    );
    assert_eq!(printed(&here, &["inspect", "stick.bvh"])["humanoid"], Value::Null);
    assert!(refusal(&here, &["roles", "stick.bvh"]).contains("no two arms and two legs"));
}

/// How far each ankle gets ahead of the other, with this as the walk.
fn leads(model: &Model) -> [f32; 2] {
    let mut simulation = walking(model, json!({"clips": [{"file": {"name": ""}, "role": "walk"}]}));
    let mut leads = [0.0_f32; 2];
    while !simulation.finished() {
        simulation.step();
        let [left, right] = ["leftFoot", "rightFoot"].map(|joint| simulation.joint_position(joint).unwrap().z);
        if simulation.time() > 3.0 {
            leads = [leads[0].max(left - right), leads[1].max(right - left)];
        }
    }
    leads
}

/// The loop with its keys moved this much later, and without its last few.
fn saved(mut model: Model, later: f32, dropped: usize) -> Model {
    let clip = &mut model.clips[0];
    for track in clip.tracks.iter_mut().filter(|track| track.times.len() > 2) {
        let keys = track.times.len() - dropped;
        track.values.truncate(keys * if track.property == Property::Rotation { 4 } else { 3 });
        track.times = track.times[..keys].into();
        clip.seconds = track.times[keys - 1];
    }
    clip.tracks
        .iter_mut()
        .for_each(|it| it.times = it.times.iter().map(|time| time.min(clip.seconds) + later).collect());
    clip.seconds += later;
    model
}

#[test]
fn no_loop_limps_wherever_its_keys_begin_and_with_or_without_its_closing_key() {
    for (name, ahead) in
        [("control-walk-first-key-zero", 0.68), ("walk-first-key-late", 0.68), ("walk-hand-keyed", 0.78)]
    {
        for (later, dropped) in [(0.0, 0), (0.0, 1), (1.0 / 24.0, 1), (200.0, 0)] {
            let found = leads(&saved(case(&format!("{name}.gltf")), later, dropped));
            assert!(
                found.iter().all(|lead| (lead - ahead).abs() < 0.05),
                "{name}, {later} s late, less {dropped}: {found:?}"
            );
        }
    }
}

#[test]
fn markers_and_edits_are_in_the_file_s_own_time() {
    let assets = assets_of(&saved(case("walk-hand-keyed.gltf"), 10.0, 0));
    let markers = |edits: Value| {
        let wanted: ClipUse =
            serde_json::from_value(json!({"file": {"name": ""}, "role": "walk", "edits": edits})).unwrap();
        Analysis::of(&examine(&wanted, &assets).unwrap(), &assets).markers
    };
    let found = markers(json!({}));
    assert!((10.0..10.05).contains(&found.range[0]) && found.sync.iter().all(|times| times[0] >= 10.0), "{found:?}");
    assert_eq!(markers(json!({"range": [10.25, 10.75]})).range, [10.25, 10.75]);
}

#[test]
fn a_head_that_rests_pitched_looks_where_its_mesh_does() {
    let level = case("control-plain-rig.gltf");
    let mut pitched = level.clone();
    pitched.nodes.iter_mut().find(|node| node.name == "Head").unwrap().rest.rotation *= Quat::from_rotation_x(0.6);
    let [level, pitched] = [level, pitched].map(|model| {
        let (simulation, mut nodes) = (walking(&model, json!({"character": CharacterUse::default()})), Vec::new());
        simulation.retargeter().unwrap().nodes(&simulation.shown_joints(), false, &mut nodes);
        skin(&model, &nodes)
    });
    assert!(!crate::common::looks_different(&level, &pitched, 0.02));
}

#[test]
fn scenery_that_was_saved_with_a_character_is_left_behind() {
    let mut model = case("control-plain-rig.gltf");
    let tree = footwork_files::Trs { translation: Vec3::X * 3.0, ..Default::default() };
    model.order.push(model.nodes.len());
    model.nodes.push(footwork_files::Node { mesh: Some(0), rest: tree, ..Default::default() });
    let humanoid = Humanoid::detect(&model, &Corrections::default()).unwrap();
    assert_eq!(
        Vec::from_iter((0..model.nodes.len()).filter(|&node| humanoid.is_prop(&model, node))),
        [model.nodes.len() - 1]
    );
}
