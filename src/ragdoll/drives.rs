//! The joints between segments: their limits, and the motors that act as muscles.

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    GenericJoint, GenericJointBuilder, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBodyHandle,
};

use super::body::{Frames, spin};
use super::physics::{Physics, STEP, to_rapier};
use super::segments::{Segment, parent_of, segments};
use crate::math::{Transform, asin, atan2};
use crate::motion::rig::{self, JOINTS};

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

/// The joint that hangs a segment from its parent. Its rotations are measured from the middle of its range,
/// where the three axes disturb each other least.
#[derive(Clone)]
pub struct Drive {
    handle: ImpulseJointHandle,
    pub segment: usize,
    parent: usize,
    /// The middle of the range, in the parent segment's space.
    middle: Quat,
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
        let socket = Transform { rotation: above.rotation * middle_of_range(anatomy), ..own };
        let frame = joints[segments()[parent].joint].inverse() * socket;

        let stiff_axes = TURNS.into_iter().zip(half_range(anatomy).to_array()).filter(|&(_, half)| half == 0.0);
        let locked = stiff_axes.fold(JointAxesMask::LIN_AXES, |locked, (axis, _)| locked | axis.into());
        let joint = GenericJointBuilder::new(locked).local_frame1(to_rapier(frame)).contacts_enabled(false);
        let handle = physics.insert_impulse_joint(parts[parent], parts[segment], joint);
        let reach = limit_angles(socket.rotation.conjugate() * own.rotation);
        Some(Self { handle, segment, parent, middle: frame.rotation, reach })
    }

    /// Follows a clip that goes from one pose to the next in `seconds`, and is `share` of the way there.
    /// Without the clip's velocity as a target too, the damper would drag the limb behind it.
    pub fn follow(&mut self, physics: &mut Physics, poses: [&Frames; 2], share: f32, seconds: f32, gains: Gains) {
        let [from, to] = poses
            .map(|frames| (frames[self.parent].rotation * self.middle).conjugate() * frames[self.segment].rotation);
        let target = from.lerp(to, share);
        self.reach = self.reach.max(limit_angles(target));
        self.pull(physics, target, spin(from, to, seconds), gains);
    }

    /// Lets go of the clip, leaving only `tone` toward the relaxed angle.
    pub fn relax(&self, physics: &mut Physics, tone: Gains) {
        let anatomy = &segments()[self.segment];
        self.pull(physics, middle_of_range(anatomy).conjugate() * turn(anatomy.relaxed), Vec3::ZERO, tone);
    }

    /// Sets the limits for the next step, or removes them.
    pub fn limit(&mut self, physics: &mut Physics, enabled: bool) {
        let half_range = half_range(&segments()[self.segment]);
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
        let half_range = half_range(&segments()[self.segment]);
        if let Some(joint) = physics.impulse_joints.get_mut(self.handle, false) {
            (0..3).filter(|&axis| half_range[axis] > 0.0).for_each(|axis| edit(&mut joint.data, axis));
        }
    }
}

fn turn(degrees: Vec3) -> Quat {
    Quat::from_scaled_axis(degrees.map(f32::to_radians))
}

fn middle_of_range(segment: &Segment) -> Quat {
    turn((segment.range[0] + segment.range[1]) / 2.0)
}

fn half_range(segment: &Segment) -> Vec3 {
    (segment.range[1] - segment.range[0]) / 2.0
}

/// The size of a rotation about each axis in degrees, as rapier's limits measure it.
fn limit_angles(rotation: Quat) -> Vec3 {
    rotation.xyz().map(|part| 2.0 * atan2(part.abs(), rotation.w.abs()))
}
