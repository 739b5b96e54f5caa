//! Standing a disturbed body on given feet.

use glam::Vec3;

use crate::math::{Transform, ease, planar};
use crate::rig::{Foot, HIPS, LEG_BONE, soft_reach};
use crate::trace::Side;
use crate::world::World;
use anim::Pose;

/// Ground this many metres above a sole is a wall, and not something to stand on. So is ground that far above the root,
/// unless the sole is within those metres of it.
const HIGHEST_STEP: f32 = 0.35;
const DEEPEST_SOLE: f32 = 0.12;
/// How high a foot that is out of its place is carried, in metres.
const STEP: f32 = 0.02;
/// A leg stops short of straight, unless the clip has it straighter.
const LONGEST_LEG: f32 = 1.98 * LEG_BONE;

/// The height of a foot's sole over the ground. The foot is in the model space of `root`.
pub fn clearance(foot: &Foot, root: Transform, world: &World) -> f32 {
    let ceiling = |sole: Vec3| (root.translation.y + HIGHEST_STEP).clamp(sole.y + DEEPEST_SOLE, sole.y + HIGHEST_STEP);
    let heights = foot.transformed(root).sole().map(|at| at.y - world.ground_below(at.with_y(ceiling(at))));
    heights.into_iter().fold(f32::INFINITY, f32::min)
}

/// How high a foot must be whose `animated` place is at a `height`. It keeps clear of the ground until it is back there, so
/// that it steps and does not slide.
pub fn least_clearance(foot: &Foot, animated: &Foot, height: f32) -> f32 {
    let astray = planar(foot.ankle.translation - animated.ankle.translation).length();
    (height.min(0.0) + STEP * ease(0.005, 0.04, astray)).max(height.min(STEP))
}

/// The move that takes a foot out of a stair or a ledge that it has swung into, in the world.
pub fn way_out_of_step(foot: &Foot, root: Transform, margin: f32, world: &World) -> Vec3 {
    let ways = foot.transformed(root).sole().map(|point| world.way_out_of_step(point, margin));
    ways.into_iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
}

/// Lowers the hips until each leg reaches its foot, in proportion to the foot's 0..1 `grip`, and bends the legs.
/// `animated` is each leg's length in the clip.
pub fn stand_on(pose: &mut Pose, feet: [Foot; 2], grip: [f32; 2], animated: [f32; 2]) {
    let [left, right] = Side::BOTH.map(|side| {
        let i = side as usize;
        let (leg, longest) = (soft_reach::hip(pose, side) - feet[i].ankle.translation, animated[i].max(LONGEST_LEG));
        let highest = (longest * longest - planar(leg).length_squared()).max(0.25).sqrt();
        (leg.y - highest).max(0.0) * grip[i]
    });
    pose.translate(HIPS, Vec3::NEG_Y * left.max(right));
    for (side, mut foot) in Side::BOTH.into_iter().zip(feet) {
        // The hips do not sink for a foot in the air, so its knee would snap straight.
        let (i, wanted) = (side as usize, foot.ankle.translation);
        foot.ankle.translation = soft_reach::limit(pose, side, wanted, animated[i]).lerp(wanted, grip[i]);
        foot.reach(pose, side);
    }
}

pub fn lengths(pose: &Pose) -> [f32; 2] {
    Side::BOTH.map(|side| soft_reach::extension(pose, side))
}
