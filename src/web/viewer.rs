//! The picture, and what the pointer does to it.

use glam::{UVec2, Vec2};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::sandbox::Sandbox;
use crate::math::{forward, planar};
use crate::motion::rig;
use crate::render::{Camera, Frame, Orbit, Renderer, Theme, pick_joint};
use crate::sim::{Overlay, Recording, Shown, TwinMode};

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
        renderer_for(context).map(Self)
    }

    /// `elapsed` is the real seconds since the last picture.
    pub fn draw(&mut self, sandbox: &mut Sandbox, picture: Ts<Picture>, elapsed: f32) -> Result<(), JsError> {
        let Picture { width, height, theme, overlays } = picture.to_rust()?;
        let Sandbox { playback, camera, twin_camera, twin_mode } = sandbox;
        let (ours, twin) = (playback.shown(playback.run()), playback.twin().map(|twin| (twin, playback.shown(twin))));
        let (ghost, beside) = if *twin_mode == TwinMode::Ghost { (twin, None) } else { (None, twin) };
        let ghost = ghost.as_ref().map(|(_, ghost)| &ghost.joints[..]);
        camera.follow(&ours.joints, elapsed);
        camera.include(ghost, elapsed);

        let viewport = UVec2::new(if beside.is_some() { width.div_ceil(2) } else { width }, height);
        let mut draw = |recording: &Recording, shown: &Shown, ghost, camera: &Camera, left| {
            let (simulation, joints, readout) = (recording.simulation(), &shown.joints, shown.readout);
            let (blocks, marks, time) = (simulation.world().blocks(), simulation.marks(), simulation.time());
            let overlays = &overlays;
            self.0.draw(
                &Frame { joints, readout, blocks, marks, time, overlays, theme, camera, viewport },
                ghost,
                left,
            );
        };
        draw(playback.run(), &ours, ghost, camera, 0);
        if let Some((twin, shown)) = &beside {
            twin_camera.set_orbit(camera.orbit());
            twin_camera.follow(&shown.joints, elapsed);
            draw(twin, shown, None, twin_camera, width / 2);
        }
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
        let beside = self.playback.twin().filter(|_| self.twin_mode == TwinMode::Side);
        let width = if beside.is_some() { width / 2.0 } else { width };
        let (camera, recording, x) = match beside {
            Some(twin) if x > width => (&self.twin_camera, twin, x - width),
            _ => (&self.camera, self.playback.run(), x),
        };
        let pick =
            pick_joint(camera, &self.playback.shown(recording).joints, Vec2::new(x, y), Vec2::new(width, height));
        if let Some(pick) = pick {
            let away = planar(pick.direction).normalize_or(forward(self.camera.orbit().yaw));
            self.playback.edit(|simulation| simulation.shove(pick.joint, away * impulse));
        }
        pick.is_some()
    }

    /// Shoves the chest towards `bearing`, in degrees to the right of the camera's heading.
    pub fn shove(&mut self, bearing: f32, impulse: f32) {
        let impulse = forward(self.camera.orbit().yaw + bearing) * impulse;
        self.playback.edit(|simulation| simulation.shove(rig::CHEST, impulse));
    }
}

impl Sandbox {
    /// Puts the cameras on their figures at once, after a jump in time.
    pub(super) fn cut(&mut self) {
        self.camera.settle(&self.playback.shown(self.playback.run()).joints);
        let twin = self.playback.twin().map(|twin| self.playback.shown(twin).joints);
        let ghost = twin.as_ref().filter(|_| self.twin_mode == TwinMode::Ghost);
        self.camera.include(ghost.map(|joints| &joints[..]), 60.0);
        if let Some(joints) = twin {
            self.twin_camera.set_orbit(self.camera.orbit());
            self.twin_camera.settle(&joints);
        }
    }
}

pub(super) fn renderer_for(context: WebGl2RenderingContext) -> Result<Renderer, JsError> {
    Renderer::new(glow::Context::from_webgl2_context(context)).map_err(|error| JsError::new(&error))
}
