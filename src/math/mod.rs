//! Angles, smoothing and rigid transforms that give the same bits on every platform.

mod angle;
mod random;
mod recent;
mod smooth;
mod transform;

pub use angle::*;
pub use random::Random;
pub use recent::Recent;
pub use smooth::*;
pub use transform::*;
