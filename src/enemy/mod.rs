//! The enemy's senses, navigation and behaviour. It drives a character through the player's own input type.

mod behaviour;
mod brain;
mod insight;
mod navmesh;
mod route;
mod sight;
mod tasks;
mod thought;
mod tree;

use thought::Thought;

pub use brain::Brain;
pub use insight::{Insight, Outline};
pub use navmesh::NavMesh;
pub use sight::{Sighting, Situation, view_along};
pub use tree::Verdict;
