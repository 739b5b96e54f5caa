//! The exercises, and the learner's scripts in the run.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::course::{Exercise, Marked};
use crate::formats::Scenario;
use crate::replay::Simulation;
use crate::script::{Fault, Scripts};

/// How many seconds of the run new scripts are tried on, before they replace those that work.
const TRIED_SECONDS: f64 = 20.0;

#[wasm_bindgen]
pub fn exercises() -> Result<Vec<Ts<Exercise>>, JsError> {
    Ok(Exercise::all().iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
}

/// The link to the run that shows an exercise at work.
#[wasm_bindgen]
pub fn exercise_link(id: &str) -> Option<String> {
    Some(Exercise::named(id)?.link().write())
}

/// Its trials, or else why the source cannot be read.
#[derive(Default, Serialize, Tsify)]
pub struct ExerciseMarks {
    trials: Vec<Marked>,
    unread: Option<Fault>,
}

impl From<Result<Vec<Marked>, Fault>> for ExerciseMarks {
    fn from(marks: Result<Vec<Marked>, Fault>) -> Self {
        match marks {
            Ok(trials) => Self { trials, unread: None },
            Err(fault) => Self { trials: Vec::new(), unread: Some(fault) },
        }
    }
}

#[wasm_bindgen]
pub fn mark_exercise(id: &str, source: &str) -> Result<Ts<ExerciseMarks>, JsError> {
    let marks = Exercise::named(id).map(|exercise| ExerciseMarks::from(exercise.mark(source)));
    Ok(marks.unwrap_or_default().into_ts()?)
}

#[wasm_bindgen]
pub fn scripts_json(sandbox: &Sandbox, twin: bool) -> String {
    sandbox.run_or_twin(twin).scenario().scripts.to_json().to_string()
}

/// The fault that these scripts would meet early in the run, if any.
#[wasm_bindgen]
pub fn try_scripts(sandbox: &Sandbox, json: &str) -> Result<Option<Ts<crate::script::Stopped>>, JsError> {
    let Ok(scripts) = Scripts::from_json(json) else { return Ok(None) };
    let mut scenario = Scenario { scripts, ..sandbox.simulation().scenario().clone() };
    // The rest of a crowd runs no script.
    scenario.params.crowd.count = 1;
    let mut run = Simulation::new(scenario);
    while run.time() < sandbox.playback.length().min(TRIED_SECONDS) && run.script_fault().is_none() {
        run.step();
    }
    Ok(run.script_fault().map(Tsify::into_ts).transpose()?)
}

/// Replays the run up to the shown time with other scripts, or changes nothing and returns why not.
#[wasm_bindgen]
pub fn set_scripts(sandbox: &mut Sandbox, json: &str) -> Option<String> {
    let with = |scripts| Scenario { scripts, ..sandbox.simulation().scenario().clone() };
    let revised = Scripts::from_json(json).map(with);
    revised.map(|scenario| sandbox.rewrite(|playback| playback.revise(scenario))).err().map(|error| error.to_string())
}
