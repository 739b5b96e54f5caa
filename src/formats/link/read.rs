//! Reads a link field by field, keeping what is valid and listing what is not.

use std::collections::BTreeSet;

use super::fields::{Limits, typed};
use super::zip::unzip_json;
use super::{Answer, Link, Target, packed, pasted, settings};
use crate::formats::json::IMPORTS_BYTES;
use crate::formats::syntax::json_of;
use crate::formats::{Scenario, VERSION};
use crate::graph::{Graph, SharedGraph};
use crate::json::{InputError, Located, quoted};
use crate::script::Scripts;

/// Several times as many as every parameter of a run and of its twin would take.
const MOST_FIELDS: usize = 2000;

impl Link {
    pub const MAX_BYTES: usize = 1 << 20;
    pub(crate) const LIMITS: Limits = Limits { bytes: 16 << 20, cues: Scenario::MAX_CUES, reason: "" };

    /// Reads a fragment or a whole URL, however it was pasted, and refuses it at its first problem.
    pub fn read(text: &str) -> Result<Self, InputError> {
        Self::read_within(text, Self::LIMITS)
    }

    /// Reads all that is valid in a fragment or a whole URL, and says what was left out.
    pub fn salvage(text: &str) -> (Self, Vec<InputError>) {
        Self::salvage_within(text, Self::LIMITS)
    }

    /// Whether a link begins anywhere in the text, be it whole or not.
    pub fn is_in(text: &str) -> bool {
        let start = &text[..text.floor_char_boundary(Self::MAX_BYTES)];
        pasted::holds_link(start)
    }

    /// The link in what `footwork link` prints.
    pub(crate) fn printed_in(text: &str) -> Option<String> {
        let json = json_of(Some(text).filter(|text| text.len() <= Self::MAX_BYTES)?).ok()?;
        json.as_object().filter(|fields| fields.len() == 1)?.get("link")?.as_str().map(str::to_owned)
    }

    pub(crate) fn read_within(text: &str, limits: Limits) -> Result<Self, InputError> {
        let (link, problems) = Self::salvage_within(text, limits);
        problems.into_iter().next().map_or(Ok(link), Err)
    }

    fn salvage_within(text: &str, limits: Limits) -> (Self, Vec<InputError>) {
        let mut link = Self::default();
        if text.len() > Self::MAX_BYTES {
            return (link, vec![InputError(format!("the link is longer than {} MB", Self::MAX_BYTES >> 20))]);
        }
        let decoded = pasted::fields(Self::printed_in(text).as_deref().unwrap_or(text));
        if decoded.len() > MOST_FIELDS {
            return (link, vec![InputError(format!("the link has over {MOST_FIELDS} fields"))]);
        }
        let mut fields: Vec<(&str, &str)> = decoded.iter().map(|f| f.split_once('=').unwrap_or((f, ""))).collect();

        let mut problems = Vec::from_iter(check_whole(&mut fields).and_then(|()| check_single(&fields)).err());
        // Of a field that is given twice the last counts, and nothing is unpacked more than once.
        let mut seen = BTreeSet::new();
        fields.reverse();
        fields.retain(|&(key, _)| seen.insert(key));
        fields.reverse();
        // The version explains other problems, a typed parameter overrides a packed one, and input refers to both.
        fields.sort_by_key(|&(key, _)| (key != "v", key != "params", key == "input"));
        problems.extend(fields.into_iter().filter_map(|(key, value)| link.read_field(key, value, limits).err()));
        (link, problems)
    }

    fn read_field(&mut self, key: &str, text: &str, limits: Limits) -> Result<(), InputError> {
        let json = typed(text);
        match key {
            "n" | "end" => {}
            "v" => Located::new(&json, "version").version()?,
            "scene" => self.scenario.scene = Located::new(&json, key).choice(key)?,
            "seconds" => self.scenario.seconds = Some(Located::new(&json, key).time()?),
            "seed" => self.scenario.seed = Located::new(&json, key).whole()?,
            "params" => settings::unpack(text, &mut self.scenario.params)?,
            "input" => packed::unpack(text, &mut self.scenario, limits)?,
            "graph" => self.scenario.graph = read_graph(text)?,
            "scripts" => self.scenario.scripts = read_scripts(text)?,
            "imports" => {
                let json = unzip_json(text, IMPORTS_BYTES).map_err(|fault| fault.of("imports: the list"))?;
                self.scenario.imports = Located::new(&json, key).bounded_imports()?;
            }
            "camera" => self.view.read_camera(text)?,
            "plots" => self.view.read_plots(text)?,
            "overlays" => self.view.read_overlays(text)?,
            "paused" => self.view.paused = Some(Located::new(&json, key).whole()?),
            "lesson" => self.view.read_lesson(text)?,
            "question" => self.view.read_question(text)?,
            "locked" | "unlocked" => self.view.read_locks(key, text)?,
            "targets" => self.view.targets = Some(Target::read_list(text)?),
            "over" => self.view.over = Some(Located::new(&json, key).time()?),
            "brief" => self.view.read_brief(text)?,
            "answer" => self.view.answer = Some(Answer::unpack(text)?),
            "build" => self.view.build = Some(Located::new(&json, key).choice("editor")?),
            "exercise" => self.view.read_exercise(text)?,
            "places" => self.view.read_places(text)?,
            "twin.scripts" => self.view.read_twin_scripts(text)?,
            "twin" => self.view.read_twin_mode(text)?,
            "twin.graph" => self.view.read_twin_graph(text)?,
            _ if key.starts_with("twin.") => self.view.read_twin_setting(&key["twin.".len()..], text)?,
            id if id.contains('.') => self.scenario.set_typed(id, text)?,
            _ => return Err(InputError(format!("unknown parameter or link field {}", quoted(key)))),
        }
        Ok(())
    }
}

pub(super) fn read_graph(text: &str) -> Result<SharedGraph, InputError> {
    let json = unzip_json(text, Graph::MAX_BYTES).map_err(|fault| fault.of("graph: it"))?;
    SharedGraph::read(&Located::new(&json, "graph"))
}

pub(super) fn read_scripts(text: &str) -> Result<Scripts, InputError> {
    let json = unzip_json(text, Link::MAX_BYTES).map_err(|fault| fault.of("scripts: the list"))?;
    Scripts::read(&Located::new(&json, "scripts"))
}

/// Checks a generated link against its count and end marker. A typed link has no count.
fn check_whole(fields: &mut Vec<(&str, &str)>) -> Result<(), InputError> {
    let Some(&(_, count)) = fields.iter().find(|field| field.0 == "n") else { return Ok(()) };
    if !fields.contains(&("end", "")) {
        // The last field may have lost digits and still look valid.
        let (last, _) = fields.pop().unwrap_or_default();
        return Err(InputError(format!("the link was cut short: everything from {} on is missing", quoted(last))));
    }
    let count = Located::new(&typed(count), "n").whole()? as usize;
    if fields.len() < count {
        let found = fields.len();
        let hint = "remove n= if that is intended";
        return Err(InputError(format!("part of the link was cut out: it has {found} of its {count} fields ({hint})")));
    }
    Ok(())
}

/// Every link has one version, so that counts the links.
fn check_single(fields: &[(&str, &str)]) -> Result<(), InputError> {
    let is_version = |&&(key, value): &&(&str, &str)| key == "v" || key != "question" && value.contains("#v=");
    match fields.iter().filter(is_version).count() {
        0 => Err(InputError(format!("the link has no version: begin it with #v={VERSION}"))),
        1 => Ok(()),
        _ => Err(InputError("two links have run together, and the first may be cut short".into())),
    }
}
