//! Footwork: how game characters move, as a deterministic simulation.
//!
//! Units are metres, seconds and degrees. Y is up and a character faces +Z, so its right is -X.
//! Angles are positive to the right. A module uses only those declared above it.

mod math;

mod params;

mod input;

mod trace;

mod pose;

mod motion;

mod interchange;

mod world;

mod locomotion;

mod layers;

mod ragdoll;

mod combat;

mod creature;

mod character;

mod enemy;

mod sim;

mod course;

mod render;

mod export;

#[cfg(all(target_arch = "wasm32", feature = "bench"))]
#[path = "../benches/poses.rs"]
mod bench;

#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use course::FUNCTIONS;
pub use course::{Assignment, Entry, Grade, Mark, Standing, open};
pub use course::{Better, Lesson, Package, Problem};
pub use enemy::{Outline, Verdict};
pub use export::{Bake, Export, Exported, MotionFormat, signals_csv};
pub use input::{Gait, Mode};
pub use interchange::engines::Engine;
pub use interchange::humanoid::{Axis, Corrections, Humanoid};
pub use interchange::takes::{Analysis, Base, ClipUse, Edits, Markers, Role, Study};
pub use interchange::wearer::{CharacterUse, Variant, Wearer};
pub use interchange::{BvhWriter, CsvWriter, FileRef, Shelf, export_clips};
pub use motion::SharedMotion;
pub use params::Value;
pub use render::mannequin_model;
pub use sim::Target;
pub use sim::{Edge, Explanation, state_graph};
pub use sim::{Extent, Playback, Recording, Shown, Timeline, Tuning};
pub use sim::{Imports, InputError, Link, Metrics, Overlay, Scenario, Simulation, TimedEvent, View};
pub use sim::{ParamInfo, SignalInfo, TwinMode, TwinView, joint_names, parameters, signals};
