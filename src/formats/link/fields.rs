//! What every reader of a link's fields knows: their names, how a value is typed, and how much they may hold.

use serde_json::Value as Json;

/// The fields that are not parameters.
pub const KEYS: &[&str] = &[
    "n", "v", "scene", "seconds", "seed", "params", "graph", "input", "imports", "camera", "plots", "overlays",
    "paused", "lesson", "question", "locked", "unlocked", "targets", "over", "twin", "scripts", "build", "exercise",
    "places", "brief", "answer",
];

/// How much a link's input may unpack to.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub bytes: usize,
    pub cues: usize,
    /// Added to a refusal, to say whose limit it is.
    pub reason: &'static str,
}

/// Whether this is a field's name, or is shaped like a parameter's id.
pub fn is_key(key: &str) -> bool {
    let in_id = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
    KEYS.contains(&key) || key.contains('.') && key.chars().all(in_id)
}

/// A typed value: a number if it reads as one, and otherwise text.
pub fn typed(text: &str) -> Json {
    text.trim().parse().ok().and_then(serde_json::Number::from_f64).map_or_else(|| text.into(), Json::Number)
}
