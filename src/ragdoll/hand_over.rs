//! The blend from the pose in which physics left the body to a get-up clip. The ground is the plane y = 0.
//!
//! A plain blend of joint rotations takes the shortest way, which for a lying body often leads through the ground.
//! So each bone of a limb sweeps round over the ground instead, and whatever still dips is lifted out.

use glam::{Quat, Vec3};

use super::history::joint_frames;
use crate::math::{Transform, asin, lerp, wrap, yaw_of, yaw_rotation};
use crate::motion::Foot;
use crate::motion::rig::{self, HEAD, HIPS, SPINE};
use crate::pose::Pose;
use crate::trace::Side;

/// How far above the ground these must stay, in metres: the head, an elbow or knee, and a hand.
const SKULL: f32 = 0.085;
const HINGE: f32 = 0.035;
const HAND: f32 = 0.015;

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
        }
    }

    /// Lifts the head and limbs out of the ground, from the hips outward. `share` is the blend's.
    pub fn keep_above_ground(&self, pose: &mut Pose, share: f32) {
        let (skeleton, floor) = (rig::skeleton(), Floor { fallen: &self.fallen, share });
        floor.swing_up(pose, SPINE, HEAD, SKULL);
        for side in Side::BOTH {
            let rig::Joints { arm, leg, .. } = rig::joints(side);
            floor.swing_up(pose, arm.upper, arm.lower, HINGE);
            floor.swing_up(pose, leg.upper, leg.lower, HINGE);

            let hand = skeleton.model(pose, arm.end);
            let sunk = floor.depth(pose, HAND, |pose| {
                let hand = skeleton.model(pose, arm.end);
                hand.translation.y.min(hand.point(rig::end_site(arm.end)).y)
            });
            if sunk > 0.0 {
                arm.reach(skeleton, pose, hand.translation + Vec3::Y * sunk);
                skeleton.set_model_rotation(pose, arm.end, hand.rotation);
            }
            let sunk = floor.depth(pose, 0.0, |pose| Foot::of(pose, side).lowest());
            if sunk > 0.0 {
                let mut foot = Foot::of(pose, side);
                foot.ankle.translation.y += sunk;
                foot.reach(pose, side);
            }
        }
    }
}

/// A floor that rises from under the fallen pose to the ground as `share` runs 0..1. A leg may hang over a ledge,
/// and must not snap up from there.
struct Floor<'a> {
    fallen: &'a Pose,
    share: f32,
}

impl Floor<'_> {
    /// How far a part must rise to be `clearance` above the floor; negative if it is.
    fn depth(&self, pose: &Pose, clearance: f32, height: impl Fn(&Pose) -> f32) -> f32 {
        lerp(height(self.fallen).min(clearance), clearance, self.share) - height(pose)
    }

    /// Turns `pivot` until `joint` clears the floor.
    fn swing_up(&self, pose: &mut Pose, pivot: usize, joint: usize, clearance: f32) {
        let place = |pose: &Pose| rig::skeleton().model(pose, joint).translation;
        let depth = self.depth(pose, clearance, |pose| place(pose).y);
        let frame = rig::skeleton().model(pose, pivot);
        let bone = place(pose) - frame.translation;
        if let Some(axis) = bone.cross(Vec3::Y).try_normalize().filter(|_| depth > 0.0) {
            let rise = asin((bone.y + depth) / bone.length()) - asin(bone.y / bone.length());
            let turn = Quat::from_axis_angle(axis, rise.to_radians());
            rig::skeleton().set_model_rotation(pose, pivot, turn * frame.rotation);
        }
    }
}
