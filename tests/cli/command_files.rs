//! The command line harms no input, leaves nothing behind, and reads what it prints.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use footwork_files::bundle::Bundle;
use serde_json::{Value, json};

use crate::common::program::{command, folder, footwork, printed, refusal};

const RUN: &str = "#v=1&seconds=0.2";
const ASSIGNMENT: &str = include_str!("../cases/class/assignment.json");

/// A capture, a model with a side file, and a scenario and an assignment that name the capture.
fn workplace(name: &str) -> PathBuf {
    let bundle = include_bytes!("../released/v1/bundle.zip");
    let unpacked = Bundle::read(bundle, &mut |_| ()).unwrap();
    let capture = unpacked.models().next().unwrap().1;
    let imports = json!({"clips": [{"file": {"name": "a.bvh"}, "role": "walk"}]});
    let scenario = json!({"version": 1, "seconds": 0.2, "imports": imports});
    let task = json!({"version": 1, "scenario": scenario, "unlocked": [], "targets": {"pop_cm": {"max": 9}}});
    let model =
        json!({"asset": {"version": "2.0"}, "nodes": [{}], "buffers": [{"uri": "data/m.bin", "byteLength": 4}]});
    let [scenario, task, model] = [scenario, task, model].map(|json| json.to_string());
    let files: [(&str, &[u8]); 8] = [
        ("a.bvh", capture),
        ("b.bvh", capture),
        ("bundle.zip", bundle),
        ("run.json", scenario.as_bytes()),
        ("task.json", task.as_bytes()),
        ("list.txt", b"Ann #v=1"),
        ("m.gltf", model.as_bytes()),
        ("data/m.bin", b"1234"),
    ];
    folder(name, &files)
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = [folder.to_owned(), folder.join("data")].map(|folder| fs::read_dir(folder).unwrap());
    paths
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .map(|path| (path.clone(), fs::read(path).ok()))
        .collect()
}

fn assert_refused_and_harmless(place: &Path, line: &str, cause: &str) {
    let before = contents(place);
    let said = refusal(place, &line.replace("RUN", RUN).split(' ').collect::<Vec<_>>());
    assert!(said.contains(cause), "{line}: {said}");
    assert!(contents(place) == before, "{line} changed the folder");
}

#[test]
fn no_output_replaces_an_input_of_any_kind() {
    let place = workplace("inputs");
    fs::hard_link(place.join("a.bvh"), place.join("hard.bvh")).unwrap();
    for line in [
        "run RUN --clip walk=a.bvh --bvh a.bvh",
        "run RUN --clip walk=a.bvh#0 --csv new.csv --bvh data/../a.bvh",
        "run RUN --clip walk=a.bvh --bvh hard.bvh",
        "run RUN --character a.bvh --glb ./a.bvh",
        "run RUN --file m.gltf --glb data/m.bin",
        "run RUN --file bundle.zip --csv bundle.zip",
        "run bundle.zip --csv bundle.zip",
        "run run.json --bvh a.bvh",
        "run run.json --clip walk=b.bvh --bvh a.bvh",
        "grade task.json list.txt --csv a.bvh",
        "grade task.json list.txt --file b.bvh --csv b.bvh",
        "grade task.json list.txt --csv task.json",
        "grade task.json list.txt --csv list.txt",
    ] {
        assert_refused_and_harmless(&place, line, "it is also the input");
    }
    assert_refused_and_harmless(&place, "run RUN --csv out --bvh data/../out", "it is also the output out");
    assert_refused_and_harmless(&place, "run RUN --csv b.bvh --glb data", "cannot write data");
}

#[cfg(unix)]
#[test]
fn symbolic_links_and_standard_output_are_seen_through() {
    let place = workplace("linked");
    for (target, link) in [("a.bvh", "soft.bvh"), (".", "here"), ("future.csv", "dangling.csv")] {
        std::os::unix::fs::symlink(target, place.join(link)).unwrap();
    }
    assert_refused_and_harmless(&place, "run RUN --clip walk=a.bvh --bvh soft.bvh", "the input a.bvh");
    assert_refused_and_harmless(&place, "run RUN --clip walk=soft.bvh --bvh here/a.bvh", "the input soft.bvh");
    assert_refused_and_harmless(&place, "run RUN --csv dangling.csv --bvh future.csv", "the output dangling.csv");
    assert_refused_and_harmless(&place, "run RUN --csv /dev/stdout --bvh /dev/stdout", "the output /dev/stdout");

    let report = File::create(place.join("report")).unwrap();
    let output = command(&place, &["run", RUN, "--csv", "report"]).stdout(report).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("it is also standard output"));
    assert!(footwork(&place, &["run", RUN, "--csv", "/dev/stdout", "--bvh", "/dev/null"]).stdout.starts_with(b"t,"));
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_leaves_nothing_behind() {
    let place = workplace("killed");
    let before = contents(&place);
    let arguments = ["run", "#v=1&seconds=3600", "--csv", "/dev/stdout", "--bvh", "b.bvh", "--glb", "new.glb"];
    let mut child = command(&place, &arguments).stdout(Stdio::piped()).spawn().unwrap();
    // Once rows arrive the run is under way, and it cannot end while nobody reads the rest.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 100]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(contents(&place) == before);
}

#[test]
fn what_link_prints_stands_for_its_link_everywhere() {
    let place = folder("printed", &[("task.json", ASSIGNMENT.as_bytes())]);
    let output = footwork(&place, &["link", "task.json", "--set", "foot_lock.weight=1"]).stdout;
    let (text, json) = (str::from_utf8(&output).unwrap(), serde_json::from_slice::<Value>(&output).unwrap());
    let link = json["link"].as_str().unwrap();
    let mut nested: Value = serde_json::from_str(ASSIGNMENT).unwrap();
    nested["scenario"] = json.clone();
    let files = [("link.json", text.into()), ("pretty.json", format!("{json:#}")), ("nested.json", nested.to_string())];
    files.iter().for_each(|(name, text)| fs::write(place.join(name), text).unwrap());
    fs::write(place.join("list.txt"), format!("Ann\t{text}Bo {text}{text}")).unwrap();

    for source in ["link.json", "pretty.json", "nested.json", text] {
        assert_eq!(printed(&place, &["link", source]), json);
        assert_eq!(printed(&place, &["run", source]), printed(&place, &["run", link]));
        assert_eq!(
            printed(&place, &["params", source, "--engine", "unity"]),
            printed(&place, &["params", link, "--engine", "unity"])
        );
        let grades = printed(&place, &["grade", source, "list.txt"]);
        let rows: Value = grades.as_array().unwrap().iter().map(|row| json!([row["name"], row["result"]])).collect();
        assert_eq!(rows, json!([["Ann", "pass"], ["Bo", "pass"], ["", "pass"]]));
    }
}
