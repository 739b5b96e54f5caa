//! How a state begins.

use super::Mix;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The point of a stride to begin at, if it is to keep step.
    pub phase: Option<f32>,
    /// What was playing, and whether the new state is to fade that out in step with its own clips.
    pub previous: &'a Mix,
    pub joins: bool,
}

impl Entry<'_> {
    pub const START: Entry<'static> = Entry { phase: None, previous: &Mix::EMPTY, joins: false };
}
