//! The additive clips.

use super::baked::Motion;
use super::figure::Figure;
use super::keyed::KeyedFile;
use super::rig;
use crate::pose::{Clip, Pose};

/// A clip's difference from a base pose, in both of the spaces that it can be applied in.
#[derive(Clone)]
pub struct Additive {
    /// Each rotation is against the joint's parent.
    pub local: Clip,
    /// Each rotation is against the model.
    pub mesh: Clip,
}

impl Additive {
    pub fn between(clip: &Clip, base: &Pose) -> Self {
        let mut mesh_base = base.clone();
        rig::skeleton().to_mesh_space(&mut mesh_base);
        let mesh = clip.map(|pose| {
            rig::skeleton().to_mesh_space(pose);
            pose.subtract(&mesh_base);
        });
        Self { local: clip.map(|pose| pose.subtract(base)), mesh }
    }

    pub fn duration(&self) -> f32 {
        self.local.duration()
    }

    pub fn in_space(&self, mesh: bool) -> &Clip {
        if mesh { &self.mesh } else { &self.local }
    }
}

pub struct Additives {
    /// Forward, back, left and right.
    pub leans: [Additive; 4],
    pub landing: Additive,
    /// Light, deep and laboured; each is one breath in one second.
    pub breaths: [Additive; 3],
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
        let delta = |name| Additive::between(&Motion::keyed(name, &file[name], &Figure::default()).clip, base);
        let [forward, back, left, right, landing, light, deep, laboured] = Self::NAMES.map(delta);
        Self { leans: [forward, back, left, right], landing, breaths: [light, deep, laboured] }
    }

    /// In local space, in the order of `NAMES`.
    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.leans.iter().chain([&self.landing]).chain(&self.breaths).map(|additive| &additive.local)
    }
}
