//! From a floor and the blocks on it to a mesh. iTriangle cuts the polygons, in whole millimetres and so exactly.

use glam::{Vec2, Vec3Swizzles, vec2};
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::{Crossings, NavMesh, Polygon, Portal, TOLERANCE, on_ground, side};
use crate::world::{Block, CAPSULE_RADIUS};

/// How far the mesh stays from every wall, in metres: the capsule, and room for a shield and a cut corner.
pub(super) const CLEARANCE: f32 = CAPSULE_RADIUS + 0.3;

impl NavMesh {
    /// Covers the rectangle from `low` to `high`, around those of `blocks` that stand in it. They must be upright,
    /// and more than twice the clearance from each other and from the sides, so every point can reach every other.
    pub fn new([low, high]: [Vec2; 2], blocks: &[Block]) -> Self {
        let stands_in = |block: &&Block| block.centre.xz().clamp(low, high) == block.centre.xz();
        let (near, far) = (low + CLEARANCE, high - CLEARANCE);
        let floor = [near, vec2(far.x, near.y), far, vec2(near.x, far.y)];
        let mut outlines = vec![floor.map(in_millimetres).to_vec()];
        outlines.extend(blocks.iter().filter(stands_in).map(|block| hole(block).map(in_millimetres).to_vec()));

        let convex = outlines.uncheck_triangulate().into_delaunay().to_convex_polygons();
        let polygon =
            |corners: Vec<_>| Polygon { corners: corners.into_iter().map(in_metres).collect(), portals: vec![] };
        let mut polygons: Vec<_> = convex.into_iter().map(polygon).collect();
        for index in 0..polygons.len() {
            polygons[index].portals = portals(&polygons[index], &polygons);
        }
        Self { crossings: Crossings::new(&polygons), polygons }
    }
}

/// A block's outline, grown by the clearance, with its corners cut. It runs the other way round from the floor's.
fn hole(block: &Block) -> [Vec2; 8] {
    // The tangent of 22.5°, at which a cut corner is as far from the block as a side is.
    let cut = block.half_size.xz() + CLEARANCE * 0.414;
    let full = block.half_size.xz() + CLEARANCE;
    let half = [vec2(cut.x, full.y), vec2(full.x, cut.y), vec2(full.x, -cut.y), vec2(cut.x, -full.y)];
    std::array::from_fn(|index| {
        let corner = if index < 4 { half[index] } else { -half[index - 4] };
        (block.centre + block.rotation * on_ground(corner)).xz()
    })
}

/// Where another polygon's edge runs back along one of this polygon's. One long edge may meet several.
fn portals(polygon: &Polygon, all: &[Polygon]) -> Vec<Portal> {
    let mut portals = Vec::new();
    for [a, b] in polygon.edges() {
        let along = |point: Vec2| (point - a).dot((b - a).normalize());
        for (leads_to, other) in all.iter().enumerate() {
            for [c, d] in other.edges().filter(|edge| edge.iter().all(|&end| side([a, b], end).abs() < TOLERANCE)) {
                let ends = [if along(d) > 0.0 { d } else { a }, if along(c) < along(b) { c } else { b }];
                if along(ends[1]) - along(ends[0]) > TOLERANCE {
                    portals.push(Portal { ends, leads_to });
                }
            }
        }
    }
    portals
}

fn in_millimetres(point: Vec2) -> IntPoint<i32> {
    let point = (point * 1000.0).round().as_ivec2();
    IntPoint::new(point.x, point.y)
}

fn in_metres(point: IntPoint<i32>) -> Vec2 {
    vec2(point.x as f32, point.y as f32) / 1000.0
}
