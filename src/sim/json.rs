//! Reads a scenario from JSON. It walks the document by hand so that each error can say where it is.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::{Cue, InputError, MAX_SECONDS, Scenario, VERSION, Verb};
use crate::motion::rig;
use crate::params::{Params, Value};
use crate::world::Scene;

const FIELDS: &[&str] = &["version", "scene", "seconds", "seed", "params", "input"];
const CUE_FIELDS: &[&str] = &["at", "move", "look", "gait", "mode", "set", "do", "height", "joint", "impulse"];

/// Names that the format reserves for features that this release lacks.
const LATER_SCENES: &[&str] = &["dummy", "arena", "creature-course", "crowd"];
const LATER_VERBS: &[&str] = &["roll", "dodge", "equip", "unequip", "attack", "long_attack", "kick"];

type Result<T> = std::result::Result<T, InputError>;

impl Scenario {
    /// The largest scenario, and the largest input that a link may unpack to.
    pub const MAX_BYTES: usize = 32 << 20;

    pub fn from_json(text: &str) -> Result<Self> {
        if text.len() > Self::MAX_BYTES {
            return Err(InputError(format!("the scenario is larger than {} MB", Self::MAX_BYTES >> 20)));
        }
        let json: Json = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| InputError(format!("the scenario is not valid JSON: {error}")))?;
        let root = Node::new(&json, "");
        // The version comes first: a newer file's other faults are only symptoms.
        root.object()?;
        root.field("version").ok_or_else(|| root.error(format!("needs \"version\": {VERSION}")))?.version()?;
        root.only(FIELDS)?;

        let mut scenario = Self::default();
        scenario.scene = root.read("scene", Node::scene)?.unwrap_or(scenario.scene);
        scenario.seconds = root.read("seconds", Node::time)?;
        scenario.seed = root.read("seed", Node::whole)?.unwrap_or(scenario.seed);
        scenario.read_changes(&root)?;
        Ok(scenario)
    }

    /// Reads the `params` and `input` of an object.
    pub(super) fn read_changes(&mut self, root: &Node) -> Result<()> {
        for (id, value) in root.read("params", Node::settings)?.unwrap_or_default() {
            self.params.set(&id, value)?;
        }
        self.input = root.read("input", |input| input.list(Node::cue))?.unwrap_or_default();
        self.input.sort_by(|a, b| a.at.total_cmp(&b.at));
        Ok(())
    }
}

/// A JSON value and its place in the document, such as `input[2].move`.
pub(super) struct Node<'a> {
    json: &'a Json,
    place: String,
}

impl<'a> Node<'a> {
    pub fn new(json: &'a Json, place: &str) -> Self {
        Self { json, place: place.to_owned() }
    }

    fn error(&self, cause: impl Display) -> InputError {
        InputError(format!("{}: {cause}", if self.place.is_empty() { "scenario" } else { &self.place }))
    }

    fn expected(&self, wanted: &str) -> InputError {
        self.error(format!("must be {wanted}, not {}", brief(self.json)))
    }

    fn object(&self) -> Result<&'a Map<String, Json>> {
        self.json.as_object().ok_or_else(|| self.expected("an object"))
    }

    fn only(&self, known: &[&str]) -> Result<()> {
        match self.object()?.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(self.error(format!("unknown field {} (expected {})", quoted(key), known.join(", ")))),
            None => Ok(()),
        }
    }

    fn field(&self, name: &str) -> Option<Self> {
        let place = if self.place.is_empty() { name.to_owned() } else { format!("{}.{name}", self.place) };
        self.json.get(name).map(|json| Self { json, place })
    }

    fn read<T>(&self, name: &str, reader: impl Fn(&Self) -> Result<T>) -> Result<Option<T>> {
        self.field(name).as_ref().map(reader).transpose()
    }

    fn list<T>(&self, reader: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.json.as_array().ok_or_else(|| self.expected("a list"))?;
        items
            .iter()
            .enumerate()
            .map(|(i, json)| reader(&Self { json, place: format!("{}[{i}]", self.place) }))
            .collect()
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = self.json.as_f64().ok_or_else(|| self.expected("a number"))?;
        if !range.contains(&number) {
            let (min, max) = range.into_inner();
            return Err(self.error(format!("out of range: {} is not between {min} and {max}", self.json)));
        }
        Ok(number + 0.0)
    }

    pub fn whole(&self) -> Result<u32> {
        let number = self.number(0.0..=f64::from(u32::MAX))?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.expected("a whole number")) }
    }

    pub fn time(&self) -> Result<f64> {
        self.number(0.0..=MAX_SECONDS)
    }

    fn vector<const N: usize>(&self, limit: f64) -> Result<[f64; N]> {
        let wrong_shape = || self.expected(&format!("a list of {N} numbers"));
        self.json.as_array().ok_or_else(wrong_shape)?;
        self.list(|part| part.number(-limit..=limit))?.try_into().map_err(|_| wrong_shape())
    }

    /// A name, unless it is one of those kept for `later`.
    fn name(&self, later: &[&str]) -> Result<&'a str> {
        match self.json.as_str() {
            Some(name) if later.contains(&name) => Err(self.error(format!("{name:?} is not in this release"))),
            Some(name) => Ok(name),
            None => Err(self.expected("a name in quotes")),
        }
    }

    fn unknown(&self, what: &str, known: &str) -> InputError {
        self.error(format!("unknown {what} {} (expected {known})", brief(self.json)))
    }

    /// One of an enum's names.
    pub fn choice<T: DeserializeOwned>(&self, what: &str, later: &[&str]) -> Result<T> {
        self.name(later)?;
        T::deserialize(self.json).map_err(|error| {
            let message = error.to_string().replace('`', "");
            self.unknown(what, message.rsplit("expected ").next().unwrap_or_default())
        })
    }

    pub fn version(&self) -> Result<()> {
        match self.whole()? {
            VERSION => Ok(()),
            0 => Err(self.error("there is no version 0")),
            newer => Err(self.error(format!("version {newer} is newer than this release, which reads {VERSION}"))),
        }
    }

    pub fn scene(&self) -> Result<Scene> {
        self.choice("scene", LATER_SCENES)
    }

    fn settings(&self) -> Result<BTreeMap<String, Value>> {
        let checked = |(id, json): (&String, &Json)| Ok((id.clone(), setting(id, json).map_err(|e| self.error(e))?));
        self.object()?.iter().map(checked).collect()
    }

    fn cue(&self) -> Result<Cue> {
        self.only(CUE_FIELDS)?;
        self.read("mode", |mode| match mode.name(&["strafe"])? {
            "orient" => Ok(()),
            _ => Err(mode.unknown("mode", "orient")),
        })?;
        Ok(Cue {
            at: self.read("at", Self::time)?.unwrap_or(0.0),
            stick: self.read("move", |stick| stick.vector(1000.0))?,
            look: self.read("look", |look| look.number(-1e6..=1e6))?,
            gait: self.read("gait", |gait| gait.choice("gait", &[]))?,
            set: self.read("set", Self::settings)?.unwrap_or_default(),
            verb: self.verb()?,
        })
    }

    fn verb(&self) -> Result<Option<Verb>> {
        let verb = self.read("do", |verb| match verb.name(LATER_VERBS)? {
            "jump" => Ok(Verb::Jump),
            "drop" => Ok(Verb::Drop { height: self.read("height", |h| h.number(0.0..=100.0))?.unwrap_or(1.0) }),
            "shove" => Ok(Verb::Shove {
                joint: self.read("joint", Self::joint)?.unwrap_or("chest"),
                impulse: self.read("impulse", |i| i.vector(10_000.0))?.unwrap_or([0.0, 0.0, -50.0]),
            }),
            _ => Err(verb.unknown("action", "jump, drop or shove")),
        })?;
        for (detail, owner) in [("height", "drop"), ("joint", "shove"), ("impulse", "shove")] {
            if let Some(stray) = self.field(detail).filter(|_| self.json["do"] != owner) {
                return Err(stray.error(format!("belongs with \"do\": \"{owner}\"")));
            }
        }
        Ok(verb)
    }

    fn joint(&self) -> Result<&'static str> {
        let joint = rig::skeleton().find(self.name(&[])?);
        Ok(rig::skeleton().name(joint.ok_or_else(|| self.unknown("joint", "a VRM name such as chest or leftHand"))?))
    }
}

/// Checks a value for a parameter, and returns it as the parameter would store it.
pub(crate) fn setting(id: &str, json: &Json) -> Result<Value> {
    let spec = Params::spec(id)?;
    let value = json.as_bool().map(Value::Switch).or(json.as_f64().map(Value::Number));
    let mut params = Params::default();
    spec.set(&mut params, value.ok_or_else(|| spec.wrong_type(brief(json)))?)?;
    Ok(spec.get(&params))
}

/// A user's value, on one line and short enough for a message.
fn brief(json: &Json) -> String {
    let text = json.to_string();
    text.char_indices().nth(60).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn quoted(text: &str) -> String {
    brief(&text.into())
}
