//! What the nodes that lay something additive over a pose have in common.

use anim::Pose;
use glam::{Quat, Vec3};

use crate::clips::{Additive, Additives};
use crate::graph::Context;

/// Our additives, or the same taken against a wrong base.
pub fn additives(cx: &Context) -> &'static Additives {
    let clips = cx.tick.clips.built_in();
    if cx.tick.params.stage.wrong_base { &clips.wrong_additives } else { &clips.additives }
}

/// Samples an additive into the scratch pose, in the space that `add` will apply it in.
pub fn sample(additive: &Additive, time: f32, cx: &mut Context) {
    cx.tick.clips.delta(additive.in_space(cx.tick.params.stage.mesh_space)).sample(time, &mut cx.poses.scratch);
}

/// Lays the sampled additive over the pose.
pub fn add(pose: &mut Pose, weight: f32, cx: &Context) {
    if cx.tick.params.stage.mesh_space {
        pose.add_in_mesh_space(&cx.poses.scratch, weight);
    } else {
        pose.add(&cx.poses.scratch, weight);
    }
}

/// For a few degrees about X, Y and Z, a quaternion is near enough to half of the angles.
#[inline]
pub fn little_turn(degrees: Vec3) -> Quat {
    Quat::from_vec4((degrees * 0.5_f32.to_radians()).extend(1.0))
}

/// Turns a joint about its parent's axes.
#[inline]
pub fn turn_a_little(pose: &mut Pose, joint: usize, degrees: Vec3) {
    pose.set_rotation(joint, (little_turn(degrees) * pose.get(joint).rotation).normalize());
}
