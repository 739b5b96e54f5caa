//! Motion and parameters for another program.

use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::export::engines::Engine;
use crate::export::{Export, Exported, MotionFormat};

/// An export under way, or the reason why it could not start.
#[wasm_bindgen]
pub struct MotionExport(Result<Export, &'static str>);

#[wasm_bindgen]
impl MotionExport {
    pub fn problem(&self) -> Option<String> {
        self.0.as_ref().err().map(|&problem| problem.into())
    }

    /// Adds up to this many ticks, and returns the share that is done.
    pub fn advance(&mut self, ticks: u32) -> f64 {
        self.0.as_mut().map_or(1.0, |export| export.advance(ticks))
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

#[wasm_bindgen]
impl Sandbox {
    /// `from` and `to` are seconds on the timeline.
    pub fn export_motion(&mut self, from: f64, to: f64, as_glb: bool) -> MotionExport {
        let format = if as_glb { MotionFormat::Glb } else { MotionFormat::Bvh };
        MotionExport(Export::new(&mut self.playback, from, to, format))
    }

    /// The present parameters as `footwork params --engine` prints them.
    pub fn engine_params(&self, engine: &str) -> Result<String, JsError> {
        let engine: Engine = engine.parse().map_err(JsError::new)?;
        Ok(serde_json::to_string(&engine.convert(self.simulation().params()))?)
    }
}
