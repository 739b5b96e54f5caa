//! Skeletons, poses and clips, and the operations on them. The SIMD layout stays inside this module.

mod clip;
mod ik;
mod inertialize;
mod lane;
mod local;
mod skeleton;

pub use clip::{Clip, Curve};
pub use ik::Limb;
pub use inertialize::Inertializer;
pub use local::{Mask, Pose};
pub use skeleton::{Skeleton, WorldPose};

#[cfg(test)]
mod tests;
