//! Public items.

pub use crate::export::{Bake, Export, Exported, MotionFormat};
pub use crate::interchange::engines::Engine;
pub use crate::render::mannequin_model;
