//! Scenes, and the collision queries that characters ask of them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::params::Params;
use crate::trace::Trace;

/// The capsule that stands in for a character, in metres.
pub const CAPSULE_RADIUS: f32 = 0.3;
pub const CAPSULE_HEIGHT: f32 = 1.8;
/// The capsule passes over anything lower than this, and follows the ground down as far.
pub const STEP_HEIGHT: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scene {
    #[default]
    Flat,
    Playground,
}

/// A solid box standing on the ground plane, y = 0.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre: Vec3,
    pub half_size: Vec3,
    pub rotation: glam::Quat,
}

/// The fixed geometry of a scene.
#[derive(Clone)]
pub struct World {
    blocks: Vec<Block>,
}

/// What every system is handed for one tick.
pub struct Tick<'a> {
    /// Seconds, always above zero.
    pub dt: f32,
    pub params: &'a Params,
    pub world: &'a World,
    pub trace: &'a mut Trace,
}

impl World {
    pub fn new(_scene: Scene) -> Self {
        Self { blocks: Vec::new() }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The height of the first surface straight below `point`. The ground plane is always there.
    pub fn ground_below(&self, _point: Vec3) -> f32 {
        0.0
    }

    /// The height of whatever would carry a capsule standing at `foot`, looking down from a step above it.
    pub fn support_under(&self, _foot: Vec3) -> f32 {
        0.0
    }

    /// Moves a capsule standing at `foot` by the level `travel`, sliding along walls. Returns the travel it made.
    pub fn slide_capsule(&self, _foot: Vec3, travel: Vec3) -> Vec3 {
        travel
    }
}
