//! The limp ragdoll, from the knock-down until it has come to rest.

use std::ops::Range;

use glam::Vec3;

use super::Placement;
use super::body::{Blow, Body};
use super::drives::Gains;
use super::history::History;
use super::physics::{FLESH, SCENERY};
use super::segments::PELVIS;
use crate::math::{Transform, ease, yaw_of};
use crate::motion::rig::HIPS_HEIGHT;
use crate::params::{GetUpParams, RagdollParams};
use crate::pose::Pose;
use crate::world::{Tick, World};

/// Friction in a limp joint, in N·m·s/rad. Muscle tone adds its own, in seconds times its stiffness.
const JOINT_DAMPING: f32 = 3.0;
const TONE_DAMPING: f32 = 0.1;
/// Over these seconds on the ground the tone drains away, or it would hold a limb in the air.
const TONE_FADE: Range<f32> = 0.4..1.0;
/// Limbs would roll and creep for ever, so a body that has been at rest or on the ground for these many seconds
/// gets this much linear and angular drag.
const SETTLE_AFTER_REST: f32 = 0.2;
const SETTLE_AFTER_GROUND: f32 = 3.0;
const SETTLING_DRAG: (f32, f32) = (5.0, 30.0);

#[derive(Clone)]
pub struct Fall {
    body: Body,
    /// The pose at the knock-down, which the joints that are not simulated keep.
    frozen: Pose,
    /// Where the capsule stood.
    start: Placement,
    /// Seconds since the last blow spent on the ground, and seconds at rest there without a break.
    grounded: f32,
    resting: Option<f32>,
}

impl Fall {
    pub fn new(history: &History, root: Transform, scene: &World) -> Self {
        Self {
            body: Body::new(history, scene, |_| SCENERY | FLESH),
            frozen: history.last().pose.clone(),
            start: Placement { position: root.translation, yaw: yaw_of(root.rotation * Vec3::Z) },
            grounded: 0.0,
            resting: None,
        }
    }

    pub fn strike(&mut self, blow: &Blow, params: &RagdollParams) {
        self.body.strike(blow, params.part_speed);
        (self.grounded, self.resting) = (0.0, None);
    }

    pub fn shift(&mut self, by: Vec3) {
        self.body.shift(by);
        (self.grounded, self.resting) = (0.0, None);
    }

    /// Whether it is time to get up.
    pub fn is_over(&self, params: &GetUpParams) -> bool {
        self.resting.is_some_and(|seconds| seconds >= params.rest_time) || self.grounded >= params.timeout
    }

    /// Replaces `pose`, and returns the placement that it is relative to.
    pub fn apply(&mut self, pose: &mut Pose, tick: &Tick) -> Placement {
        self.simulate(tick);
        if self.body.physics.touches_scenery() {
            self.grounded += tick.dt;
            let slow = self.body.speed() < tick.params.get_up.rest_speed;
            self.resting = slow.then(|| self.resting.unwrap_or(0.0) + tick.dt);
        } else {
            self.resting = None;
        }
        let mut placement = self.start;
        if tick.params.get_up.move_capsule {
            let pelvis = self.body.in_world(PELVIS).translation;
            placement.position = pelvis.with_y(tick.world.ground_below(pelvis).max(pelvis.y - HIPS_HEIGHT));
        }
        pose.copy_from(&self.frozen);
        self.body.write(pose, placement.root());
        placement
    }

    fn simulate(&mut self, tick: &Tick) {
        let params = &tick.params.ragdoll;
        // Tone would stand in for the limits and hide their absence.
        let tone = if params.limits { params.tone } else { 0.0 };
        let stiffness = tone * ease(TONE_FADE.end, TONE_FADE.start, self.grounded);
        let tone = Gains { stiffness, damping: JOINT_DAMPING + TONE_DAMPING * stiffness };
        let calm = self.resting.is_some_and(|seconds| seconds > SETTLE_AFTER_REST);
        let settling = (calm || self.grounded > SETTLE_AFTER_GROUND) && self.body.physics.touches_scenery();
        let (linear, angular) = if settling { SETTLING_DRAG } else { (0.0, 0.0) };
        for part in self.body.parts {
            self.body.physics.bodies[part].set_linear_damping(linear);
            self.body.physics.bodies[part].set_angular_damping(angular);
        }
        self.body.physics.gravity = Vec3::NEG_Y * tick.params.jump.gravity;
        self.body.advance(tick.dt, |Body { physics, drives, .. }, _| {
            for drive in drives {
                drive.relax(physics, tone);
                drive.limit(physics, params.limits);
            }
        });
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        visit(self.grounded);
        visit(self.resting.unwrap_or(0.0));
        self.body.hidden_state(visit);
    }
}
