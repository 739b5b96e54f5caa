//! The shield's shape, fractured ahead of time into Voronoi cells.
//!
//! Shield space is in metres. The disc lies in XY and bulges toward +Z, and the origin is the grip behind its middle.

use std::sync::LazyLock;

use glam::{Quat, Vec2, Vec3};

use crate::math::{Transform, cos, sin};

pub const RADIUS: f32 = 0.36;
pub const THICKNESS: f32 = 0.022;
pub const PIECES: usize = 12;
/// The straight edges that stand for the rim.
pub const RIM_EDGES: usize = 32;
/// How far the middle stands in front of the rim.
const BULGE: f32 = 0.05;

/// Each piece is all that lies nearer to its seed than to any other. Degrees about the middle, and share of the radius.
const SEEDS: [(f32, f32); PIECES] = [
    (80.0, 0.24),
    (196.0, 0.21),
    (322.0, 0.27),
    (8.0, 0.74),
    (41.0, 0.86),
    (74.0, 0.70),
    (124.0, 0.80),
    (158.0, 0.68),
    (203.0, 0.84),
    (236.0, 0.70),
    (287.0, 0.76),
    (331.0, 0.88),
];
/// The first pieces meet at the grip, and all the others hang from them.
const SUPPORTS: usize = 3;

pub struct Piece {
    /// Convex and anticlockwise, seen from the front.
    pub outline: Vec<Vec2>,
    /// The middle of its area, and that area in m².
    pub centre: Vec2,
    pub area: f32,
    /// Its own space in the shield's: at its middle, with +Z along the bulge's normal.
    pub frame: Transform,
    /// The pieces that share a crack with it.
    pub neighbours: Vec<usize>,
    pub is_support: bool,
}

pub fn pieces() -> &'static [Piece; PIECES] {
    static PATTERN: LazyLock<[Piece; PIECES]> = LazyLock::new(|| std::array::from_fn(Piece::new));
    &PATTERN
}

/// The one of `among` that holds a point, or else comes nearest to it.
pub fn nearest(point: Vec2, among: impl Iterator<Item = usize>) -> Option<usize> {
    among.min_by(|&a, &b| seed(a).distance_squared(point).total_cmp(&seed(b).distance_squared(point)))
}

/// The point halfway through the wood at a place on the disc, and the normal there.
pub fn surface(at: Vec2) -> (Vec3, Vec3) {
    let curvature = BULGE / (RADIUS * RADIUS);
    (at.extend(BULGE - curvature * at.length_squared()), (at * 2.0 * curvature).extend(1.0).normalize())
}

pub fn polar(degrees: f32, radius: f32) -> Vec2 {
    Vec2::new(cos(degrees), sin(degrees)) * radius
}

/// A polygon's edges, each as its two ends.
pub fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The part of a convex polygon that lies behind the line through `point` with the normal `out`.
pub fn clip(polygon: &[Vec2], point: Vec2, out: Vec2) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (from, to) in edges(polygon) {
        let [before, after] = [from, to].map(|end| (end - point).dot(out));
        if before <= 0.0 {
            kept.push(from);
        }
        if before * after < 0.0 {
            kept.push(from.lerp(to, before / (before - after)));
        }
    }
    kept
}

pub fn area(polygon: &[Vec2]) -> f32 {
    edges(polygon).map(|(from, to)| from.perp_dot(to) / 2.0).sum()
}

fn seed(piece: usize) -> Vec2 {
    polar(SEEDS[piece].0, SEEDS[piece].1 * RADIUS)
}

impl Piece {
    fn new(index: usize) -> Self {
        let (own, others) = (seed(index), (0..PIECES).filter(move |&other| other != index));
        let disc = (0..RIM_EDGES).map(|corner| polar(360.0 * corner as f32 / RIM_EDGES as f32, RADIUS)).collect();
        let cut = |cell: Vec<Vec2>, other: usize| clip(&cell, own.midpoint(seed(other)), seed(other) - own);
        let outline = others.clone().fold(disc, cut);

        let on_crack = |corner: Vec2, other: usize| (corner.distance(own) - corner.distance(seed(other))).abs() < 1e-5;
        let neighbours = others.filter(|&other| outline.iter().filter(|&&corner| on_crack(corner, other)).count() > 1);
        let area = area(&outline);
        let centre = edges(&outline).map(|(from, to)| (from + to) * from.perp_dot(to)).sum::<Vec2>() / (6.0 * area);
        let (translation, normal) = surface(centre);
        let frame = Transform { rotation: Quat::from_rotation_arc(Vec3::Z, normal), translation };
        Self { neighbours: neighbours.collect(), outline, centre, area, frame, is_support: index < SUPPORTS }
    }

    /// Its area over that of the average piece.
    pub fn size(&self) -> f32 {
        self.area * PIECES as f32 / (std::f32::consts::PI * RADIUS * RADIUS)
    }
}
