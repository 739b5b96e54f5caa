//! A file's own clip on its own rig: upright, about a person's size, on the ground and in view.

use std::sync::Arc;

use footwork_files::{Model, Trs};
use glam::{Mat4, Quat, Vec3};

use super::{Bounds, Puppet};
use crate::render::{Camera, Orbit};

/// Metres along the model's longest side, whatever the file's units.
const SIZE: f32 = 1.8;
/// The moments of a clip at which it is measured.
const SAMPLES: usize = 32;
/// The camera holds still for a clip that stays within this many metres, and follows any other.
const ROOM: f32 = 3.2;
/// A flat model lies this far above the ground, and not in it.
const CLEARANCE: f32 = 0.002;

pub struct Exhibit {
    pub puppet: Puppet,
    upright: Quat,
    clip: Option<usize>,
    /// From the file's space to the world.
    placement: Mat4,
    /// All that the clip covers, in the world.
    room: Bounds,
    pose: Vec<Trs>,
    nodes: Vec<Mat4>,
}

impl Exhibit {
    /// `upright` turns the file's axes into ours. Without a clip, or with one that it lacks, the model is at rest.
    pub fn new(model: Arc<Model>, upright: Quat, clip: Option<usize>) -> Self {
        let puppet = Puppet::new(model);
        let (placement, room) = (Mat4::IDENTITY, puppet.bounds());
        let mut exhibit = Self { puppet, upright, clip, placement, room, pose: Vec::new(), nodes: Vec::new() };
        exhibit.choose(clip);
        exhibit
    }

    /// Poses it at a time in a clip. Past its end, the clip starts again.
    pub fn show(&mut self, clip: Option<usize>, time: f32) {
        if clip != self.clip {
            self.choose(clip);
        }
        let seconds = self.seconds();
        let time = if time > seconds && seconds > 0.0 { time % seconds } else { time };
        // It may dip between the moments that were measured.
        let sunk = CLEARANCE - self.place(self.placement, time).low.y;
        if sunk > 0.0 {
            self.place(Mat4::from_translation(Vec3::Y * sunk) * self.placement, time);
        }
    }

    /// For the pose on show.
    pub fn camera(&self, orbit: Orbit) -> Camera {
        let (now, room) = (self.puppet.bounds().centre(), self.room);
        if room.size().max_element() < ROOM {
            return Camera::fixed(orbit, room.centre(), (room.size().length() / 2.6).max(1.0));
        }
        let height = if room.size().y < ROOM { room.centre().y } else { now.y };
        Camera::fixed(orbit, now.with_y(height), (room.size().y.min(ROOM) / 2.2).max(1.0))
    }

    fn choose(&mut self, clip: Option<usize>) {
        self.clip = clip;
        let (seconds, upright) = (self.seconds(), Mat4::from_quat(self.upright));
        // Never the very first frame, which in many captures is a T-pose somewhere else.
        let samples: [Bounds; SAMPLES] =
            std::array::from_fn(|sample| self.place(upright, seconds * (sample + 1) as f32 / SAMPLES as f32));
        let longest = samples.iter().map(|bounds| bounds.size().max_element()).fold(0.0, f32::max);
        let scale = Some(SIZE / longest).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        let room = samples.into_iter().fold(samples[0], Bounds::with);
        let shift = Vec3::Y * CLEARANCE - room.centre().with_y(room.low.y) * scale;
        self.placement = Mat4::from_scale_rotation_translation(Vec3::splat(scale), self.upright, shift);
        self.room = Bounds { low: room.low * scale + shift, high: room.high * scale + shift };
    }

    fn seconds(&self) -> f32 {
        self.clip.and_then(|clip| self.puppet.model().clips.get(clip)).map_or(0.0, |clip| clip.seconds)
    }

    fn place(&mut self, placement: Mat4, time: f32) -> Bounds {
        let model = self.puppet.model();
        model.pose(self.clip.filter(|&clip| clip < model.clips.len()), time, &mut self.pose);
        model.to_world(&self.pose, &mut self.nodes);
        self.nodes.iter_mut().for_each(|node| *node = placement * *node);
        self.puppet.pose(&self.nodes);
        self.puppet.bounds()
    }
}
