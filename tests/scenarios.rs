//! The scenario tests, as one program: it builds far sooner than one for each file. `cargo test strafe::` runs a file,
//! and `cargo test locomotion::` a folder.

mod common;

mod build {
    mod exercises;
    mod own;
    mod scripts;
}
mod cli {
    mod command_files;
    mod command_line;
}
mod combat {
    mod enemy;
    mod shield;
    mod sword;
}
mod course {
    mod class;
    mod fair_marks;
    mod grading;
    mod homework;
    mod lesson_format;
    mod lessons;
}
mod docs {
    pub mod generated;
    mod manual;
}
mod files {
    mod animation_set;
    mod database;
    mod export;
    mod import;
    mod packs;
    mod retarget;
    mod rigs;
    mod takes;
}
mod formats {
    mod link_length;
    pub mod links;
    mod released;
    mod robustness;
    mod scenario_format;
}
mod graph {
    mod checks;
    mod general;
    mod layers;
    mod stored;
    mod why;
}
mod locomotion {
    mod feet;
    mod gaits;
    mod matching;
    mod pivots;
    mod reference;
    mod roll;
    mod root_motion;
    mod strafe;
    mod terrain;
}
mod motion {
    mod clearance;
    mod life;
    mod overlaps;
    mod worn;
}

mod physics {
    mod get_up;
    mod ragdoll;
    mod tools;
}
mod replay {
    mod every_parameter;
    pub mod metrics;
    mod pinned;
    mod random_play;
    mod response;
    mod rewind;
    mod simulation;
}
mod scenes {
    mod creature;
    mod crowd;
}

#[test]
fn every_test_file_is_listed() {
    let folders = std::fs::read_dir("tests").unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|path| path.is_dir() && !path.ends_with("common")) {
        let block =
            include_str!("scenarios.rs").split(&format!("mod {} {{", folder.file_name().unwrap().display())).nth(1);
        let listed = block.and_then(|rest| rest.split('}').next()).unwrap_or_default();
        for path in std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
            let line = format!("mod {};", path.file_stem().unwrap().display());
            assert!(path.extension().is_none_or(|it| it != "rs") || listed.contains(&line), "{path:?} would never run");
        }
    }
}
