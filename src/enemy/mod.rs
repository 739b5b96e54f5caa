//! The enemy's senses, navigation and behaviour. It drives a character through the player's own input type.

mod behaviour;
mod brain;
mod insight;
mod navmesh;
mod route;
mod sight;
mod tasks;
mod tree;

use brain::Thought;

pub use brain::{Brain, Situation};
pub use insight::{Insight, Outline};
pub use navmesh::NavMesh;
pub use sight::{Sighting, view_along};
pub use tree::Verdict;
