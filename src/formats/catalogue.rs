//! The tables of parameters, signals and joints, as other programs read them.

use serde::Serialize;

use crate::params::{Kind, Params, Value};
use crate::rig;
use crate::trace::{Signal, SignalKind};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ParamInfo {
    pub id: String,
    pub label: &'static str,
    pub unit: &'static str,
    pub default: Value,
    /// A switch has no range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    pub help: &'static str,
    pub kind: Kind,
    /// The title of its group.
    pub group: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SignalInfo {
    pub id: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    /// What the values 0, 1, 2, … stand for; empty for a quantity.
    pub names: Vec<&'static str>,
}

pub fn parameters() -> Vec<ParamInfo> {
    let describe = |spec: crate::params::Spec| ParamInfo {
        id: spec.id(),
        label: spec.label,
        unit: spec.unit,
        default: spec.default(),
        min: spec.range.map(|range| range.0),
        max: spec.range.map(|range| range.1),
        help: spec.help,
        kind: spec.kind,
        group: spec.group.title,
    };
    Params::specs().map(describe).collect()
}

pub fn signals() -> Vec<SignalInfo> {
    let describe = |signal: &Signal| {
        let spec = signal.spec();
        let (unit, names) = match spec.kind {
            SignalKind::Number(unit) => (unit, Vec::new()),
            SignalKind::Switch => ("", vec!["off", "on"]),
            SignalKind::Label(names) => ("", names.to_vec()),
        };
        SignalInfo { id: spec.id, label: spec.label, unit, help: spec.help, names }
    };
    Signal::ALL.iter().map(describe).collect()
}

pub fn joint_names() -> impl Iterator<Item = &'static str> {
    (0..rig::JOINTS).map(rig::name)
}
