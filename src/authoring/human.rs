//! Joint angles measured from a person, to hold the character's against.

use serde::Deserialize;

use super::gait::Loop;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Human {
    pub walk: Stride,
    pub run: Stride,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stride {
    thigh: Loop,
    knee: Loop,
    foot: Loop,
    upper_arm: Loop,
    elbow: Loop,
    twist: Loop,
}

impl Stride {
    /// Each angle at a phase, in the order of the fields.
    pub fn at(&self, phase: f32) -> [f32; 6] {
        [&self.thigh, &self.knee, &self.foot, &self.upper_arm, &self.elbow, &self.twist].map(|curve| curve.at(phase))
    }
}
