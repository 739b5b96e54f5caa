//! Secondary chains.

use glam::Vec3;

use crate::pose::WorldPose;
use crate::world::Tick;

/// What the viewer draws of the chains.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChainView {}

#[derive(Clone, Debug, Default)]
pub struct Chains {}

impl Chains {
    pub fn update(&mut self, _: &WorldPose, _: &mut Tick) {}

    pub fn teleported(&mut self, _by: Vec3) {}

    pub fn view(&self) -> ChainView {
        ChainView {}
    }

    /// Visits the state that the pose does not show, for the digest.
    pub fn hidden_state(&self, _visit: &mut dyn FnMut(f32)) {}
}
