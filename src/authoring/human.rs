//! Joint angles measured from a person, to hold the character's against.

use serde::Deserialize;

use super::gait::looped;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Human {
    pub walk: Stride,
    pub run: Stride,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stride {
    thigh: Vec<f32>,
    knee: Vec<f32>,
    foot: Vec<f32>,
    upper_arm: Vec<f32>,
    elbow: Vec<f32>,
    twist: Vec<f32>,
}

impl Stride {
    /// Each angle at a phase, in the order of the fields.
    pub fn at(&self, phase: f32) -> [f32; 6] {
        [&self.thigh, &self.knee, &self.foot, &self.upper_arm, &self.elbow, &self.twist]
            .map(|curve| looped(curve, phase))
    }
}
