//! A course: its package, lessons and challenges, and assignments and their grades. It reads text and never files.

mod assignment;
mod challenge;
mod draft;
mod exercise;
mod functions;
mod goal;
mod grading;
mod header;
mod journey;
mod lesson;
mod mark;
mod markdown;
mod moment;
mod names;
mod opening;
mod package;
mod roster;
mod series;
mod source;

pub use assignment::{Assignment, Work};
pub use draft::LessonDraft;
pub use exercise::Exercise;
#[cfg(not(target_arch = "wasm32"))]
pub use functions::FUNCTIONS;
pub use grading::{Attempt, Audit, Finding, Grade, Gradebook, Standing, gradebook_table, grades_csv, name_equals};
#[cfg(target_arch = "wasm32")]
pub(crate) use grading::{attempt, out_of};
pub use header::Better;
pub use lesson::Lesson;
pub use mark::Mark;
pub use opening::open;
pub use package::{Package, Term};
pub use roster::Entry;
pub use series::Marked;
pub use source::Problem;
#[cfg(target_arch = "wasm32")]
pub use {
    challenge::Challenge, header::Focus, header::Prediction, markdown::Prose, package::Chapter, package::Homework,
    package::Preset,
};
