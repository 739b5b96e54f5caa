//! The twin, as the page and links set it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::{Sandbox, numbers};
use crate::formats::TwinMode;
use crate::graph::SharedGraph;
use crate::metrics::Metrics;
use crate::params::Params;
use crate::replay::Twin;
use crate::script::Scripts;

#[derive(Serialize, Tsify)]
pub struct TwinStatus {
    mode: TwinMode,
    /// Like the run's, and whether it is the same graph.
    graph: u32,
    shares_graph: bool,
    shares_scripts: bool,
    /// Over the same stretches of time as the run's.
    metrics: Metrics,
    recent: Metrics,
    /// Metres between the two capsules.
    apart: f32,
}

/// Makes a twin with the present parameters but for these, given as text, or returns why it cannot. Without
/// a graph or scripts as JSON, it has the run's.
#[wasm_bindgen]
pub fn set_twin(
    sandbox: &mut Sandbox,
    ids: Vec<String>,
    texts: Vec<String>,
    mode: Ts<TwinMode>,
    graph: Option<String>,
    scripts: Option<String>,
) -> Result<Option<String>, JsError> {
    let Twin { mut params, graph: our_graph, scripts: our_scripts } = sandbox.simulation().as_twin();
    let graph = graph.map_or(Ok(our_graph), |json| SharedGraph::from_json(&json));
    let (graph, scripts) = match (graph, scripts.map_or(Ok(our_scripts), |json| Scripts::from_json(&json))) {
        (Ok(graph), Ok(scripts)) => (graph, scripts),
        (Err(error), _) | (_, Err(error)) => return Ok(Some(error.to_string())),
    };
    for (id, text) in ids.iter().zip(texts) {
        if let Err(error) = Params::spec(id).and_then(|spec| spec.set(&mut params, spec.parse(&text)?)) {
            return Ok(Some(error.to_string()));
        }
    }
    sandbox.playback.set_twin(Some(Twin { params, graph, scripts }));
    sandbox.cameras.twin_mode = mode.to_rust()?;
    sandbox.cut();
    Ok(None)
}

#[wasm_bindgen]
pub fn clear_twin(sandbox: &mut Sandbox) {
    sandbox.playback.set_twin(None);
}

/// Like `values`; empty without a twin.
#[wasm_bindgen]
pub fn twin_values(sandbox: &Sandbox) -> Vec<f64> {
    sandbox.playback.twin().map(|twin| numbers(twin.simulation().params())).unwrap_or_default()
}

#[wasm_bindgen]
pub fn twin_digest(sandbox: &Sandbox) -> Option<String> {
    Some(sandbox.playback.twin()?.simulation().digest())
}

pub(super) fn twin_status(sandbox: &Sandbox) -> Option<TwinStatus> {
    let twin = sandbox.playback.twin()?;
    let [ours, theirs] = [sandbox.simulation(), twin.simulation()]
        .map(|run| run.creature().map_or(run.player().capsule().position, |it| it.walker.body.position));
    let (metrics, recent) = (twin.simulation().metrics(), twin.metrics_since_change());
    let graph = &twin.simulation().scenario().graph;
    let (graph, shares_graph) = (graph.serial, *graph == sandbox.simulation().scenario().graph);
    let shares_scripts = twin.simulation().scenario().scripts == sandbox.simulation().scenario().scripts;
    Some(TwinStatus {
        mode: sandbox.cameras.twin_mode,
        graph,
        shares_graph,
        shares_scripts,
        metrics,
        recent,
        apart: ours.distance(theirs),
    })
}
