//! The layers over locomotion. Each reads gameplay's state and changes a pose, and knows nothing of the others.

mod breathing;
mod foot_lock;
mod foot_pin;
mod landing;
mod lean;

pub use breathing::Breathing;
pub use foot_lock::{FootLock, Footing};
pub use landing::Landing;
pub use lean::Lean;

use crate::motion::{Additives, library};
use crate::params::Params;

fn additives(params: &Params) -> &'static Additives {
    if params.stage.wrong_base { &library().wrong_additives } else { &library().additives }
}
