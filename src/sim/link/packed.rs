//! A link's input: JSON, and after a zero byte the columns that say when each of its cues happens.
//! Without columns, the cues are the input as they stand.
//!
//! A slider moved during a recording is readable too. Its latest `set` is packed as `null`, which stands for the
//! readable value, and its starting value is packed under `params`.

use serde_json::{Value as Json, json};

use super::columns;
use super::zip::{Fault, unzip, zip};
use crate::params::Params;
use crate::sim::node::Node;
use crate::sim::{InputError, Scenario};

/// Returns the parameters as they are at `time`, and the packed input if there is any.
pub fn pack(scenario: &Scenario, time: f64) -> (Params, Option<String>) {
    let mut shown = scenario.params;
    if scenario.input.is_empty() {
        return (shown, None);
    }
    let past = &scenario.input[..scenario.input.partition_point(|cue| cue.at <= time)];
    past.iter().for_each(|cue| cue.change(&mut shown));

    let mut packed = json!({ "input": scenario.input });
    for spec in Params::specs() {
        let id = spec.id();
        if let Some(latest) = past.iter().rposition(|cue| cue.set.contains_key(&id)) {
            packed["input"][latest]["set"][&id] = Json::Null;
            packed["params"][&id] = json!(spec.get(&scenario.params));
        }
    }
    let cues = packed["input"].as_array_mut().map(std::mem::take).unwrap_or_default();
    let (kinds, [picks, waits, turns]) = columns::split(cues, scenario.params.sim.rate);
    packed["input"] = kinds.into();
    (shown, Some(zip(&[format!("{packed}\0").into_bytes(), picks, waits, turns])))
}

fn expand(text: &str) -> Result<Json, Fault> {
    let bytes = unzip(text)?;
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let mut packed: Json = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(|_| Fault::Damaged)?;
    let cues = packed.get_mut("input").and_then(Json::as_array_mut).ok_or(Fault::Damaged)?;
    if let Some(columns) = parts.next() {
        *cues = columns::join(cues, columns)?;
    }
    Ok(packed)
}

/// Adds packed input to a scenario whose parameters are the link's readable ones.
pub fn unpack(text: &str, shown: &Scenario) -> Result<Scenario, InputError> {
    let mut packed = expand(text).map_err(|fault| fault.of("input: the recording"))?;
    let cues = packed["input"].as_array_mut().into_iter().flatten();
    let settings = cues.filter_map(|cue| cue.get_mut("set")?.as_object_mut()).flatten();
    for (id, value) in settings.filter(|(_, value)| value.is_null()) {
        *value = json!(shown.params.get(id)?);
    }
    let mut scenario = shown.clone();
    scenario.read_changes(&Node::new(&packed, "")).into_iter().next().map_or(Ok(scenario), Err)
}
