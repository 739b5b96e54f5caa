//! What a real body cannot do, whichever nodes have posed it: pass through things, or change its motion in an instant.

mod catching_up;
mod contacts;
mod inertia;
mod limits;
mod momentum;
mod neighbour;
mod part;
mod wriggle;

pub use catching_up::draw_in;
pub use contacts::Planting;
pub use inertia::InertiaNode;
pub use limits::BodyLimitsNode;
pub use momentum::{Course, Momentum};
pub use neighbour::Neighbour;
pub use part::{Offsets, Part};
pub use wriggle::wriggle;
