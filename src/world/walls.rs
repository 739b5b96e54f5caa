//! The sides of blocks, as the parts of a body meet them.

use glam::Vec3;

use super::{STEP_HEIGHT, World};
use crate::math::{ease, planar};

/// Limbs take no notice of anything lower, in metres.
const KERB: f32 = 0.15;

/// Which tops of blocks a ball rests on. It sinks into the others.
#[derive(Clone, Copy)]
pub enum Tops {
    All,
    /// Only those of walls that rise above this height.
    WallsOver(f32),
}

impl World {
    /// The level move that keeps all of `points` at least `gap` from every wall that a body at `root` cannot step onto.
    /// A limb begins to slow down `cushion` metres from where it will stop.
    ///
    /// Each wall counts as the plane that faces the root. A limb then always stays on the body's side of it, where the
    /// shortest way out would flip to the far side of a thin one.
    pub fn clear_of_walls(
        &self,
        root: Vec3,
        points: impl IntoIterator<Item = Vec3> + Clone,
        gap: f32,
        cushion: f32,
    ) -> Vec3 {
        let high = self.near(root, 1.2).filter(|block| block.centre.y + block.extent.y > root.y + KERB);
        high.fold(Vec3::ZERO, |moved, block| {
            let top = block.top_near(root);
            let (out, distance) = planar(root - top).normalize_and_length();
            let near = ease(1.2, 0.9, distance) * ease(0.0, 0.1, distance) * ease(KERB, STEP_HEIGHT, top.y - root.y);
            if near == 0.0 {
                return moved;
            }
            // Stairs and ramps get as high as a wall, but only a little at a time.
            let sheer = ease(STEP_HEIGHT - 0.04, STEP_HEIGHT + 0.02, top.y - self.height_at(top + out * 0.03, 0.0));
            let push = |point: Vec3| {
                let depth = gap + cushion - (point + moved - top).dot(out);
                if depth <= 0.0 || sheer == 0.0 {
                    return 0.0;
                }
                let (point, nearest) = (point + moved, block.top_near(point + moved));
                // A limb that passes over the wall, or beside it, is free.
                let beside = planar(point - nearest).reject_from_normalized(out).length();
                let meets = ease(0.25, 0.05, beside) * ease(0.2, 0.03, point.y - nearest.y);
                meets * if depth < 2.0 * cushion { depth * depth / (4.0 * cushion) } else { depth - cushion }
            };
            moved + out * points.clone().into_iter().map(push).fold(0.0, f32::max) * near * sheer
        })
    }

    /// How deep a ball is in the side of a block. A ball sunk into a top, or into the riser of a stair, is in no wall.
    pub fn depth_in_wall(&self, centre: Vec3, radius: f32) -> f32 {
        self.way_out(centre, radius, Tops::WallsOver(f32::INFINITY)).length()
    }

    /// The shorter way out, back or up, for a point that is less than `margin` over a tread.
    pub fn way_out_of_step(&self, point: Vec3, margin: f32) -> Vec3 {
        let sunk = self.ground_below(point + Vec3::Y * (STEP_HEIGHT + 0.1)) - point.y + margin;
        if sunk <= 0.0 {
            return Vec3::ZERO;
        }
        // Beside the corner of a stair, the nearest way out leads into the next stair.
        let sideways = self.near(point, 0.0).flat_map(|block| {
            let (nearest, [across, along]) = (block.way_out(point, 0.003), block.ways_through_sides(point, 0.003));
            [nearest, across, along].into_iter().filter(move |_| nearest.1 > 0.0)
        });
        let ways = sideways.filter_map(|(out, depth)| {
            let clearance = point.y - self.height_at(point + out * depth, 0.0);
            // Backing out of a ramp leaves it on the very surface.
            (clearance > margin.min(0.0)).then(|| out * depth + Vec3::Y * (margin - clearance).max(0.0))
        });
        ways.fold(Vec3::Y * sunk, |best, way| if way.length() < best.length() { way } else { best })
    }

    /// The move that frees a ball from the block that it is deepest in.
    pub fn way_out(&self, centre: Vec3, radius: f32, tops: Tops) -> Vec3 {
        let ways = self.near(centre, radius).map(|block| {
            let (out, depth) = block.way_out(centre, radius);
            if depth <= 0.0 {
                return Vec3::ZERO;
            }
            // Where two blocks abut, as stairs do, the nearest way out of one leads into the other.
            let beyond = |(out, depth): (Vec3, f32)| self.height_at(centre + out * depth, 0.0);
            let (mut way, mut beside) = ((out, depth), beyond((out, depth)));
            if beside > centre.y && depth > radius {
                let sides = block.ways_through_sides(centre, radius).map(|way| (way, beyond(way)));
                (way, beside) = sides.into_iter().find(|&(_, beside)| beside <= centre.y).unwrap_or((way, beside));
            }
            let ((out, depth), top) = (way, block.top_near(centre).y);
            let under_top = top + radius - centre.y;
            // In a corner, what is beside one wall is another.
            let is_sheer = top - beside > STEP_HEIGHT || under_top > STEP_HEIGHT + radius;
            let (is_wall, carries) = match tops {
                Tops::All => (is_sheer || beside < centre.y, true),
                Tops::WallsOver(height) => (is_sheer, is_sheer && top > height),
            };
            if is_wall && depth < under_top { out * depth } else { Vec3::Y * under_top.max(0.0) * f32::from(carries) }
        });
        ways.fold(
            Vec3::ZERO,
            |deepest, way| if way.length_squared() > deepest.length_squared() { way } else { deepest },
        )
    }
}
