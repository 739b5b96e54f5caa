//! The sides of blocks, as the parts of a body meet them.

use glam::Vec3;

use super::{CAPSULE_RADIUS, STEP_HEIGHT, World};
use crate::math::{ease, planar};

/// A limb begins to slow down this far from where it will stop, in metres.
const CUSHION: f32 = 0.1;

impl World {
    /// The level move that keeps all of `points` at least `gap` from every wall that stands `height` above `root`.
    ///
    /// Each wall counts as the plane that faces the root. A limb then always stays on the body's side of it, where the
    /// shortest way out would flip to the far side of a thin one.
    pub fn clear_of_walls(&self, root: Vec3, height: f32, points: &[Vec3], gap: f32) -> Vec3 {
        self.near(root, 1.2).fold(Vec3::ZERO, |moved, block| {
            let top = block.nearest_on_top(root);
            let (out, distance) = planar(root - top).normalize_and_length();
            // Stairs and ramps get as high as a wall, but only further off.
            let above = top.y - root.y - 0.75 * (distance - CAPSULE_RADIUS).max(0.0);
            let weight = ease(height - 0.1, height, above) * ease(1.2, 0.7, distance) * ease(0.0, 0.1, distance);
            let depth = points.iter().map(|&point| gap + CUSHION - (point + moved - top).dot(out)).fold(0.0, f32::max);
            let push = if depth < 2.0 * CUSHION { depth * depth / (4.0 * CUSHION) } else { depth - CUSHION };
            moved + out * push * weight
        })
    }

    /// How deep a ball is in the side of a block. A ball sunk into a top, or into the riser of a stair, is in no wall.
    pub fn depth_in_wall(&self, centre: Vec3, radius: f32) -> f32 {
        let depths = self.near(centre, radius).map(|block| {
            let (out, depth) = block.way_out(centre, radius);
            if depth <= 0.0 {
                return 0.0;
            }
            let top = block.nearest_on_top(centre).y;
            let is_wall = top - self.height_at(centre + out * depth, 0.0) > STEP_HEIGHT;
            if is_wall && depth < top + radius - centre.y { depth } else { 0.0 }
        });
        depths.fold(0.0, f32::max)
    }
}
