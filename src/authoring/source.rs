//! The shape of the files in `assets/motion`. `docs/motion.md` describes each field.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::gait::GaitStyle;
use super::keys::{Keys, Track};
use crate::input::Gait;
use crate::trace::Side;

/// The sources are compiled in, so a mistake in one is a bug that every test catches.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> T {
    let refuse = |error: &dyn Display| -> ! { panic!("assets/motion/{file}: {error}") };
    // Going by way of JSON's types spares the download a TOML reader for every struct.
    let json: serde_json::Value = toml::from_str(text).unwrap_or_else(|error| refuse(&error));
    T::deserialize(&json).unwrap_or_else(|error| {
        // TOML's own reader knows the line.
        #[cfg(not(target_arch = "wasm32"))]
        toml::from_str::<T>(text).unwrap_or_else(|error| refuse(&error));
        refuse(&error)
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gaits {
    pub stand: Keys,
    /// Added to a cycle that turns right.
    pub turning: Keys,
    pub walk: GaitStyle,
    pub jog: GaitStyle,
    pub run: GaitStyle,
    pub sprint: GaitStyle,
}

/// The cycles' source, which the transitions and the sword's steps all draw on.
pub fn gaits() -> &'static Gaits {
    static GAITS: LazyLock<Gaits> =
        LazyLock::new(|| parse("gaits.toml", include_str!("../../assets/motion/gaits.toml")));
    &GAITS
}

impl Gaits {
    pub fn style(&self, gait: Gait) -> &GaitStyle {
        [&self.walk, &self.jog, &self.run, &self.sprint][gait as usize]
    }
}

/// A start, stop, pivot or turn: footsteps along the controller's path, with key poses over them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    #[serde(default)]
    pub gaits: Vec<Gait>,
    /// The cycle's phase at the marker.
    #[serde(default)]
    pub phase: f32,
    /// Seconds from the marker to the end; without it the clip ends as its last step lands.
    pub seconds: Option<f32>,
    pub steps: Vec<Step>,
    pub turn: Option<Track>,
    pub effort: Track,
    /// The name of the key poses under `[poses]`.
    pub poses: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransitionFile {
    pub clip: Vec<Transition>,
    pub poses: BTreeMap<String, Poses>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Poses {
    pub keys: Keys,
    /// Scaled by the clip's turn, with weight 1 at 180° to the right.
    pub turning: Keys,
}

/// One foot leaving its print and landing on the next.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub foot: Side,
    pub lift: Option<f32>,
    pub push: Option<f32>,
    #[serde(default)]
    pub spin: f32,
    pub land: f32,
    pub at: Option<[f32; 2]>,
    pub face: Option<f32>,
    pub strike: Option<f32>,
    pub swing: Option<f32>,
}
