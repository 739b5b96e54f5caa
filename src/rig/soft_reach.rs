//! Keeping a knee from snapping straight. Near full stretch a centimetre of reach swings the knee by many, so the
//! last of the leg's length is given out ever more slowly.

use glam::Vec3;

use super::LEG_BONE;
use crate::math::planar;
use crate::trace::Side;
use anim::Pose;

/// Hip-to-ankle distances, in metres, with the knee bent about 37°, 21° and 10°.
pub const EASY: f32 = 2.0 * LEG_BONE * 0.948;
const FLEXED: f32 = 2.0 * LEG_BONE * 0.983;
const STRETCHED: f32 = 2.0 * LEG_BONE * 0.996;
/// The same with the knee bent 140°.
pub const FOLDED: f32 = 2.0 * LEG_BONE * 0.342;

/// How far a leg may reach when `wanted` is asked for. It may always reach as far as the `animated` leg does.
pub fn soften(wanted: f32, animated: f32) -> f32 {
    soften_within(wanted, animated, STRETCHED)
}

/// Like `soften`, for a leg that its clip keeps bent. It stays bent, or its knee would flick as the foot lifts.
pub fn soften_pinned(wanted: f32, animated: f32) -> f32 {
    soften_within(wanted, animated, (animated + 0.012).clamp(FLEXED, STRETCHED))
}

fn soften_within(wanted: f32, animated: f32, longest: f32) -> f32 {
    let free = animated.clamp(EASY, longest);
    if wanted <= free {
        return wanted;
    }
    let room = (longest - free).max(1e-4);
    free + room * (1.0 - libm::expf((free - wanted) / room))
}

/// How far the hip must sink for a leg of length `reach` to span `leg`, the vector from ankle to hip.
pub fn sink_needed(leg: Vec3, reach: f32) -> f32 {
    (-headroom(leg, reach)).max(0.0)
}

/// How far the hip can rise before `leg` is `reach` long. It is negative if the hip is too high already.
pub fn headroom(leg: Vec3, reach: f32) -> f32 {
    (reach * reach - planar(leg).length_squared()).max(0.0).sqrt() - leg.y
}

/// The distance from hip to ankle.
pub fn extension(pose: &Pose, side: Side) -> f32 {
    let leg = super::joints(side).leg;
    pose.get(leg.lower).point(pose.get(leg.end).translation).length()
}

/// The hip joint, in model space.
#[inline]
pub fn hip(pose: &Pose, side: Side) -> Vec3 {
    pose.get(super::HIPS).point(pose.get(super::joints(side).leg.upper).translation)
}

/// Draws an ankle's target, in model space, in toward the hip as far as softness needs.
pub fn limit(pose: &Pose, side: Side, ankle: Vec3, animated: f32) -> Vec3 {
    let hip = hip(pose, side);
    hip + (ankle - hip).clamp_length_max(soften(ankle.distance(hip), animated))
}

/// Like `limit`, but lets the leg use all of its length, as it must while its foot is on the ground.
pub fn limit_planted(pose: &Pose, side: Side, ankle: Vec3, animated: f32) -> Vec3 {
    let hip = hip(pose, side);
    hip + (ankle - hip).clamp_length_max(STRETCHED.max(animated))
}
