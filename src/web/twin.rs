//! The twin, as the page and links set it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::{Sandbox, numbers};
use crate::params::Params;
use crate::sim::{Metrics, TwinMode, TwinView};

#[derive(Serialize, Tsify)]
pub struct TwinStatus {
    mode: TwinMode,
    /// Over the same stretches of time as the run's.
    metrics: Metrics,
    recent: Metrics,
    /// Metres between the two capsules.
    apart: f32,
}

#[wasm_bindgen]
impl Sandbox {
    /// Makes a twin with the present parameters but for these, given as text, or returns why it cannot.
    pub fn set_twin(
        &mut self,
        ids: Vec<String>,
        texts: Vec<String>,
        mode: Ts<TwinMode>,
    ) -> Result<Option<String>, JsError> {
        let mut params = *self.simulation().params();
        for (id, text) in ids.iter().zip(texts) {
            if let Err(error) = Params::spec(id).and_then(|spec| spec.set(&mut params, spec.parse(&text)?)) {
                return Ok(Some(error.to_string()));
            }
        }
        self.playback.set_twin(Some(params));
        self.twin_mode = mode.to_rust()?;
        self.cut();
        Ok(None)
    }

    pub fn clear_twin(&mut self) {
        self.playback.set_twin(None);
    }

    /// Like `values`; empty without a twin.
    pub fn twin_values(&self) -> Vec<f64> {
        self.playback.twin().map(|twin| numbers(twin.simulation().params())).unwrap_or_default()
    }

    pub fn twin_signal(&self, id: &str) -> Option<f32> {
        self.playback.twin()?.simulation().signal(id)
    }

    pub fn twin_digest(&self) -> Option<String> {
        Some(self.playback.twin()?.simulation().digest())
    }
}

impl Sandbox {
    /// A link gives the twin's differences from the parameters that its run starts with.
    pub(super) fn open_twin(&mut self, view: Option<&TwinView>) {
        let Some(view) = view else { return };
        let mut params = self.simulation().scenario().params;
        for (id, &value) in &view.params {
            params.set(id, value).expect("a view holds only checked values");
        }
        self.playback.set_twin(Some(params));
        self.twin_mode = view.mode;
    }

    pub(super) fn twin_view(&self, start: &Params) -> Option<TwinView> {
        let twin = self.playback.twin()?.simulation().params();
        let differing = Params::specs().filter(|spec| spec.get(twin) != spec.get(start));
        Some(TwinView { mode: self.twin_mode, params: differing.map(|spec| (spec.id(), spec.get(twin))).collect() })
    }

    pub(super) fn twin_status(&self) -> Option<TwinStatus> {
        let twin = self.playback.twin()?;
        let [ours, theirs] = [self.simulation(), twin.simulation()]
            .map(|run| run.creature().map_or(run.player().readout().position, |it| it.walker.body.position));
        let (metrics, recent) = (twin.simulation().metrics(), twin.metrics_since_change());
        Some(TwinStatus { mode: self.twin_mode, metrics, recent, apart: ours.distance(theirs) })
    }
}
