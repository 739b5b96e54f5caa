//! Footwork: how game characters move, as a deterministic simulation.
//!
//! Units are metres, seconds and degrees. Y is up and a character faces +Z, so its right is -X.
//! Angles are positive to the right. A module uses only those declared above it, or beside it in one group.

mod json;

mod math;

mod prefetch;

mod params;

mod input;

mod trace;

mod script;

mod rig;

mod authoring;

mod clips;

mod keyed;

mod retarget;

mod world;

mod gameplay;

mod physics;

mod combat;

#[macro_use]
mod graph;
mod nodes;

mod character;

mod creature;

mod enemy;

mod fight;

mod metrics;

mod scenes;

mod formats;

mod replay;

mod drawings;

mod course;

mod render;

mod export;

#[cfg(all(target_arch = "wasm32", feature = "bench"))]
#[path = "../benches/poses.rs"]
mod bench;

#[cfg(all(target_arch = "wasm32", feature = "bench"))]
#[path = "../benches/search.rs"]
mod bench_search;

#[cfg(target_arch = "wasm32")]
mod web;

pub use clips::SharedMotion;
#[cfg(not(target_arch = "wasm32"))]
pub use course::FUNCTIONS;
pub use course::{
    Assignment, Attempt, Audit, Entry, Finding, Grade, Gradebook, Mark, Standing, Work, gradebook_table, grades_csv,
    name_equals, open,
};
pub use course::{Better, Lesson, LessonDraft, Package, Problem, Term};
pub use course::{Exercise, Marked};
pub use drawings::{DIAGRAMS, Diagram};
pub use enemy::{Outline, Verdict};
pub use export::engines::Engine;
pub use export::{
    Bake, BvhWriter, CsvWriter, Export, Exported, MotionFormat, SetExport, SignalsExport, Travel, check_exportable,
    export_clips, start_bvh,
};
pub use formats::{Answer, Editor, Imports, Link, Overlay, Scenario, Target, Tuning, TwinMode, TwinView, View};
pub use formats::{ParamInfo, SignalInfo, joint_names, parameters, signals};
pub use graph::{FACTS, Graph, QUESTIONS, SharedGraph};
pub use input::{Gait, Mode};
pub use json::InputError;
pub use metrics::{Metrics, Moment, Worst};
pub use nodes::KINDS;
pub use params::Value;
pub use render::mannequin_model;
pub use replay::Blame;
pub use replay::{Explanation, Extent, Playback, Recording, Shown, Simulation, StateGraph, TimedEvent, Timeline, Twin};
pub use retarget::humanoid::{Axis, Corrections, Humanoid};
pub use retarget::retargeter::{CharacterUse, Retargeter, Variant};
pub use retarget::takes::database::TakeReport;
pub use retarget::takes::{
    Analysis, Base, ClipUse, Edits, Markers, Role, RoleKind, Study, examine, propose, role_by_name,
};
pub use retarget::{AssetLibrary, FileRef};
pub use script::{Fault, Scripts, Stopped};
