//! What the nodes that lay one of our additive clips over a pose have in common.

use anim::Pose;

use crate::clips::{Additive, Additives};
use crate::graph::Context;

/// Our additives, or the same taken against a wrong base.
pub fn additives(cx: &Context) -> &'static Additives {
    let clips = cx.tick.clips.built_in();
    if cx.tick.params.stage.wrong_base { &clips.wrong_additives } else { &clips.additives }
}

/// Samples an additive into the scratch pose, in the space that `add` will apply it in.
pub fn sample(additive: &Additive, time: f32, cx: &mut Context) {
    additive.in_space(cx.tick.params.stage.mesh_space).sample(time, &mut cx.poses.scratch);
}

/// Lays the sampled additive over the pose.
pub fn add(pose: &mut Pose, weight: f32, cx: &Context) {
    if cx.tick.params.stage.mesh_space {
        pose.add_in_mesh_space(&cx.poses.scratch, weight);
    } else {
        pose.add(&cx.poses.scratch, weight);
    }
}
