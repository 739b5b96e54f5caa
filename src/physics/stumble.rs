//! A shove too hard to absorb carries the capsule off. The body crouches, throws out its arms and steps after it.

use glam::{Vec3, vec3};

use super::body::Blow;
use super::drift::Drift;
use super::legs;
use super::segments::{BODY_MASS, Region, mirrored, segments, turn};
use super::steps::Steps;
use crate::gameplay::Controller;
use crate::math::{Spring, Transform, ease, lerp, planar};
use crate::params::Params;
use crate::rig::{self, CHEST, Foot, HIPS, NECK, SPINE};
use crate::trace::Side;
use crate::world::Tick;
use anim::Pose;

/// In m/s: the fastest that the feet can keep up with, and the speed at which the posture is at its fullest.
const FASTEST: f32 = 2.4;
const FULL_REEL: f32 = 1.5;
/// A body that is led by a grab closes the distance in this many seconds, with at most this many m/s².
const FOLLOWING: f32 = 0.2;
const FOLLOWING_EFFORT: f32 = 6.0;
/// How far the hips drop at the fullest, in metres.
const CROUCH: f32 = 0.09;
/// A blow to a leg knocks its foot a metre aside for this many N·s, up to `FURTHEST_KNOCK` metres.
const KNOCK_PER_METRE: f32 = 220.0;
const FURTHEST_KNOCK: f32 = 0.35;

#[derive(Clone, Debug, Default)]
pub struct Stumble {
    drift: Drift,
    /// How far the capsule was carried on this tick.
    pub moved: Vec3,
    /// The drift as the posture shows it: smoothed, and at most 1 long.
    reel: Spring<Vec3>,
    /// Follows `reel` late: the trunk first goes with the shove, and only then folds against it.
    fold: Spring<Vec3>,
    steps: Steps,
}

impl Stumble {
    /// Planted feet can absorb the energy of a blow at the threshold. What is left over sets the whole body moving.
    pub fn strike(&mut self, blow: &Blow, params: &Params) {
        let (impulse, absorbed) = (planar(blow.direction) * blow.size, params.stumble.threshold);
        // The allowance is for an impulse of exactly the threshold, whose length may round up.
        let excess = (impulse.length_squared() - absorbed * absorbed - 0.01).max(0.0).sqrt();
        let gained = impulse.normalize_or_zero() * (excess / BODY_MASS) * params.ragdoll.weight;
        self.drift.velocity = (self.drift.velocity + gained).clamp_length_max(FASTEST);

        if let Region::Leg(side) = segments()[blow.segment].region {
            let aside = (impulse / KNOCK_PER_METRE).clamp_length_max(FURTHEST_KNOCK);
            self.steps.knock(side, aside * params.ragdoll.weight * params.region.legs);
        }
    }

    /// Has the body make up a level distance to the hand that leads it.
    pub fn lead(&mut self, distance: Vec3, tick: &Tick) {
        let wanted = (distance / FOLLOWING.max(tick.dt)).clamp_length_max(FASTEST);
        let change = (FOLLOWING_EFFORT + tick.params.stumble.braking) * tick.dt;
        self.drift.velocity = self.drift.velocity.move_towards(wanted, change);
    }

    /// Moves the capsule. A wall takes the speed that runs into it.
    pub fn carry(&mut self, capsule: &mut Controller, tick: &Tick) {
        let drift = &mut self.drift;
        drift.braking = tick.params.stumble.braking;
        let wanted = drift.ahead(tick.dt);
        drift.velocity = drift.velocity.move_towards(Vec3::ZERO, drift.braking * tick.dt);
        let from = capsule.position;
        capsule.nudge(wanted, tick);
        self.moved = planar(capsule.position - from);
        // A smaller difference is only rounding.
        if let Some(normal) =
            (self.moved - wanted).try_normalize().filter(|_| self.moved.distance(wanted) > 0.1 * wanted.length())
        {
            drift.velocity -= normal * drift.velocity.dot(normal).min(0.0);
        }
    }

    /// Lets the body reel with its drift. A roll has no balance to keep, and a crouch would put it through the floor.
    pub fn react(&mut self, is_rolling: bool, dt: f32) {
        let wanted = (self.drift.velocity / FULL_REEL).clamp_length_max(f32::from(!is_rolling));
        // Alarm comes at once, and leaves slowly.
        let is_quick = is_rolling || wanted.length() > self.reel.value.length();
        self.reel.step(wanted, if is_quick { 0.06 } else { 0.17 }, dt);
        self.fold.step(self.reel.value, 0.13, dt);
    }

    /// `travelled` is how far the root has gone in this tick, for any reason. `lifted` is whether the clips have a foot
    /// off the ground, as in a jump or a kick.
    pub fn apply(&mut self, pose: &mut Pose, root: Transform, travelled: Vec3, lifted: bool, tick: &Tick) {
        let striding = lifted || planar(travelled - self.moved).length() > 0.2 * tick.dt;
        let (animated, lengths) = (Side::BOTH.map(|side| Foot::of(pose, side)), legs::lengths(pose));
        if tick.params.stumble.steps {
            self.steps.update(&animated, root, (self.drift, self.moved), striding, tick);
        } else {
            self.steps = Steps::default();
        }
        let to_model = root.rotation.conjugate();
        let (reel, stride) = (to_model * self.reel.value, (to_model * self.steps.stride()).z);
        brace_trunk(pose, reel, to_model * self.fold.value, stride);
        throw_out_arms(pose, reel, stride, tick.params.stumble.arms);
        let feet = self.steps.place(animated, root, tick.world);
        let grips = feet.map(|foot| ease(0.25, 0.02, legs::clearance(&foot, root, tick.world)));
        legs::stand_on(pose, feet, grips, lengths);
    }

    pub fn speed(&self) -> f32 {
        self.drift.velocity.length()
    }

    pub fn is_over(&self) -> bool {
        self.speed() == 0.0 && self.reel.value.length().max(self.fold.value.length()) < 0.003 && self.steps.are_home()
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        self.drift.velocity.to_array().into_iter().for_each(visit);
    }
}

/// Drops the hips. The trunk tips the way of the `reel` and then hunches against it as the `fold` catches up. Both
/// are in model space, and `stride` is the metres by which the left foot leads the right.
fn brace_trunk(pose: &mut Pose, reel: Vec3, fold: Vec3, stride: f32) {
    let tip = Vec3::Y.cross(reel * 14.0 - fold * 9.0) + Vec3::X * 7.0 * fold.length();
    let mut hips = pose.get(HIPS);
    hips.translation.y -= CROUCH * reel.length().midpoint(fold.length());
    hips.rotation = turn(tip * 0.8 - Vec3::Y * 24.0 * stride) * hips.rotation;
    pose.set(HIPS, hips);
    // The shoulders turn against the hips, and the head stays nearly level.
    let back = tip * 0.7 + Vec3::Y * 17.0 * stride;
    for (joint, degrees) in [(SPINE, back), (CHEST, back), (NECK, tip * -1.2 - Vec3::Y * 10.0 * stride)] {
        pose.set_rotation(joint, turn(degrees) * pose.get(joint).rotation);
    }
}

/// The arms go out, and back toward where the body was, as counterweights. Each swings against its own leg.
fn throw_out_arms(pose: &mut Pose, reel: Vec3, stride: f32, weight: f32) {
    let share = weight * ease(-0.3, 1.0, reel.length()).min(2.0 * reel.length()) * 0.85;
    let way = reel.normalize_or_zero();
    for side in Side::BOTH {
        let (arm, trailing) = (rig::joints(side).arm, way.x * side.sign());
        let forward = 30.0 - 28.0 * way.z + 75.0 * stride * side.sign();
        let shoulder = turn(mirrored(vec3(-forward, -15.0, 56.0 + 16.0 * trailing), side));
        let elbow = turn(Vec3::X * -lerp(40.0, 70.0, ease(-20.0, 80.0, forward)));
        for (joint, rotation) in [(arm.upper, shoulder), (arm.lower, elbow)] {
            pose.set_rotation(joint, pose.get(joint).rotation.lerp(rotation, share));
        }
    }
}
