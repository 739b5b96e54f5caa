//! The user's files, and their use in the run.

use footwork_files::Model;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::formats::Imports;
use crate::retarget::FileRef;

/// Takes a model from the file worker. The run uses it from the next `recast`.
#[wasm_bindgen]
pub fn add_asset(sandbox: &mut Sandbox, name: String, hash: String, model: &[u8]) -> Result<(), JsError> {
    let model = Model::from_bytes(model).ok_or_else(|| JsError::new("the file worker is of another release"))?;
    sandbox.assets.add(FileRef { name, hash }, model);
    Ok(())
}

#[wasm_bindgen]
pub fn remove_asset(sandbox: &mut Sandbox, name: String, hash: String) {
    sandbox.assets.remove(&FileRef { name, hash });
}

/// As JSON: the scenario's imports, the files that they name, and why some are not in use.
#[wasm_bindgen]
pub fn imports_of(sandbox: &Sandbox) -> String {
    let imports = sandbox.simulation().scenario().imports();
    serde_json::json!([imports, imports.files(), sandbox.import_problems]).to_string()
}

/// Runs the same input with these imports, unless that would leave out one more of them: then it says why.
#[wasm_bindgen]
pub fn set_imports(sandbox: &mut Sandbox, json: &str) -> Vec<String> {
    let mut scenario = sandbox.simulation().scenario().clone();
    match serde_json::from_slice(json.as_bytes()).and_then(|json: serde_json::Value| Imports::deserialize(&json)) {
        Ok(imports) => *scenario.imports_mut() = imports,
        Err(cause) => return vec![cause.to_string()],
    }
    let mut problems = sandbox.problems_attaching(&mut scenario);
    if problems.iter().all(|problem| sandbox.import_problems.contains(problem)) {
        sandbox.import_problems = std::mem::take(&mut problems);
        sandbox.playback.recast(scenario);
    }
    problems.retain(|problem| !sandbox.import_problems.contains(problem));
    problems
}

/// Runs the same input with the files that are now in the asset library.
#[wasm_bindgen]
pub fn recast_run(sandbox: &mut Sandbox) {
    let mut scenario = sandbox.simulation().scenario().clone();
    sandbox.import_problems = sandbox.problems_attaching(&mut scenario);
    sandbox.playback.recast(scenario);
}
