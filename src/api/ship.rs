//! Public items.

pub use crate::interchange::engines::Engine;
