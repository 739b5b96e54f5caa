//! Values that a graph binds its settings to. Every name is resolved when the graph is compiled.

use glam::Vec3;

use super::facts::{FACTS, Fact, QUESTIONS};
use super::{Context, Question, Reader, Setting};
use crate::json::{Located, Result};
use crate::math::{lerp, ramp};
use crate::params::{Binding, Params};
use crate::trace::{Reading, Signal, SignalKind};

/// Where a value comes from. A switch reads 0 or 1.
#[derive(Clone, Copy)]
pub enum Source {
    Constant(f32),
    Parameter(Binding),
    /// With its place among those that the graph remembers from the last tick.
    Signal(Signal, usize),
    Fact(&'static Fact),
    /// Whether a state with this tag's bit is active.
    Tag(u8),
    /// Only a state machine can read one.
    Question(Question),
}

impl Source {
    /// `None` while it is undefined.
    #[inline]
    pub fn get(&self, cx: &Context) -> Option<f32> {
        match *self {
            Self::Constant(value) => Some(value),
            Self::Parameter(bound) => Some(bound.number(cx.tick.params)),
            Self::Signal(signal, place) => cx.tick.trace.get(signal).or(cx.body.signals[place]),
            Self::Fact(fact) => (fact.read)(cx),
            Self::Tag(bit) => Some(f32::from(cx.body.tags >> bit & 1 == 1)),
            Self::Question(_) => None,
        }
    }

    /// A value of it with its name and unit, for the log of transitions. A constant or a tag has neither.
    pub fn reading(&self, value: f32) -> Option<Reading> {
        let (name, unit) = match *self {
            Self::Constant(_) | Self::Tag(_) => return None,
            Self::Parameter(bound) => (bound.spec().name, bound.spec().unit),
            Self::Signal(signal, _) => {
                (signal.spec().id, if let SignalKind::Number(unit) = signal.spec().kind { unit } else { "" })
            }
            Self::Fact(fact) => (fact.id, fact.unit),
            Self::Question(question) => (question.id(), question.unit()),
        };
        // These only say what sort of plain number it is, and read badly after one.
        let unit = if ["dot", "share", "stick", "weight"].contains(&unit) { "" } else { unit };
        Some(Reading { name: name.rsplit('.').next()?, value, unit })
    }

    /// The source with this id, which `json` holds.
    pub(super) fn named(id: &str, json: &Located, reader: &mut Reader) -> Result<Self> {
        if let Some(tag) = id.strip_prefix("in.") {
            return reader.names.tag(tag).map(Self::Tag).ok_or_else(|| json.unknown("tag", "a state's name or tag"));
        }
        if let Some(name) = id.strip_prefix("slider.") {
            return reader
                .names
                .own
                .slider(name)
                .map(Self::Constant)
                .ok_or_else(|| json.unknown("slider", "one of the graph's own"));
        }
        if let Some(asked) = QUESTIONS.iter().find(|question| question.id() == id) {
            let misplaced = || json.error(format!("only a state machine's transition can ask {id}"));
            return reader.in_transition.then_some(Self::Question(*asked)).ok_or_else(misplaced);
        }
        let fact = FACTS.iter().find(|fact| fact.id == id).map(Self::Fact);
        fact.or_else(|| Params::spec(id).ok().map(|spec| Self::Parameter(spec.binding())))
            .or_else(|| Signal::from_id(id).map(|signal| Self::Signal(signal, reader.names.remember(signal))))
            .ok_or_else(|| json.unknown("value", "a number, or the id of a parameter, a signal or a fact"))
    }
}

impl Setting for Source {
    const TAKES: &str = "value";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        match json.json.as_str() {
            Some(id) => Self::named(id, json, reader),
            None => f32::read(json, reader).map(Self::Constant),
        }
    }
}

/// A setting that is a number. Whatever it is bound to, it stays in its range, and reads 0 for an undefined source.
pub struct Number {
    source: Source,
    /// The source's values that stand for the ends of a range, and those ends.
    map: Option<[[f32; 2]; 2]>,
    range: [f32; 2],
}

impl Number {
    #[inline]
    pub fn get(&self, cx: &Context) -> f32 {
        let value = self.source.get(cx).unwrap_or(0.0);
        let value = self.map.map_or(value, |[from, to]| lerp(to[0], to[1], ramp(from[0], from[1], value)));
        value.clamp(self.range[0], self.range[1])
    }
}

impl Setting for Number {
    const TAKES: &str = "number";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        let range = [*reader.range.start(), *reader.range.end()];
        if !json.json.is_object() {
            return Ok(Self { source: Source::read(json, reader)?, map: None, range });
        }
        json.only(&["of", "from", "to"])?;
        let ends = |name| json.required(name)?.vector(1e6).map(|ends| ends.map(|end| end as f32));
        Ok(Self {
            source: Source::read(&json.required("of")?, reader)?,
            map: Some([ends("from")?, ends("to")?]),
            range,
        })
    }
}

/// Three numbers, in metres.
pub struct Point([Number; 3]);

impl Point {
    pub fn get(&self, cx: &Context) -> Vec3 {
        Vec3::from(self.0.each_ref().map(|part| part.get(cx)))
    }
}

impl Setting for Point {
    const TAKES: &str = "point";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        Vec::read(json, reader)?.try_into().map(Self).map_err(|_| json.expected("a list of 3 numbers"))
    }
}
