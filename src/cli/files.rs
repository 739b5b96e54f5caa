//! The user's files on disk.

use std::path::Path;

use clap::Args;
use footwork::{FileRef, Scenario, Shelf};

use super::{Result, Source};

#[derive(Args)]
pub struct Files {}

impl Files {
    /// The scenario, and the files of its bundle if it came in one.
    pub fn open(&self, source: &Source) -> Result<(Scenario, Shelf)> {
        Ok((source.read()?.scenario, Shelf::default()))
    }

    /// Finds the files that are still missing, and makes the imports playable.
    pub fn attach(&self, _source: &Source, scenario: &mut Scenario, shelf: &mut Shelf) -> Result<()> {
        scenario.attach(shelf).into_iter().next().map_or(Ok(()), |problem| Err(problem.into()))
    }
}

/// Reads a model onto the shelf.
pub fn shelve(path: &Path, _shelf: &mut Shelf) -> Result<FileRef> {
    Err(format!("cannot read {} yet", path.display()).into())
}
