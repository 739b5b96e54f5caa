//! The blend from the pose in which physics left the body to a get-up clip.
//!
//! A plain blend of joint rotations takes the shortest way, which for a lying body often leads through the ground.
//! So each bone of a limb sweeps round over the ground instead.

use glam::{Quat, Vec3};

use super::history::joint_frames;
use crate::math::{Transform, lerp, wrap, yaw_of, yaw_rotation};
use crate::motion::rig::{self, HIPS};
use crate::pose::Pose;
use crate::trace::Side;

/// The joints whose bones sweep, parents first. Each bone points along its own -Y.
fn swept(side: Side) -> [usize; 5] {
    let rig::Joints { arm, leg, .. } = rig::joints(side);
    [arm.upper, arm.lower, arm.end, leg.upper, leg.lower]
}

#[derive(Clone)]
pub struct HandOver {
    fallen: Pose,
    /// For each side, the degrees about the vertical that each bone has to go.
    sweeps: [[f32; 5]; 2],
}

impl HandOver {
    pub fn new(fallen: Pose, clip: &Pose) -> Self {
        let [from, to] = [&fallen, clip].map(|pose| joint_frames(pose, Transform::IDENTITY));
        let sweeps = Side::BOTH.map(|side| {
            let outward = yaw_of(to[HIPS].rotation * Vec3::X * -side.sign());
            swept(side).map(|joint| {
                let [start, end] = [from, to].map(|frames| yaw_of(frames[joint].rotation * Vec3::NEG_Y));
                // An upper arm goes round the outside, because the short way may be through the chest.
                let middle = if joint == rig::joints(side).arm.upper { outward } else { start };
                wrap(end - middle) - wrap(start - middle)
            })
        });
        Self { fallen, sweeps }
    }

    /// Takes the clip's pose and leaves `share` of it; the rest is the fallen pose.
    pub fn blend(&self, pose: &mut Pose, share: f32) {
        let clip = joint_frames(pose, Transform::IDENTITY);
        pose.blend(&self.fallen, 1.0 - share);
        let [fallen, plain] = [&self.fallen, pose].map(|pose| joint_frames(pose, Transform::IDENTITY));
        for (side, sweeps) in Side::BOTH.into_iter().zip(self.sweeps) {
            for (joint, sweep) in swept(side).into_iter().zip(sweeps) {
                let [from, to, now] = [fallen, clip, plain].map(|frames| frames[joint].rotation * Vec3::NEG_Y);
                let wanted = yaw_rotation(sweep * share) * lerp(from, yaw_rotation(-sweep) * to, share);
                let rotation = Quat::from_rotation_arc(now, wanted.normalize_or(now)) * plain[joint].rotation;
                rig::skeleton().set_model_rotation(pose, joint, rotation);
            }
            // A foot turns by itself, so that it does not whip round with the shank.
            let foot = rig::joints(side).leg.end;
            rig::skeleton().set_model_rotation(pose, foot, plain[foot].rotation);
        }
    }
}
