//! Motion and parameters for other programs.

mod three;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine as _;
use footwork::{
    AssetLibrary, CharacterUse, Export, Exported, FileRef, MotionFormat, Playback, Scenario, Simulation, Travel,
    Variant,
};
use footwork_files::{Image, Model, Node, Primitive, Trs, write_glb};
use glam::{Quat, Vec3};
use serde_json::{Value, json};
use three::Expected;

use crate::common::models::read;
use crate::common::program::{folder, footwork, printed};

/// One red pixel.
const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

/// A run, a pivot, a cut and a fall, on uneven ticks whose rate changes.
fn scenario(params: Value) -> String {
    let scenario = json!({"version": 1, "seconds": 5, "params": params, "input": [
        {"at": 0, "move": [1, 1], "gait": "run", "do": "equip"},
        {"at": 1.3, "move": [-1, -1], "set": {"sim.jitter": 0.6}},
        {"at": 2.4, "move": [0, 0], "do": "attack", "set": {"sim.rate": 35}},
        {"at": 3.3, "do": "shove", "impulse": [0, 0, 300]},
    ]});
    scenario.to_string()
}

fn started(scenario: &str, character: Option<&Path>) -> Simulation {
    let (mut scenario, mut assets) = (Scenario::from_json(scenario).unwrap(), AssetLibrary::default());
    if let Some(path) = character {
        assets.add(FileRef::default(), read(path));
        scenario.imports_mut().character = Some(CharacterUse::default());
    }
    assert_eq!(scenario.attach(&assets), []);
    Simulation::new(scenario)
}

/// Exports `NAME.glb` and `NAME.bvh` with the command line.
fn exported(folder: &Path, name: &str, params: Value, character: Option<&Path>) -> Expected {
    let (scenario, [glb, bvh]) = (scenario(params), ["glb", "bvh"].map(|kind| format!("{name}.{kind}")));
    fs::write(folder.join("scenario.json"), &scenario).unwrap();
    // Root motion takes a file's own root nodes along, which the viewer leaves where they are.
    let travel = if name == "variant" { "root-motion" } else { "hips" };
    let mut arguments = vec!["run", "scenario.json", "--glb", &glb, "--bvh", &bvh, "--travel", travel];
    arguments.extend(character.iter().flat_map(|path| ["--character", path.to_str().unwrap()]));
    printed(folder, &arguments);
    Expected::of(&folder.join(glb), started(&scenario, character))
}

/// A long-legged mannequin as an artist might bring it: in centimetres with Z up, under other names, and textured.
fn stranger() -> Model {
    let build = scenario(json!({"retarget.legs": 1.2, "retarget.rest_arms": 80, "retarget.bone_roll": 40}));
    let mut model = footwork::mannequin_model(started(&build, None).retargeter().unwrap().variant().unwrap());
    let (top, find) = (model.nodes.len(), |name| footwork::joint_names().position(|known| known == name));
    for node in &mut model.nodes {
        (node.name, node.parent) = (format!("rig:{}", node.name), node.parent.or(Some(top)));
    }
    let rest = Trs { rotation: Quat::from_rotation_x(90f32.to_radians()), scale: Vec3::splat(100.0), ..Trs::default() };
    model.nodes.push(Node { name: "Armature".into(), rest, ..Node::default() });

    let bytes = base64::prelude::BASE64_STANDARD.decode(PNG).unwrap();
    model.images.push(Image { mime: "image/jpeg".into(), bytes });
    model.materials[0].image = Some(0);
    let positions = vec![[0.0, 0.2, 0.0], [0.1, 0.2, 0.0], [0.0, 0.3, 0.0]];
    let feather = Primitive { positions, normals: vec![[0.0; 3]; 3], indices: vec![0, 1, 2], ..Primitive::default() };
    model.meshes[0].primitives.insert(0, feather.clone());
    model.meshes.push(footwork_files::Mesh { name: "Feather".into(), primitives: vec![feather] });
    // It is mirrored, and has the name of a joint of ours.
    let rest = Trs { scale: Vec3::new(1.0, -2.0, 1.0), ..Trs::default() };
    model.nodes.push(Node { name: "head".into(), parent: find("head"), mesh: Some(1), rest, ..Node::default() });
    model
}

#[test]
fn glb_is_valid_and_three_js_plays_it_as_we_do() {
    let folder = folder("export-ours", &[]);
    let character = folder.join("character.glb");
    fs::write(&character, write_glb(&stranger()).unwrap()).unwrap();
    three::check(&[
        exported(&folder, "mannequin", json!({}), None),
        exported(&folder, "variant", json!({"retarget.legs": 0.8, "retarget.bone_roll": 30}), None),
        exported(&folder, "stranger", json!({}), Some(&character)),
    ]);

    // The BVH has the same joints where the GLB has them, and the stranger's are not the mannequin's.
    let joints = |file: &str, metres: f32| {
        let (model, mut pose, mut world) = (read(folder.join(file)), Vec::new(), Vec::new());
        model.pose(Some(0), f32::MAX, &mut pose);
        model.to_world(&pose, &mut world);
        let at = |name| world[model.nodes.iter().position(|node| node.name == name).unwrap()].w_axis.truncate();
        ["hips", "head", "leftHand", "rightLowerLeg", "rightFoot"].map(|name| at(name) * metres).to_vec()
    };
    assert!(!crate::common::looks_different(&joints("stranger.glb", 1.0), &joints("stranger.bvh", 0.01), 0.001));
    assert!(crate::common::looks_different(&joints("mannequin.bvh", 0.01), &joints("stranger.bvh", 0.01), 0.02));
}

#[test]
fn so_is_that_of_every_public_humanoid() {
    let Some(shared) = std::env::var_os("FOOTWORK_SHARED").map(PathBuf::from) else {
        return std::io::stderr().write_all(b"skipped: FOOTWORK_SHARED is not set\n").unwrap();
    };
    let folder = folder("export-public", &[]);
    let export = |file: &str| {
        let file = shared.join("import").join(file);
        exported(&folder, file.file_stem().unwrap().to_str().unwrap(), json!({}), Some(&file))
    };
    three::check(
        &[
            "khronos/RiggedFigure/glTF-Binary/RiggedFigure.glb",
            "rigs/kaykit_Knight.glb",
            "rigs/mesh2motion_ue_names_human-addon-animations.glb",
            "rigs/mesh2motion_ue_names_human-male.glb",
            "rigs/quaternius_ual_rigify/AnimationLibrary_Godot_Standard.gltf",
            "rigs/viverse_vrm_names/mannequin.glb",
            "rigs/viverse_vrm_names/walk.glb",
            "rigs/vrm0_cryptovoxels.vrm",
            "rigs/vrm1_isBinary_Overrides.vrm",
            "fbx/maya_kenney_character_7700_binary.fbx",
            "bvh/cmu_mixed_line_ends_12_01.bvh",
            "bvh/crlf_cm_bvh_test2.bvh",
            "bvh/makehuman_6ch_tpose.bvh",
            "bvh/zup_mixed_orders_dab.bvh",
            "bvh/zxy_24fps_walk01.bvh",
        ]
        .map(export),
    );
}

#[test]
fn a_range_holds_the_ticks_that_play_in_it_and_leaves_the_playback_where_it_was() {
    let text = r#"{"version": 1, "seconds": 3, "input": [{"move": [0, 1]}, {"at": 1.5, "set": {"sim.rate": 10}}]}"#;
    let mut playback = Playback::new(Scenario::from_json(text).unwrap());
    playback.seek(20);
    let digest = playback.simulation().digest();
    let mut export = |from, to, format| Export::new(&mut playback, from, to, format).map(Export::finish);
    let (Ok(Exported::Bvh(whole)), Ok(Exported::Bvh(part)), Ok(Exported::Model(model))) = (
        export(-1.0, 9.0, MotionFormat::Bvh),
        export(1.0, 2.0, MotionFormat::Bvh),
        export(1.0, 2.0, MotionFormat::Glb(Travel::Hips)),
    ) else {
        panic!("an export failed")
    };
    assert!(
        [(2.0, 1.0), (1.0, 1.0), (5.0, 6.0)].iter().all(|&(from, to)| export(
            from,
            to,
            MotionFormat::Glb(Travel::Hips)
        )
        .is_err())
    );
    assert_eq!(playback.simulation().digest(), digest);
    let mut long = Playback::new(Scenario::from_json(r#"{"version": 1, "seconds": 3000}"#).unwrap());
    assert!(Export::new(&mut long, 0.0, 3000.0, MotionFormat::Bvh).is_err_and(|cause| cause.contains("150,000")));

    let frames =
        |file| Vec::from_iter(str::from_utf8(file).unwrap().split("Frame Time").last().unwrap().lines().skip(1));
    assert_eq!((frames(&whole).len(), &frames(&whole)[60..95]), (105, &frames(&part)[..]));
    let times = &model.clips[0].tracks[0].times;
    assert_eq!((times.len(), times[0]), (35, 0.0));
    assert!((times[1] - 1.0 / 60.0).abs() < 1e-6 && (times[34] - times[33] - 0.1).abs() < 1e-6);
}

#[test]
fn a_range_that_has_yet_to_be_simulated_is_reached_a_tick_at_a_time() {
    let scenario = Scenario::from_json(r#"{"version": 1, "seconds": 61, "input": [{"move": [0, 1]}]}"#).unwrap();
    let mut sliced = Playback::new(scenario.clone()).in_slices();
    sliced.head_for_tick(3000);
    let [whole, late] = [&mut Playback::new(scenario), &mut sliced].map(|playback| {
        let mut export = Export::new(playback, 60.0, 61.0, MotionFormat::Bvh).unwrap();
        let calls = (1..).find(|_| export.advance() == 1.0).unwrap();
        let Exported::Bvh(file) = export.finish() else { panic!("it is no BVH file") };
        (calls, file)
    });
    assert!(whole.0 == 60 && late.0 > 1000 && whole.1 == late.1, "{} and {} calls", whole.0, late.0);
    assert_eq!(sliced.wanted_tick(), 3000);
}

#[test]
fn a_failed_export_changes_no_file() {
    let folder = folder("export-failures", &[]);
    let character = write_glb(&footwork::mannequin_model(Variant::PLAIN)).unwrap();
    fs::write(folder.join("me.glb"), &character).unwrap();
    fs::write(folder.join("kept.bvh"), "earlier").unwrap();
    let full_disk =
        Path::new("/dev/full").exists().then_some((&["#v=1&seconds=1", "--glb", "/dev/full"][..], "/dev/full"));
    let refusals = [
        (&["#v=1&scene=creature-course", "--glb", "me.glb"][..], "creature-course has none"),
        (&["#v=1", "--character", "me.glb", "--glb", "./me.glb"], "a file of its own"),
        (&["#v=1", "--character", "nobody.glb", "--glb", "me.glb"], "nobody.glb"),
        (&["#v=1", "--glb", "nowhere/out.glb"], "cannot write nowhere"),
        (&["#v=1", "--glb", "."], "cannot write ."),
    ];
    for (arguments, cause) in refusals.into_iter().chain(full_disk) {
        let output = footwork(&folder, &[&["run", "--bvh", "kept.bvh", "--csv", "new.csv"], arguments].concat());
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(cause), "{message} lacks {cause}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "{message}");
        assert_eq!(fs::read(folder.join("kept.bvh")).unwrap(), b"earlier");
        assert!(fs::read(folder.join("me.glb")).unwrap() == character);
    }
}

#[test]
fn params_gives_a_scenarios_values_for_an_engine() {
    let folder = folder("export-params", &[]);
    let value = |arguments: &[&str], id: &str| {
        let table = printed(&folder, &[&["params", "--engine"], arguments].concat());
        assert_eq!(table["parameters"].as_array().unwrap().len(), footwork::parameters().len());
        table["parameters"].as_array().unwrap().iter().find(|row| row["id"] == id).unwrap()["value"].clone()
    };
    assert_eq!(value(&["unreal"], "gait.run_speed"), 450.0);
    assert_eq!(value(&["Unreal", "--set", "gait.run_speed=5"], "gait.run_speed"), 500.0);
    assert_eq!(value(&["godot", "#v=1&dummy.bearing=10"], "dummy.bearing"), -0.1745329);
    for arguments in [&["params", "--engine", "source"][..], &["params", "#v=1"], &["params", "--set", "lean.gain=1"]] {
        assert_eq!(footwork(&folder, arguments).status.code(), Some(2));
    }
}
