//! The cycles of a body that does not face its travel.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::choreography::Choreography;
use super::figure::Figure;
use super::gait::GaitStyle;
use super::keys::Keys;
use super::motion::Motion;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strafe {
    like: Option<String>,
    /// Degrees right of the way the root faces.
    travel: f32,
    #[serde(default)]
    hips_turn: f32,
    style: Map<String, Json>,
    #[serde(default)]
    keys: Keys,
}

/// By gait, then by direction.
pub type StrafeFile = BTreeMap<String, BTreeMap<String, Strafe>>;

pub struct StrafeClips {
    /// From 45° right to 45° left, clockwise.
    pub around: [Motion; 7],
    pub on_the_spot: Motion,
}

/// `gaits` is gaits.toml, whose fields the sources change.
pub(super) fn bake(gait: &str, direction: &str, file: &StrafeFile, gaits: &Json, stand: &Figure) -> Motion {
    let sources = &file[gait];
    let (source, name) = (&sources[direction], format!("{gait}_strafe_{direction}"));
    let mut fields = gaits[gait].as_object().cloned().unwrap_or_default();
    fields.extend(source.like.iter().flat_map(|other| sources[other].style.clone()));
    fields.extend(source.style.clone());
    let style = GaitStyle::deserialize(&Json::Object(fields)).unwrap_or_else(|error| panic!("{name}: {error}"));
    let heading = source.travel - source.hips_turn;
    Choreography::cycle(name, &style, stand, heading, source.keys.clone()).yawed(source.hips_turn)
}

impl StrafeClips {
    pub(super) fn bake(gait: &str, file: &StrafeFile, gaits: &Json, stand: &Figure) -> Self {
        let bake = |direction: &str| bake(gait, direction, file, gaits, stand);
        let [ahead_right, right, back_right, back] = ["ahead_right", "right", "back_right", "back"].map(bake);
        let [back_left, left, ahead_left] =
            [&back_right, &right, &ahead_right].map(|clip| clip.mirrored(clip.name.replace("right", "left")));
        Self {
            around: [ahead_right, right, back_right, back, back_left, left, ahead_left],
            on_the_spot: bake("on_the_spot"),
        }
    }
}
