//! Motion and parameters for another program.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::export::engines::Engine;
use crate::export::{Export, Exported, MotionFormat, SetExport, SignalsExport, Travel};

/// An export under way, or the reason why it could not start.
#[wasm_bindgen]
pub struct MotionExport(Result<Export, &'static str>);

#[wasm_bindgen]
impl MotionExport {
    pub fn problem(&self) -> Option<String> {
        self.0.as_ref().err().map(|&problem| problem.into())
    }

    /// Adds a tick, and returns the share that is done.
    pub fn advance(&mut self) -> f64 {
        self.0.as_mut().map_or(1.0, Export::advance)
    }

    /// A BVH file, or an encoded model for the worker to write as GLB.
    pub fn finish(self) -> Vec<u8> {
        match self.0.map(Export::finish) {
            Ok(Exported::Model(model)) => model.to_bytes(),
            Ok(Exported::Bvh(text)) => text,
            Err(_) => Vec::new(),
        }
    }
}

/// The animation set on its way to a model.
#[wasm_bindgen]
pub struct ClipsExport(SetExport);

#[wasm_bindgen]
impl ClipsExport {
    /// Adds a clip, and returns the share that is done.
    pub fn advance(&mut self) -> f64 {
        self.0.advance()
    }

    /// An encoded model for the worker to write as GLB.
    pub fn finish(self) -> Vec<u8> {
        self.0.finish().to_bytes()
    }
}

/// The signals on their way to a CSV file.
#[wasm_bindgen]
pub struct TableExport(SignalsExport);

#[wasm_bindgen]
impl TableExport {
    /// Adds a tick, and returns the share that is done.
    pub fn advance(&mut self) -> f64 {
        self.0.advance()
    }

    pub fn finish(self) -> Vec<u8> {
        self.0.finish()
    }
}

#[wasm_bindgen]
pub fn export_signals(sandbox: &Sandbox, twin: bool) -> Option<TableExport> {
    SignalsExport::new(&sandbox.playback, twin).map(TableExport)
}

/// `from` and `to` are seconds on the timeline. It is a GLB with this travel, or without one a BVH file.
#[wasm_bindgen]
pub fn export_motion(
    sandbox: &mut Sandbox,
    from: f64,
    to: f64,
    travel: Option<Ts<Travel>>,
) -> Result<MotionExport, JsError> {
    let format = travel.map(|it| it.to_rust()).transpose()?.map_or(MotionFormat::Bvh, MotionFormat::Glb);
    Ok(MotionExport(Export::new(&mut sandbox.playback, from, to, format)))
}

#[wasm_bindgen]
pub fn export_clips(sandbox: &Sandbox, travel: Ts<Travel>) -> Result<ClipsExport, JsError> {
    Ok(ClipsExport(SetExport::new(sandbox.simulation(), travel.to_rust()?)))
}

/// The present parameters as `footwork params --engine` prints them.
#[wasm_bindgen]
pub fn engine_params(sandbox: &Sandbox, engine: &str) -> Result<String, JsError> {
    let engine: Engine = engine.parse().map_err(JsError::new)?;
    Ok(serde_json::to_string(&engine.convert(sandbox.simulation().params()))?)
}
