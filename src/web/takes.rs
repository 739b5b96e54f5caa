//! A user's clip, as the marker editor sees it.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use super::viewer::Painter;
use crate::retarget::takes::{self, Analysis, ClipUse, Role, RoleKind, Study, examine};

#[derive(Serialize, Tsify)]
pub struct RoleInfo {
    name: String,
    group: &'static str,
    kind: RoleKind,
}

#[wasm_bindgen]
pub fn roles() -> Result<Vec<Ts<RoleInfo>>, JsError> {
    let info = |role: Role| RoleInfo { name: role.into(), group: role.group(), kind: role.kind() }.into_ts();
    Ok(Role::all().map(info).collect::<Result<_, _>>()?)
}

#[wasm_bindgen]
pub fn role_by_name(name: &str) -> String {
    takes::role_by_name(name).into()
}

/// Takes a list of `[FileRef, Corrections]`, and returns one of `ClipUse`, both as JSON.
#[wasm_bindgen]
pub fn propose_roles(sandbox: &Sandbox, files: &str) -> Result<String, JsError> {
    let files: serde_json::Value = serde_json::from_slice(files.as_bytes())?;
    Ok(serde_json::to_string(&takes::propose(&Vec::deserialize(&files)?, &sandbox.assets))?)
}

/// A clip on our rig with its markers, or why there is none.
#[wasm_bindgen]
pub struct ClipStudy {
    study: Result<Study, String>,
    armed: bool,
}

#[wasm_bindgen]
impl ClipStudy {
    #[wasm_bindgen(constructor)]
    pub fn new(sandbox: &Sandbox, wanted: Ts<ClipUse>) -> Self {
        let wanted = wanted.to_rust().map_err(|error| error.to_string());
        let armed = matches!(wanted, Ok(ClipUse { role: Role::Attack(_), .. }));
        Self { study: wanted.and_then(|wanted| examine(&wanted, &sandbox.assets)), armed }
    }

    pub fn problem(&self) -> Option<String> {
        self.study.as_ref().err().cloned()
    }

    pub fn analysis(&self, sandbox: &Sandbox) -> Result<Option<Ts<Analysis>>, JsError> {
        Ok(self.study.as_ref().ok().map(|study| Analysis::of(study, &sandbox.assets).into_ts()).transpose()?)
    }

    /// Draws its pose at a time, from a camera that looks along the heading `yaw`. Returns any failure.
    pub fn draw(&self, painter: &mut Painter, time: f32, yaw: f32) -> Option<String> {
        let (pose, root) = self.study.as_ref().ok()?.pose(time);
        painter.draw_pose(&pose, root, self.armed, yaw)
    }
}
