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

impl FileRef {
    /// Whether this file is the one that a scenario asks for. A renamed copy is.
    pub fn serves(&self, wanted: &Self) -> bool {
        if wanted.hash.is_empty() { self.name == wanted.name } else { self.hash == wanted.hash }
    }
}

#[derive(Clone, Default)]
pub struct AssetLibrary {
    files: Vec<(FileRef, Arc<Model>)>,
}

impl AssetLibrary {
    pub fn add(&mut self, file: FileRef, model: Model) {
        self.remove(&file);
        self.files.push((file, Arc::new(model)));
    }

    pub fn remove(&mut self, file: &FileRef) {
        self.files.retain(|(known, _)| known != file);
    }

    /// The latest of the files that serve.
    pub fn get(&self, file: &FileRef) -> Option<&Arc<Model>> {
        self.files.iter().rev().find(|(known, _)| known.serves(file)).map(|(_, model)| model)
    }
}
