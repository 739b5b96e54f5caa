//! Humanoids and the characters that wear our motion.

pub use crate::interchange::humanoid::{Axis, Corrections, Humanoid};
pub use crate::interchange::wearer::{CharacterUse, Variant, Wearer};
