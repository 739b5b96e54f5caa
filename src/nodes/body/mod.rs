//! What a real body cannot do, whichever nodes have posed it: pass through things, or change its motion in an instant.

mod contacts;
mod inertia;
mod limits;
mod momentum;
mod neighbour;
mod part;

pub use contacts::Planting;
pub use inertia::InertiaNode;
pub use limits::BodyLimitsNode;
pub use momentum::{Course, Momentum, TRUNK_SHARE};
pub use neighbour::Neighbour;
pub use part::{Offsets, Part};
