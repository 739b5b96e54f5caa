//! Fixed geometry, and the collision queries that characters ask of it.

mod block;
mod capsule;
mod grid;
mod ground;
mod layout;
mod walls;

use std::sync::Arc;

pub use block::{Block, clear_distance};
pub use capsule::{CAPSULE_HEIGHT, CAPSULE_RADIUS, STEP_HEIGHT};
use glam::Vec3;
use grid::Grid;
pub use ground::Incline;
pub use layout::{Flight, Layout, Marking};
pub use walls::Tops;

use crate::clips::AnimationSet;
use crate::params::Params;
use crate::script::Runner;
use crate::trace::Trace;

/// The fixed geometry of a scene: an endless ground plane at y = 0, and blocks on it. Clones share it.
#[derive(Clone)]
pub struct World {
    layout: Arc<Layout>,
    grid: Arc<Grid>,
}

/// What every system is handed for one tick.
pub struct Tick<'a> {
    /// Seconds, always above zero.
    pub dt: f32,
    pub params: &'a Params,
    pub world: &'a World,
    pub clips: &'a AnimationSet,
    pub scripts: &'a Runner,
    pub trace: &'a mut Trace,
}

impl World {
    pub fn new(layout: Layout) -> Self {
        Self { grid: Grid::new(&layout.blocks).into(), layout: layout.into() }
    }

    pub fn markings(&self) -> &[Marking] {
        &self.layout.markings
    }

    pub fn blocks(&self) -> &[Block] {
        &self.layout.blocks
    }

    /// Every block within `reach` of `point` in plan, and some that are further. It is quick up to 1.2 m.
    #[inline]
    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &Block> {
        self.grid.near(point, reach).iter().map(|&index| &self.layout.blocks[usize::from(index)])
    }

    /// A quick test that is never wrong when it says yes: is there only level ground within `reach` of `point`?
    #[inline]
    pub fn is_open(&self, point: Vec3, reach: f32) -> bool {
        self.grid.near(point, reach).is_empty()
    }
}

#[cfg(test)]
mod tests;
