//! An unseen hand that holds one joint and drags it about.

use glam::Vec3;
use rapier3d::prelude::{GenericJointBuilder, JointAxesMask, JointAxis, RigidBodyBuilder};
use rapier3d::prelude::{ImpulseJointHandle, RigidBodyHandle};

use super::drives::Gains;
use super::engine::Physics;
use super::history::{Shown, joint_frames};
use super::segments::{PELVIS, Region, segment_of, segments};
use crate::math::{Spring, Transform, planar};
use crate::rig;

/// The spring between the hand and the joint. It sags 6 cm under the body's weight.
const GRIP: Gains = Gains { stiffness: 12_000.0, damping: 600.0 };
/// The hand follows the pointer by this half-life, and no faster than this many m/s.
const HALF_LIFE: f32 = 0.04;
const FASTEST: f32 = 10.0;
/// The hand stays this many metres above the ground plane.
const LOWEST: f32 = 0.05;
/// How far the hand can go over the ground before a standing body has to follow: from the shoulder of a held arm,
/// and from any other held joint.
const ARM_SLACK: f32 = 0.42;
const TRUNK_SLACK: f32 = 0.08;

#[derive(Clone, Debug)]
pub struct Grab {
    pub joint: usize,
    /// Where the joint is asked to go, in world space, once it has been dragged.
    pub target: Option<Vec3>,
    /// Where the hand has got to on its way there, from the first `update` on.
    hand: Option<Spring<Vec3>>,
}

/// The grab's spring in a physics world.
#[derive(Clone, Copy)]
pub struct Tie {
    pub joint: usize,
    pub anchor: RigidBodyHandle,
    spring: ImpulseJointHandle,
}

impl Grab {
    pub fn new(joint: usize) -> Self {
        Self { joint, target: None, hand: None }
    }

    /// The segment on the trunk's side of the joint. A hand or a foot is too light to hang the body from.
    pub fn segment(&self) -> usize {
        rig::skeleton().parent(self.joint).map_or(PELVIS, segment_of)
    }

    pub fn hand(&self) -> Spring<Vec3> {
        self.hand.unwrap_or_default()
    }

    /// Moves the hand toward the target. It starts on the joint as that is `shown`.
    pub fn update(&mut self, shown: &Shown, dt: f32) {
        let hand = self.hand.get_or_insert_with(|| Spring { value: shown.position(self.joint), velocity: Vec3::ZERO });
        let target = self.target.map_or(hand.value, |target| target.with_y(target.y.max(LOWEST)));
        hand.step(hand.value.move_towards(target, FASTEST * (HALF_LIFE + dt)), HALF_LIFE, dt);
    }

    /// How many metres the joint is from the hand.
    pub fn lag(&self, shown: &Shown) -> f32 {
        self.hand().value.distance(shown.position(self.joint))
    }

    /// How far a body standing in `clip` must go to keep up with the hand. It cannot follow on one leg.
    pub fn lead(&self, clip: &Shown) -> Vec3 {
        let (from, slack) = match segments()[self.segment()].region {
            Region::Leg(_) => return Vec3::ZERO,
            Region::Arm(side) => (rig::joints(side).arm.upper, ARM_SLACK),
            _ => (self.joint, TRUNK_SLACK),
        };
        self.hand.map_or(Vec3::ZERO, |hand| planar(hand.value - clip.position(from)).move_towards(Vec3::ZERO, slack))
    }
}

impl Tie {
    /// To `part`, which is the rigid body of the grab's segment.
    pub fn new(grab: &Grab, shown: &Shown, part: RigidBodyHandle, physics: &mut Physics) -> Self {
        let frames = joint_frames(&shown.pose, Transform::IDENTITY);
        let held = frames[segments()[grab.segment()].joint].inverse().point(frames[grab.joint].translation);
        let anchor = physics.insert_body(RigidBodyBuilder::fixed());
        let spring = GenericJointBuilder::new(JointAxesMask::empty()).local_anchor2(held);
        Self { joint: grab.joint, anchor, spring: physics.insert_impulse_joint(anchor, part, spring) }
    }

    pub fn pull(&self, grab: &Grab, force: f32, physics: &mut Physics) {
        let hand = grab.hand().value - physics.origin;
        if let Some(spring) = physics.impulse_joints.get_mut(self.spring, true) {
            for (i, axis) in [JointAxis::LinX, JointAxis::LinY, JointAxis::LinZ].into_iter().enumerate() {
                GRIP.pull(&mut spring.data, axis, hand[i], grab.hand().velocity[i]);
                spring.data.set_motor_max_force(axis, force);
            }
        }
    }
}
