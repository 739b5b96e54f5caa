//! Finding a humanoid in a model, and wearing it. Rigs are made from our own, and read from `FOOTWORK_SHARED`.

use std::fs;
use std::path::{Path, PathBuf};

use footwork::{Axis, CharacterUse, Corrections, FileRef, Humanoid, Simulation, Variant};
use footwork_files::{Folder, Model, Node, Trs};
use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use crate::common;

const T_POSE: Variant = Variant { rest_arms: 90.0, ..Variant::PLAIN };

fn joint(name: &str) -> usize {
    footwork::joint_names().position(|known| known == name).unwrap()
}

/// Runs, pivots, turns and stops.
fn running() -> Value {
    json!({"seconds": 5.5, "input": [
        {"at": 0.2, "move": [0, 1], "gait": "run"}, {"at": 1.8, "move": [0, -1]},
        {"at": 3.2, "move": [1, 0], "gait": "walk"}, {"at": 4.6, "move": [0, 0]}]})
}

/// Falls on its back and gets up.
fn falling() -> Value {
    json!({"seconds": 7, "input": [{"at": 0.2, "do": "shove", "joint": "chest", "impulse": [0, 0, -400]}]})
}

fn wearing(model: &Model, wanted: CharacterUse, scenario: Value) -> Result<Simulation, String> {
    common::models::importing(
        model,
        json!({"character": CharacterUse { file: FileRef::default(), ..wanted }}),
        scenario,
    )
}

fn detect(model: &Model) -> Humanoid {
    Humanoid::detect(model, &Corrections::default()).unwrap()
}

fn nodes_of(simulation: &Simulation) -> Vec<Mat4> {
    let mut nodes = Vec::new();
    simulation.retargeter().unwrap().nodes(&simulation.shown_joints(), false, &mut nodes);
    nodes
}

/// Adds a node under `parent`, and returns its index.
fn add(model: &mut Model, name: &str, parent: Option<usize>, rest: Trs) -> usize {
    model.nodes.push(Node { name: name.into(), parent, rest, ..Node::default() });
    model.nodes.len() - 1
}

fn at(translation: Vec3) -> Trs {
    Trs { translation, ..Trs::default() }
}

fn sorted(mut model: Model) -> Model {
    let depth = |node: &usize| std::iter::successors(Some(*node), |&node| model.nodes[node].parent).count();
    let mut order: Vec<_> = (0..model.nodes.len()).collect();
    order.sort_by_key(depth);
    model.order = order;
    model
}

fn under_root(mut model: Model, root: Trs) -> Model {
    model.nodes[0].parent = Some(add(&mut model, "Armature", None, root));
    sorted(model)
}

/// A T-pose with what real rigs add: twist bones within the limbs, fingers, and IK controls named like bones.
fn cluttered() -> Model {
    let mut model = under_root(T_POSE.model(), Trs::default());
    for (side, out) in [("left", 1.0), ("right", -1.0)] {
        for bone in ["LowerArm", "Hand", "LowerLeg", "Foot"].map(|bone| joint(&format!("{side}{bone}"))) {
            let (parent, half) = (model.nodes[bone].parent, model.nodes[bone].rest.translation / 2.0);
            let name = format!("{}_twist_01", model.nodes[parent.unwrap()].name);
            model.nodes[bone].parent = Some(add(&mut model, &name, parent, at(half)));
            model.nodes[bone].rest.translation = half;
        }
        for (digit, along, across) in [("Thumb", 0.03, 0.03), ("Index", 0.09, 0.03), ("Pinky", 0.085, -0.03)] {
            let hand = Some(joint(&format!("{side}Hand")));
            let first = add(&mut model, &format!("{side}Hand{digit}1"), hand, at(Vec3::new(out * along, 0.0, across)));
            add(&mut model, &format!("{side}Hand{digit}2"), Some(first), at(Vec3::X * out * 0.04));
        }
        let control = add(&mut model, &format!("ik_foot_{side}"), Some(24), at(Vec3::new(out * 0.09, 0.08, 0.0)));
        add(&mut model, &format!("knee_pole_{side}"), Some(control), at(Vec3::new(0.0, 0.44, 0.5)));
    }
    sorted(model)
}

fn assert_maps_like_ours(model: &Model, scheme: &str) {
    let humanoid = detect(model);
    assert_eq!(humanoid.scheme, scheme);
    for (index, name) in footwork::joint_names().enumerate() {
        assert_eq!(humanoid.bones[index], (!name.ends_with("Heel")).then_some(index), "{name} by {scheme}");
    }
}

/// A model with our own proportions must put every node where the mannequin has that joint.
fn assert_moves_like_ours(model: &Model, what: &str) {
    let mut simulation = wearing(model, CharacterUse::default(), running()).unwrap();
    let bones = simulation.retargeter().unwrap().humanoid.bones;
    for _ in 0..150 {
        simulation.step();
        let (nodes, ours) = (nodes_of(&simulation), simulation.player().world_pose());
        for (index, node) in bones.iter().enumerate().filter_map(|(index, node)| Some((index, (*node)?))) {
            let gap = nodes[node].w_axis.truncate().distance(ours.position(index));
            assert!(gap < 0.01, "{what}: joint {index} is {gap} m out at {} s", simulation.time());
        }
    }
}

#[test]
fn every_naming_scheme_maps_past_twist_bones_fingers_and_controls() {
    // The six of the trunk, then the eight of a side, where `%` is Left or Right and `$` is L or R.
    let schemes = [
        (
            "Mixamo names",
            "mixamorig:",
            "Hips Spine Spine1 Spine2 Neck Head",
            "%Shoulder %Arm %ForeArm %Hand %UpLeg %Leg %Foot %ToeBase",
        ),
        (
            "Unreal names",
            "",
            "pelvis spine_01 spine_02 spine_03 neck_01 head",
            "clavicle_$ upperarm_$ lowerarm_$ hand_$ thigh_$ calf_$ foot_$ ball_$",
        ),
        (
            "Rigify names",
            "DEF-",
            "spine spine.001 spine.002 spine.003 spine.004 spine.006",
            "shoulder.$ upper_arm.$ forearm.$ hand.$ thigh.$ shin.$ foot.$ toe.$",
        ),
        (
            "3ds Max names",
            "Bip01-",
            "Pelvis Spine Spine1 Spine2 Neck Head",
            "$-Clavicle $-UpperArm $-Forearm $-Hand $-Thigh $-Calf $-Foot $-Toe0",
        ),
        (
            "VRoid names",
            "J_Bip_",
            "C_Hips C_Spine C_Chest C_UpperChest C_Neck C_Head",
            "$_Shoulder $_UpperArm $_LowerArm $_Hand $_UpperLeg $_LowerLeg $_Foot $_ToeBase",
        ),
        (
            "CMU names",
            "",
            "root lowerback upperback thorax lowerneck head",
            "$clavicle $humerus $radius $wrist $femur $tibia $foot $toes",
        ),
        (
            "BioVision names",
            "Actor|",
            "Hips Chest Chest2 Chest3 Neck Head",
            "%Collar %Shoulder %Elbow %Wrist %Hip %Knee %Ankle %Toe",
        ),
    ];
    for (scheme, prefix, trunk, limbs) in schemes {
        let mut model = cluttered();
        let side = |long: &str| format!("{} -", limbs.replace('%', long).replace('$', &long[..1]));
        let names = format!("{trunk} {} {}", side("Left"), side("Right"));
        let names = if scheme == "CMU names" { names.to_lowercase() } else { names };
        model.nodes.iter_mut().zip(names.split(' ')).for_each(|(node, name)| node.name = format!("{prefix}{name}"));
        assert_maps_like_ours(&model, scheme);
    }
}

#[test]
fn shape_alone_maps_a_rig_whose_names_say_nothing_or_lie() {
    let mut model = cluttered();
    let names: Vec<_> = model.nodes.iter().map(|node| node.name.clone()).collect();
    model.nodes.iter_mut().zip(names.iter().rev()).for_each(|(node, name)| node.name.clone_from(name));
    assert_maps_like_ours(&model, "The skeleton's shape");
    model.nodes.iter_mut().for_each(|node| node.name.clear());
    assert_maps_like_ours(&model, "The skeleton's shape");
    assert_moves_like_ours(&model, "nameless");
}

#[test]
fn units_axes_and_mirrors_are_found_and_undone() {
    let z_up = Quat::from_rotation_x(90f32.to_radians());
    let cases = [
        (z_up, Vec3::splat(100.0), (0.01, Axis::Z, Axis::NegY)),
        (Quat::from_rotation_y(180f32.to_radians()), Vec3::splat(1.0 / 0.0254), (0.0254, Axis::Y, Axis::NegZ)),
        (Quat::from_rotation_y(1.3), Vec3::new(-1.0, 1.0, 1.0), (1.0, Axis::Y, Axis::X)),
    ];
    for (rotation, scale, expected) in cases {
        let model = under_root(T_POSE.model(), Trs { rotation, scale, translation: Vec3::X * 3.0 });
        let found = detect(&model);
        assert_eq!((found.unit, found.up, found.facing), expected);
        assert!((found.height() - 1.8).abs() < 0.01 && found.rest_pose == "T-pose", "{}", found.height());
        assert_moves_like_ours(&model, &format!("{expected:?}"));
    }
}

#[test]
fn any_rest_pose_gives_the_mannequins_motion() {
    for (rest_arms, bone_roll, name) in [(0.0, 120.0, "Arms down"), (45.0, 0.0, "A-pose"), (90.0, -70.0, "T-pose")] {
        let model = Variant { rest_arms, bone_roll, ..Variant::PLAIN }.model();
        assert_eq!(detect(&model).rest_pose, name);
        assert_moves_like_ours(&model, name);
    }
}

#[test]
fn a_limb_that_rests_bent_and_turned_bends_about_its_own_hinge() {
    let mut model = Variant::PLAIN.model();
    let mut turn = |name: &str, rotation: Quat| model.nodes[joint(name)].rest.rotation = rotation;
    turn("leftUpperArm", Quat::from_rotation_z(1.0) * Quat::from_rotation_y(1.4));
    turn("leftLowerArm", Quat::from_rotation_x(-1.2));
    turn("rightUpperLeg", Quat::from_rotation_x(-0.9) * Quat::from_rotation_y(-0.8));
    turn("rightLowerLeg", Quat::from_rotation_x(1.3));
    let mut simulation = wearing(&model, CharacterUse::default(), running()).unwrap();
    (0..70).for_each(|_| simulation.step());
    // These nodes have the mannequin's own axes, so they must end up with its rotations.
    for bone in ["leftUpperArm", "leftLowerArm", "leftHand", "rightUpperLeg", "rightLowerLeg"].map(joint) {
        let [worn, ours] = [nodes_of(&simulation)[bone], simulation.player().world_pose().matrix(bone)];
        assert!(worn.x_axis.normalize().dot(ours.x_axis) > 0.99, "joint {bone}");
    }
}

#[test]
fn feet_stay_planted_on_legs_of_any_length_and_only_by_ik() {
    let metrics =
        |params: Value| common::run(json!({"params": params, "seconds": 5.5, "input": running()["input"]})).metrics;
    for legs in [0.5, 0.75, 1.4] {
        let solved = metrics(json!({"retarget.legs": legs}));
        assert!(solved.slide_worst_cm < 1.0 && solved.sink_cm < 0.3 && solved.plants > 10, "{legs}: {solved:?}");
    }
    assert!(metrics(json!({"retarget.legs": 0.75, "retarget.foot_ik": 0})).slide_worst_cm > 10.0);
    assert!(metrics(json!({"retarget.legs": 0.75, "retarget.foot_ik": 0, "retarget.hips": 0})).float_cm > 15.0);
}

#[test]
fn a_rig_without_its_optional_bones_still_runs_falls_and_gets_up() {
    let optional = ["chest", "upperChest", "neck", "leftShoulder", "rightShoulder", "leftToes", "rightToes"];
    let corrections =
        Corrections { bones: optional.map(|name| (name.into(), String::new())).into(), ..Corrections::default() };
    let model = Variant { legs: 0.6, arms: 1.4, ..T_POSE }.model();
    assert_wears_well(&model, CharacterUse { corrections, ..CharacterUse::default() }, "the bare rig");
}

#[test]
fn the_character_changes_what_is_shown_and_measured_but_not_the_play() {
    let [ours, worn] = [1.0, 0.8]
        .map(|legs| common::run(json!({"params": {"retarget.legs": legs}, "seconds": 2, "input": running()["input"]})));
    assert_eq!((&ours.events, ours.signal("position.z")), (&worn.events, worn.signal("position.z")));
    assert_ne!(ours.digest, worn.digest);
    assert!((ours.at("body.height", 0.1) - worn.at("body.height", 0.1) - 0.176).abs() < 0.01);
    assert_ne!(ours.signal("angle.knee"), worn.signal("angle.knee"));
}

#[test]
fn corrections_are_obeyed_and_bad_ones_are_named() {
    let model = T_POSE.model();
    let worn = |wanted: Value| {
        let wanted = json!({"file": {"name": "rig"}, "height": wanted["height"], "corrections": wanted["corrections"].as_object().cloned().unwrap_or_default()});
        wearing(&model, serde_json::from_value(wanted).unwrap(), json!({})).map(|run| run.retargeter().unwrap().clone())
    };
    assert!((worn(json!({"height": 1.2})).unwrap().body.height - 1.2).abs() < 1e-3);
    assert!((worn(json!({"corrections": {"unit": 0.5}})).unwrap().body.height - 0.9).abs() < 1e-3);
    let turned = worn(json!({"corrections": {"facing": "-z"}})).unwrap();
    assert_eq!(turned.humanoid.bones[joint("leftHand")], Some(joint("rightHand")));
    let by_index = worn(json!({"corrections": {"bones": [["neck", ""], ["head", "#4"]]}})).unwrap();
    assert_eq!(by_index.humanoid.bones[4..6], [None, Some(4)]);

    for (wanted, cause) in [
        (json!({"height": 0}), "between 0.3 and 20"),
        (json!({"corrections": {"unit": -1}}), "its unit"),
        (json!({"corrections": {"facing": "-y"}}), "along its up axis"),
        (json!({"corrections": {"bones": [["tail", "hips"]]}}), "\"tail\""),
        (json!({"corrections": {"bones": [["head", "#99"]]}}), "\"#99\""),
        (json!({"corrections": {"bones": [["leftHand", ""]]}}), "leftHand"),
        (json!({"corrections": {"bones": [["head", "neck"]]}}), "the same node"),
    ] {
        let problem = worn(wanted).err().unwrap();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn no_bone_map_or_axes_that_are_accepted_give_a_broken_pose() {
    let (model, names) = (cluttered(), footwork::joint_names().collect::<Vec<_>>());
    let axes = [Axis::X, Axis::NegX, Axis::Y, Axis::NegY, Axis::Z, Axis::NegZ];
    let mut accepted = 0;
    for seed in 0..6 * common::seeds(100) as usize {
        let pick = |salt: usize, count: usize| (seed * 7919 + salt).wrapping_mul(2_654_435_761) / 1024 % count;
        let bones = vec![(names[pick(1, 14)].into(), format!("#{}", 24 + pick(2, model.nodes.len() - 24)))];
        let corrections = Corrections { bones, up: Some(axes[pick(3, 6)]), ..Corrections::default() };
        let wanted =
            CharacterUse { corrections, height: Some([0.3, 1.8, 19.0][pick(4, 3)]), ..CharacterUse::default() };
        let Ok(mut simulation) = wearing(&model, wanted, falling()) else { continue };
        accepted += 1;
        for _ in 0..90 {
            simulation.step();
            assert!(nodes_of(&simulation).iter().all(Mat4::is_finite), "seed {seed}");
        }
    }
    assert!(accepted > 3);
}

#[test]
fn what_is_no_humanoid_says_why() {
    let mut beast = Variant { arms: 1.5, ..Variant::PLAIN }.model();
    for (name, degrees) in [("spine", 90f32), ("leftUpperArm", -90.0), ("rightUpperArm", -90.0)] {
        beast.nodes[joint(name)].rest.rotation = Quat::from_rotation_x(degrees.to_radians());
    }
    let mut trunk = T_POSE.model();
    trunk.nodes.truncate(6);
    for (model, why) in [(beast, "four legs"), (sorted(trunk), "no two arms"), (Model::default(), "no two arms")] {
        assert!(Humanoid::detect(&model, &Corrections::default()).unwrap_err().contains(why));
    }
}

/// The turn of a bone about its own length since the rest pose, against the bone above it, in degrees. It reads only
/// the file's nodes.
fn twist(rest: &[Mat4], now: &[Mat4], [above, bone, below]: [usize; 3]) -> f32 {
    let against_above = |pose: &[Mat4]| pose[above].inverse() * pose[bone];
    let (_, turn, _) = (against_above(rest).inverse() * against_above(now)).to_scale_rotation_translation();
    let along = (rest[bone].inverse() * rest[below]).w_axis.truncate().normalize();
    2.0 * libm::atan2f(turn.xyz().dot(along).abs(), turn.w.abs()).to_degrees()
}

/// Plays a run and a fall, and checks the feet, the hinges, and that the body lies on the ground and rises again.
fn assert_wears_well(model: &Model, wanted: CharacterUse, name: &str) {
    let mut simulation =
        wearing(model, wanted.clone(), running()).unwrap_or_else(|problem| panic!("{name}: {problem}"));
    let Humanoid { bones, reference, .. } = simulation.retargeter().unwrap().humanoid.clone();
    let limbs = ["leftUpperArm", "rightUpperArm", "leftUpperLeg", "rightUpperLeg"].map(joint);
    let mut worst = 0.0f32;
    while !simulation.finished() {
        simulation.step();
        let nodes = nodes_of(&simulation);
        let twists = limbs.map(|upper| twist(&reference, &nodes, [0, 1, 2].map(|link| bones[upper + link].unwrap())));
        worst = twists.into_iter().fold(worst, f32::max);
    }
    let metrics = simulation.metrics();
    assert!(worst < 30.0, "{name}: a forearm or a shin twists by {worst}°");
    assert!(metrics.slide_worst_cm < 3.0 && metrics.sink_cm < 0.5 && metrics.plants > 10, "{name}: {metrics:?}");

    let mut simulation = wearing(model, wanted, falling()).unwrap();
    let height = |simulation: &Simulation, name: &str| simulation.joint_position(name).unwrap().y;
    let (standing, mut lying) = (height(&simulation, "hips"), f32::MAX);
    while !simulation.finished() {
        simulation.step();
        for joint in footwork::joint_names() {
            let y = height(&simulation, joint);
            assert!(y > -0.05, "{name}: {joint} is at {y} m at {} s", simulation.time());
        }
        lying = lying.min(height(&simulation, "hips"));
    }
    assert!(lying < 0.65 * standing && (height(&simulation, "hips") - standing).abs() < 0.05, "{name}: {lying} m");
}

struct Beside(PathBuf);

impl Folder for Beside {
    fn side_file(&mut self, path: &str) -> Result<Vec<u8>, String> {
        fs::read(self.0.join(path)).map_err(|error| error.to_string())
    }
}

fn read(path: &Path) -> Model {
    let folder = &mut Beside(path.parent().unwrap().into());
    footwork_files::read(&path.to_string_lossy(), &fs::read(path).unwrap(), folder).unwrap().model
}

#[test]
fn every_public_humanoid_maps_by_name_and_by_shape_and_wears_our_motion() {
    let Some(shared) = std::env::var_os("FOOTWORK_SHARED").map(PathBuf::from) else {
        return eprintln!("skipped: FOOTWORK_SHARED is not set");
    };
    let rigs = [
        "import/khronos/RiggedFigure/glTF-Binary/RiggedFigure.glb",
        "import/rigs/kaykit_Knight.glb",
        "import/rigs/mesh2motion_ue_names_human-addon-animations.glb",
        "import/rigs/mesh2motion_ue_names_human-male.glb",
        "import/rigs/quaternius_ual_rigify/AnimationLibrary_Godot_Standard.gltf",
        "import/rigs/viverse_vrm_names/mannequin.glb",
        "import/rigs/viverse_vrm_names/walk.glb",
        "import/rigs/vrm0_cryptovoxels.vrm",
        "import/rigs/vrm1_isBinary_Overrides.vrm",
        "import/bvh/cmu_mixed_line_ends_12_01.bvh",
        "import/bvh/crlf_cm_bvh_test2.bvh",
        "import/bvh/makehuman_6ch_tpose.bvh",
        "import/bvh/zup_mixed_orders_dab.bvh",
        "import/bvh/zxy_24fps_walk01.bvh",
        "reference/mocap/walk.bvh",
    ];
    for name in rigs {
        let mut model = read(&shared.join(name));
        assert_wears_well(&model, CharacterUse::default(), name);
        let named = detect(&model).bones;
        model.humanoid.clear();
        model.nodes.iter_mut().for_each(|node| node.name.clear());
        let shaped = detect(&model).bones;
        for limb in ["leftUpperArm", "rightUpperArm", "leftUpperLeg", "rightUpperLeg"].map(joint) {
            assert_eq!(shaped[limb..limb + 3], named[limb..limb + 3], "{name}");
        }
    }
    for take in fs::read_dir(shared.join("reference/mocap")).unwrap().map(|entry| entry.unwrap().path()) {
        let found = detect(&read(&take));
        assert_eq!((found.unit, found.up), (0.01, Axis::Y), "{take:?}");
    }
    let fox = read(&shared.join("import/khronos/Fox/glTF-Binary/Fox.glb"));
    assert!(Humanoid::detect(&fox, &Corrections::default()).unwrap_err().contains("not a humanoid"));
}
