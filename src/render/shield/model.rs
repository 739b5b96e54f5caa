//! Each piece as triangles: painted planks in front, bare wood behind and in the cracks, an iron rim and boss.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use crate::combat::pattern::{PIECES, Piece, RADIUS, RIM_EDGES, THICKNESS, area, clip, edges, pieces, polar, surface};
use crate::render::Finish;

const PAINT: [Finish; 2] = [Finish { colour: 0xa8323c, gloss: 0.2 }, Finish { colour: 0xefe3c8, gloss: 0.2 }];
const IRON: Finish = Finish { colour: 0x8d96a5, gloss: 0.8 };
const BARE: Finish = Finish { colour: 0x9a6f45, gloss: 0.08 };
const SPLIT: Finish = Finish { colour: 0xe6c48f, gloss: 0.03 };

/// The circles between which the front is divided, as shares of the radius. The boss lies inside the fourth.
const RINGS: [f32; 10] = [0.0, 0.08, 0.15, 0.2, 0.27, 0.45, 0.68, 0.91, 0.93, 1.0];
const BOSS: f32 = RINGS[3] * RADIUS;
const FLANGE: f32 = RINGS[4] * RADIUS;
const BAND: f32 = RINGS[7] * RADIUS;
/// The paint changes colour after this many of the rim's edges.
const RAY: usize = 4;

/// In the piece's own space.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub finish: Finish,
}

/// Three corners for each triangle, anticlockwise from outside.
pub fn of(piece: usize) -> &'static [Corner] {
    static MODELS: LazyLock<[Vec<Corner>; PIECES]> = LazyLock::new(|| pieces().each_ref().map(build));
    &MODELS[piece]
}

/// The front face at a place on the disc, with the boss and the band standing proud of it.
pub fn front(at: Vec2) -> Vec3 {
    let radius = at.length();
    let boss = 0.045 * (1.0 - radius * radius / (BOSS * BOSS)).max(0.0);
    let band = 0.005 * ((radius - BAND) / (0.02 * RADIUS)).clamp(0.0, 1.0);
    surface(at).0 + Vec3::Z * (THICKNESS / 2.0 + boss + band)
}

fn back(at: Vec2) -> Vec3 {
    surface(at).0 - Vec3::Z * THICKNESS / 2.0
}

fn build(piece: &Piece) -> Vec<Corner> {
    let mut corners = Vec::new();
    for (ring, sector) in RINGS.windows(2).flat_map(|ring| (0..RIM_EDGES).map(move |sector| (ring, sector))) {
        let spokes = [sector, sector + 1].map(|spoke| polar(360.0 * spoke as f32 / RIM_EDGES as f32, RADIUS));
        let tile = vec![spokes[0] * ring[0], spokes[0] * ring[1], spokes[1] * ring[1], spokes[1] * ring[0]];
        let tile = edges(&piece.outline).fold(tile, |tile, (from, to)| clip(&tile, from, (from - to).perp()));
        if area(&tile) > 1e-8 {
            let radius = RADIUS * ring[0].midpoint(ring[1]);
            let finish = if (FLANGE..BAND).contains(&radius) { PAINT[sector / RAY % 2] } else { IRON };
            add_tile(&mut corners, piece, &tile, radius, finish);
        }
    }
    let own = piece.frame.inverse();
    let in_own_space = |corner: Corner| Corner {
        position: own.point(corner.position),
        normal: own.rotation * corner.normal,
        ..corner
    };
    corners.into_iter().map(in_own_space).collect()
}

/// A tile's front and back, and a wall wherever it ends at the piece's edge. `radius` is that of its ring's middle.
fn add_tile(corners: &mut Vec<Corner>, piece: &Piece, tile: &[Vec2], radius: f32, finish: Finish) {
    let corner = |position, normal, finish| Corner { position, normal, finish };
    let swell = if radius < BOSS { 0.09 / (BOSS * BOSS) } else { 0.0 };
    let normal = |at: Vec2| (surface(at).1 + (at * swell).extend(0.0)).normalize();
    let behind = if radius < BAND { BARE } else { IRON };
    for pair in tile[1..].windows(2) {
        corners.extend([tile[0], pair[0], pair[1]].map(|at| corner(front(at), normal(at), finish)));
        corners.extend([tile[0], pair[1], pair[0]].map(|at| corner(back(at), -surface(at).1, behind)));
    }
    for (from, to) in edges(tile).filter(|(from, to)| from.distance(*to) > 1e-5) {
        let beyond = from.midpoint(to) + (from - to).perp().normalize() * 1e-4;
        if edges(&piece.outline).any(|(start, end)| (end - start).perp_dot(beyond - start) < 0.0) {
            let (out, wall) = ((from - to).perp().normalize().extend(0.0), if finish == IRON { IRON } else { SPLIT });
            let quad = [back(from), back(to), front(to), back(from), front(to), front(from)];
            corners.extend(quad.map(|position| corner(position, out, wall)));
        }
    }
}
