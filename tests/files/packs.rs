//! Whole packs of clips: the roles that are proposed for them, and play with all of them at once.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use footwork::{AssetLibrary, ClipUse, FileRef, Role, Scenario, SetExport, Simulation, Travel, propose};
use footwork_files::bundle::Bundle;
use footwork_files::{Model, write_glb};
use serde_json::{Value, json};

use crate::common::mash::{Watch, mashed};
use crate::common::models::{assets_of, public, read};
use crate::common::program::{folder, printed};
use crate::common::{looks_different, seeds, start};

/// Our own set, as a stranger's pack.
static OURS: LazyLock<Model> = LazyLock::new(|| SetExport::new(&start(json!({})), Travel::RootMotion).finish());

fn place(name: &str) -> usize {
    OURS.clips.iter().position(|clip| clip.name == name).unwrap_or_else(|| panic!("there is no {name}"))
}

/// Some of our clips, each under another name.
fn pack(clips: &[(&str, &str)]) -> Model {
    let renamed = |&(ours, name): &(&str, &str)| footwork_files::Animation {
        name: name.into(),
        ..OURS.clips[place(ours)].clone()
    };
    Model { clips: clips.iter().map(renamed).collect(), ..OURS.clone() }
}

fn proposed(assets: &AssetLibrary) -> Vec<(String, String)> {
    let name = |clip: usize| assets.get(&FileRef::default()).unwrap().clips[clip].name.clone();
    propose(&[Default::default()], assets).into_iter().map(|it| (it.role.to_string(), name(it.clip))).collect()
}

#[track_caller]
fn assert_has(found: &[(String, String)], wanted: &[(&str, &str)]) {
    wanted.iter().for_each(|&(role, clip)| assert!(found.contains(&(role.into(), clip.into())), "{role}: {found:?}"));
}

fn playing(mut scenario: Value, clips: Vec<ClipUse>, assets: &AssetLibrary) -> Simulation {
    scenario["version"] = 1.into();
    let mut scenario = Scenario::from_json(&scenario.to_string()).unwrap();
    scenario.imports_mut().clips = clips;
    assert_eq!(scenario.attach(assets), []);
    Simulation::new(scenario)
}

#[test]
fn names_propose_roles_and_the_motion_has_the_last_word() {
    let found = proposed(&assets_of(&pack(&[
        ("bow", "Swim_Idle"),
        ("idle", "Armature|Idle_Loop"),
        ("walk_cycle", "Walking_A"),
        ("run_cycle", "Running"),
        ("walk_strafe_back", "Walk 2"),
        ("jog_strafe_left", "JogStrafeLeft"),
        ("get_up_front", "StandUp"),
        ("wave", "Dance Body Roll"),
        ("turn_-90", "Left Turn 90"),
        ("forehand_0", "Sword_Slash"),
    ])));
    let wanted = [("idle", "Armature|Idle_Loop"), ("walk", "Walking_A"), ("jog", "Running"), ("run", "Running")];
    assert_has(&found, &wanted);
    assert_has(
        &found,
        &[("walk_strafe_back", "Walk 2"), ("jog_strafe_left", "JogStrafeLeft"), ("get_up_front", "StandUp")],
    );
    assert_has(&found, &[("turn", "Left Turn 90"), ("attack", "Sword_Slash")]);
    assert!(found.iter().all(|(role, _)| !["roll", "get_up_back", "half_turn"].contains(&&**role)), "{found:?}");
}

#[test]
fn nameless_clips_are_known_by_their_motion() {
    let clips = ["idle", "walk_cycle", "sprint_cycle", "walk_strafe_right", "roll_to_stand", "get_up_back"];
    let found =
        proposed(&assets_of(&pack(&clips.into_iter().zip(["01", "02", "03", "04", "05", "06"]).collect::<Vec<_>>())));
    let wanted = [
        ("idle", "01"),
        ("walk", "02"),
        ("sprint", "03"),
        ("walk_strafe_right", "04"),
        ("roll", "05"),
        ("get_up_back", "06"),
    ];
    assert_has(&found, &wanted);
}

/// The clip of ours that suits a role, and input that makes the default graph play that role.
fn audition(role: &str) -> (String, Value) {
    let (gait, rest) = role.split_once('_').unwrap_or((role, ""));
    let armed = |then: Value| json!([{"at": 0, "do": "equip"}, then]);
    let act = |action: &str| json!({"at": 1.5, "do": action});
    let ways = ["", "ahead_right", "right", "back_right", "back", "back_left", "left", "ahead_left"];
    let toward = |way: &str| {
        let eighths = ways.iter().position(|&known| known == way || way == "forward").unwrap_or(0);
        crate::common::moves::toward(45.0 * eighths as f64)
    };
    let going = |gait: &str, then: Value| json!([{"move": [0, 1], "gait": gait}, then]);
    let (clip, input): (String, Value) = match (role, rest) {
        ("idle" | "additive", _) => ("bow".into(), json!([])),
        ("walk" | "jog" | "run" | "sprint", _) => (format!("{role}_cycle"), going(role, json!({}))),
        (_, "start") => (format!("{role}_0"), going(gait, json!({}))),
        (_, "stop") => (format!("{role}_0"), going(gait, json!({"at": 2, "move": [0, 0]}))),
        (_, "pivot") => (
            OURS.clips.iter().find(|it| it.name.starts_with(role)).unwrap().name.clone(),
            going(gait, json!({"at": 2, "move": [0, -1]})),
        ),
        _ if rest.starts_with("strafe") => {
            // Our walk on the spot hardly lifts its feet.
            (
                role.replace("walk_strafe_on", "jog_strafe_on"),
                json!([{"mode": "strafe", "gait": gait, "move": toward(&rest[7..]).map(|it| it + 0.01)}, {"at": 1.5, "move": [0.3, 0]}]),
            )
        }
        ("turn", _) => ("turn_90".into(), json!([{"mode": "strafe", "look": 100}])),
        ("half_turn", _) => ("turn_-180".into(), json!([{"mode": "strafe", "look": 170}])),
        ("jump", _) => ("leap_left".into(), json!([act("jump")])),
        ("leap", _) => ("jump".into(), going("run", act("jump"))),
        ("fall", _) => ("cheer".into(), json!([{"do": "drop", "height": 4}])),
        ("roll", _) => ("roll_to_stand_mirrored".into(), json!([act("roll")])),
        ("get_up_back" | "get_up_front", _) => (
            role.into(),
            json!([{"at": 0.1, "do": "shove", "impulse": [0, 0, if rest == "up_back" { -400 } else { 400 }]}]),
        ),
        ("attack" | "forehand" | "backhand" | "overhead" | "rising", _) => {
            let swings = (0..40).map(|press| json!({"at": 1.0 + 0.4 * f64::from(press), "do": "attack"}));
            ("overhead_0".into(), [json!({"do": "equip"})].into_iter().chain(swings).collect())
        }
        ("guard", _) => ("dodge_back".into(), armed(json!({"mode": "strafe"}))),
        ("sword_carried", _) => ("idle".into(), armed(json!({}))),
        ("kick", _) => ("kick_0".into(), json!([act(role)])),
        ("bash", _) => ("punch".into(), json!([])),
        ("recoil", _) => ("bow".into(), json!([])),
        ("equip", _) => ("unequip".into(), armed(json!({}))),
        ("unequip", _) => ("equip".into(), armed(act(role))),
        _ if gait == "dodge" => {
            ("dodge_back".into(), json!([{"at": 1.5, "do": "dodge", "mode": "strafe", "move": toward(rest)}]))
        }
        ("wave" | "cheer" | "punch" | "bow", _) => ("turn_45".into(), json!([{"do": "gesture", "name": role}])),
        ("landing", _) => ("bow".into(), json!([act("jump")])),
        ("turbo", _) => ("bow".into(), going("jog", json!({"at": 2, "gait": "sprint"}))),
        ("long_attack", _) => ("bow".into(), armed(act(role))),
        _ if gait == "lean" => (
            "bow".into(),
            json!([{"move": [0, 1], "gait": "run"}, {"at": 1, "move": [1, 0]}, {"at": 2, "move": [0, 1]}, {"at": 3, "move": [0, 0]}]),
        ),
        _ if gait == "breath" => ("bow".into(), going("sprint", json!({"at": 15, "move": [0, 0]}))),
        _ => ("bow".into(), json!([])),
    };
    let is_long = ["breath", "backhand", "overhead", "rising", "get"].contains(&gait);
    // Only a foe has a shield.
    let scene = if gait == "shield" { "arena" } else { "flat" };
    (clip, json!({"scene": scene, "seconds": if is_long { 17 } else { 4 }, "input": input}))
}

#[test]
fn a_clip_in_any_role_changes_the_motion_where_that_role_plays() {
    // These play only when a foe has its say.
    let in_a_fight = ["bash", "recoil", "hit_front", "hit_right", "hit_back", "hit_left"];
    let assets = assets_of(&OURS);
    let finish = |mut simulation: Simulation| {
        let mut shown = Vec::new();
        while !simulation.finished() {
            simulation.step();
            shown.extend(simulation.shown_joints().map(|joint| joint.w_axis.truncate()));
            let foes = simulation.fight().foes().iter().map(|foe| foe.character.world_pose());
            shown.extend(foes.flat_map(|pose| (0..20).map(|joint| pose.position(joint))));
        }
        assert!(shown.iter().all(|joint| joint.is_finite()));
        shown
    };
    let mut unchanged = Vec::new();
    for role in Role::all() {
        let (clip, scenario) = audition(&role.to_string());
        let wanted = ClipUse { clip: place(&clip), role, ..ClipUse::default() };
        let theirs = playing(scenario.clone(), vec![wanted], &assets);
        let is_changed = if in_a_fight.contains(&&*role.to_string()) {
            let [ours, theirs] =
                [&start(json!({})), &theirs].map(|it| SetExport::new(it, Travel::Hips).finish().to_bytes());
            ours != theirs
        } else {
            looks_different(&finish(theirs), &finish(start(scenario)), 0.002)
        };
        unchanged.extend((!is_changed).then(|| role.to_string()));
    }
    assert_eq!(unchanged, [""; 0]);
}

#[test]
fn a_clip_that_does_not_suit_its_role_is_refused_with_the_reason() {
    let assets = assets_of(&OURS);
    for (role, clip, words) in [
        ("roll", "walk_cycle", "head over heels"),
        ("get_up_back", "get_up_front", "on its front"),
        ("get_up_front", "idle", "begins lying"),
        ("turn", "idle", "25° or more"),
        ("walk_strafe_left", "walk_strafe_right", "travels right, and this role goes left"),
        ("equip", "walk_cycle", "never goes there"),
        ("kick", "idle", "swings a leg"),
    ] {
        let wanted = ClipUse { clip: place(clip), role: role.parse().unwrap(), ..ClipUse::default() };
        let problem =
            footwork::Analysis::of(&footwork::examine(&wanted, &assets).unwrap(), &assets).problem.unwrap_or_default();
        assert!(problem.contains(words), "{clip} as {role}: {problem}");
    }
}

#[test]
fn a_folder_or_a_zip_of_files_is_a_pack_too() {
    let files = [("Walking", "walk_cycle"), ("Fast Run", "run_cycle"), ("Idle", "idle")]
        .map(|(file, ours)| (format!("pack/{file}.glb"), write_glb(&pack(&[(ours, "mixamo.com")])).unwrap()));
    let here = folder("packs", &files.each_ref().map(|(name, bytes)| (&**name, &**bytes)));
    fs::write(here.join("pack.zip"), Bundle { files: files.into() }.write(&mut |_| ()).unwrap()).unwrap();
    fs::write(here.join("pack/damaged.fbx"), "Kaydara FBX").unwrap();
    let roles = printed(&here, &["roles", "pack"]);
    assert_eq!(roles, printed(&here, &["roles", "pack.zip"]));
    assert_eq!((&roles[1]["role"], &roles[1]["file"]["name"]), (&json!("walk"), &json!("Walking.glb")));

    let mut scenario = json!({"version": 1, "seconds": 2, "input": [{"move": [0, 1]}]});
    fs::write(here.join("plain.json"), scenario.to_string()).unwrap();
    scenario["imports"] = json!({"clips": roles});
    fs::write(here.join("pack/cast.json"), scenario.to_string()).unwrap();
    let digest = |arguments: &[&str]| printed(&here, arguments)["digest"].clone();
    assert_eq!(digest(&["run", "plain.json", "--pack", "pack.zip"]), digest(&["run", "pack/cast.json"]));
    assert_ne!(digest(&["run", "plain.json"]), digest(&["run", "pack/cast.json"]));
}

#[test]
fn the_public_packs_are_playable_with_their_own_clips() {
    let packs: [(&str, &[(&str, &str)]); 2] = [
        (
            "rigs/kaykit_Knight.glb",
            &[
                ("idle", "Idle"),
                ("walk", "Walking_A"),
                ("run", "Running_A"),
                ("run_strafe_left", "Running_Strafe_Left"),
                ("get_up_back", "Lie_StandUp"),
                ("dodge_left", "Dodge_Left"),
                ("fall", "Jump_Idle"),
            ],
        ),
        (
            "rigs/quaternius_ual_rigify/AnimationLibrary_Godot_Standard.gltf",
            &[
                ("idle", "Idle_Loop"),
                ("walk", "Walk_Loop"),
                ("jog", "Jog_Fwd_Loop"),
                ("sprint", "Sprint_Loop"),
                ("roll", "Roll"),
                ("attack", "Sword_Attack"),
                ("fall", "Jump_Loop"),
                ("guard", "Sword_Idle"),
            ],
        ),
    ];
    for (file, wanted) in packs {
        let Some(path) = public(file) else { return eprintln!("skipped: FOOTWORK_SHARED is not set") };
        let assets = assets_of(&read(path));
        assert_has(&proposed(&assets), wanted);
        let (clips, mut states, mut slides) = (propose(&[Default::default()], &assets), BTreeSet::new(), Vec::new());
        for seed in 0..seeds(20) {
            let mut simulation = playing(mashed(seed, "flat", true), clips.clone(), &assets);
            let (mut watch, mut snap) = (Watch::default(), 0.0_f32);
            while !simulation.finished() {
                simulation.step();
                states.insert(simulation.player().state_name().to_owned());
                snap = watch.snaps(&simulation).iter().map(|it| it.value).fold(snap, f32::max);
            }
            let slide = json!(simulation.metrics())["slide_worst_cm"].as_f64().unwrap();
            assert!(snap < 15.0, "{file}, seed {seed}: a snap of {snap} cm");
            slides.push(slide);
        }
        slides.sort_by(f64::total_cmp);
        assert!(slides[slides.len() * 9 / 10] < 3.0, "{file}: {slides:?}");
        assert!(["cycle", "roll"].iter().all(|&state| states.contains(state)), "{states:?}");
    }
}
