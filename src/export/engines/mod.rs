//! The parameters in the units and signs of Unreal, Unity and Godot.

mod settings;
#[cfg(test)]
mod tests;
mod units;

use std::str::FromStr;

use serde::Serialize;

use crate::params::{Params, Spec, Value};
use settings::Setting;

/// The angles about the up axis, which are positive to the right. The others are sizes, such as those of limits.
const HEADINGS: [&str; 2] = ["dummy.bearing", "dummy.facing"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    Unreal,
    Unity,
    Godot,
}

#[derive(Serialize)]
pub struct EngineParams {
    engine: Engine,
    axes: Axes,
    parameters: Vec<Converted>,
}

#[derive(Serialize)]
struct Axes {
    handedness: &'static str,
    up: &'static str,
    forward: &'static str,
    right: &'static str,
    /// The way that a positive angle about the up axis turns a character.
    positive_yaw: &'static str,
}

#[derive(Serialize)]
struct Converted {
    id: String,
    label: &'static str,
    value: Value,
    unit: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    setting: Option<Setting>,
}

impl FromStr for Engine {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "unreal" => Ok(Self::Unreal),
            "unity" => Ok(Self::Unity),
            "godot" => Ok(Self::Godot),
            _ => Err("the engines are unreal, unity and godot"),
        }
    }
}

impl Engine {
    /// Every parameter, as this engine would have it.
    pub fn convert(self, params: &Params) -> EngineParams {
        let parameters = Params::specs().map(|spec| self.convert_one(&spec, spec.get(params))).collect();
        EngineParams { engine: self, axes: self.axes(), parameters }
    }

    fn convert_one(self, spec: &Spec, ours: Value) -> Converted {
        let (id, label) = (spec.id(), spec.label);
        let Value::Number(number) = ours else { return Converted { id, label, value: ours, unit: "", setting: None } };
        let (scale, unit) = units::conversion(spec.unit, self).unwrap_or((1.0, spec.unit));
        let sign = if HEADINGS.contains(&&*id) && self.axes().positive_yaw == "left" { -1.0 } else { 1.0 };
        let value = number * scale * sign;
        Converted { setting: Setting::of(&id, value, self), id, label, value: Value::Number(rounded(value)), unit }
    }

    fn axes(self) -> Axes {
        let (handedness, up, forward, right, positive_yaw) = match self {
            Self::Unreal => ("left", "+Z", "+X", "+Y", "right"),
            Self::Unity => ("left", "+Y", "+Z", "+X", "right"),
            Self::Godot => ("right", "+Y", "-Z", "+X", "left"),
        };
        Axes { handedness, up, forward, right, positive_yaw }
    }
}

/// To the seven digits of a float, so that 0.55 m is 55 cm and not 55.00000000000001.
fn rounded(number: f64) -> f64 {
    format!("{number:.6e}").parse().unwrap_or(number) + 0.0
}
