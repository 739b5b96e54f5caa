//! Model and motion files, read into and written from one plain [`Model`].

mod model;
mod write_glb;

pub use model::*;
pub use write_glb::*;
