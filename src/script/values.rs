//! What passes between the character and a script: arguments and answers.

use std::sync::Arc;

use glam::Vec3;
use rhai::{Array, Dynamic};
use serde::{Deserialize, Serialize};

/// A curve's values. A script can read them, and they do not count against its memory.
#[derive(Clone)]
pub struct Keys(pub Arc<[f32]>);

/// What a function must return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Number,
    Switch,
    Vector,
    Pair,
    /// A number for each item of its first argument.
    Weights,
}

/// A field of `this`, which begins as false or as zero.
#[derive(Clone, Copy)]
pub enum Stored {
    Switch,
    Vector,
}

impl Shape {
    /// Whether these could be an answer's numbers.
    pub fn holds(self, numbers: &[f32]) -> bool {
        let count = match self {
            Self::Number | Self::Switch => 1,
            Self::Pair => 2,
            Self::Vector => 3,
            Self::Weights => numbers.len(),
        };
        numbers.len() == count && numbers.iter().all(|number| number.is_finite())
    }

    /// The answer that has these numbers.
    pub fn value(self, numbers: &[f32]) -> Dynamic {
        match self {
            Self::Number => numbers[0].into(),
            Self::Switch => (numbers[0] != 0.0).into(),
            Self::Vector => Dynamic::from(Vec3::from_slice(numbers)),
            Self::Pair | Self::Weights => list(numbers).into(),
        }
    }

    /// `places` is the length of the first argument.
    pub(super) fn numbers(self, answer: &Dynamic, places: usize) -> Result<Vec<f32>, String> {
        let listed = |count: usize| {
            let items = answer.read_lock::<Array>().filter(|items| items.len() == count)?;
            items.iter().map(number).collect::<Option<Vec<f32>>>()
        };
        let (numbers, wanted) = match self {
            Self::Number => (number(answer).map(|it| vec![it]), "a number"),
            Self::Switch => (answer.as_bool().ok().map(|it| vec![f32::from(it)]), "true or false"),
            Self::Vector => (answer.read_lock::<Vec3>().map(|it| it.to_array().into()), "a vector"),
            Self::Pair => (listed(2), "a list of two numbers, such as [0.0, 1.0]"),
            Self::Weights => (
                listed(places).filter(|weights| weights.iter().any(|&weight| weight > 0.01)),
                "a list with a weight for each place, not all of them 0",
            ),
        };
        let hint = if answer.is_unit() { ": its last line is its answer" } else { "" };
        numbers.ok_or_else(|| format!("it must return {wanted}, but returned {}{hint}", in_words(answer)))
    }
}

/// A whole number serves wherever a number does.
pub(super) fn number(value: &Dynamic) -> Option<f32> {
    value.as_float().or_else(|_| value.as_int().map(|whole| whole as f32)).ok().filter(|number| number.is_finite())
}

pub(super) fn length(value: Option<&Dynamic>) -> usize {
    value.and_then(Dynamic::read_lock::<Array>).map_or(0, |items| items.len())
}

pub fn list(numbers: &[f32]) -> Array {
    numbers.iter().copied().map(Dynamic::from_float).collect()
}

/// A value as a script would write it, to three decimals.
pub fn in_words(value: &Dynamic) -> String {
    let written = |number: f32| ((f64::from(number) * 1e3).round() / 1e3 + 0.0).to_string();
    let joined = |numbers: &[f32]| numbers.iter().copied().map(written).collect::<Vec<_>>().join(", ");
    let all = (number(value).map(written))
        .or_else(|| value.as_bool().ok().map(|on| on.to_string()))
        .or_else(|| value.read_lock::<Vec3>().map(|vector| format!("vec({})", joined(&vector.to_array()))))
        .or_else(|| value.read_lock::<Keys>().map(|keys| format!("[{}]", joined(&keys.0))))
        .or_else(|| {
            let items = value.read_lock::<Array>()?;
            Some(format!("[{}]", items.iter().map(in_words).collect::<Vec<_>>().join(", ")))
        });
    all.unwrap_or_else(|| match value.type_name() {
        "()" => "nothing".into(),
        "f32" => "infinity".into(),
        other => format!("a {other}"),
    })
}
