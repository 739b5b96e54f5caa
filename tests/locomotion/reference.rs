//! The exported motion against motion capture, measured by an independent tool.
//! These need the reference folder named by `FOOTWORK_SHARED`, and are skipped without it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

fn shared() -> Option<PathBuf> {
    let folder = std::env::var_os("FOOTWORK_SHARED").map(PathBuf::from);
    if folder.is_none() {
        // Written directly, because the test runner hides `eprintln!` in a test that passes.
        std::io::stderr().write_all(b"skipped: FOOTWORK_SHARED is not set\n").unwrap();
    }
    folder
}

fn printed(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Returns the BVH file's path.
fn export(name: &str, seconds: f64, input: Value) -> PathBuf {
    let scenario = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("reference-{name}.json"));
    std::fs::write(&scenario, json!({"version": 1, "seconds": seconds, "input": input}).to_string()).unwrap();
    let bvh = scenario.with_extension("bvh");
    printed(Command::new(env!("CARGO_BIN_EXE_footwork")).arg("run").arg(&scenario).arg("--bvh").arg(&bvh));
    bvh
}

fn measure(shared: &Path, verb: &str, bvh: &Path, options: &[&str]) -> Value {
    printed(Command::new("python3").arg("-B").arg(shared.join("tools/motion.py")).arg(verb).arg(bvh).args(options))
}

fn assert_within(value: &Value, low: f64, high: f64, what: &str) {
    assert!((low..=high).contains(&value.as_f64().unwrap()), "{what} is {value}, outside {low} to {high}");
}

#[test]
fn what_a_side_view_hides_swings_as_a_persons_does() {
    let Some(shared) = shared() else { return };
    let steady = |gait: &str, mode: &str, stick: [i8; 2]| json!([{"at": 0, "move": stick, "gait": gait, "mode": mode}]);
    let then = |cue: Value| json!([{"at": 0, "move": [0, 1], "gait": "run"}, cue]);
    let takes = [
        ("walk", [0.0, 99.0], steady("walk", "orient", [0, 1]), [3.0, 9.0]),
        ("run", [0.0, 99.0], steady("run", "orient", [0, 1]), [3.0, 6.0]),
        ("side-step", [0.8, 4.0], steady("walk", "strafe", [1, 0]), [3.0, 6.2]),
        ("side-step-quick", [0.3, 2.5], steady("jog", "strafe", [1, 0]), [3.0, 5.2]),
        ("walk-back", [1.5, 6.0], steady("walk", "strafe", [0, -1]), [3.0, 7.5]),
        ("run-back", [0.0, 99.0], steady("jog", "strafe", [0, -1]), [3.0, 5.5]),
        ("run-stop", [0.2, 1.8], then(json!({"at": 3, "move": [0, 0]})), [2.8, 4.4]),
        ("run-pivot", [0.2, 1.8], then(json!({"at": 3, "move": [0, -1]})), [2.8, 4.4]),
        ("run-jump", [0.3, 1.7], then(json!({"at": 3, "do": "jump"})), [2.7, 4.1]),
    ];
    let swings = |bvh: &Path, [start, end]: [f64; 2]| {
        measure(&shared, "life", bvh, &["--start", &start.to_string(), "--end", &end.to_string()])
    };
    let mut ratios = Vec::new();
    for (name, theirs, input, ours) in takes {
        let person = swings(&shared.join(format!("reference/mocap/{name}.bvh")), theirs);
        let ours = swings(&export(&format!("life-{name}"), ours[1], input), ours);
        let ratio = |(part, swing): (&String, &Value)| ours[part].as_f64().unwrap() / swing.as_f64().unwrap();
        ratios.extend(person.as_object().unwrap().iter().map(ratio));
    }
    let alike = ratios.iter().filter(|ratio| (0.5..=2.0).contains(*ratio)).count();
    println!("{alike} of {} swings are alike", ratios.len());
    assert!(ratios.len() == 99 && alike >= 80, "{alike}: {ratios:.2?}");
}

#[test]
fn the_walk_and_the_run_follow_the_human_curves() {
    let Some(shared) = shared() else { return };
    for (gait, cadence, down, straightest) in
        [("walk", (100.0, 122.0), (0.55, 0.68), (4.0, 15.0)), ("run", (160.0, 190.0), (0.22, 0.42), (0.0, 35.0))]
    {
        let bvh = export(gait, 10.0, json!([{"at": 0, "move": [0, 1], "gait": gait}]));
        let feet = measure(&shared, "feet", &bvh, &["--start", "3"]);
        assert_within(&feet["down_share"], down.0, down.1, "the share of time down");
        assert_within(&feet["slide_worst_cm"], 0.0, 1.0, "the slide");

        let reference = shared.join(format!("reference/mocap/{gait}.bvh"));
        for side in ["left", "right"] {
            let figures = measure(
                &shared,
                "gait",
                &bvh,
                &["--start", "3", "--side", side, "--like", reference.to_str().unwrap()],
            );
            assert_within(&figures["steps_per_min"], cadence.0, cadence.1, "the cadence");
            assert_within(&figures["knee_range"][0], straightest.0, straightest.1, "the straightest knee");
            let curves = [
                ("thigh", 6.0),
                ("upper_arm", 6.0),
                ("elbow", 6.0),
                ("knee", 8.0),
                ("foot", 10.0),
                ("trunk_twist", 4.0),
            ];
            for (curve, rms) in curves {
                let (fit, what) = (&figures["from_reference"][curve], format!("{gait}, {side} {curve}"));
                let offset = if curve == "knee" { 8.0 } else { 15.0 };
                assert_within(&fit["rms"], 0.0, rms, &format!("{what}: the RMS"));
                assert_within(&fit["swing"], 0.6, 1.6, &format!("{what}: the swing"));
                assert_within(&fit["offset"], -offset, offset, &format!("{what}: the offset"));
            }
        }
    }
}
