//! Motion matching's takes. A worker captures them in a core of its own, and the page's core keeps the results.

use footwork_files::Model;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::clips::database::Capture;
use crate::retarget::humanoid::Humanoid;
use crate::retarget::takes::ClipUse;
use crate::retarget::takes::database::{self, TakeReport};

#[derive(Serialize, Tsify)]
pub struct Takes {
    /// Those that have yet to be captured. Until there are none, there are no reports.
    waiting: Vec<ClipUse>,
    reports: Vec<TakeReport>,
}

#[wasm_bindgen]
pub fn takes_of(sandbox: &Sandbox) -> Result<Ts<Takes>, JsError> {
    let scenario = sandbox.simulation().scenario();
    let waiting = database::waiting(&scenario.imports().clips, &sandbox.assets).into_iter().cloned().collect();
    Ok(Takes { waiting, reports: scenario.takes().to_vec() }.into_ts()?)
}

/// For a [`Performer`].
#[wasm_bindgen]
pub fn model_of(sandbox: &Sandbox, wanted: Ts<ClipUse>) -> Result<Option<Vec<u8>>, JsError> {
    Ok(sandbox.assets.get(&wanted.to_rust()?.file).map(|model| model.to_bytes()))
}

/// Takes what a [`Performer`] made of a clip, or else its `problem`. The run uses it from the next `recast`.
#[wasm_bindgen]
pub fn keep_take(
    sandbox: &Sandbox,
    wanted: Ts<ClipUse>,
    capture: Vec<f32>,
    problem: Option<String>,
) -> Result<(), JsError> {
    database::keep(&wanted.to_rust()?, problem.map_or(Ok(Capture(capture)), Err), &sandbox.assets);
    Ok(())
}

/// The compiled core, for a worker to start its own from.
#[wasm_bindgen(unchecked_return_type = "WebAssembly.Module")]
pub fn core_module() -> JsValue {
    wasm_bindgen::module()
}

/// One file's model, in a worker.
#[wasm_bindgen]
pub struct Performer(Result<(Model, Humanoid), String>);

#[wasm_bindgen]
impl Performer {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8], wanted: Ts<ClipUse>) -> Result<Self, JsError> {
        let model = Model::from_bytes(model).ok_or_else(|| JsError::new("the worker is of another release"))?;
        Ok(Self(Humanoid::detect(&model, &wanted.to_rust()?.corrections).map(|humanoid| (model, humanoid))))
    }

    /// Throws a string that says why the clip cannot be a take.
    pub fn capture(&self, clip: usize) -> Result<Vec<f32>, String> {
        let (model, humanoid) = self.0.as_ref().map_err(String::clone)?;
        Ok(database::capture(model, clip, humanoid)?.0)
    }
}
