//! The layers over locomotion. Each reads gameplay's state and changes a pose, and knows nothing of the others.

mod aim;
mod breathing;
mod chains;
mod feet;
mod landing;
mod lean;
mod slots;

pub use aim::Aim;
pub use breathing::Breathing;
pub use chains::{ChainView, Chains};
pub use feet::{Feet, Footing};
pub use landing::Landing;
pub use lean::Lean;
pub use slots::Slots;

use crate::motion::{Additives, library};
use crate::params::Params;

fn additives(params: &Params) -> &'static Additives {
    if params.stage.wrong_base { &library().wrong_additives } else { &library().additives }
}
