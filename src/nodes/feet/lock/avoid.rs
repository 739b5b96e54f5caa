//! A refinement of the foot lock: keeping a foot out of walls, and out of the other leg.

use glam::Vec3;

use super::foothold::Foothold;
use super::pin::FootPin;
use crate::math::{Transform, ease, planar, right};
use crate::nodes::feet::{FootGoals, Level};
use crate::rig::Foot;
use crate::trace::Side;
use crate::world::World;

/// Feet stay this many metres from a wall.
const WALL_GAP: f32 = 0.015;
/// A foot slows for one over this many metres. A high foot is a fast one, and adds its height, up to a limit.
const CUSHION: f32 = 0.12;
const HIGH: f32 = 0.35;
/// The most of its length, in metres, that a leg keeps against one.
const SWUNG_LEG: f32 = 0.76;
/// Ankles this many metres apart, across the body, have no need to go round each other.
const PASSING_GAP: f32 = 0.24;
/// The pinned foot is looked for where it will be in this many seconds, and at most this many metres out of its lane.
const LOOK_AHEAD: f32 = 0.1;
const DEEPEST_INTRUSION: f32 = 0.3;
/// Once it has lifted, it will be this many metres further on its way back.
const LEAVING: f32 = 0.12;
/// The swinging foot goes out by this many times that, since the pinned shank leans across further than its foot.
const BERTH: f32 = 1.5;
/// It swings out over this many seconds after its lift, and back in over as many before its landing.
const SWINGING_OUT: f32 = 0.08;

/// How far to move the clip's foot, which is counted from `origin`, so that the shown one is clear of walls.
pub fn clear_of_walls(foot: &Foot, pin: &FootPin, origin: Vec3, level: Level, world: &World) -> Vec3 {
    if world.is_open(level.in_world(), 1.2) {
        return Vec3::ZERO;
    }
    // A foot that a low wall is holding down is not over it, however high the clip has it.
    let held_down = pin.shown().map_or(0.0, |shown| (shown.lowest() - foot.lowest()).min(0.0));
    let to_world = pin.offset_in(0.0) + origin + Vec3::Y * (level.floor + held_down);
    world.clear_of_walls(
        level.in_world(),
        foot.sole().map(|point| point + to_world),
        WALL_GAP,
        CUSHION + foot.lowest().clamp(0.0, HIGH),
    )
}

/// A leg that a wall has `pushed` back swings down from its `hip`, or a kick would fold it through the body.
pub fn swung_down(foot: &Foot, pushed: Vec3, hip: Vec3) -> Vec3 {
    let ankle = foot.ankle.translation;
    let (length, across) = (ankle.distance(hip).min(SWUNG_LEG), planar(ankle + pushed - hip).length());
    let lower = ankle.y - hip.y + (length * length - across * across).max(0.0).sqrt();
    Vec3::NEG_Y * lower.clamp(0.0, foot.lowest().max(0.0) * 0.8) * ease(0.03, 0.3, pushed.length())
}

/// On a tight curve the pinned foot ends up across the other's path, and the swinging one must go round it.
pub fn round_other_leg(
    side: Side,
    pins: &[FootPin; 2],
    holds: &[Foothold; 2],
    root: Transform,
    goals: &FootGoals,
) -> Vec3 {
    let (this, other) = (side as usize, side.other() as usize);
    // A foothold matters more than a leg that is already leaving.
    if goals.contact[this] >= 0.0 || !pins[other].pinned && holds[this].is_chosen() {
        return Vec3::ZERO;
    }
    let outward = root.rotation * right(goals.feet[other].yaw()) * side.sign();
    let astray = (pins[other].offset_in(LOOK_AHEAD) - holds[other].nudge).dot(outward);
    let intrusion = (astray - if pins[other].pinned { 0.0 } else { LEAVING }).clamp(0.0, DEEPEST_INTRUSION);
    // In a side-step the feet may be far apart whatever the pin has done.
    let apart = root.rotation * (goals.feet[this].ankle.translation - goals.feet[other].ankle.translation);
    let lacking = (PASSING_GAP - apart.dot(outward) + intrusion).max(0.0);
    outward * (BERTH * intrusion).min(lacking) * ease(0.0, -SWINGING_OUT, goals.contact[this])
}
