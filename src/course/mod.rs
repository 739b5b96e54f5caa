//! A course: its package, its lessons, and the marking of their challenges. It reads text and never files.

mod challenge;
mod functions;
mod header;
mod lesson;
mod markdown;
mod package;
mod source;

pub use challenge::Mark;
pub use functions::{Excerpt, FUNCTIONS};
pub use lesson::{Better, Lesson};
pub use markdown::Prose;
pub use package::{Package, Preset};
pub use source::Problem;
