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

mod creature;

mod character;
mod combat;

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
pub use course::{Better, Lesson, Package, Problem};
pub use enemy::{Outline, Verdict};
pub use input::{Gait, Mode};
pub use interchange::{BvhWriter, CsvWriter, export_clips};
pub use interchange::{FileRef, Shelf};
pub use params::Value;
pub use sim::Imports;
pub use sim::{Edge, Explanation, state_graph};
pub use sim::{InputError, Link, Metrics, Overlay, Scenario, Simulation, TimedEvent, View};
pub use sim::{ParamInfo, SignalInfo, TwinMode, TwinView, joint_names, parameters, signals};
pub use sim::{Playback, Recording, Shown, Timeline};

#[allow(unused_imports)]
pub use api::{class::*, draw::*, reader::*, ship::*, takes::*, wear::*};
mod api {
    pub mod class;
    pub mod draw;
    pub mod reader;
    pub mod ship;
    pub mod takes;
    pub mod wear;
}
