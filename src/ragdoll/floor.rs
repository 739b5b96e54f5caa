//! Keeps a body that is getting up out of the ground.

use glam::{Quat, Vec3};

use super::history::Shown;
use crate::math::{Transform, asin, lerp};
use crate::motion::Foot;
use crate::motion::rig::{self, HEAD, HIPS, SPINE};
use crate::pose::{Limb, Pose};
use crate::trace::Side;
use crate::world::World;

/// How far above the ground the middles of these parts must stay, in metres.
const SKULL: f32 = 0.085;
const SHOULDER: f32 = 0.045;
const HINGE: f32 = 0.035;
const HAND: f32 = 0.015;
/// Anything further above the root than this is a wall, not something to lie on.
const HIGHEST_GROUND: f32 = 0.3;

/// A floor that rises from under the fallen pose to the ground as `share` runs 0..1. Physics may leave a part
/// lower than the clearances allow, and it must not snap up from there.
pub struct Floor<'a> {
    pub world: &'a World,
    /// Where the pose stands.
    pub root: Transform,
    pub fallen: &'a Shown,
    pub share: f32,
    /// The 0..1 share of each lift that is made.
    pub weight: f32,
}

impl Floor<'_> {
    /// Lifts whatever has sunk, from the hips outward.
    pub fn lift(&self, pose: &mut Pose) {
        let shoulders =
            |pose: &Pose| Side::BOTH.map(|side| rig::skeleton().model(pose, rig::joints(side).arm.upper).translation);
        pose.set(HIPS, raised(pose.get(HIPS), self.depth(pose, SHOULDER, shoulders)));
        self.swing_up(pose, SPINE, HEAD, rig::end_site(HEAD) / 2.0, SKULL);
        for side in Side::BOTH {
            let rig::Joints { arm, leg, .. } = rig::joints(side);
            self.swing_up(pose, arm.upper, arm.lower, Vec3::ZERO, HINGE);
            self.swing_up(pose, leg.upper, leg.lower, Vec3::ZERO, HINGE);
            let hand = |pose: &Pose| {
                [Vec3::ZERO, rig::end_site(arm.end)].map(|at| rig::skeleton().model(pose, arm.end).point(at))
            };
            let depths = [self.depth(pose, HAND, hand), self.depth(pose, 0.0, |pose| Foot::of(pose, side).sole())];
            [arm, leg].into_iter().zip(depths).for_each(|(limb, depth)| raise_end(pose, limb, depth));
        }
    }

    /// How far a part, given as points in model space, must rise to be `clearance` above the floor.
    fn depth<const N: usize>(&self, pose: &Pose, clearance: f32, part: impl Fn(&Pose) -> [Vec3; N]) -> f32 {
        let height = |pose: &Pose, root: Transform| {
            let over_ground =
                |point: Vec3| point.y - self.world.smooth_ground(point, root.translation.y + HIGHEST_GROUND);
            part(pose).map(|point| over_ground(root.point(point))).into_iter().fold(f32::INFINITY, f32::min)
        };
        let floor = lerp(height(&self.fallen.pose, self.fallen.root).min(clearance), clearance, self.share);
        // A part that lay against a step starts with a low floor, which must not let it into the ground beside the step.
        let lowest =
            |pose: &Pose, root: Transform| part(pose).map(|point| root.point(point).y).into_iter().fold(0.0, f32::min);
        let under_plane = lowest(&self.fallen.pose, self.fallen.root) - lowest(pose, self.root);
        self.weight * (floor - height(pose, self.root)).max(under_plane).max(0.0)
    }

    /// Turns `pivot` until `point`, in the space of `joint`, clears the floor.
    fn swing_up(&self, pose: &mut Pose, pivot: usize, joint: usize, point: Vec3, clearance: f32) {
        let place = |pose: &Pose| rig::skeleton().model(pose, joint).point(point);
        let depth = self.depth(pose, clearance, |pose| [place(pose)]);
        let frame = rig::skeleton().model(pose, pivot);
        let bone = place(pose) - frame.translation;
        if let Some(axis) = bone.cross(Vec3::Y).try_normalize().filter(|_| depth > 0.0) {
            let rise = asin((bone.y + depth) / bone.length()) - asin(bone.y / bone.length());
            let turn = Quat::from_axis_angle(axis, rise.to_radians());
            rig::skeleton().set_model_rotation(pose, pivot, turn * frame.rotation);
        }
    }
}

fn raised(transform: Transform, by: f32) -> Transform {
    Transform { translation: transform.translation + Vec3::Y * by, ..transform }
}

/// Lifts a hand or a foot without turning it.
fn raise_end(pose: &mut Pose, limb: Limb, by: f32) {
    if by > 0.0 {
        let (end, lower) = (raised(rig::skeleton().model(pose, limb.end), by), pose.get(limb.lower));
        // In the middle of the hand-over, a limb may be bent about another axis than its hinge.
        let hinge = lower.translation.cross(lower.rotation * pose.get(limb.end).translation).normalize_or(limb.hinge);
        Limb { hinge, ..limb }.reach(rig::skeleton(), pose, end.translation);
        rig::skeleton().set_model_rotation(pose, limb.end, end.rotation);
    }
}
