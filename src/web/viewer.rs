//! The picture, and the camera that takes it.

use glam::{Mat4, UVec2, Vec3};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::sandbox::Sandbox;
use crate::math::decay;
use crate::motion::rig;
use crate::render::{
    Camera, CreatureView, Extras, Frame, Orbit, Props, Renderer, Theme, foe_figures, shields_and_items, weapons,
};
use crate::sim::{Overlay, Playback, Recording, Shown, TwinMode};

/// A held figure can be dragged this many metres before the camera follows it.
const LEEWAY: f32 = 0.9;

/// Owns the WebGL objects. A restored context needs a new one.
#[wasm_bindgen]
pub struct Painter {
    renderer: Renderer,
    lag: Lag,
}

/// Keeps the camera still during a grab, or the picture would slide away under the pointer.
#[derive(Default)]
struct Lag {
    /// From the hips to where the camera takes them to be, and where they last were.
    offset: Vec3,
    hips: Vec3,
}

impl Lag {
    /// The joints for the camera to follow.
    fn follow(&mut self, joints: &[Mat4; rig::JOINTS], held: bool, elapsed: f32) -> [Mat4; rig::JOINTS] {
        let hips = joints[rig::HIPS].w_axis.truncate();
        let moved = hips - std::mem::replace(&mut self.hips, hips);
        self.offset =
            if held { (self.offset - moved).clamp_length_max(LEEWAY) } else { self.offset * decay(0.15, elapsed) };
        joints.map(|joint| Mat4::from_translation(self.offset) * joint)
    }
}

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
        renderer_for(context).map(|renderer| Self { renderer, lag: Lag::default() })
    }

    /// `elapsed` is the real seconds since the last picture.
    pub fn draw(&mut self, sandbox: &mut Sandbox, picture: Ts<Picture>, elapsed: f32) -> Result<(), JsError> {
        let Picture { width, height, theme, overlays } = picture.to_rust()?;
        let Sandbox { playback, camera, twin_camera, twin_mode, .. } = sandbox;
        let (ours, twin) = (playback.shown(playback.run()), playback.twin().map(|twin| (twin, playback.shown(twin))));
        let (ghost, beside) = if *twin_mode == TwinMode::Ghost { (twin, None) } else { (None, twin) };
        let ghost = ghost.as_ref().map(|(_, ghost)| ghost);
        let playback = &*playback;
        let creature_of = |recording, blend| {
            let ghost = playback.twin().filter(|_| ghost.is_some()).and_then(|twin| playback.shown_creature(twin));
            let figure = playback.shown_creature(recording)?;
            Some(CreatureView::new(recording.simulation().creature()?, figure, ghost, blend))
        };
        let (simulation, creature) = (playback.simulation(), creature_of(playback.run(), ours.blend));
        // The creature's solids are not among these: a camera that dodged its wall would miss the climb.
        let blocks = simulation.world().blocks();
        let held =
            simulation.creature().map_or(simulation.player().ragdoll().is_held(), |it| it.walker.dragged.is_some());
        camera.follow(&self.lag.follow(&ours.joints, held, elapsed), elapsed);
        let marked = marked_foe(playback);
        camera.include(ghost.or(marked.as_ref()).map(|other| &other.joints[..]), elapsed);
        camera.avoid(blocks, elapsed);

        let viewport = UVec2::new(if beside.is_some() { width.div_ceil(2) } else { width }, height);
        let mut draw =
            |recording: &Recording, shown: &Shown, creature: Option<&CreatureView>, camera: &Camera, left| {
                let (simulation, joints, readout) = (recording.simulation(), &shown.joints, shown.readout);
                let (marks, time, overlays) = (simulation.marks(), simulation.time(), &overlays);
                let physics = &simulation.physics_view(joints[rig::HIPS].w_axis.truncate(), shown.blend);
                // There is one ghost, and a twin has the first claim to it.
                let target = physics.target.filter(|_| overlays.contains(&Overlay::Target));
                let target = target.map(|joints| Shown { joints, readout: Default::default(), blend: 1.0 });
                let ghost = ghost.or(target.as_ref()).filter(|_| creature.is_none());
                let blocks = creature.map_or(blocks, |view| &view.blocks);
                let (fight, foes, mut props) = (simulation.fight(), playback.shown_foes(recording), Props::default());
                match creature {
                    Some(view) => view.add_to(&mut props, theme),
                    None => weapons(&mut props, foes.iter().chain([shown])),
                }
                shields_and_items(&mut props, fight, shown.blend, overlays);
                self.renderer.draw(
                    &Frame {
                        joints,
                        readout,
                        physics,
                        fight: Some(fight),
                        creature,
                        blocks,
                        marks,
                        time,
                        overlays,
                        theme,
                        camera,
                        viewport,
                    },
                    &Extras { ghost, others: &foe_figures(fight.foes(), &foes), props: &props },
                    left,
                );
            };
        draw(playback.run(), &ours, creature.as_ref(), camera, 0);
        if let Some((twin, shown)) = &beside {
            twin_camera.set_orbit(camera.orbit());
            twin_camera.follow(&shown.joints, elapsed);
            twin_camera.avoid(blocks, elapsed);
            draw(twin, shown, creature_of(twin, shown.blend).as_ref(), twin_camera, width / 2);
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
}

impl Sandbox {
    /// Puts the cameras on their figures at once, after a jump in time.
    pub(super) fn cut(&mut self) {
        self.camera.settle(&self.playback.shown(self.playback.run()).joints);
        let twin = self.playback.twin().map(|twin| self.playback.shown(twin).joints);
        let ghost = twin.as_ref().filter(|_| self.twin_mode == TwinMode::Ghost);
        let marked = marked_foe(&self.playback).map(|foe| foe.joints);
        self.camera.include(ghost.or(marked.as_ref()).map(|joints| &joints[..]), 60.0);
        if let Some(joints) = twin {
            self.twin_camera.set_orbit(self.camera.orbit());
            self.twin_camera.settle(&joints);
        }
        for camera in [&mut self.camera, &mut self.twin_camera] {
            camera.avoid(self.playback.simulation().world().blocks(), 60.0);
        }
    }
}

/// The foe under the soft lock, which the camera keeps in the picture.
fn marked_foe(playback: &Playback) -> Option<Shown> {
    playback.shown_foes(playback.run()).into_iter().nth(playback.simulation().fight().lock? - 1)
}

pub(super) fn renderer_for(context: WebGl2RenderingContext) -> Result<Renderer, JsError> {
    Renderer::new(glow::Context::from_webgl2_context(context)).map_err(|error| JsError::new(&error))
}
