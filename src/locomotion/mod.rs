//! Locomotion. The capsule moves first, and a state machine finds the clips that fit its motion; in root motion the
//! clips play first, and move the capsule.

mod air;
mod blend_space;
mod commitment;
mod controller;
mod cycle;
mod machine;
mod matching;
mod mix;
mod numbers;
mod pivot;
mod pivot_test;
mod roll;
mod root_yaw;
mod rules;
mod stamina;
mod start;
mod stick;
mod stop;
mod strafe;
mod stride_warp;
mod take_off;
mod turbo;
mod turn;
mod vertical;
mod walls;

pub use commitment::{Commitment, Shift};
pub use controller::Controller;
pub use machine::Machine;
pub use mix::Playhead;
pub use roll::RollFit;
pub use rules::RULES;
pub use stamina::Stamina;
