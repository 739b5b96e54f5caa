//! Conditions as data, for a node's switches and a state machine's transitions.

use serde_json::Value as Json;

use super::{Context, Reader, Setting, Source};
use crate::json::{Located, Result};

const DEEPEST: usize = 4;
/// In one list.
const MOST: usize = 16;

pub enum Condition {
    /// `"motion.driving"`, or with `false`, `"!motion.driving"`. Anything but 0 is on.
    Is(Source, bool),
    /// `["motion.speed", ">=", 0.05]`. It fails while either side is undefined.
    Compare(Box<[Source; 2]>, Comparison),
    /// A list, and `{"any": [...]}`.
    All(Vec<Self>),
    Any(Vec<Self>),
}

type Comparison = fn(&f32, &f32) -> bool;

const COMPARISONS: [(&str, Comparison); 6] =
    [("<", f32::lt), ("<=", f32::le), (">", f32::gt), (">=", f32::ge), ("==", f32::eq), ("!=", f32::ne)];

impl Condition {
    #[inline]
    pub fn holds(&self, cx: &Context) -> bool {
        self.holds_as_part(&mut |source| source.get(cx))
    }

    /// It reads only as many values as it needs to.
    pub fn holds_by(&self, read: &mut impl FnMut(&Source) -> Option<f32>) -> bool {
        match self {
            Self::Is(source, wanted) => is_on(read(source)) == *wanted,
            Self::Compare(sides, holds) => read(&sides[0]).zip(read(&sides[1])).is_some_and(|(a, b)| holds(&a, &b)),
            Self::All(parts) => parts.iter().all(|part| part.holds_as_part(read)),
            Self::Any(parts) => parts.iter().any(|part| part.holds_as_part(read)),
        }
    }

    /// Most parts are plain switches, and need no call.
    #[inline(always)]
    fn holds_as_part(&self, read: &mut impl FnMut(&Source) -> Option<f32>) -> bool {
        if let Self::Is(source, wanted) = self { is_on(read(source)) == *wanted } else { self.holds_by(read) }
    }

    /// The values that it compares.
    pub fn numbers(&self) -> Vec<Source> {
        match self {
            Self::Is(..) => Vec::new(),
            Self::Compare(sides, _) => sides.to_vec(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::numbers).collect(),
        }
    }

    /// A condition that has been read, as a line of text.
    pub fn in_words(json: &Json) -> String {
        let joined = |parts: &[Json], by: &str| parts.iter().map(Self::in_words).collect::<Vec<_>>().join(by);
        match json {
            Json::String(id) => id.strip_prefix('!').map_or(id.clone(), |id| format!("not {id}")),
            Json::Array(parts) if comparison_in(json).is_some() => {
                format!(
                    "{} {} {}",
                    Self::in_words(&parts[0]),
                    parts[1].as_str().unwrap_or(""),
                    Self::in_words(&parts[2])
                )
            }
            Json::Array(parts) if !parts.is_empty() => joined(parts, " and "),
            Json::Object(_) => format!("({})", joined(json["any"].as_array().map_or(&[], Vec::as_slice), " or ")),
            Json::Array(_) | Json::Null | Json::Bool(true) => "always".into(),
            _ => json.to_string(),
        }
    }

    fn read_within(json: &Located, reader: &mut Reader, depth: usize) -> Result<Self> {
        let mut parts = |list: &Located| match list.items()? {
            _ if depth == DEEPEST => Err(list.error(format!("conditions nest at most {DEEPEST} deep"))),
            items if items.len() > MOST => Err(list.error(format!("has over {MOST} conditions"))),
            items => items.iter().map(|item| Self::read_within(item, reader, depth + 1)).collect(),
        };
        match (json.json, comparison_in(json.json)) {
            (_, Some(comparison)) => {
                let sides = json.items()?;
                Ok(Self::Compare(
                    [Source::read(&sides[0], reader)?, Source::read(&sides[2], reader)?].into(),
                    comparison,
                ))
            }
            (Json::Bool(on), _) => Ok(Self::Is(Source::Constant(1.0), *on)),
            (Json::String(text), _) => {
                let id = text.strip_prefix('!').unwrap_or(text);
                Ok(Self::Is(Source::named(id, json, reader)?, id == text))
            }
            (Json::Array(_), _) => parts(json).map(Self::All),
            (Json::Object(_), _) => json.only(&["any"]).and_then(|()| parts(&json.required("any")?)).map(Self::Any),
            _ => Err(json.expected(r#"a condition such as true, "motion.driving" or ["motion.speed", ">", 1]"#)),
        }
    }
}

fn is_on(value: Option<f32>) -> bool {
    value.is_some_and(|value| value != 0.0)
}

fn comparison_in(json: &Json) -> Option<Comparison> {
    let [_, sign, _] = &json.as_array()?[..] else { return None };
    COMPARISONS.iter().find(|known| sign == known.0).map(|known| known.1)
}

impl Setting for Condition {
    const TAKES: &str = "condition";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        reader.range = -1e6..=1e6;
        Self::read_within(json, reader, 0)
    }
}
