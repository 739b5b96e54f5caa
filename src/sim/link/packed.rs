//! A link's input: JSON, compressed and checksummed by zlib, in URL-safe Base64.
//!
//! A slider moved during a recording is readable too. Its latest `set` is packed as `null`, which stands for the
//! readable value, and its starting value is packed under `params`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde_json::{Value as Json, json};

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
    (shown, Some(URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(packed.to_string().as_bytes(), 9))))
}

/// Adds packed input to a scenario whose parameters are the link's readable ones.
pub fn unpack(text: &str, shown: &Scenario) -> Result<Scenario, InputError> {
    let damaged = || InputError("input: the recording is damaged or cut short (its checksum does not match)".into());
    let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| damaged())?;
    let bytes = decompress_to_vec_zlib_with_limit(&bytes, Scenario::MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            InputError(format!("input: the recording is over {} MB", Scenario::MAX_BYTES >> 20))
        }
        _ => damaged(),
    })?;
    let mut packed: Json = serde_json::from_slice(&bytes).map_err(|_| damaged())?;

    let cues = packed.get_mut("input").and_then(Json::as_array_mut).ok_or_else(damaged)?;
    let settings = cues.iter_mut().filter_map(|cue| cue.get_mut("set")?.as_object_mut()).flatten();
    for (id, value) in settings.filter(|(_, value)| value.is_null()) {
        *value = json!(shown.params.get(id)?);
    }
    let mut scenario = shown.clone();
    scenario.read_changes(&Node::new(&packed, "")).into_iter().next().map_or(Ok(scenario), Err)
}
