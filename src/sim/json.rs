//! Reads a scenario from JSON.

use serde_json::Value as Json;

use super::node::{Node, Result, brief};
use super::scenario::{BALL_MASS, FASTEST_BALL, FURTHEST};
use super::{Cue, InputError, Scenario, VERSION, Verb};
use crate::creature::Course;
use crate::input::{ITEMS, SLOTS};
use crate::motion::{library, rig};
use crate::params::{Params, Value};
use crate::world::Scene;

const FIELDS: &[&str] = &["version", "scene", "seconds", "seed", "params", "input", "imports"];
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

impl Scenario {
    /// The largest scenario, and the largest input that a link may unpack to.
    pub const MAX_BYTES: usize = 32 << 20;

    /// Reads a scenario, and refuses it at its first problem.
    pub fn from_json(text: &str) -> Result<Self> {
        let (scenario, problems) = Self::salvage_json(text);
        problems.into_iter().next().map_or(Ok(scenario.unwrap_or_default()), Err)
    }

    /// Reads all that is valid, unless the text is no JSON object at all, and says what was left out.
    pub fn salvage_json(text: &str) -> (Option<Self>, Vec<InputError>) {
        let json = match parse(text) {
            Ok(json) => json,
            Err(problem) => return (None, vec![problem]),
        };
        let (root, mut scenario, mut problems) = (Node::new(&json, ""), Self::default(), Problems::default());
        // The version comes first: a newer file's other faults are only symptoms.
        let version = root.field("version").ok_or_else(|| root.error(format!("needs \"version\": {VERSION}")));
        problems.keep(version.and_then(|version| version.version()));
        problems.keep(root.only(FIELDS));
        scenario.scene = problems.keep(root.read("scene", Node::scene)).flatten().unwrap_or(scenario.scene);
        scenario.seconds = problems.keep(root.read("seconds", Node::time)).flatten();
        scenario.seed = problems.keep(root.read("seed", Node::whole)).flatten().unwrap_or(scenario.seed);
        scenario.imports = problems.keep(root.read("imports", Node::imports)).flatten().unwrap_or_default();
        problems.0.extend(scenario.read_changes(&root));
        (Some(scenario), problems.0)
    }

    /// Takes the valid `params` and `input` of an object, and returns the problems with the rest.
    pub(super) fn read_changes(&mut self, root: &Node) -> Vec<InputError> {
        let mut problems = Problems::default();
        let settings = problems.keep(root.read("params", Node::settings)).flatten().unwrap_or_default();
        let set = settings.into_iter().filter_map(|setting| problems.keep(setting)).collect();
        Cue { set, ..Cue::default() }.change(&mut self.params);

        let entries = problems.keep(root.read("input", Node::items)).flatten().unwrap_or_default();
        self.input = entries.iter().filter_map(|entry| problems.keep(entry.cue())).collect();
        self.input.sort_by(|a, b| a.at.total_cmp(&b.at));
        problems.0
    }
}

fn parse(text: &str) -> Result<Json> {
    if text.len() > Scenario::MAX_BYTES {
        return Err(InputError(format!("the scenario is larger than {} MB", Scenario::MAX_BYTES >> 20)));
    }
    let json = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| InputError(format!("the scenario is not valid JSON: {error}")))?;
    Node::new(&json, "").object()?;
    Ok(json)
}

#[derive(Default)]
struct Problems(Vec<InputError>);

impl Problems {
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.0.push(problem)).ok()
    }
}

impl Node<'_> {
    pub fn version(&self) -> Result<()> {
        match self.whole()? {
            VERSION => Ok(()),
            0 => Err(self.error("there is no version 0")),
            newer => Err(self.error(format!("version {newer} is newer than this release, which reads {VERSION}"))),
        }
    }

    pub fn scene(&self) -> Result<Scene> {
        self.choice("scene", &[])
    }

    fn settings(&self) -> Result<Vec<Result<(String, Value)>>> {
        let checked = |(id, json): (&String, &Json)| Ok((id.clone(), setting(id, json).map_err(|e| self.error(e))?));
        Ok(self.object()?.iter().map(checked).collect())
    }

    fn cue(&self) -> Result<Cue> {
        self.only(CUE_FIELDS)?;
        Ok(Cue {
            at: self.read("at", Self::time)?.unwrap_or(0.0),
            stick: self.read("move", |stick| stick.vector(1000.0))?,
            look: self.read("look", |look| look.number(-1e6..=1e6))?,
            pitch: self.read("pitch", |pitch| pitch.number(-90.0..=90.0))?,
            gait: self.read("gait", |gait| gait.choice("gait", &[]))?,
            mode: self.read("mode", |mode| mode.choice("mode", &[]))?,
            set: self.read("set", Self::settings)?.into_iter().flatten().collect::<Result<_>>()?,
            verb: self.verb()?,
        })
    }

    fn verb(&self) -> Result<Option<Verb>> {
        let verb = self.read("do", |verb| match verb.name(&[])? {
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
        let lacking = verb.error(format!(r#"a {} needs "to": [x, y, z]"#, verb.name(&[])?));
        self.read("to", |to| to.vector(FURTHEST))?.ok_or(lacking)
    }

    fn item(&self, verb: &Self) -> Result<usize> {
        let lacking = verb.error(format!(r#"a {} needs "item": 0 to {}"#, verb.name(&[])?, ITEMS - 1));
        self.read("item", |item| item.index(ITEMS))?.ok_or(lacking)
    }

    fn index(&self, count: usize) -> Result<usize> {
        self.number(0.0..=(count - 1) as f64)?;
        Ok(self.whole()? as usize)
    }

    fn gesture(&self) -> Result<&'static str> {
        let (wanted, names) = (self.name(&[])?, library().gestures.iter().map(|clip| clip.name.as_str()));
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
