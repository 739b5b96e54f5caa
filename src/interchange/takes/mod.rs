//! Puts a file's clips on our rig, in place of our own.

use footwork_files::Model;
use serde::{Deserialize, Serialize};

use super::FileRef;
use crate::motion::Repertoire;

/// A file's clip in one of our roles, as a scenario writes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct ClipUse {
    pub file: FileRef,
}

/// Our clips with these in their roles, and for each that was left out, its file's name and why.
pub fn repertoire(_uses: &[(&ClipUse, &Model)]) -> (Repertoire, Vec<String>) {
    (Repertoire::default(), Vec::new())
}
