//! What was found in a file, for the card that corrects it.

use std::collections::BTreeSet;

use footwork_files::Model;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::retarget::humanoid::{Axis, Corrections, Humanoid};
use crate::retarget::retargeter::{CharacterUse, Retargeter};
use crate::rig;

/// No list of bones to choose from is longer.
const MOST_NODES: usize = 2048;

#[derive(Serialize, Tsify)]
pub struct Findings {
    /// What a correction calls each node.
    nodes: Vec<String>,
    /// Each joint that can be mapped, and its node or nothing.
    bones: Vec<(String, String)>,
    #[tsify(optional)]
    body: Option<Body>,
    /// Why it cannot be worn.
    #[tsify(optional)]
    problem: Option<String>,
    /// Whether that is only a doubt about the mesh, which the user may overrule.
    is_doubted: bool,
}

#[derive(Serialize, Tsify)]
pub struct Body {
    scheme: &'static str,
    rest_pose: &'static str,
    unit: f32,
    up: Axis,
    facing: Axis,
    /// In metres: as modelled, and as worn.
    height: f32,
    worn_height: f32,
    /// Its hips' height as worn, as a share of the mannequin's.
    hips: f32,
    holds_props: bool,
}

/// Takes a `CharacterUse` as JSON.
#[wasm_bindgen]
pub fn findings_of(sandbox: &Sandbox, wanted: &str) -> Result<Ts<Findings>, JsError> {
    let json: serde_json::Value = serde_json::from_slice(wanted.as_bytes())?;
    let wanted = CharacterUse::deserialize(&json)?;
    let model =
        sandbox.assets.get(&wanted.file).ok_or_else(|| JsError::new("that file is not in the asset library"))?;
    let retargeter = Retargeter::new(model.clone(), &wanted);
    let bones =
        retargeter.as_ref().map_or_else(|_| Humanoid::guess(model, &wanted.corrections), |it| it.humanoid.bones);
    let mut nodes = labels(model);
    let named = bones.iter().enumerate().map(|(joint, node)| {
        (rig::skeleton().name(joint).to_owned(), node.map_or(String::new(), |node| nodes[node].clone()))
    });
    let bones = named.filter(|(joint, _)| !joint.ends_with("Heel")).collect();
    nodes.truncate(MOST_NODES);
    let trusted = Corrections { trusted: true, ..wanted.corrections.clone() };
    let is_doubted = retargeter.is_err()
        && sandbox.assets.humanoid(&wanted.file, &wanted.corrections).is_err()
        && Humanoid::detect(model, &trusted).is_ok();
    let body = retargeter.as_ref().ok().map(Body::of);
    Ok(Findings { nodes, bones, body, problem: retargeter.err(), is_doubted }.into_ts()?)
}

impl Body {
    fn of(retargeter: &Retargeter) -> Self {
        let Humanoid { scheme, rest_pose, unit, up, facing, .. } = retargeter.humanoid;
        Self {
            scheme,
            rest_pose,
            unit,
            up,
            facing,
            height: retargeter.humanoid.height(),
            worn_height: retargeter.body.height,
            hips: retargeter.hips_share(),
            holds_props: (0..retargeter.model.nodes.len())
                .any(|node| retargeter.humanoid.is_prop(&retargeter.model, node)),
        }
    }
}

/// A node's name if it is the first to have it, or else its index.
fn labels(model: &Model) -> Vec<String> {
    let mut taken = BTreeSet::from([""]);
    let names = model.nodes.iter().map(|node| node.name.as_str()).enumerate();
    names.map(|(index, name)| if taken.insert(name) { name.to_owned() } else { format!("#{index}") }).collect()
}
