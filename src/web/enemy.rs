//! The enemy's behaviour tree, for the page.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::enemy::Outline;

#[wasm_bindgen]
impl Sandbox {
    /// The tree on the shown tick, if the scene has an enemy.
    pub fn behaviour_tree(&self) -> Result<Option<Ts<Outline>>, JsError> {
        Ok(self.simulation().behaviour_tree().map(|tree| tree.into_ts()).transpose()?)
    }
}
