//! Stride warping: longer or shorter steps from the same clip.

use glam::{Quat, Vec3};

use crate::authoring::GaitClips;
use crate::gameplay::MotionState;
use crate::graph::{Context, Inputs, Kind, Mix, Notice, PoseNode, Setup};
use crate::math::{Spring, forward, lerp, yaw_rotation};
use crate::params::Params;
use crate::rig::{self, Foot, HEEL, HIPS, soft_reach};
use crate::trace::Side;
use anim::Pose;

const HALF_LIFE: f32 = 0.05;
/// In metres. Hips that are lower than this are crouching, whatever the step.
const WALKERS_DIP: f32 = 0.06;
const UNWARPED: Spring<f32> = Spring { value: 1.0, velocity: 0.0 };

settings! { StrideWarpNode {} }

impl PoseNode for StrideWarpNode {
    const KIND: Kind = Kind::layer("stride_warp", "Lengthens or shortens the steps, as its input asks.")
        .updating()
        .reading(&["transition"]);

    type State = Spring<f32>;

    fn start(&self, _: &Setup) -> Self::State {
        UNWARPED
    }

    fn update(&self, stride: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        inputs.update(0, cx, mix);
        stride.step(mix.stride, HALF_LIFE, cx.tick.dt);
        cx.body.stride = stride.value;
    }

    fn evaluate(&self, stride: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        if (stride.value - 1.0).abs() >= 1e-3 {
            warp(pose, forward(cx.body.mix.travel()), stride.value);
        }
    }

    fn notice(stride: &mut Self::State, notice: Notice) {
        if let Notice::Placed = notice {
            *stride = UNWARPED;
        }
    }
}

/// The part of a wanted scale that legs can show. The foot lock takes up the rest.
pub fn bounded(scale: f32, params: &Params) -> f32 {
    lerp(1.0, scale.clamp(0.55, 1.3), params.transition.stride_warp)
}

/// In root motion, the scale at which one of `gait`'s clips carries on at the capsule's present speed.
pub fn root_scale(capsule: &MotionState, gait: &GaitClips, params: &Params) -> f32 {
    capsule.speed() / params.root_motion.travel / gait.speed
}

/// Scales each foot's distance from the root along `axis`, the line of travel in model space. A foot that was still
/// while the root moved at the clip's speed is then still at `scale` times that speed.
fn warp(pose: &mut Pose, axis: Vec3, scale: f32) {
    let feet = Side::BOTH.map(|side| (side, Foot::of(pose, side), soft_reach::extension(pose, side)));
    // Longer steps need lower hips, and shorter ones would leave the knees bent.
    let sunk = (rig::HIPS_HEIGHT - pose.get(HIPS).translation.y).clamp(0.0, WALKERS_DIP);
    pose.translate(HIPS, Vec3::Y * (1.0 - scale) * if scale > 1.0 { 0.1 } else { sunk });
    for (side, mut foot, extension) in feet {
        let ankle = &mut foot.ankle.translation;
        *ankle += axis * ankle.dot(axis) * (scale - 1.0);
        // Shorter steps are lower and flatter too.
        let vigour = (0.3 + 0.7 * scale).min(1.0);
        ankle.y = lerp(-HEEL.y, ankle.y, vigour);
        foot.ankle.rotation = yaw_rotation(foot.yaw()).lerp(foot.ankle.rotation, vigour);
        foot.toes = Quat::IDENTITY.lerp(foot.toes, vigour);
        foot.ankle.translation = soft_reach::limit(pose, side, foot.ankle.translation, extension);
        foot.reach(pose, side);
    }
}
