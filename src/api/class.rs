//! Assignments, their grading, and input as people bring it.

pub use crate::course::{Assignment, Entry, Grade, Mark, Standing, open};
pub use crate::sim::{Target, text_of};
