//! Parses JSON that a person may have typed. A fault is given its line and its cause.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value as Json};

use crate::json::quoted;

/// Word processors and mail programs put these in the place of `"`.
pub const CURLY_QUOTES: &[char] = &['“', '”', '„', '‟', '«', '»', '‘', '’', '＂'];

/// The line and the column count from 1.
#[derive(Debug, thiserror::Error)]
#[error("{cause} at line {line} column {column}")]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl Fault {
    /// The parser says what it expected. What it found there is often the better explanation.
    pub fn of(error: &serde_json::Error, text: &str) -> Self {
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let (before, rest) = line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
        let (line, column) = (error.line().max(1), before.chars().count() + 1);
        let said = error.to_string();
        let said = said.rsplit_once(" at line ").map_or(said.as_str(), |(cause, _)| cause).to_owned();
        let explained = if error.is_data() {
            None
        } else {
            curly_ending(text, line).or_else(|| stray(rest).map(|it| (line, column, it)))
        };
        let (line, column, cause) = explained.unwrap_or((line, column, said));
        Self { line, column, cause }
    }
}

/// A key that an object has twice is a fault, since one of its values would be lost without a word.
pub fn json_of(text: &str) -> Result<Json, Fault> {
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map(|Strict(json)| json).map_err(|error| Fault::of(&error, text))
}

/// What is wrong with the character that the parser stopped at.
fn stray(rest: &str) -> Option<String> {
    let found = rest.chars().next()?;
    Some(match found {
        _ if found == '#' || rest.starts_with("//") || rest.starts_with("/*") => {
            "JSON has no comments: remove the comment".into()
        }
        _ if CURLY_QUOTES.contains(&found) => curly(found),
        '\'' => "JSON has no single quotes: type a straight double quote (\") for the one".into(),
        '`' => "JSON has no backticks: remove the code fence".into(),
        'A'..='Z' => {
            let word = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
            format!("JSON has no word {} outside quotes, as there is", quoted(word))
        }
        '\0' => "it is not plain text: save it as UTF-8, since there is a zero byte".into(),
        _ if !found.is_ascii() && !found.is_alphanumeric() => {
            format!("JSON has no character U+{:04X} outside quotes: remove or retype the one", u32::from(found))
        }
        _ => return None,
    })
}

/// A text that ends in a curly quote runs on, so the parser stops later on its line, or on the next.
fn curly_ending(text: &str, stopped: usize) -> Option<(usize, usize, String)> {
    text.split('\n').zip(1..=stopped).skip(stopped.saturating_sub(2)).find_map(|(line, number)| {
        let is_open = (line.matches('"').count() - line.matches("\\\"").count()) % 2 == 1;
        let (column, found) = line.chars().enumerate().find(|(_, letter)| is_open && "“”".contains(*letter))?;
        Some((number, column + 1, curly(found)))
    })
}

fn curly(found: char) -> String {
    format!("JSON has no curly (smart) quotes: type a straight quote (\") for the {found}")
}

/// A value in which no object has a key twice.
struct Strict(Json);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder).map(Self)
    }
}

struct Builder;

impl<'de> Visitor<'de> for Builder {
    type Value = Json;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(Strict(item)) = access.next_element()? {
            items.push(item);
        }
        Ok(Json::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let mut fields = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            if fields.contains_key(&key) {
                return Err(A::Error::custom(format!(
                    "duplicate key: {} is given twice, the second time",
                    quoted(&key)
                )));
            }
            fields.insert(key, access.next_value::<Strict>()?.0);
        }
        Ok(Json::Object(fields))
    }
}
