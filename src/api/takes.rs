//! A user's clips in our roles.

pub use crate::interchange::takes::{Analysis, Base, ClipUse, Edits, Markers, Role, Study};
pub use crate::motion::SharedMotion;
