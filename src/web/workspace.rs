//! The core's parts of the page's workspace, as texts that can be stored and put back.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::{Sandbox, numbers};
use crate::formats::{MAX_SECONDS, Scenario, Tuning, View, parse};
use crate::graph::SharedGraph;
use crate::json::{InputError, Located};
use crate::replay::Extent;
use crate::script::Scripts;

/// Where in a run the user is, in seconds, and how they look at it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Place {
    time: f64,
    length: f64,
    played: f64,
    looped: Option<[f64; 2]>,
    camera: Option<[f32; 3]>,
}

/// Whether each field has the type that it has in a view.
#[wasm_bindgen]
pub fn is_view(#[wasm_bindgen(unchecked_param_type = "Partial<View>")] view: Ts<View>) -> bool {
    view.to_rust().is_ok()
}

/// The scene and the input, without the sliders.
#[wasm_bindgen]
pub fn steering_of(sandbox: &Sandbox) -> String {
    sandbox.simulation().scenario().steering().to_json()
}

/// The sliders' starting values and timed changes.
#[wasm_bindgen]
pub fn tuning_of(sandbox: &Sandbox) -> String {
    sandbox.simulation().scenario().tuning().to_json()
}

/// The parameters that have been changed at the playhead.
#[wasm_bindgen]
pub fn edited_ids(sandbox: &Sandbox) -> Vec<String> {
    sandbox.playback.edited().map(str::to_owned).collect()
}

/// Those of them that the input changes after this time.
#[wasm_bindgen]
pub fn edited_after(sandbox: &Sandbox, time: f64) -> Vec<String> {
    let input = &sandbox.simulation().scenario().input;
    let later = &input[input.partition_point(|cue| cue.at <= time + 1e-6)..];
    edited_ids(sandbox).into_iter().filter(|id| later.iter().any(|cue| cue.set.contains_key(id))).collect()
}

/// Like `values`, as the input leaves them.
#[wasm_bindgen]
pub fn last_values(sandbox: &Sandbox) -> Vec<f64> {
    numbers(&sandbox.simulation().scenario().last_params())
}

#[wasm_bindgen]
pub fn set_edited(sandbox: &mut Sandbox, ids: Vec<String>) {
    sandbox.playback.set_edited(ids);
}

#[wasm_bindgen]
pub fn place_of(sandbox: &Sandbox) -> Result<Ts<Place>, JsError> {
    let (playback, Extent { length, played }) = (&sandbox.playback, sandbox.playback.extent());
    let (time, looped, camera) = (playback.wanted_time(), playback.looped(), sandbox.camera_view());
    Ok(Place { time, length, played, looped, camera }.into_ts()?)
}

/// Puts back the parts that are given and keeps the others, or changes nothing and returns why not.
#[wasm_bindgen]
pub fn restore_parts(
    sandbox: &mut Sandbox,
    steering: Option<String>,
    tuning: Option<String>,
    imports: Option<String>,
    graph: Option<String>,
    scripts: Option<String>,
    place: Option<Ts<Place>>,
) -> Option<String> {
    let Ok(place) = place.map(|place| place.to_rust()).transpose() else {
        return Some("its place in the run is damaged".to_owned());
    };
    let mut scenario = match assemble(sandbox, steering, tuning, imports, graph, scripts) {
        Ok(scenario) => scenario,
        Err(problem) => return Some(problem.to_string()),
    };
    sandbox.attach(&mut scenario);
    if let Some(Place { time, length, played, looped, camera }) = place {
        let [time, length, played] = [time, length, played].map(|seconds| seconds.clamp(0.0, MAX_SECONDS));
        sandbox.playback.resume(scenario, Extent { length, played }, time);
        sandbox.playback.set_loop(looped);
        sandbox.aim(camera);
    } else {
        sandbox.rewrite(|playback| playback.revise(scenario));
    }
    None
}

fn assemble(
    sandbox: &Sandbox,
    steering: Option<String>,
    tuning: Option<String>,
    imports: Option<String>,
    graph: Option<String>,
    scripts: Option<String>,
) -> Result<Scenario, InputError> {
    let present = sandbox.simulation().scenario();
    let steering = steering.map_or_else(|| Ok(present.steering()), |text| Scenario::from_json(&text))?;
    let tuning = tuning.map_or_else(|| Ok(present.tuning()), |text| Tuning::from_json(&text))?;
    let read = |text: String| Located::new(&parse(&text, "list of imports")?, "imports").imports();
    let imports = imports.map_or_else(|| Ok(present.imports().clone()), read)?;
    let graph = graph.map_or_else(|| Ok(present.graph.clone()), |json| SharedGraph::from_json(&json))?;
    let scripts = scripts.map_or_else(|| Ok(present.scripts.clone()), |json| Scripts::from_json(&json))?;
    Ok(Scenario { imports, graph, scripts, ..steering.tuned(tuning) })
}
