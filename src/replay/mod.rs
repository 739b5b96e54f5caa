//! A run: its tick, its recording, and playing that back.

mod blame;
mod moments;
mod playback;
mod recording;
mod samples;
mod shown;
mod signals;
mod simulation;
mod timeline;
mod twin;
mod why;

pub use blame::Blame;
pub use playback::{Extent, Playback};
pub use recording::Recording;
pub use shown::Shown;
pub use simulation::{Simulation, TimedEvent};
pub use timeline::Timeline;
pub use twin::Twin;
pub use why::{Explanation, StateGraph};
