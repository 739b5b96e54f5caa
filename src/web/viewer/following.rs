//! The cameras, which follow the run and its twin.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use wasm_bindgen::prelude::*;

use super::Painter;
use crate::formats::Overlay;
use crate::math::decay;
use crate::render::{Camera, Puppet};
use crate::replay::{Recording, Shown};
use crate::rig;
use crate::rig::grip::SWORD_HAND;
use crate::web::cameras::{Cameras, marked_foe};
use crate::web::sandbox::Sandbox;

/// A held figure can be dragged this many metres before the camera follows it.
const LEEWAY: f32 = 0.9;
/// A camera that is slower than this, in m/s, needs no more pictures.
const AT_REST: f32 = 0.01;
const MANNEQUIN_HEIGHT: f32 = 1.8;

/// Keeps the camera still during a grab, or the picture would slide away under the pointer.
#[derive(Default)]
pub struct Lag {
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

#[wasm_bindgen]
impl Painter {
    /// The first step of a picture of the run: poses what is worn, and moves the cameras by `elapsed` real seconds.
    /// Returns whether they are still moving.
    pub fn follow(&mut self, sandbox: &mut Sandbox, elapsed: f32) -> bool {
        let Sandbox { playback, cameras, .. } = sandbox;
        let (ours, twin) = (playback.shown(playback.run()), playback.twin().map(|twin| playback.shown(twin)));
        let (companion, beside) = (cameras.companion(playback), cameras.beside(playback));
        let Cameras { run: camera, twin: twin_camera, .. } = cameras;
        self.dress(0, playback.run(), &ours, camera);
        match playback.twin().zip(twin.as_ref()) {
            Some((recording, shown)) => self.dress(1, recording, shown, twin_camera),
            None => self.worn[1] = None,
        }
        let (simulation, before) = (playback.simulation(), [camera.eye(), twin_camera.eye()]);
        // The creature's solids are not among these: a camera that dodged its wall would miss the climb.
        let blocks = simulation.world().blocks();
        camera.follow(&self.lag.follow(&ours.joints, simulation.is_held(), elapsed), elapsed);
        camera.include(companion.as_ref().map(|other| &other.joints[..]), elapsed);
        let hides = self.overlays.contains(&Overlay::Walls);
        let place = |camera: &mut Camera| if hides { camera.hold_orbit(blocks) } else { camera.avoid(blocks, elapsed) };
        place(camera);
        if let Some((recording, shown)) = beside.zip(twin) {
            twin_camera.set_orbit(camera.orbit());
            twin_camera.follow(&shown.joints, elapsed);
            let foe = marked_foe(playback, recording);
            twin_camera.include(foe.as_ref().map(|foe| &foe.joints[..]), elapsed);
            place(twin_camera);
        }
        camera.eye().distance(before[0]).max(twin_camera.eye().distance(before[1])) > AT_REST * elapsed
    }
}

impl Painter {
    /// Poses the model that the run (0) or its twin (1) wears, and fits a camera to it.
    fn dress(&mut self, who: usize, recording: &Recording, shown: &Shown, camera: &mut Camera) {
        let simulation = recording.simulation();
        let retargeter = simulation.retargeter().filter(|_| simulation.creature().is_none());
        self.worn[who] = retargeter.filter(|retargeter| !retargeter.is_built_in()).map(|retargeter| {
            let kept = self.worn[who].take().filter(|puppet| Arc::ptr_eq(puppet.model(), &retargeter.model));
            let mut puppet = kept.unwrap_or_else(|| Puppet::new(retargeter.model.clone()));
            let gripping = shown.readout.sword.is_some_and(|(joint, _)| joint == SWORD_HAND);
            retargeter.nodes(&shown.joints, gripping, &mut self.nodes);
            puppet.pose(&self.nodes);
            puppet
        });
        let size = retargeter.map_or(1.0, |retargeter| retargeter.body.height / MANNEQUIN_HEIGHT);
        camera.fit(&shown.joints, size, self.worn[who].as_ref().map(|puppet| puppet.bounds().ball()));
    }
}
