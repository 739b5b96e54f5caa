//! The forward roll.

use glam::Vec3;

use super::Controller;
use super::mix::{Mix, Playhead};
use crate::math::{Transform, forward};
use crate::motion::library;
use crate::params::Params;
use crate::pose::Pose;
use crate::world::Tick;

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    time: f32,
    /// Where the capsule goes, and where the body turns to.
    pub heading: f32,
}

impl Roll {
    /// `None` if the capsule cannot roll now.
    pub(super) fn begin(capsule: &Controller, _: &Params) -> Option<Self> {
        (!capsule.vertical.in_air).then_some(Self { time: 0.0, heading: capsule.yaw })
    }

    /// The capsule's level velocity for this tick, or `None` once the roll is over.
    pub(super) fn advance(&mut self, _: &Controller, tick: &mut Tick) -> Option<Vec3> {
        self.time += tick.dt;
        (self.time < library().rolls[0].duration()).then_some(forward(self.heading) * 3.0)
    }

    /// `_phase` is the gait's at the start of the roll.
    pub(super) fn mix(&self, _phase: f32, _: &Controller) -> Mix {
        Mix::single(Playhead { motion: &library().rolls[0], time: self.time }, 1.0)
    }

    /// The phase at which the cycle takes over.
    pub(super) fn exit_phase(_phase: f32) -> f32 {
        0.0
    }

    /// The root bone's shift from the capsule, in world space.
    pub fn root_offset(&self, _: &Params) -> Vec3 {
        Vec3::ZERO
    }

    /// Runs after the feet and before physics.
    pub fn fit(&self, _: &mut Pose, _root: Transform, _: &mut Tick) {}
}
