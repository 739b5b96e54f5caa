//! Joint angles of the final pose, measured as a gait laboratory would, and a person's at the same phase.

use glam::Vec3;

use crate::clips::AnimationSet;
use crate::math::{acos, asin, atan2, forward, right};
use crate::rig;
use crate::trace::{Side, Signal, Trace};
use anim::{Limb, WorldPose};

/// The left side's angles, in the plane that the body faces along.
pub fn report(pose: &WorldPose, body_yaw: f32, is_cycling: bool, clips: &AnimationSet, trace: &mut Trace) {
    let (ahead, across) = (forward(body_yaw), right(body_yaw));
    let [left, other] = Side::BOTH.map(rig::joints);
    let bone = |from: usize, to: usize| pose.position(to) - pose.position(from);
    let swing = |v: Vec3| atan2(v.dot(ahead), -v.y);
    let bend = |limb: Limb| acos(bone(limb.upper, limb.lower).normalize().dot(bone(limb.lower, limb.end).normalize()));
    let turn = |v: Vec3| atan2(v.dot(ahead), v.dot(across).abs());
    let sole = bone(left.heel, left.toes);
    let angles = [
        swing(bone(left.leg.upper, left.leg.lower)),
        bend(left.leg),
        atan2(sole.y, sole.dot(ahead)),
        swing(bone(left.arm.upper, left.arm.lower)),
        bend(left.arm),
        turn(bone(other.arm.upper, left.arm.upper)) - turn(bone(other.leg.upper, left.leg.upper)),
    ];
    trace.set(Signal::AngleSideBend, asin(bone(rig::UPPER_CHEST, rig::NECK).normalize().dot(across)));

    // The person was only measured walking and running, so other gaits have nothing to be held against.
    let stride = match trace.get(Signal::GaitBlend).filter(|_| is_cycling) {
        Some(..0.6) => Some(&clips.built_in().human.walk),
        Some(1.7..2.4) => Some(&clips.built_in().human.run),
        _ => None,
    };
    let human = stride.zip(trace.get(Signal::GaitPhase)).map(|(stride, phase)| stride.at(phase));
    for (i, (ours, theirs)) in Signal::ANGLES.into_iter().enumerate() {
        trace.set(ours, angles[i]);
        if let Some(human) = human {
            trace.set(theirs, human[i]);
        }
    }
}
