//! The physics blend: a driven ragdoll takes a shove, and shows through the clip by a weight that fades.

use glam::Vec3;
use rapier3d::prelude::{GenericJoint, Group, ImpulseJointHandle, JointAxis, RigidBodyBuilder, RigidBodyHandle};

use super::body::{Blow, Body, between};
use super::drives::{Gains, TURNS};
use super::history::{History, Shown};
use super::physics::{SCENERY, STEP, to_rapier};
use super::segments::{PELVIS, SEGMENTS, joints_between, segments};
use crate::math::{Transform, decay, ease, lerp, planar};
use crate::motion::Foot;
use crate::motion::rig::{self, HIPS, JOINTS, LEG_BONE};
use crate::params::RagdollParams;
use crate::pose::{Mask, Pose};
use crate::trace::Side;
use crate::world::Tick;

/// Bones up to this many joints from the blow get all of the weight; each further one gets `FALLOFF` as much.
const NEARBY: u32 = 2;
const FALLOFF: f32 = 0.75;
/// The weight is lowered by this much, so that it reaches zero without a step.
const FADED: f32 = 0.005;
/// What the legs do for the pelvis: they sway with a shove, and carry the weight firmly.
const SWAY: Gains = Gains { stiffness: 1000.0, damping: 200.0 };
const CARRY: Gains = Gains { stiffness: 40_000.0, damping: 3000.0 };
/// The furthest that the hips leave the clip, in metres.
const WIDEST_SWAY: f32 = 0.3;
/// The knees bend to lower the hips by this share of their sway.
const KNEE_GIVE: f32 = 0.4;

#[derive(Clone)]
pub struct Stagger {
    body: Body,
    /// A kinematic body that follows the clip's pelvis, and the springs that tie the real one to it.
    guide: RigidBodyHandle,
    tether: ImpulseJointHandle,
    /// The clip's pose at the last tick.
    clip: Shown,
    /// Each segment's share of the weight.
    nearness: [f32; SEGMENTS],
    /// 1 at the blow, halving every half-life.
    weight: f32,
}

impl Stagger {
    /// A body still reeling from an `earlier` stagger gives every bone to physics, or the far ones would pop.
    pub fn new(history: &History, blows: &[Blow], earlier: Option<&Self>, tick: &Tick) -> Self {
        // The clip keeps the limbs apart and the feet on the ground, and already shows the body's weight.
        let mut body = Body::new(history, tick.world, |segment| if segment.is_leg { Group::NONE } else { SCENERY });
        body.physics.gravity = Vec3::ZERO;
        blows.iter().for_each(|blow| body.strike(blow, tick.params.ragdoll.part_speed));

        let clip = earlier.map_or(history.last(), |earlier| &earlier.clip).clone();
        let guide = RigidBodyBuilder::kinematic_position_based().pose(to_rapier(body.frames_of(&clip)[PELVIS]));
        let guide = body.physics.insert_body(guide.can_sleep(false));
        let tether = body.physics.insert_impulse_joint(guide, body.parts[PELVIS], GenericJoint::default());
        let nearness = std::array::from_fn(|segment| {
            let distance = blows.iter().map(|blow| joints_between(blow.segment, segment)).min().unwrap_or(0);
            if earlier.is_some() { 1.0 } else { (NEARBY..distance).map(|_| FALLOFF).product() }
        });
        Self { body, guide, tether, clip, nearness, weight: 1.0 }
    }

    /// Blends the simulated body into `pose`, and returns the largest weight of any bone.
    pub fn apply(&mut self, pose: &mut Pose, root: Transform, tick: &Tick) -> f32 {
        let params = &tick.params.ragdoll;
        self.simulate(Shown { pose: pose.clone(), root }, params, tick.dt);
        let weight = params.weight * ((self.weight - FADED) / (1.0 - FADED)).max(0.0);
        self.weight *= decay(params.half_life, tick.dt);

        let mut mask = Mask::empty(JOINTS);
        for (segment, nearness) in segments().iter().zip(self.nearness) {
            mask.set(segment.joint, weight * nearness);
        }
        let mut simulated = pose.clone();
        self.body.write(&mut simulated, root);
        pose.blend_masked(&simulated, &mask);
        keep_footing(pose, &self.clip.pose);
        weight
    }

    /// Drives every joint from the clip's last pose to its new one. The drives give at the blow and then firm up.
    fn simulate(&mut self, clip: Shown, params: &RagdollParams, dt: f32) {
        let [from, target] = [&self.clip, &clip].map(|shown| self.body.frames_of(shown));
        self.clip = clip;
        let full = Gains { stiffness: params.stiffness, damping: params.damping };
        let slack = params.give * ease(0.0, 0.3, self.weight);
        // Weak joints give more, so that the arms and head trail the trunk.
        let gains = |segment: usize| full.scaled((1.0 - slack) * lerp(1.0, segments()[segment].strength.sqrt(), slack));
        if let Some(tether) = self.body.physics.impulse_joints.get_mut(self.tether, true) {
            let upright = gains(PELVIS);
            let slides = [(JointAxis::LinX, SWAY), (JointAxis::LinY, CARRY), (JointAxis::LinZ, SWAY)];
            for (axis, gains) in slides.into_iter().chain(TURNS.map(|axis| (axis, upright))) {
                gains.pull(&mut tether.data, axis, 0.0, 0.0);
            }
        }
        self.body.advance(dt, |Body { physics, drives, .. }, start| {
            let pelvis = between(from[PELVIS], target[PELVIS], (start + STEP) / dt);
            physics.bodies[self.guide].set_next_kinematic_position(to_rapier(pelvis));
            for drive in drives {
                drive.follow(physics, [&from, &target], (start + STEP / 2.0) / dt, dt, gains(drive.segment));
                drive.limit(physics, params.limits);
            }
        });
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

/// Puts the feet that `clip` has on the ground back there, and lowers the hips until the legs reach them.
fn keep_footing(pose: &mut Pose, clip: &Pose) {
    let (mut hips, home) = (pose.get(HIPS), clip.get(HIPS).translation);
    let sway = (hips.translation - home).clamp_length_max(WIDEST_SWAY);
    hips.translation = home + sway - Vec3::Y * KNEE_GIVE * planar(sway).length() * ease(0.5, 0.9, home.y);

    let mut sink: f32 = 0.0;
    let feet = Side::BOTH.map(|side| {
        let (planted, mut foot) = (Foot::of(clip, side), Foot::of(pose, side));
        let grip = ease(0.25, 0.02, planted.lowest());
        foot.ankle = between(foot.ankle, planted.ankle, grip);
        foot.ankle.translation.y += (planted.lowest().min(0.02) - foot.lowest()).max(0.0);

        let socket = pose.get(rig::joints(side).leg.upper).translation;
        let longest = clip.get(HIPS).point(socket).distance(planted.ankle.translation).max(1.98 * LEG_BONE);
        let leg = hips.point(socket) - foot.ankle.translation;
        let highest = (longest * longest - planar(leg).length_squared()).max(0.25).sqrt();
        sink = sink.max((leg.y - highest) * grip);
        foot
    });
    hips.translation.y -= sink;
    pose.set(HIPS, hips);
    Side::BOTH.into_iter().zip(feet).for_each(|(side, foot)| foot.reach(pose, side));
}
