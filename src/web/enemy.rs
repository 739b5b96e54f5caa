//! The enemy's behaviour tree, for the page.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::enemy::Outline;

/// The tree on the shown tick, if the scene has an enemy.
#[wasm_bindgen]
pub fn behaviour_tree(sandbox: &Sandbox) -> Result<Option<Ts<Outline>>, JsError> {
    Ok(sandbox.simulation().behaviour_tree().map(|tree| tree.into_ts()).transpose()?)
}
