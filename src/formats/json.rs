//! A scenario as JSON.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::scenario::{BALL_MASS, FASTEST_BALL, FURTHEST, HEADINGS};
use super::syntax::json_of;
use super::{Cue, Imports, MAX_SECONDS, Scenario, VERSION, Verb};
use crate::authoring::library;
use crate::creature::Course;
use crate::graph::SharedGraph;
use crate::input::{ITEMS, SLOTS};
use crate::json::{InputError, Located, Result, brief};
use crate::params::{Params, Value};
use crate::rig;
use crate::script::Scripts;

const FIELDS: &[&str] = &["version", "scene", "seconds", "seed", "params", "graph", "scripts", "input", "imports"];
const CUE_FIELDS: &[&str] = &[
    "at", "move", "look", "pitch", "gait", "mode", "set", "do", "name", "height", "joint", "impulse", "from",
    "velocity", "mass", "to", "item", "slot", "index",
];
/// The fields that describe an action, each with the actions that it belongs to.
const DETAILS: &[(&str, &[&str])] = &[
    ("name", &["gesture"]),
    ("height", &["drop"]),
    ("joint", &["shove", "grab"]),
    ("impulse", &["shove"]),
    ("from", &["throw"]),
    ("velocity", &["throw"]),
    ("mass", &["throw"]),
    ("to", &["drag", "goal", "move_box", "put_down"]),
    ("item", &["pick_up", "put_down", "drink"]),
    ("slot", &["pick_up"]),
    ("index", &["move_box"]),
];

/// The most that a scenario's imports may take as JSON.
pub(crate) const IMPORTS_BYTES: usize = 256 << 10;
/// Further problems would not be read.
const MOST_PROBLEMS: usize = 200;

impl Scenario {
    /// The largest file, and the most entries of input: two on every tick of an hour, and some to spare.
    pub const MAX_BYTES: usize = 32 << 20;
    pub const MAX_CUES: usize = 500_000;
    /// Its fields, but for the version that other files have too.
    pub(crate) const CONTENTS: &[&str] = FIELDS.split_at(1).1;

    /// Reads a scenario, and refuses it at its first problem.
    pub fn from_json(text: &str) -> Result<Self> {
        let (scenario, problems) = Self::salvage_json(text);
        problems.into_iter().next().map_or(Ok(scenario.unwrap_or_default()), Err)
    }

    /// Reads all that is valid, unless the text is no JSON object at all, and says what was left out.
    pub fn salvage_json(text: &str) -> (Option<Self>, Vec<InputError>) {
        match parse(text, "scenario").map(|json| Located::new(&json, "").scenario(true)) {
            Ok((scenario, problems)) => (Some(scenario), problems),
            Err(problem) => (None, vec![problem]),
        }
    }

    /// The file that reads back as this scenario, with a line for each entry of its input.
    pub fn to_json(&self) -> String {
        let changed = Params::specs().filter(|spec| spec.get(&self.params) != spec.default());
        let params: Json = changed.map(|spec| (spec.id(), json!(spec.get(&self.params)))).collect();
        let mut fields = vec![format!(r#""version": {VERSION}"#), format!(r#""scene": {}"#, json!(self.scene))];
        fields.extend(self.seconds.map(|seconds| format!(r#""seconds": {seconds}"#)));
        fields.extend([format!(r#""seed": {}"#, self.seed), format!(r#""params": {params}"#)]);
        fields.extend((!self.imports.is_empty()).then(|| format!(r#""imports": {}"#, json!(self.imports))));
        fields.extend((!self.graph.is_default()).then(|| format!(r#""graph": {}"#, self.graph.to_json())));
        fields.extend((!self.scripts.is_empty()).then(|| format!(r#""scripts": {}"#, self.scripts.to_json())));
        let line = |cue| format!("\n    {}", serde_json::to_string(cue).expect("a cue's keys are text"));
        let cues: Vec<String> = self.input.iter().map(line).collect();
        format!("{{\n  {},\n  \"input\": [{}\n  ]\n}}\n", fields.join(",\n  "), cues.join(","))
    }
}

impl SharedGraph {
    /// A whole graph, or a difference from the default.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::read(&Located::new(&parse(text, "graph")?, "graph"))
    }
}

impl Scripts {
    /// `{exercise id: source}`.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::read(&Located::new(&parse(text, "list of scripts")?, "scripts"))
    }
}

/// Parses a file that must hold an object. `what` names it in an error.
pub fn parse(text: &str, what: &str) -> Result<Json> {
    if text.len() > Scenario::MAX_BYTES {
        return Err(InputError(format!("the {what} is larger than {} MB", Scenario::MAX_BYTES >> 20)));
    }
    if text.trim().is_empty() {
        return Err(InputError(format!("the {what} is not valid JSON: it is empty")));
    }
    if is_crowded(text.as_bytes(), Scenario::MAX_CUES) {
        return Err(InputError(format!("the {what} has over {} entries", Scenario::MAX_CUES)));
    }
    let json = json_of(text).map_err(|fault| InputError(format!("the {what} is not valid JSON: {fault}")))?;
    Located::new(&json, what).object()?;
    Ok(json)
}

/// Whether JSON holds far more values than so many cues would. Parsed, it could take a hundred times its size.
pub(crate) fn is_crowded(json: &[u8], cues: usize) -> bool {
    let count = |sign: u8| json.iter().filter(|&&byte| byte == sign).count();
    count(b'{') > cues + cues / 2 || count(b',') + count(b'[') > 8 * cues
}

/// Such a number may become infinite in 32 bits, and could then not be written back.
fn is_huge(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().any(is_huge),
        Json::Object(fields) => fields.values().any(is_huge),
        _ => json.as_f64().is_some_and(|number| number.abs() > 1e9),
    }
}

#[derive(Default)]
struct Problems(Vec<InputError>);

impl Problems {
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.0.extend((self.0.len() < MOST_PROBLEMS).then_some(problem))).ok()
    }
}

impl Located<'_> {
    pub fn time(&self) -> Result<f64> {
        self.number(0.0..=MAX_SECONDS)
    }

    pub fn version(&self) -> Result<()> {
        match self.whole()? {
            VERSION => Ok(()),
            0 => Err(self.error("there is no version 0")),
            newer => Err(self.error(format!("version {newer} is newer than this release, which reads {VERSION}"))),
        }
    }

    /// Reads all that is valid, and says what was left out. One inside an assignment needs no version of its own.
    pub fn scenario(&self, needs_version: bool) -> (Scenario, Vec<InputError>) {
        let (mut scenario, mut problems) = (Scenario::default(), Problems::default());
        // The version comes first: a newer file's other faults are only symptoms.
        if problems.keep(self.read("version", Self::version)) == Some(None) && needs_version {
            problems.0.push(self.error(format!("needs \"version\": {VERSION}")));
        }
        problems.keep(self.only(FIELDS));
        scenario.scene = problems.keep(self.read("scene", |it| it.choice("scene"))).flatten().unwrap_or(scenario.scene);
        scenario.seconds = problems.keep(self.read("seconds", Self::time)).flatten();
        scenario.seed = problems.keep(self.read("seed", Self::whole)).flatten().unwrap_or(scenario.seed);
        scenario.imports = problems.keep(self.read("imports", Self::bounded_imports)).flatten().unwrap_or_default();
        scenario.graph = problems.keep(self.read("graph", SharedGraph::read)).flatten().unwrap_or_default();
        scenario.scripts = problems.keep(self.read("scripts", Scripts::read)).flatten().unwrap_or_default();
        problems.0.extend(self.read_params(&mut scenario.params));
        let entries = problems.keep(self.read("input", Self::entries)).flatten().unwrap_or_default();
        scenario.set_input(entries.iter().filter_map(|entry| problems.keep(entry.cue())).collect());
        (scenario, problems.0)
    }

    /// Takes the valid `params` of an object, and returns the problems with the rest.
    pub(crate) fn read_params(&self, params: &mut Params) -> Vec<InputError> {
        let mut problems = Problems::default();
        let settings = problems.keep(self.read("params", Self::settings)).flatten().unwrap_or_default();
        let set = settings.into_iter().filter_map(|setting| problems.keep(setting)).collect();
        Cue { set, ..Cue::default() }.change(params);
        problems.0
    }

    pub(crate) fn bounded_imports(&self) -> Result<Imports> {
        if self.json.to_string().len() > IMPORTS_BYTES {
            return Err(self.error(format!("the list is over {} kB", IMPORTS_BYTES >> 10)));
        }
        if is_huge(self.json) {
            return Err(self.error("out of range: it has a number over a billion"));
        }
        self.imports()
    }

    fn entries(&self) -> Result<Vec<Self>> {
        if self.json.as_array().is_some_and(|entries| entries.len() > Scenario::MAX_CUES) {
            return Err(self.error(format!("has over {} entries", Scenario::MAX_CUES)));
        }
        self.items()
    }

    pub(crate) fn values(&self) -> Result<BTreeMap<String, Value>> {
        self.settings()?.into_iter().collect()
    }

    fn settings(&self) -> Result<Vec<Result<(String, Value)>>> {
        let checked = |(id, json): (&String, &Json)| Ok((id.clone(), setting(id, json).map_err(|e| self.error(e))?));
        Ok(self.object()?.iter().map(checked).collect())
    }

    pub(crate) fn cue(&self) -> Result<Cue> {
        self.only(CUE_FIELDS)?;
        Ok(Cue {
            at: self.read("at", Self::time)?.unwrap_or(0.0),
            stick: self.read("move", |stick| stick.vector(1000.0))?,
            look: self.read("look", |look| look.number(HEADINGS))?,
            pitch: self.read("pitch", |pitch| pitch.number(-90.0..=90.0))?,
            gait: self.read("gait", |gait| gait.choice("gait"))?,
            mode: self.read("mode", |mode| mode.choice("mode"))?,
            set: self.read("set", Self::values)?.unwrap_or_default(),
            verb: self.verb()?,
        })
    }

    fn verb(&self) -> Result<Option<Verb>> {
        let verb = self.read("do", |verb| match verb.name()? {
            "jump" => Ok(Verb::Jump),
            "roll" => Ok(Verb::Roll),
            "equip" => Ok(Verb::Equip),
            "unequip" => Ok(Verb::Unequip),
            "attack" => Ok(Verb::Attack),
            "long_attack" => Ok(Verb::LongAttack),
            "kick" => Ok(Verb::Kick),
            "dodge" => Ok(Verb::Dodge),
            "gesture" => Ok(Verb::Gesture { name: self.read("name", Self::gesture)?.unwrap_or("wave") }),
            "drop" => Ok(Verb::Drop { height: self.read("height", |h| h.number(0.0..=100.0))?.unwrap_or(1.0) }),
            "shove" => Ok(Verb::Shove {
                joint: self.read("joint", Self::joint)?.unwrap_or("chest"),
                impulse: self.read("impulse", |i| i.vector(10_000.0))?.unwrap_or([0.0, 0.0, -50.0]),
            }),
            "throw" => Ok(Verb::Throw {
                from: self.read("from", |from| from.vector(FURTHEST))?.unwrap_or([0.0, 1.3, 3.0]),
                velocity: self.read("velocity", |v| v.vector(FASTEST_BALL))?.unwrap_or([0.0, 1.2, -12.0]),
                mass: self.read("mass", |mass| mass.number(BALL_MASS))?.unwrap_or(5.0),
            }),
            "grab" => Ok(Verb::Grab { joint: self.read("joint", Self::joint)?.unwrap_or("leftHand") }),
            "drag" => Ok(Verb::Drag { to: self.destination(verb)? }),
            "pick_up" => Ok(Verb::PickUp { item: self.item(verb)?, slot: self.read("slot", |slot| slot.index(SLOTS))? }),
            "put_down" => Ok(Verb::PutDown { item: self.item(verb)?, to: self.destination(verb)? }),
            "drink" => Ok(Verb::Drink { item: self.item(verb)? }),
            "release" => Ok(Verb::Release),
            "goal" => Ok(Verb::Goal { to: self.read("to", |to| to.vector(FURTHEST))? }),
            "move_box" => {
                let to = self.read("to", |to| to.vector(FURTHEST))?;
                let to = to.ok_or_else(|| verb.error(r#"moving a box needs "to": [x, y, z]"#))?;
                Ok(Verb::MoveBox { index: self.read("index", Self::box_index)?.unwrap_or(0), to })
            }
            _ => Err(verb.unknown("action", "jump, roll, dodge, equip, unequip, attack, long_attack, kick, gesture, drop, shove, throw, grab, drag, release, pick_up, put_down, drink, goal or move_box")),
        })?;
        for (detail, owners) in DETAILS {
            if let Some(stray) = self.field(detail).filter(|_| owners.iter().all(|&owner| self.json["do"] != owner)) {
                return Err(stray.error(format!(r#"belongs with "do": "{}""#, owners.join(r#"" or ""#))));
            }
        }
        Ok(verb)
    }

    fn destination(&self, verb: &Self) -> Result<[f64; 3]> {
        let lacking = verb.error(format!(r#"a {} needs "to": [x, y, z]"#, verb.name()?));
        self.read("to", |to| to.vector(FURTHEST))?.ok_or(lacking)
    }

    fn item(&self, verb: &Self) -> Result<usize> {
        let lacking = verb.error(format!(r#"a {} needs "item": 0 to {}"#, verb.name()?, ITEMS - 1));
        self.read("item", |item| item.index(ITEMS))?.ok_or(lacking)
    }

    fn index(&self, count: usize) -> Result<usize> {
        self.number(0.0..=(count - 1) as f64)?;
        Ok(self.whole()? as usize)
    }

    fn gesture(&self) -> Result<&'static str> {
        let (wanted, names) = (self.name()?, library().gestures.iter().map(|clip| clip.name.as_str()));
        let known = names.clone().find(|&name| name == wanted);
        known.ok_or_else(|| self.unknown("gesture", &names.collect::<Vec<_>>().join(", ")))
    }

    fn box_index(&self) -> Result<u32> {
        let (index, last) = (self.whole()?, Course::CRATES - 1);
        if index as usize <= last {
            Ok(index)
        } else {
            Err(self.error(format!("the boxes are 0 to {last}, not {index}")))
        }
    }

    fn joint(&self) -> Result<&'static str> {
        let joint = rig::skeleton().find(self.name()?);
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
