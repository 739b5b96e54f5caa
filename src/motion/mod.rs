//! The mannequin's rig, and the baker that turns the sources in `assets/motion` into clips.

mod additives;
mod armoury;
mod baked;
mod choreography;
mod figure;
pub mod flesh;
mod foot;
mod footsteps;
mod gait;
mod gait_clips;
pub mod grip;
mod human;
mod keyed;
mod keys;
mod library;
mod moves;
mod path;
mod preview;
mod repertoire;
pub mod rig;
mod shared;
pub mod soft_reach;
mod source;
mod strafe_clips;

pub use additives::{Additive, Additives};
pub use armoury::{WeaponSet, armoury};
pub use baked::{Motion, mirror, mirrored};
pub use foot::{Foot, over_the_feet};
pub use gait_clips::GaitClips;
pub use library::library;
pub use moves::MoveClip;
pub use path::{Path, pace_scale};
pub use preview::{Preview, motions};
pub use repertoire::{Overlay, Repertoire, Roles};
pub use shared::SharedMotion;
