//! The additive clips.

use super::baked::Motion;
use super::figure::Figure;
use super::keyed::KeyedFile;
use crate::pose::{Clip, Pose};

/// Differences from a base pose.
pub struct Additives {
    /// Forward, back, left and right.
    pub leans: [Clip; 4],
    pub landing: Clip,
    /// Light, deep and laboured; each is one breath in one second.
    pub breaths: [Clip; 3],
}

impl Additives {
    pub const NAMES: [&str; 8] = [
        "lean_forward",
        "lean_back",
        "lean_left",
        "lean_right",
        "landing",
        "breath_light",
        "breath_deep",
        "breath_laboured",
    ];

    pub(super) fn bake(file: &KeyedFile, base: &Pose) -> Self {
        let delta = |name| Motion::keyed(name, &file[name], &Figure::default()).clip.map(|pose| pose.subtract(base));
        let [forward, back, left, right, landing, light, deep, laboured] = Self::NAMES.map(delta);
        Self { leans: [forward, back, left, right], landing, breaths: [light, deep, laboured] }
    }

    /// In the order of `NAMES`.
    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.leans.iter().chain([&self.landing]).chain(&self.breaths)
    }
}
