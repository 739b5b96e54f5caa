//! The ragdoll, from the knock-down until it has come to rest.

use std::ops::Range;

use glam::Vec3;

use super::Placement;
use super::body::{Blow, Body};
use super::drives::Gains;
use super::engine::{FLESH, SCENERY};
use super::grab::Grab;
use super::history::{History, Shown};
use super::reflex::Reflex;
use super::segments::{PELVIS, segment_of, segments, turn};
use crate::gameplay::MotionState;
use crate::math::{Transform, ease, planar, yaw_of};
use crate::params::{GetUpParams, Params, RagdollParams};
use crate::rig::{CHEST, HEAD, HIPS, HIPS_HEIGHT};
use crate::trace::Signal;
use crate::world::Tick;
use anim::Pose;

/// Friction in a limp joint, in N·m·s/rad. Muscles add their own, in seconds times their stiffness.
const JOINT_DAMPING: f32 = 3.0;
const MUSCLE_DAMPING: f32 = 0.07;
/// Over these seconds on the ground the tone drains away, or it would hold a limb in the air.
const TONE_FADE: Range<f32> = 0.4..1.0;
/// Limbs would roll and creep for ever, so a body that has been at rest or on the ground for these many seconds
/// gets this much linear and angular drag.
const SETTLE_AFTER_REST: f32 = 0.2;
const SETTLE_AFTER_GROUND: f32 = 3.0;
const SETTLING_DRAG: (f32, f32) = (5.0, 30.0);
/// The most that a grab pulls with, in newtons: twice the body's weight. The drag stops a held body swinging for ever.
const LIFTING_PULL: f32 = 1400.0;
const HELD_DRAG: (f32, f32) = (2.0, 5.0);

#[derive(Clone)]
pub struct Fall {
    pub body: Body,
    /// The pose at the knock-down, which the joints that are not simulated keep.
    frozen: Shown,
    /// The pose that the muscles pull toward.
    pub target: Shown,
    reflex: Reflex,
    /// Where the capsule stood.
    start: Placement,
    /// Seconds since the last blow spent on the ground, and seconds at rest there without a break.
    grounded: f32,
    resting: Option<f32>,
}

impl Fall {
    /// Builds the ragdoll in the pose on screen, moving as that was moving.
    pub fn new(history: &History, root: Transform, capsule: &MotionState, params: &Params) -> Self {
        let solid = if params.ragdoll.self_collision { SCENERY | FLESH } else { SCENERY };
        let mut body = Body::new(history, params.fall.momentum, |_| solid);
        if capsule.vertical.in_air {
            // After its crouch a jumper's body hurries to catch its capsule up. That must not throw it any higher.
            let (rising, behind) = (capsule.vertical.speed.max(0.0), capsule.position.y - root.translation.y);
            let most = (rising * rising + 2.0 * params.jump.gravity * behind.max(0.0)).sqrt() * params.fall.momentum;
            body.add_velocity(Vec3::NEG_Y * (body.velocity().y - most).max(0.0));
        }
        Self {
            reflex: Reflex::new(&body),
            body,
            frozen: history.last().clone(),
            target: history.last().clone(),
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
    pub fn apply(&mut self, pose: &mut Pose, grab: Option<&Grab>, tick: &mut Tick) -> Placement {
        let head_before = self.body.velocity_of(segment_of(HEAD));
        self.body.hold(grab, &self.frozen, LIFTING_PULL);
        self.set_drag();
        self.simulate(tick);
        self.feel_ground(head_before, tick);

        let mut placement = self.start;
        if tick.params.get_up.move_capsule {
            let pelvis = self.body.in_world(PELVIS).translation;
            placement.position = pelvis.with_y(tick.world.ground_below(pelvis).max(pelvis.y - HIPS_HEIGHT));
        }
        pose.copy_from(&self.frozen.pose);
        self.body.write(pose, placement.root());
        self.target.root = placement.root();
        self.target.pose.set(HIPS, pose.get(HIPS));
        tick.trace.set(Signal::PhysicsSpeed, planar(self.body.velocity()).length());
        self.body.report(tick.trace);
        placement
    }

    /// The drives have let go of the clip. They pull toward a mix of the reflex's pose and a relaxed one.
    fn simulate(&mut self, tick: &Tick) {
        let params = &tick.params.ragdoll;
        // Muscles would stand in for the limits and hide their absence.
        let muscle = f32::from(params.limits);
        let tone = muscle * params.tone * ease(TONE_FADE.end, TONE_FADE.start, self.grounded);
        let target = &mut self.target.pose;
        segments()[1..].iter().for_each(|segment| target.set_rotation(segment.joint, turn(segment.relaxed)));
        self.reflex.brace(target, self.body.in_world(segment_of(CHEST)).rotation);
        for drive in &self.body.drives {
            let segment = &segments()[drive.segment];
            let braced = muscle * self.reflex.stiffness(segment.region, &tick.params.fall);
            let stiffness = tone + braced;
            let rotation = turn(segment.relaxed).lerp(target.get(segment.joint).rotation, braced / stiffness.max(1e-3));
            target.set_rotation(segment.joint, rotation);
            drive.aim(
                &mut self.body.physics,
                rotation,
                Gains { stiffness, damping: JOINT_DAMPING + MUSCLE_DAMPING * stiffness },
            );
        }
        self.body.physics.gravity = Vec3::NEG_Y * tick.params.jump.gravity;
        self.body.advance(tick, |Body { physics, drives, .. }, _| {
            drives.iter_mut().for_each(|drive| drive.limit(physics, params.limits));
        });
    }

    fn set_drag(&mut self) {
        let calm = self.resting.is_some_and(|seconds| seconds > SETTLE_AFTER_REST);
        let late =
            self.grounded > SETTLE_AFTER_GROUND && self.body.physics.contacts().any(|contact| contact.with_scenery);
        let (linear, angular) = match self.body.tie {
            Some(_) => HELD_DRAG,
            None if calm || late => SETTLING_DRAG,
            None => (0.0, 0.0),
        };
        for part in self.body.parts {
            self.body.physics.bodies[part].set_linear_damping(linear);
            self.body.physics.bodies[part].set_angular_damping(angular);
        }
    }

    /// Reads the contacts: for the reflex, for the wait before the get-up, and for the blow that the head takes.
    fn feel_ground(&mut self, head_before: Vec3, tick: &mut Tick) {
        let (body, head) = (&self.body, segment_of(HEAD));
        let (mut touching, mut trunk_down, mut head_impact) = (false, false, 0.0_f32);
        for contact in body.physics.contacts().filter(|contact| contact.with_scenery) {
            touching = true;
            trunk_down |= body.parts[..=head].contains(&contact.body);
            if contact.body == body.parts[head] {
                head_impact = head_impact.max((body.velocity_of(head) - head_before).dot(contact.normal));
            }
        }
        tick.trace.set(Signal::PhysicsHeadImpact, head_impact);
        let held = body.tie.is_some();
        self.reflex.update(body, touching, trunk_down || held, tick.dt);
        let slow = touching && !held && body.speed() < tick.params.get_up.rest_speed;
        self.resting = slow.then(|| self.resting.unwrap_or(0.0) + tick.dt);
        self.grounded =
            if held { self.grounded.min(TONE_FADE.start) } else { self.grounded + f32::from(touching) * tick.dt };
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        visit(self.grounded);
        visit(self.resting.unwrap_or(0.0));
        self.body.hidden_state(visit);
    }
}
