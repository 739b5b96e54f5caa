//! The layers over locomotion. Each reads gameplay's state and changes a pose, and knows nothing of the others.

mod aim;
mod breathing;
mod chains;
mod feet;
mod landing;
mod lean;
mod masks;
mod overlays;
mod slots;

pub use aim::Aim;
pub use breathing::Breathing;
pub use chains::{ChainView, Chains, Colliders, LINKS, STRANDS, Strand};
pub use feet::{Feet, Footing};
pub use landing::Landing;
pub use lean::Lean;
pub use overlays::Overlays;
pub use slots::{Slot, Slots};

use crate::motion::{Additives, library, rig};
use crate::params::Params;
use crate::pose::Pose;

fn additives(params: &Params) -> &'static Additives {
    if params.stage.wrong_base { &library().wrong_additives } else { &library().additives }
}

/// Lays a sampled additive over the pose, in the space that it was sampled in.
fn add(pose: &mut Pose, delta: &Pose, weight: f32, params: &Params) {
    if params.stage.mesh_space {
        rig::skeleton().add_in_mesh_space(pose, delta, weight);
    } else {
        pose.add(delta, weight);
    }
}
