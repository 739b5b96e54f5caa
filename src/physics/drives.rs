//! The joints between segments: their limits, and the motors that act as muscles.

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    GenericJoint, GenericJointBuilder, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBodyHandle,
};

use super::engine::{Physics, STEP, to_rapier};
use super::segments::{Frames, from_limit_angles, limit_angles, parent_of, segments};
use crate::math::{Transform, asin};
use crate::rig::{self, JOINTS};

/// The angular velocity, in rad/s, that turns one rotation into another in `seconds`.
pub fn spin(from: Quat, to: Quat, seconds: f32) -> Vec3 {
    let turn = to * from.conjugate();
    (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis() / seconds
}

pub const TURNS: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
/// How fast a limit that was opened for a pose closes again, in degrees a second.
const TIGHTENING: f32 = 120.0;

/// A spring and a damper, in N·m/rad and N·m·s/rad, or in N/m and N·s/m.
#[derive(Clone, Copy)]
pub struct Gains {
    pub stiffness: f32,
    pub damping: f32,
}

impl Gains {
    pub fn scaled(self, share: f32) -> Self {
        Self { stiffness: self.stiffness * share, damping: self.damping * share }
    }

    /// Pulls one axis of a joint toward a position and a velocity.
    pub fn pull(self, joint: &mut GenericJoint, axis: JointAxis, position: f32, velocity: f32) {
        // To rapier, a motor with neither spring nor damper is rigid.
        joint.set_motor(axis, position, velocity, self.stiffness, self.damping.max(1e-3));
        joint.set_motor_model(axis, MotorModel::ForceBased);
    }
}

/// The joint that hangs a segment from its parent. Its rotations are measured from the middle of its range.
#[derive(Clone)]
pub struct Drive {
    handle: ImpulseJointHandle,
    pub segment: usize,
    parent: usize,
    /// The middle of the range, in the parent segment's space.
    middle: Transform,
    /// Degrees either way that the limits allow. It exceeds the range while a clip's pose does, because
    /// a limit that starts out broken spins the ragdoll up.
    reach: Vec3,
}

impl Drive {
    /// Joins `segment` to its parent, if it has one, as they lie in `joints`.
    pub fn new(
        physics: &mut Physics,
        parts: &[RigidBodyHandle],
        segment: usize,
        joints: &[Transform; JOINTS],
    ) -> Option<Self> {
        let (parent, anatomy) = (parent_of(segment)?, &segments()[segment]);
        let (own, above) = (joints[anatomy.joint], joints[rig::skeleton().parent(anatomy.joint)?]);
        let socket = Transform { rotation: above.rotation * anatomy.middle(), ..own };
        let frame = joints[segments()[parent].joint].inverse() * socket;

        let stiff_axes = TURNS.into_iter().zip(anatomy.half_range().to_array()).filter(|&(_, half)| half == 0.0);
        let locked = stiff_axes.fold(JointAxesMask::LIN_AXES, |locked, (axis, _)| locked | axis.into());
        let joint = GenericJointBuilder::new(locked).local_frame1(to_rapier(frame)).contacts_enabled(false);
        let handle = physics.insert_impulse_joint(parts[parent], parts[segment], joint);
        let reach = limit_angles(socket.rotation.conjugate() * own.rotation).abs();
        Some(Self { handle, segment, parent, middle: frame, reach })
    }

    /// Follows a clip that goes from one pose to the next in `seconds`, and is `share` of the way there.
    /// Without the clip's velocity as a target too, the damper would drag the limb behind it.
    pub fn follow(&mut self, physics: &mut Physics, poses: [&Frames; 2], share: f32, seconds: f32, gains: Gains) {
        let [from, to] = poses.map(|frames| self.bend(frames).rotation);
        let target = from.lerp(to, share);
        self.reach = self.reach.max(limit_angles(target).abs());
        self.pull(physics, target, spin(from, to, seconds), gains);
    }

    /// Pulls toward a rotation against the parent joint, or the nearest to it that the range allows.
    pub fn aim(&self, physics: &mut Physics, rotation: Quat, gains: Gains) {
        let anatomy = &segments()[self.segment];
        let angles = limit_angles(anatomy.middle().conjugate() * rotation);
        self.pull(
            physics,
            from_limit_angles(angles.clamp(-anatomy.half_range(), anatomy.half_range())),
            Vec3::ZERO,
            gains,
        );
    }

    /// The segment as seen from the middle of the range. Any translation is a gap that the solver has left.
    pub fn bend(&self, frames: &Frames) -> Transform {
        (frames[self.parent] * self.middle).inverse() * frames[self.segment]
    }

    /// Sets the limits for the next step, or removes them.
    pub fn limit(&mut self, physics: &mut Physics, enabled: bool) {
        let half_range = segments()[self.segment].half_range();
        self.reach = if enabled { half_range.max(self.reach - TIGHTENING * STEP) } else { Vec3::splat(180.0) };
        self.each_free_axis(physics, |joint, axis| {
            let reach = self.reach[axis].to_radians();
            joint.set_limits(TURNS[axis], [-reach, reach]);
        });
    }

    fn pull(&self, physics: &mut Physics, target: Quat, velocity: Vec3, gains: Gains) {
        let gains = gains.scaled(segments()[self.segment].strength);
        // This is how rapier's motors measure a rotation about each axis.
        let angles = (target.xyz() * target.w.signum()).map(|part| 2.0 * asin(part).to_radians());
        self.each_free_axis(physics, |joint, axis| gains.pull(joint, TURNS[axis], angles[axis], velocity[axis]));
    }

    fn each_free_axis(&self, physics: &mut Physics, mut edit: impl FnMut(&mut GenericJoint, usize)) {
        let half_range = segments()[self.segment].half_range();
        if let Some(joint) = physics.impulse_joints.get_mut(self.handle, false) {
            (0..3).filter(|&axis| half_range[axis] > 0.0).for_each(|axis| edit(&mut joint.data, axis));
        }
    }
}
