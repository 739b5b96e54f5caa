//! A course: its package, its lessons, and the marking of their challenges. It reads text and never files.

mod challenge;
mod functions;
mod header;
mod lesson;
mod markdown;
mod package;
mod source;

#[cfg(not(target_arch = "wasm32"))]
pub use functions::FUNCTIONS;
pub use lesson::{Better, Lesson};
pub use package::Package;
pub use source::Problem;
#[cfg(target_arch = "wasm32")]
pub use {challenge::Mark, markdown::Prose, package::Preset};
