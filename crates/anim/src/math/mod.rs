//! Angles, smoothing and rigid transforms that give the same bits on every platform.

mod angle;
mod smooth;
mod transform;

pub use angle::*;
pub use smooth::*;
pub use transform::*;
