//! What users store and share: scenarios and links, and the tables that other programs read.

mod catalogue;
mod clock;
mod imports;
pub mod json;
mod link;
pub mod scenario;
mod scope;
pub mod syntax;
mod tuning;

pub use catalogue::{ParamInfo, SignalInfo, joint_names, parameters, signals};
pub use clock::Clock;
pub use imports::{Attached, Imports};
pub use json::parse;
pub use link::*;
pub use scenario::{Cue, MAX_SECONDS, Scenario, VERSION, Verb};
pub use tuning::Tuning;
