//! The navigation mesh: convex polygons that cover the floor on which a capsule's centre may stand.

mod build;
mod path;

use glam::{Vec2, Vec3, Vec3Swizzles};
use path::Crossings;

use crate::math::Random;

/// A point this far outside an edge still counts as on it, in metres.
const TOLERANCE: f32 = 1e-3;

/// It lies on the ground plane. Its own points are `(x, z)`.
pub struct NavMesh {
    polygons: Vec<Polygon>,
    crossings: Crossings,
}

struct Polygon {
    /// In the order that keeps the inside to the positive [`side`] of each edge.
    corners: Vec<Vec2>,
    portals: Vec<Portal>,
}

/// An edge that is shared with another polygon. Its ends are in the order of the corners.
#[derive(Clone, Copy)]
struct Portal {
    ends: [Vec2; 2],
    leads_to: usize,
}

impl NavMesh {
    /// The corners of each polygon, on the ground.
    pub fn polygons(&self) -> impl Iterator<Item = impl Iterator<Item = Vec3> + Clone> {
        self.polygons.iter().map(|polygon| polygon.corners.iter().copied().map(on_ground))
    }

    /// Every square metre is as likely as any other.
    pub fn random_point(&self, random: &mut Random) -> Vec3 {
        let triangles = || self.polygons.iter().flat_map(Polygon::triangles);
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - a);
        let mut left = random.between(0.0, 1.0) * triangles().map(area).sum::<f32>();
        let chosen = triangles().find(|&triangle| {
            left -= area(triangle);
            left <= 0.0
        });
        let [a, b, c] = chosen.or_else(|| triangles().last()).expect("a mesh has a floor");
        on_ground(a.lerp(b.lerp(c, random.between(0.0, 1.0)), random.between(0.0, 1.0).sqrt()))
    }

    /// Whether the straight line between the mesh's nearest points to `from` and `to` stays on the mesh.
    pub fn is_straight(&self, from: Vec3, to: Vec3) -> bool {
        let ((mut polygon, from), (_, to)) = (self.locate(from), self.locate(to));
        for _ in 0..self.polygons.len() {
            if self.polygons[polygon].contains(to) {
                return true;
            }
            let is_exit = |&&Portal { ends: [a, b], .. }: &&Portal| {
                side([a, b], to) < 0.0 && side([from, to], a) <= TOLERANCE && side([from, to], b) >= -TOLERANCE
            };
            let Some(exit) = self.polygons[polygon].portals.iter().find(is_exit) else { break };
            polygon = exit.leads_to;
        }
        false
    }

    /// The mesh's nearest point to `point`, and the polygon that it is in.
    fn locate(&self, point: Vec3) -> (usize, Vec2) {
        let point = point.xz();
        if let Some(index) = self.polygons.iter().position(|polygon| polygon.contains(point)) {
            return (index, point);
        }
        let edges =
            self.polygons.iter().enumerate().flat_map(|(index, polygon)| polygon.edges().map(move |e| (index, e)));
        edges
            .map(|(index, [a, b])| (index, a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))))
            .min_by(|a, b| a.1.distance_squared(point).total_cmp(&b.1.distance_squared(point)))
            .expect("a mesh has a floor")
    }
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
    }

    fn triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.corners[1..].windows(2).map(|pair| [self.corners[0], pair[0], pair[1]])
    }

    fn contains(&self, point: Vec2) -> bool {
        self.edges().all(|edge| side(edge, point) >= -TOLERANCE)
    }
}

/// The signed distance of `point` from the line through `a` and `b`. It is positive on the side to which +X turns
/// when it becomes +Z.
fn side([a, b]: [Vec2; 2], point: Vec2) -> f32 {
    (b - a).normalize_or_zero().perp_dot(point - a)
}

fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

#[cfg(test)]
mod tests;
