//! A link's input: JSON, and after a zero byte the columns that say when each of its cues happens.
//! Without columns, the cues are the input as they stand.
//!
//! A slider moved during a recording is readable too. Its latest `set` is packed as `null`, which stands for the
//! readable value, and its starting value is packed under `params`.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::Limits;
use super::columns::{self, Blanks};
use super::zip::{Fault, unzip, zip};
use crate::formats::Scenario;
use crate::formats::json::is_crowded;
use crate::json::{InputError, Located};
use crate::params::Params;

/// Bytes. A shorter column is not worth a Huffman code of its own.
const WORTH_A_BLOCK: usize = 200;

/// Returns the parameters as they are at `time`, and the packed input if there is any.
pub fn pack(scenario: &Scenario, time: f64) -> (Params, Option<String>) {
    let mut shown = scenario.params;
    if scenario.input.is_empty() {
        return (shown, None);
    }
    let past = &scenario.input[..scenario.input.partition_point(|cue| cue.at <= time)];
    past.iter().for_each(|cue| cue.change(&mut shown));

    let mut packed = json!({ "input": scenario.input });
    let changes = past.iter().enumerate().flat_map(|(place, cue)| cue.set.keys().map(move |id| (id, place)));
    for (id, latest) in changes.collect::<BTreeMap<_, _>>() {
        packed["input"][latest]["set"][id] = Json::Null;
        packed["params"][id] = json!(scenario.params.get(id).expect("cues hold only checked ids"));
    }
    let cues = packed["input"].as_array_mut().map(std::mem::take).unwrap_or_default();
    let (kinds, [picks, waits, turns]) = columns::split(cues, scenario.params.sim.rate);
    packed["input"] = kinds.into();
    (shown, Some(zip(&[format!("{packed}\0").into_bytes(), picks, waits, turns], WORTH_A_BLOCK)))
}

/// Adds packed input to a scenario whose parameters are the link's readable ones, or else leaves it as it is.
pub fn unpack(text: &str, scenario: &mut Scenario, limits: Limits) -> Result<(), InputError> {
    let fault = |fault: Fault| {
        let reason = if matches!(fault, Fault::Oversized(_) | Fault::TooMany(_)) { limits.reason } else { "" };
        InputError(fault.of("input: the recording").0 + reason)
    };
    let bytes = unzip(text, limits.bytes).map_err(fault)?;
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (json, columns) = (parts.next().unwrap_or_default(), parts.next());
    if is_crowded(json, limits.cues) {
        return Err(fault(Fault::TooMany(limits.cues)));
    }
    let mut packed: Json = serde_json::from_slice(json).map_err(|_| fault(Fault::Damaged))?;
    let kinds = packed.get_mut("input").and_then(Json::as_array_mut).ok_or(fault(Fault::Damaged))?;
    if kinds.len() > limits.cues {
        return Err(fault(Fault::TooMany(limits.cues)));
    }
    let blanks: Vec<Blanks> = columns.map_or(Vec::new(), |_| kinds.iter_mut().map(Blanks::take).collect());
    let settings = kinds.iter_mut().filter_map(|cue| cue.get_mut("set")?.as_object_mut()).flatten();
    for (id, value) in settings.filter(|(_, value)| value.is_null()) {
        *value = json!(scenario.params.get(id)?);
    }

    let (root, mut params) = (Located::new(&packed, ""), scenario.params);
    root.read_params(&mut params).into_iter().next().map_or(Ok(()), Err)?;
    let mut input =
        root.read("input", |input| input.items()?.iter().map(Located::cue).collect())?.unwrap_or(Vec::new());
    if let Some(columns) = columns {
        input = columns::join(&input, &blanks, columns, limits).map_err(fault)?;
    }
    scenario.params = params;
    scenario.set_input(input);
    Ok(())
}
