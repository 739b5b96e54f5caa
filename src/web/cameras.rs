//! The cameras of the run and of its twin, and how they share the picture.

use glam::{Vec2, Vec3};
use wasm_bindgen::prelude::*;

use crate::formats::TwinMode;
use crate::render::{Camera, Orbit, in_picture};
use crate::replay::{Playback, Recording, Shown};
use crate::scenes::Scene;

/// Seconds in which any camera has come to rest.
const SETTLED: f32 = 60.0;

/// A point of the picture, measured from its top left corner, and the picture's size in the same unit.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct Spot {
    pub(super) at: Vec2,
    pub(super) size: Vec2,
}

#[wasm_bindgen]
impl Spot {
    #[wasm_bindgen(constructor)]
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { at: Vec2::new(x, y), size: Vec2::new(width, height) }
    }
}

pub struct Cameras {
    pub run: Camera,
    /// Follows the twin in its half of the picture.
    pub twin: Camera,
    pub twin_mode: TwinMode,
    /// Whether a twin beside the run has the left half, as a lesson's Before does.
    pub twin_leads: bool,
}

impl Cameras {
    pub fn new() -> Self {
        let run = Camera::new(Orbit::default());
        Self { twin: run.clone(), run, twin_mode: TwinMode::default(), twin_leads: false }
    }

    /// The heading that they look along.
    pub fn yaw(&self) -> f32 {
        self.run.orbit().yaw
    }

    /// As a link holds it: absent while it is where the scene puts it.
    pub fn view(&self, scene: Scene) -> Option<[f32; 3]> {
        let orbit = self.run.orbit();
        (orbit != orbit_of(None, scene)).then_some([orbit.yaw, orbit.pitch, orbit.distance])
    }

    pub fn aim(&mut self, view: Option<[f32; 3]>, scene: Scene) {
        self.run.set_orbit(orbit_of(view, scene));
    }

    /// The twin, if it has half of the picture.
    pub fn beside<'a>(&self, playback: &'a Playback) -> Option<&'a Recording> {
        playback.twin().filter(|_| self.twin_mode == TwinMode::Side)
    }

    /// The twin, if it is drawn over the run.
    pub fn ghost<'a>(&self, playback: &'a Playback) -> Option<&'a Recording> {
        playback.twin().filter(|_| self.twin_mode == TwinMode::Ghost)
    }

    /// Whoever the run's camera keeps in the picture with the player.
    pub fn companion(&self, playback: &Playback) -> Option<Shown> {
        self.ghost(playback).map(|twin| playback.shown(twin)).or_else(|| marked_foe(playback, playback.run()))
    }

    pub fn cut(&mut self, playback: &Playback) {
        self.run.settle(&playback.shown(playback.run()).joints);
        self.run.include(self.companion(playback).as_ref().map(|other| &other.joints[..]), SETTLED);
        if let Some(twin) = playback.twin() {
            self.twin.set_orbit(self.run.orbit());
            self.twin.settle(&playback.shown(twin).joints);
        }
        for camera in [&mut self.run, &mut self.twin] {
            camera.avoid(playback.simulation().world().blocks(), SETTLED);
        }
    }

    /// The camera and the recording that are seen at a spot, and the spot as it is within their half.
    pub fn half_with<'a>(&self, playback: &'a Playback, spot: Spot) -> (&Camera, &'a Recording, Spot) {
        let Some(twin) = self.beside(playback) else { return (&self.run, playback.run(), spot) };
        let size = spot.size * Vec2::new(0.5, 1.0);
        let is_on_the_right = spot.at.x > size.x;
        let spot = Spot { at: spot.at - Vec2::X * size.x * f32::from(is_on_the_right), size };
        match is_on_the_right == self.twin_leads {
            true => (&self.run, playback.run(), spot),
            false => (&self.twin, twin, spot),
        }
    }

    /// Where a point of the run's world is in a picture of this size, whichever half the run has.
    pub fn spot_of(&self, playback: &Playback, point: Vec3, size: Vec2) -> Option<Vec<f32>> {
        let width = if self.beside(playback).is_some() { size.x / 2.0 } else { size.x };
        let spot = in_picture(&self.run, point, size.with_x(width))?;
        Some(vec![spot.x + if self.twin_leads { size.x - width } else { 0.0 }, spot.y])
    }
}

fn orbit_of(view: Option<[f32; 3]>, scene: Scene) -> Orbit {
    let view = view.or(scene.description().camera);
    view.map_or_else(Orbit::default, |[yaw, pitch, distance]| Orbit { yaw, pitch, distance })
}

/// The foe under the soft lock, which the camera keeps in the picture.
pub fn marked_foe(playback: &Playback, recording: &Recording) -> Option<Shown> {
    playback.shown_foes(recording).into_iter().nth(recording.simulation().fight().lock? - 1)
}
