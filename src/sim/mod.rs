//! Scenarios, the fixed tick that plays them, and what is measured along the way.

mod catalogue;
mod clock;
mod crowd;
mod fight;
mod imports;
mod json;
mod link;
mod metrics;
pub(crate) mod node;
mod playback;
mod recording;
mod samples;
mod scenario;
mod shown;
mod simulation;
pub(crate) mod syntax;
mod timeline;
mod tuning;
mod why;

pub use catalogue::{ParamInfo, SignalInfo, joint_names, parameters, signals};
#[cfg(target_arch = "wasm32")]
pub use fight::PLAYER;
pub use fight::{Actor, Fight, Mind};
pub use imports::{Cast, Imports};
pub use link::*;
#[cfg(test)]
pub use metrics::Footprint;
pub use metrics::{Marks, Meter, Metrics};
pub use playback::{Extent, Playback};
pub use recording::Recording;
pub use scenario::{Cue, InputError, MAX_SECONDS, Scenario, VERSION, Verb};
pub use shown::Shown;
pub use simulation::{Simulation, TimedEvent};
pub use timeline::Timeline;
pub use tuning::Tuning;
pub use why::{Edge, Explanation, state_graph};
