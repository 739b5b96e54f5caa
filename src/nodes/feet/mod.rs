//! The three nodes that put the feet on the ground.
//!
//! `foot_goals` notes where the clips have the feet. The lock then works as if the ground were level, as the clips do,
//! and decides where over it each foot is. Foot IK changes only heights and tilts, so the lock need know nothing of them.

mod goals;
mod hands;
mod height;
mod ik;
mod leg;
mod lock;
mod strike;

pub use goals::{FootGoals, FootGoalsNode, Level};
pub use ik::FootIkNode;
pub use lock::FootLockNode;
