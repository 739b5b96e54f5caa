//! Gameplay's character: a capsule that the stick steers or a clip moves, and its stamina. It never reads a pose.

mod controller;
mod montage;
mod motion_state;
mod mover;
mod moves;
mod request;
mod roll;
mod stamina;
mod stick;
mod vertical;
mod walls;

pub use controller::Controller;
pub use montage::Montage;
pub use motion_state::MotionState;
pub use moves::{Move, MoveKind, Shift};
pub use request::{Request, Slot};
pub use roll::Roll;
pub use stamina::Stamina;
pub use stick::strafe_share;
