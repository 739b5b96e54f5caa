//! The scenario tests, as one program: it builds far sooner than one for each file. `cargo test strafe::` runs a file.

mod common;

mod class;
mod combat;
mod command_files;
mod command_line;
mod course;
mod creature;
mod crowd;
mod enemy;
mod every_parameter;
mod export;
mod fair_marks;
mod feet;
mod generated;
mod get_up;
mod grading;
mod import;
mod layers;
mod lesson_format;
mod link_length;
mod links;
mod locomotion;
mod manual;
mod metrics;
mod pivots;
mod ragdoll;
mod random_play;
mod reference;
mod released;
mod retarget;
mod rewind;
mod robustness;
mod roll;
mod root_motion;
mod scenario_format;
mod shield;
mod simulation;
mod strafe;
mod takes;
mod terrain;
mod tools;
mod why;

#[test]
fn every_test_file_is_listed() {
    for file in std::fs::read_dir("tests").unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if let Some(module) = name.strip_suffix(".rs").filter(|module| !["scenarios", "memory"].contains(module)) {
            assert!(include_str!("scenarios.rs").contains(&format!("mod {module};")), "{name} would never run");
        }
    }
}
