//! The picture, and what the pointer does to it.

use glam::{UVec2, Vec2};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::sandbox::Sandbox;
use crate::math::{forward, planar};
use crate::motion::rig;
use crate::render::{Frame, Orbit, Renderer, Theme, pick_joint};
use crate::sim::Overlay;

/// Owns the WebGL objects. A restored context needs a new one.
#[wasm_bindgen]
pub struct Painter(Renderer);

#[derive(Deserialize, Tsify)]
pub struct Picture {
    /// The size of the drawing buffer, in pixels.
    width: u32,
    height: u32,
    theme: Theme,
    overlays: Vec<Overlay>,
}

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext) -> Result<Self, JsError> {
        Renderer::new(glow::Context::from_webgl2_context(context)).map(Self).map_err(|error| JsError::new(&error))
    }

    /// `elapsed` is the real seconds since the last picture.
    pub fn draw(&mut self, sandbox: &mut Sandbox, picture: Ts<Picture>, elapsed: f32) -> Result<(), JsError> {
        let Picture { width, height, theme, overlays } = picture.to_rust()?;
        let joints = sandbox.playback.shown_joints();
        sandbox.camera.follow(&joints, elapsed);

        let simulation = sandbox.simulation();
        self.0.draw(&Frame {
            joints: &joints,
            readout: sandbox.playback.shown_readout(),
            blocks: simulation.world().blocks(),
            marks: simulation.marks(),
            time: simulation.time(),
            overlays: &overlays,
            theme,
            camera: &sandbox.camera,
            viewport: UVec2::new(width, height),
        });
        Ok(())
    }
}

#[wasm_bindgen]
impl Sandbox {
    /// Turns the camera by these degrees, and multiplies its distance by `zoom`.
    pub fn orbit(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        let now = self.camera.orbit();
        self.camera.set_orbit(Orbit { yaw: now.yaw + yaw, pitch: now.pitch + pitch, distance: now.distance * zoom });
    }

    /// Shoves the part of the body under a point of the picture, if any, away from the viewer. `impulse` is in N·s.
    pub fn shove_at(&mut self, x: f32, y: f32, width: f32, height: f32, impulse: f32) -> bool {
        let pick = pick_joint(&self.camera, &self.playback.shown_joints(), Vec2::new(x, y), Vec2::new(width, height));
        if let Some(pick) = pick {
            let away = planar(pick.direction).normalize_or(forward(self.camera.orbit().yaw));
            self.playback.simulation.shove(pick.joint, away * impulse);
        }
        pick.is_some()
    }

    /// Shoves the chest towards `bearing`, in degrees to the right of the camera's heading.
    pub fn shove(&mut self, bearing: f32, impulse: f32) {
        self.playback.simulation.shove(rig::CHEST, forward(self.camera.orbit().yaw + bearing) * impulse);
    }
}
