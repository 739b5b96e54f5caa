//! The `footwork` program, and the files it writes.

use crate::common;
use std::fs;
use std::io::Write;
use std::process::{Command, Output};

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde_json::{Value, json};

fn footwork(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_footwork")).args(arguments).output().unwrap()
}

fn printed(arguments: &[&str]) -> Value {
    let output = footwork(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn path(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"))
}

fn scenario() -> Value {
    json!({"version": 1, "seconds": 4, "input": [
        {"at": 0.2, "move": [1, 1], "gait": "run"},
        {"at": 1.5, "move": [-1, -1]},
        {"at": 2.5, "do": "shove", "impulse": [0, 0, 300]},
    ]})
}

fn saved(name: &str) -> String {
    fs::write(path(name), scenario().to_string()).unwrap();
    path(name)
}

#[test]
fn a_file_its_link_and_the_library_agree() {
    let file = saved("agree.json");
    let report = printed(&["run", &file]);
    assert_eq!((&report["digest"], &report["ticks"]), (&json!(common::run(scenario()).digest), &json!(240)));
    let fall = report["events"].as_array().unwrap().iter().find(|event| event["kind"] == "ragdoll").unwrap();
    assert_eq!(fall["actor"], "player");
    assert!((2.5..2.55).contains(&fall["t"].as_f64().unwrap()));
    let link = printed(&["link", &file])["link"].as_str().unwrap().to_owned();
    fs::write(path("link.txt"), format!("https://example.org/{link}\n")).unwrap();
    assert_eq!([printed(&["run", &link]), printed(&["run", &path("link.txt")])], [report.clone(), report]);
}

#[test]
fn set_overrides_a_starting_value() {
    assert_eq!(printed(&["run", "#v=1&seconds=1&sim.rate=30", "--set", "sim.rate=120"])["ticks"], 120);
}

#[test]
fn params_gives_ranges_to_all_but_switches() {
    let params = printed(&["params"]);
    for param in params.as_array().unwrap() {
        assert!(["id", "label", "unit", "help"].iter().all(|key| param[key].is_string()), "{param}");
        match param["default"].as_f64() {
            Some(value) => assert!((param["min"].as_f64().unwrap()..=param["max"].as_f64().unwrap()).contains(&value)),
            None => assert!(param["default"].is_boolean() && param.get("min").is_none(), "{param}"),
        }
    }
}

#[test]
fn bad_input_gets_one_line_and_status_2() {
    let unwritable = path("missing/out.csv");
    for (arguments, cause) in [
        (&[][..], "requires a subcommand"),
        (&["fly"], "'fly'"),
        (&["run"], "<SCENARIO>"),
        (&["run", "#v=1", "--fast"], "'--fast'"),
        (&["run", "no\nsuch.json"], "cannot read no such.json"),
        (&["run", "#v=1", "--set", "lean.gain"], "ID=VALUE"),
        (&["run", "#v=1", "--set", "lean.gain=much"], "lean.gain must be a number"),
        (&["run", "#v=1", "--csv", &unwritable], "cannot write"),
        (&["link", "#v=9"], "newer"),
        (&["run", "#n=4&v=1&scene=fl"], "cut short"),
    ] {
        let output = footwork(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count(), output.stdout.len()), (Some(2), 1, 0), "{message}");
        assert!(message.contains(cause), "{message} lacks {cause}");
    }
}

#[test]
fn a_refused_run_leaves_existing_files_alone() {
    let (file, earlier) = (saved("kept.json"), path("kept.csv"));
    fs::write(&earlier, "earlier").unwrap();
    assert!(!footwork(&["run", &file, "--csv", &earlier, "--bvh", &path("missing/out.bvh")]).status.success());
    assert!(!footwork(&["run", &file, "--csv", &file]).status.success());
    assert_eq!(fs::read_to_string(earlier).unwrap(), "earlier");
    assert_eq!(fs::read_to_string(file).unwrap(), scenario().to_string());
}

#[test]
fn the_csv_has_a_row_a_tick_with_states_by_name() {
    printed(&["run", &saved("csv.json"), "--csv", &path("out.csv")]);
    let text = fs::read_to_string(path("out.csv")).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    let cell = |row: usize, id| rows[row][rows[0].iter().position(|&column| column == id).unwrap()];
    assert!(rows.len() == 241 && rows.iter().all(|row| row.len() == rows[0].len()));
    assert_eq!([cell(1, "state"), cell(1, "pivot.dot"), cell(180, "state")], ["idle", "", "ragdoll"]);
    assert_eq!(cell(60, "t").parse(), Ok(1.0));
    assert_eq!(cell(60, "speed").parse(), Ok(common::run(scenario()).at("speed", 1.0)));
}

#[test]
fn the_bvh_puts_every_joint_where_the_simulation_has_it() {
    printed(&["run", &saved("bvh.json"), "--bvh", &path("out.bvh")]);
    let text = fs::read_to_string(path("out.bvh")).unwrap();
    let (header, motion) = text.split_once("MOTION\nFrames: 240\nFrame Time: 0.016666667\n").unwrap();
    let take = common::run(scenario());
    let vector =
        |words: &mut dyn Iterator<Item = &str>| Vec3::from([0; 3].map(|_| words.next().unwrap().parse().unwrap()));

    assert_eq!(motion.lines().count(), 240);
    for (frame, line) in motion.lines().enumerate() {
        let (mut words, mut channels) = (header.split_whitespace(), line.split(' '));
        let mut parents = vec![Affine3A::from_translation(vector(&mut channels))];
        while let Some(word) = words.next() {
            let parent = *parents.last().unwrap();
            match word {
                "ROOT" | "JOINT" => {
                    let name = words.next().unwrap();
                    let offset = vector(&mut words.by_ref().skip(2));
                    let [z, x, y] = vector(&mut channels).to_array().map(f32::to_radians);
                    let rotation = Quat::from_euler(EulerRot::ZXY, z, x, y);
                    let world = parent * Affine3A::from_rotation_translation(rotation, offset);
                    let error = Vec3::from(world.translation).distance(take.joint(name)[frame] * 100.0);
                    assert!(error < 0.01, "{name} is {error} cm out in frame {frame}");
                    parents.push(world);
                }
                "End" => parents.push(parent),
                "}" => drop(parents.pop()),
                _ => {}
            }
        }
        assert_eq!(channels.next(), None);
    }
}

#[test]
fn the_metrics_agree_with_the_reference_tool() {
    let Ok(shared) = std::env::var("FOOTWORK_SHARED") else {
        // The test harness would hide `eprintln!`.
        return std::io::stderr().write_all(b"skipped: FOOTWORK_SHARED is not set\n").unwrap();
    };
    // The tool cannot tell that a body is limp, so nothing knocks it down.
    let settings = ["--set", "foot_lock.weight=0", "--set", "stage.physics=false"];
    let report = printed(&[&["run", &saved("feet.json"), "--bvh", &path("feet.bvh")], &settings[..]].concat());
    let tool = Command::new("python3").args([&format!("{shared}/tools/motion.py"), "feet", &path("feet.bvh")]).output();
    let measured: Value = serde_json::from_slice(&tool.unwrap().stdout).unwrap();
    for name in ["plants", "slide_mean_cm", "slide_worst_cm", "skim_cm", "sink_cm", "pop_cm"] {
        let (ours, theirs) = (report["metrics"][name].as_f64().unwrap(), measured[name].as_f64().unwrap());
        assert!((ours - theirs).abs() < 0.02, "{name} is {ours}, against {theirs}");
    }
}
