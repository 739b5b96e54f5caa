//! Reads a link field by field, keeping what is valid and listing what is not.

use percent_encoding::percent_decode_str;
use serde_json::Value as Json;

use super::zip::{Fault, unzip};
use super::{Link, packed, settings};
use crate::sim::node::{Node, quoted};
use crate::sim::{InputError, VERSION};

/// Browsers refuse longer addresses.
const MAX_LENGTH: usize = 2 << 20;

impl Link {
    /// Reads a fragment or a whole URL, and refuses it at its first problem.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let (link, problems) = Self::salvage(text);
        problems.into_iter().next().map_or(Ok(link), Err)
    }

    /// Reads all that is valid in a fragment or a whole URL, and says what was left out.
    pub fn salvage(text: &str) -> (Self, Vec<InputError>) {
        let mut link = Self::default();
        if text.len() > MAX_LENGTH {
            return (link, vec![InputError(format!("the link is longer than {} MB", MAX_LENGTH >> 20))]);
        }
        let decoded = decode(text.trim());
        let mut fields: Vec<(&str, &str)> = decoded.iter().map(|f| f.split_once('=').unwrap_or((f, ""))).collect();

        let mut problems = Vec::from_iter(check_whole(&mut fields).err());
        if !fields.iter().any(|field| field.0 == "v") && problems.is_empty() {
            problems.push(InputError(format!("the link has no version: begin it with #v={VERSION}")));
        }
        // The version explains other problems, a typed parameter overrides a packed one, and input refers to both.
        fields.sort_by_key(|&(key, _)| (key != "v", key != "params", key == "input"));
        problems.extend(fields.into_iter().filter_map(|(key, value)| link.read_field(key, value).err()));
        (link, problems)
    }

    fn read_field(&mut self, key: &str, text: &str) -> Result<(), InputError> {
        let json = typed(text);
        match key {
            "n" | "end" => {}
            "v" => Node::new(&json, "version").version()?,
            "scene" => self.scenario.scene = Node::new(&json, key).scene()?,
            "seconds" => self.scenario.seconds = Some(Node::new(&json, key).time()?),
            "seed" => self.scenario.seed = Node::new(&json, key).whole()?,
            "params" => settings::unpack(text, &mut self.scenario.params)?,
            "input" => self.scenario = packed::unpack(text, &self.scenario)?,
            "imports" => {
                let json = unzip(text).and_then(|bytes| serde_json::from_slice(&bytes).map_err(|_| Fault::Damaged));
                self.scenario.imports =
                    Node::new(&json.map_err(|fault| fault.of("imports: the list"))?, key).imports()?;
            }
            "camera" => self.view.read_camera(text)?,
            "plots" => self.view.read_plots(text)?,
            "overlays" => self.view.read_overlays(text)?,
            "paused" => self.view.paused = Some(Node::new(&json, key).whole()?),
            "lesson" => self.view.read_lesson(text)?,
            "question" => self.view.read_question(text)?,
            "locked" | "unlocked" => self.view.read_locks(key, text)?,
            "twin" => self.view.read_twin_mode(text)?,
            _ if key.starts_with("twin.") => self.view.read_twin_setting(&key["twin.".len()..], text)?,
            id if id.contains('.') => self.scenario.set_typed(id, text)?,
            _ => return Err(InputError(format!("unknown parameter or link field {}", quoted(key)))),
        }
        Ok(())
    }
}

/// The fields of a fragment or a whole URL, without their percent-encoding.
fn decode(text: &str) -> Vec<String> {
    let plain = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let fragment = |text: &str| text.split_once('#').map_or(text, |(_, fragment)| fragment).to_owned();
    let mut fields = Vec::new();
    for field in fragment(text).split('&') {
        if field.starts_with("question=") {
            fields.push(plain(field));
        } else {
            // Only a question can hold & or #, so here they come from a link that was encoded whole.
            fields.extend(fragment(&plain(field)).split('&').filter(|field| !field.is_empty()).map(plain));
        }
    }
    fields
}

/// A typed value: a number if it reads as one, and otherwise text.
pub fn typed(text: &str) -> Json {
    text.trim().parse().ok().and_then(serde_json::Number::from_f64).map_or_else(|| text.into(), Json::Number)
}

/// Checks a generated link against its count and end marker. A typed link has no count.
fn check_whole(fields: &mut Vec<(&str, &str)>) -> Result<(), InputError> {
    let Some(&(_, count)) = fields.iter().find(|field| field.0 == "n") else { return Ok(()) };
    if !fields.contains(&("end", "")) {
        // The last field may have lost digits and still look valid.
        let (last, _) = fields.pop().unwrap_or_default();
        return Err(InputError(format!("the link was cut short: everything from {} on is missing", quoted(last))));
    }
    let count = Node::new(&typed(count), "n").whole()? as usize;
    if fields.len() < count {
        let found = fields.len();
        let hint = "remove n= if that is intended";
        return Err(InputError(format!("part of the link was cut out: it has {found} of its {count} fields ({hint})")));
    }
    Ok(())
}
