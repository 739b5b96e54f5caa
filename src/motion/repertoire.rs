//! The clips that one run plays: ours, but for those that a user has replaced.

#[derive(Clone, Default)]
pub struct Repertoire {}
