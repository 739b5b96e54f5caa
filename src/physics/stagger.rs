//! The physics blend: a driven ragdoll takes a shove, and shows through the clip by a weight that fades.

use glam::Vec3;
use rapier3d::prelude::{GenericJoint, Group, ImpulseJointHandle, JointAxis, RigidBodyBuilder, RigidBodyHandle};

use super::body::{Blow, Body, between};
use super::drives::{Gains, TURNS};
use super::engine::{FLESH, SCENERY, STEP, to_rapier};
use super::grab::Grab;
use super::history::{History, Shown};
use super::legs::{self, clearance};
use super::segments::{PELVIS, Region, SEGMENTS, joints_between, segments};
use crate::math::{Transform, damp, decay, ease, lerp, planar};
use crate::params::{RagdollParams, RegionParams};
use crate::rig::{Foot, HEAD, HIPS, JOINTS};
use crate::trace::{Side, Signal};
use crate::world::{Tick, World};
use anim::{Mask, Pose};

/// Bones up to this many joints from the blow get all of the weight; each further one gets `FALLOFF` as much.
const NEARBY: u32 = 3;
const FALLOFF: f32 = 0.75;
/// The weight is lowered by this much, so that it reaches zero without a step.
const FADED: f32 = 0.005;
/// The share of the weight that a rolling body shows.
const ROLLING: f32 = 0.3;
/// What the legs do for the pelvis: they sway with a shove, and carry the weight firmly.
const SWAY: Gains = Gains { stiffness: 1000.0, damping: 200.0 };
const CARRY: Gains = Gains { stiffness: 40_000.0, damping: 3000.0 };
/// The furthest that the hips leave the clip, in metres.
const WIDEST_SWAY: f32 = 0.3;
/// The knees bend to lower the hips by this share of their sway.
const KNEE_GIVE: f32 = 0.4;
/// The most that a grab pulls on a standing body, in newtons, and the share of the give that its trunk then has.
const STANDING_PULL: f32 = 110.0;
const HELD_GIVE: f32 = 0.85;

#[derive(Clone)]
pub struct Stagger {
    pub body: Body,
    /// A kinematic body that follows the clip's pelvis, and the springs that tie the real one to it.
    guide: RigidBodyHandle,
    tether: ImpulseJointHandle,
    /// The clip's pose at the last tick.
    pub clip: Shown,
    /// Each segment's share of the weight.
    nearness: [f32; SEGMENTS],
    /// Whether each leg was struck, and from 0 to 1 how far it has been taken off the ground by a grab.
    struck: [bool; 2],
    lifted: [f32; 2],
    /// 1 at the blow, halving every half-life.
    weight: f32,
    /// From 0 to 1, how far the body is into a roll.
    tucked: f32,
    /// Room for the simulated pose and each joint's share of it.
    simulated: Pose,
    mask: Mask,
}

impl Stagger {
    /// A body still reeling from an `earlier` stagger gives every bone to physics, or the far ones would pop.
    pub fn new(history: &History, blows: &[Blow], earlier: Option<&Self>, params: &RagdollParams) -> Self {
        // The clip keeps the legs apart and the feet on the ground, and already shows the body's weight.
        let solid = if params.self_collision { SCENERY | FLESH } else { SCENERY };
        let mut body =
            Body::new(history, 1.0, |part| if let Region::Leg(_) = part.region { Group::NONE } else { solid });
        body.physics.gravity = Vec3::ZERO;
        blows.iter().for_each(|blow| body.strike(blow, params.part_speed));

        let clip = earlier.map_or(history.last(), |earlier| &earlier.clip).clone();
        let guide = RigidBodyBuilder::kinematic_position_based().pose(to_rapier(body.frames_of(&clip)[PELVIS]));
        let guide = body.physics.insert_body(guide.can_sleep(false));
        let tether = body.physics.insert_impulse_joint(guide, body.parts[PELVIS], GenericJoint::default());
        let nearness = std::array::from_fn(|segment| {
            let distance = blows.iter().map(|blow| joints_between(blow.segment, segment)).min().unwrap_or(0);
            if earlier.is_some() { 1.0 } else { (NEARBY..distance).map(|_| FALLOFF).product() }
        });
        let struck = Side::BOTH.map(|side| {
            earlier.is_some_and(|earlier| earlier.struck[side as usize])
                || blows.iter().any(|blow| segments()[blow.segment].region == Region::Leg(side))
        });
        let lifted = earlier.map_or([0.0; 2], |earlier| earlier.lifted);
        let tucked = earlier.map_or(0.0, |earlier| earlier.tucked);
        let (simulated, mask) = (clip.pose.clone(), Mask::empty(JOINTS));
        Self { body, guide, tether, clip, nearness, struck, lifted, weight: 1.0, tucked, simulated, mask }
    }

    /// A rolling body is braced, and shows less of a blow: slack arms would be dragged under its chest.
    pub fn tuck(&mut self, is_rolling: bool, dt: f32) {
        self.tucked = damp(self.tucked, f32::from(is_rolling), 0.04, dt);
    }

    /// Blends the simulated body into `pose`, and returns the largest weight of any bone.
    pub fn apply(&mut self, pose: &mut Pose, root: Transform, grab: Option<&Grab>, tick: &mut Tick) -> f32 {
        let params = &tick.params.ragdoll;
        self.body.hold(grab, &self.clip, STANDING_PULL);
        self.simulate(pose, root, grab, tick);
        let weight = params.weight * ((self.weight - FADED) / (1.0 - FADED)).max(0.0) * lerp(1.0, ROLLING, self.tucked);
        self.weight *= if grab.is_some() { 1.0 } else { decay(params.half_life, tick.dt) };

        let mut largest = 0.0_f32;
        for (segment, nearness) in segments().iter().zip(self.nearness) {
            let share = weight * nearness * region_weight(segment.region, &tick.params.region);
            self.mask.set(segment.joint, share);
            largest = largest.max(share);
        }
        self.simulated.copy_from(pose);
        self.body.write(&mut self.simulated, root);
        pose.blend_masked(&self.simulated, &self.mask);
        self.lift_held_leg(grab, tick);
        self.keep_footing(pose, tick.world);
        self.report(pose, tick);
        largest
    }

    /// Drives every joint from the clip's last pose to its new one. The drives give at the blow and then firm up.
    fn simulate(&mut self, pose: &Pose, root: Transform, grab: Option<&Grab>, tick: &Tick) {
        let (params, dt) = (&tick.params.ragdoll, tick.dt);
        let from = self.body.frames_of(&self.clip);
        self.clip.pose.copy_from(pose);
        self.clip.root = root;
        let target = self.body.frames_of(&self.clip);
        let slack = params.give * ease(0.0, 0.3, self.weight);
        let gains = |segment: usize| gains(segment, slack, grab, params);
        if let Some(tether) = self.body.physics.impulse_joints.get_mut(self.tether, true) {
            let upright = gains(PELVIS);
            let slides = [(JointAxis::LinX, SWAY), (JointAxis::LinY, CARRY), (JointAxis::LinZ, SWAY)];
            for (axis, gains) in slides.into_iter().chain(TURNS.map(|axis| (axis, upright))) {
                gains.pull(&mut tether.data, axis, 0.0, 0.0);
            }
        }
        self.body.advance(tick, |Body { physics, drives, .. }, start| {
            let pelvis = between(from[PELVIS], target[PELVIS], (start + STEP) / dt);
            physics.bodies[self.guide].set_next_kinematic_position(to_rapier(pelvis));
            for drive in drives {
                drive.follow(physics, [&from, &target], (start + STEP / 2.0) / dt, dt, gains(drive.segment));
                drive.limit(physics, params.limits);
            }
        });
    }

    fn lift_held_leg(&mut self, grab: Option<&Grab>, tick: &Tick) {
        for (side, lifted) in Side::BOTH.into_iter().zip(&mut self.lifted) {
            let held = grab.is_some_and(|grab| segments()[grab.segment()].region == Region::Leg(side));
            *lifted = damp(*lifted, f32::from(held), if held { 0.03 } else { tick.params.ragdoll.half_life }, tick.dt);
        }
    }

    /// Puts the feet back where the clip has them, so that the legs keep running. Only a leg that was struck in the
    /// air, or is held, is left to physics.
    fn keep_footing(&self, pose: &mut Pose, world: &World) {
        let Shown { pose: clip, root } = &self.clip;
        let (mut hips, home) = (pose.get(HIPS), clip.get(HIPS).translation);
        let sway = (hips.translation - home).clamp_length_max(WIDEST_SWAY);
        hips.translation = home + sway - Vec3::Y * KNEE_GIVE * planar(sway).length() * ease(0.5, 0.9, home.y);

        let mut grips = [0.0; 2];
        let feet = Side::BOTH.map(|side| {
            let (i, animated, mut foot) = (side as usize, Foot::of(clip, side), Foot::of(pose, side));
            let height = clearance(&animated, *root, world);
            grips[i] = ease(0.25, 0.02, height) * (1.0 - self.lifted[i]);
            foot.ankle =
                between(foot.ankle, animated.ankle, if self.struck[i] { grips[i] } else { 1.0 - self.lifted[i] });
            let least = legs::least_clearance(&foot, &animated, height);
            foot.ankle.translation.y += (animated.lowest() - height + least - foot.lowest()).max(0.0);
            foot
        });
        pose.set(HIPS, hips);
        legs::stand_on(pose, feet, grips, legs::lengths(clip));
    }

    fn report(&self, pose: &Pose, tick: &mut Tick) {
        for (signal, joint) in [(Signal::PhysicsHead, HEAD), (Signal::PhysicsHips, HIPS)] {
            let [shown, animated] = [pose, &self.clip.pose].map(|pose| pose.model(joint).translation);
            tick.trace.set(signal, 100.0 * shown.distance(animated));
        }
        self.body.report(tick.trace);
    }

    pub fn has_faded(&self) -> bool {
        self.weight <= FADED
    }

    pub fn shift(&mut self, by: Vec3) {
        self.body.shift(by);
        self.clip.root.translation += by;
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        visit(self.weight);
        self.body.hidden_state(visit);
    }
}

fn region_weight(region: Region, params: &RegionParams) -> f32 {
    match region {
        Region::Hips => params.hips,
        Region::Trunk => params.trunk,
        Region::Head => params.head,
        Region::Arm(_) => params.arms,
        Region::Leg(_) => params.legs,
    }
}

/// A drive's gains once it has lost the share `slack` of them.
fn gains(segment: usize, slack: f32, grab: Option<&Grab>, params: &RagdollParams) -> Gains {
    let anatomy = &segments()[segment];
    let slack = match (grab.map(|grab| segments()[grab.segment()].region), anatomy.region) {
        // A held limb lets itself be led, while the rest of the body stays upright.
        (Some(held), Region::Arm(_) | Region::Leg(_)) if held == anatomy.region => lerp(slack, 1.0, 0.75),
        (Some(_), _) => slack * HELD_GIVE,
        (None, _) => slack,
    };
    // Weak joints give more, so that the arms and head trail the trunk.
    let share = (1.0 - slack) * lerp(1.0, anatomy.strength.sqrt(), slack);
    Gains { stiffness: params.stiffness, damping: params.damping }.scaled(share)
}
