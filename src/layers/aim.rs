//! The aim offset.

use crate::input::Intent;
use crate::locomotion::Controller;
use crate::params::Params;
use crate::pose::Pose;
use crate::trace::State;
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct Aim {}

impl Aim {
    pub fn update(&mut self, _: &Intent, _: &Controller, _body_yaw: f32, _: State, _: &mut Tick) {}

    pub fn apply(&self, _pose: &mut Pose, _scratch: &mut Pose, _: &Params) {}
}
