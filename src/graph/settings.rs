//! A node's settings: how they are declared, and how each type of setting is read from JSON.

use std::ops::RangeInclusive;

use anim::Mask;
use serde_json::Value as Json;

use super::names::Names;
use crate::clips::{AnimationSet, NamedClip};
use crate::json::{Located, Result};
use crate::rig::masks;

/// Declares a node's settings. Each line is `name: type = default [range, unit], help;`. The default is JSON, and
/// `null` means that there is none. Only a number has the brackets.
macro_rules! settings {
    ($(#[$doc:meta])* $node:ident {
        $($name:ident: $type:ty = $default:tt $([$min:literal..=$max:literal, $unit:literal])?, $help:literal;)*
    } $(then $check:ident)?) => {
        $(#[$doc])*
        pub struct $node {
            $(#[doc = $help] pub $name: $type,)*
        }

        impl $crate::graph::Settings for $node {
            const FIELDS: &[$crate::graph::Field] = &[$($crate::graph::Field {
                name: stringify!($name),
                takes: <$type as $crate::graph::Setting>::TAKES,
                default: || serde_json::json!($default),
                is_optional: <$type as $crate::graph::Setting>::IS_OPTIONAL,
                range: *[$(Some(($min, $max)),)? None].first().unwrap(),
                unit: concat!($($unit)?),
                help: $help,
            },)*];

            fn read(_reader: &mut $crate::graph::Reader) -> $crate::json::Result<Self> {
                let node = Self { $($name: _reader.setting(Self::FIELDS, stringify!($name))?,)* };
                $(node.$check(_reader)?;)?
                Ok(node)
            }
        }
    };
}

pub trait Settings: Sized {
    const FIELDS: &[Field];

    fn read(reader: &mut Reader) -> Result<Self>;
}

/// One setting, as the checks and the reference page know it.
pub struct Field {
    pub name: &'static str,
    /// What may be written, in a word.
    pub takes: &'static str,
    pub default: fn() -> Json,
    pub is_optional: bool,
    pub range: Option<(f32, f32)>,
    pub unit: &'static str,
    pub help: &'static str,
}

/// A type that a setting can have.
pub trait Setting: Sized {
    const TAKES: &str;
    const IS_OPTIONAL: bool = false;

    fn read(json: &Located, reader: &mut Reader) -> Result<Self>;
}

/// What reading one node's settings has to hand.
pub struct Reader<'a> {
    pub node: &'a Located<'a>,
    /// The ids of its inputs.
    pub inputs: &'a [&'a str],
    pub names: &'a mut Names,
    /// Of the setting that is being read.
    pub range: RangeInclusive<f32>,
    /// Whether a value may be a question to a state.
    pub in_transition: bool,
}

impl Reader<'_> {
    /// The node's own value, or else the default.
    pub fn setting<T: Setting>(&mut self, fields: &[Field], name: &str) -> Result<T> {
        let field = fields.iter().find(|field| field.name == name).expect("the macro names its own fields");
        let json = self.node.json.get(name).cloned().unwrap_or_else(field.default);
        if json.is_null() && !field.is_optional {
            return Err(self.node.error(format!("needs \"{name}\"")));
        }
        self.range = field.range.map_or(-1e6..=1e6, |(min, max)| min..=max);
        T::read(&self.node.within(name, &json), self)
    }
}

impl<T: Setting> Setting for Option<T> {
    const TAKES: &str = T::TAKES;
    const IS_OPTIONAL: bool = true;

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        (!json.json.is_null()).then(|| T::read(json, reader)).transpose()
    }
}

impl<T: Setting> Setting for Vec<T> {
    const TAKES: &str = "list";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        json.items()?.iter().map(|item| T::read(item, reader)).collect()
    }
}

impl Setting for bool {
    const TAKES: &str = "true or false";

    fn read(json: &Located, _: &mut Reader) -> Result<Self> {
        json.json.as_bool().ok_or_else(|| json.expected(Self::TAKES))
    }
}

/// A number that cannot be bound to anything.
impl Setting for f32 {
    const TAKES: &str = "constant";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        Ok(json.number(f64::from(*reader.range.start())..=f64::from(*reader.range.end()))? as f32)
    }
}

impl Setting for glam::Vec2 {
    const TAKES: &str = "[x, y]";

    fn read(json: &Located, _: &mut Reader) -> Result<Self> {
        Ok(glam::DVec2::from(json.vector(1e6)?).as_vec2())
    }
}

impl Setting for NamedClip {
    const TAKES: &str = "clip";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        let name = json.name()?;
        reader
            .names
            .own
            .clip(name)
            .or_else(|| Self::find(name))
            .ok_or_else(|| json.unknown("clip", "one of the clip browser's, such as idle or walk"))
    }
}

/// A joint's place in the skeleton.
#[derive(Clone, Copy)]
pub struct Joint(pub usize);

impl Setting for Joint {
    const TAKES: &str = "joint";

    fn read(json: &Located, _: &mut Reader) -> Result<Self> {
        let joint = AnimationSet::default().rig().find(json.name()?);
        joint.map(Self).ok_or_else(|| json.unknown("joint", "a VRM name such as chest or leftHand"))
    }
}

/// A name, or weights by joint. A joint that has none takes its parent's.
impl Setting for Mask {
    const TAKES: &str = "mask";

    fn read(json: &Located, reader: &mut Reader) -> Result<Self> {
        let Some(listed) = json.json.as_object() else {
            return Ok(match json.name()? {
                "full_body" => masks().full_body.clone(),
                "upper_body" => masks().upper_body.clone(),
                "arms" => masks().arms.clone(),
                "right_arm" => masks().right_arm.clone(),
                _ => return Err(json.unknown("mask", "full_body, upper_body, arms, right_arm, or weights by joint")),
            });
        };
        for name in listed.keys() {
            Joint::read(&json.within(name, &name.as_str().into()), reader)?;
        }
        let rig = AnimationSet::default().rig();
        let mut mask = Self::empty(rig.joint_count());
        for joint in 0..rig.joint_count() {
            let own = json.read(rig.name(joint), |weight| weight.number(0.0..=1.0))?.map(|weight| weight as f32);
            mask.set(joint, own.or(rig.parent(joint).map(|parent| mask.get(parent))).unwrap_or(0.0));
        }
        Ok(mask)
    }
}

/// Lets an enum's names be a setting.
macro_rules! choice {
    ($type:ty, $names:literal) => {
        impl $crate::graph::Setting for $type {
            const TAKES: &str = $names;

            fn read(json: &$crate::json::Located, _: &mut $crate::graph::Reader) -> $crate::json::Result<Self> {
                json.choice("name")
            }
        }
    };
}
