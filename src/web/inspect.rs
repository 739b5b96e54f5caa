//! The "Why" panel's view of the simulation, and the clip browser.

use glam::{Mat4, UVec2};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::sandbox::Sandbox;
use super::viewer::renderer_for;
use crate::character::Readout;
use crate::motion::{Additives, Preview, library, motions, rig};
use crate::pose::WorldPose;
use crate::render::{Camera, Extras, Frame, Orbit, Props, Renderer, Theme};
use crate::sim::{self, Edge, Explanation, Marks};

/// What never changes while the page is open.
#[derive(Serialize, Tsify)]
pub struct Anatomy {
    edges: Vec<Edge>,
    joints: Vec<&'static str>,
    /// Each clip's name and length in seconds.
    clips: Vec<(&'static str, f32)>,
    additives: Vec<&'static str>,
}

#[wasm_bindgen]
pub fn anatomy() -> Result<Ts<Anatomy>, JsError> {
    let anatomy = Anatomy {
        edges: sim::state_graph(),
        joints: sim::joint_names().collect(),
        clips: motions().map(|motion| (motion.name.as_str(), motion.duration())).collect(),
        additives: Additives::NAMES.to_vec(),
    };
    Ok(anatomy.into_ts()?)
}

#[wasm_bindgen]
impl Sandbox {
    /// Explains the shown tick. `joint` is one of the anatomy's.
    pub fn explain(&self, joint: &str) -> Result<Ts<Explanation>, JsError> {
        Ok(self.simulation().explain(joint).ok_or_else(|| JsError::new("unknown joint"))?.into_ts()?)
    }
}

/// One picture of the clip browser.
#[derive(Deserialize, Tsify)]
pub struct ClipPicture {
    clip: String,
    /// Empty for none.
    additive: String,
    weight: f32,
    time: f32,
    /// The heading that the camera looks along.
    yaw: f32,
    width: u32,
    height: u32,
    theme: Theme,
}

#[wasm_bindgen]
pub struct ClipPainter(Renderer);

#[wasm_bindgen]
impl ClipPainter {
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext) -> Result<Self, JsError> {
        renderer_for(context).map(Self)
    }

    pub fn draw(&mut self, picture: Ts<ClipPicture>) -> Result<(), JsError> {
        let ClipPicture { clip, additive, weight, time, yaw, width, height, theme } = picture.to_rust()?;
        let (pose, root) = Preview::new(&clip, &additive, weight).ok_or_else(|| JsError::new("unknown clip"))?.at(time);
        let mut world = WorldPose::new(rig::skeleton());
        // The camera frames the root's path, so that it does not bob with the hips.
        let joints_of = |world: &WorldPose| -> [Mat4; rig::JOINTS] { std::array::from_fn(|joint| world.matrix(joint)) };
        let mut camera = Camera::new(Orbit { yaw, pitch: 8.0, distance: 4.4 });
        rig::skeleton().to_world(&library().standing, root, &mut world);
        camera.settle(&joints_of(&world));
        rig::skeleton().to_world(&pose, root, &mut world);
        let frame = Frame {
            joints: &joints_of(&world),
            readout: Readout::default(),
            physics: &Default::default(),
            fight: None,
            creature: None,
            blocks: &[],
            marks: &Marks::default(),
            time: 0.0,
            overlays: &[],
            theme,
            camera: &camera,
            viewport: UVec2::new(width, height),
        };
        self.0.draw(&frame, &Extras { ghost: None, others: &[], props: &Props::default() }, 0);
        Ok(())
    }
}
