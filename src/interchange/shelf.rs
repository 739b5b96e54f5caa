//! The imported files that are at hand.

use std::sync::Arc;

use footwork_files::Model;
use serde::{Deserialize, Serialize};

/// How a scenario names a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct FileRef {
    pub name: String,
    /// Of its contents. Without one, any file of this name serves.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hash: String,
}

#[derive(Clone, Default)]
pub struct Shelf {
    files: Vec<(FileRef, Arc<Model>)>,
}

impl Shelf {
    pub fn add(&mut self, file: FileRef, model: Model) {
        self.files.retain(|(known, _)| *known != file);
        self.files.push((file, Arc::new(model)));
    }

    pub fn get(&self, file: &FileRef) -> Option<&Arc<Model>> {
        let serves =
            |known: &FileRef| if file.hash.is_empty() { known.name == file.name } else { known.hash == file.hash };
        self.files.iter().rev().find(|(known, _)| serves(known)).map(|(_, model)| model)
    }
}
