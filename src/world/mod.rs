//! Scenes, and the collision queries that characters ask of them.

mod block;
mod capsule;
mod scene;

use std::sync::Arc;

pub use block::Block;
pub use capsule::{CAPSULE_HEIGHT, CAPSULE_RADIUS, STEP_HEIGHT};
use glam::Vec3;
pub use scene::Scene;

use crate::math::planar;
use crate::params::Params;
use crate::trace::Trace;

/// The fixed geometry of a scene: an endless ground plane at y = 0, and blocks on it. Clones share it.
#[derive(Clone)]
pub struct World {
    blocks: Arc<[Block]>,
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
    pub fn new(scene: Scene) -> Self {
        Self { blocks: scene.blocks().into() }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The height of the first surface straight below `point`. The ground plane is always there, and a block
    /// that `point` is inside does not count, so ask from a little above whatever may have sunk.
    pub fn ground_below(&self, point: Vec3) -> f32 {
        self.highest_top(point, 0.0)
    }

    /// The height of the ground at `point` with a bank against every step, so that it never jumps as a limb moves
    /// over it. Tops fade out as they rise above `ceiling`.
    pub fn smooth_ground(&self, point: Vec3, ceiling: f32) -> f32 {
        let bank = |top: Vec3| top.y - planar(point - top).length() - 3.0 * (top.y - ceiling).max(0.0);
        self.blocks.iter().map(|block| bank(block.nearest_on_top(point))).fold(0.0, f32::max)
    }

    /// The upward normal of the surface that `foot` stands on.
    pub fn ground_normal(&self, foot: Vec3) -> Vec3 {
        let carries = |block: &&Block| block.top_at(foot, 0.0).is_some_and(|top| (top - foot.y).abs() < 0.01);
        self.blocks.iter().find(carries).map_or(Vec3::Y, |block| block.rotation * Vec3::Y)
    }

    /// The highest surface at or below `point`, with each ledge grown sideways by `margin`.
    fn highest_top(&self, point: Vec3, margin: f32) -> f32 {
        let tops = self.blocks.iter().filter_map(|block| block.top_at(point, margin));
        tops.filter(|&top| top <= point.y).fold(0.0, f32::max)
    }
}

#[cfg(test)]
mod tests;
