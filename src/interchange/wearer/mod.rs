//! Puts our pose on another character.

use std::sync::Arc;

use footwork_files::Model;
use serde::{Deserialize, Serialize};

use super::FileRef;
use super::humanoid::Corrections;

/// A file's character in the mannequin's place, as a scenario writes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct CharacterUse {
    pub file: FileRef,
    #[serde(default)]
    pub corrections: Corrections,
}

pub struct Wearer {
    pub model: Arc<Model>,
}

impl Wearer {
    pub fn new(model: Arc<Model>, _wanted: &CharacterUse) -> Result<Self, String> {
        Ok(Self { model })
    }
}
