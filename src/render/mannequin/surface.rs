//! Closed, smooth surfaces: lofted through a few cross-sections, then pushed about like clay.

use glam::{Vec3, Vec4};

use crate::math::{cos, lerp, sin};

/// A level cross-section: its height, its centre's x and z, and half of its width and of its depth.
pub type Ring = [f32; 5];

/// How a loft is divided and how boxy it is.
#[derive(Clone, Copy)]
pub struct Finish {
    pub sides: u16,
    /// Each pass rounds the profile's corners and doubles its rings.
    pub passes: u32,
    /// 2 makes each ring an ellipse, and more makes it squarer.
    pub squareness: f32,
}

#[derive(Clone)]
pub struct Surface {
    pub points: Vec<Vec3>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u16; 3]>,
}

impl Surface {
    /// Skins rings listed from the top down, and closes both ends.
    pub fn loft(rings: &[Ring], finish: Finish) -> Self {
        let pole = |[y, x, z, ..]: Ring| [y, x, z, 0.0, 0.0];
        let mut profile = [&[pole(rings[0])], rings, &[pole(rings[rings.len() - 1])]].concat();
        for _ in 0..finish.passes {
            profile = cut_corners(&profile);
        }
        let profile = thinned(&profile);
        let last = profile.len() - 1;
        let boxy = |t: f32| libm::powf(t.abs(), 2.0 / finish.squareness).copysign(t);
        let mut points = Vec::new();
        for (row, &[y, x, z, width, depth]) in profile.iter().enumerate() {
            let count = if row == 0 || row == last { 1 } else { finish.sides };
            let angles = (0..count).map(|side| 360.0 * f32::from(side) / f32::from(count));
            points.extend(angles.map(|angle| Vec3::new(x + width * boxy(sin(angle)), y, z + depth * boxy(cos(angle)))));
        }
        Self { points, triangles: stitch(last as u16, finish.sides) }
    }

    /// A closed tube of any shape. `point` takes the share of the way along it, and degrees round it.
    pub fn tube(rings: u16, sides: u16, point: impl Fn(f32, f32) -> Vec3) -> Self {
        let ring = |row: u16| {
            let (along, point) = (f32::from(row) / f32::from(rings - 1), &point);
            (0..sides).map(move |side| point(along, 360.0 * f32::from(side) / f32::from(sides)))
        };
        let pole = |row: u16| [ring(row).sum::<Vec3>() / f32::from(sides)];
        let points = pole(0).into_iter().chain((0..rings).flat_map(ring)).chain(pole(rings - 1)).collect();
        Self { points, triangles: stitch(rings + 1, sides) }
    }

    pub fn warp(mut self, change: impl Fn(Vec3) -> Vec3) -> Self {
        self.points.iter_mut().for_each(|point| *point = change(*point));
        self
    }

    /// Moves the skin at `centre` by `push`, fading out over `reach`. Both sides of x = 0 move alike.
    pub fn swell(self, centre: [f32; 3], reach: [f32; 3], push: [f32; 3]) -> Self {
        self.warp(|point| {
            let away = (point.with_x(point.x.abs()) - Vec3::from(centre)) / Vec3::from(reach);
            point + Vec3::from(push) * Vec3::new(point.x.signum(), 1.0, 1.0) * libm::expf(-away.length_squared())
        })
    }

    /// The same part for the other side of the body.
    pub fn mirrored(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        self.warp(|point| point.with_x(-point.x))
    }

    pub fn normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.points.len()];
        for corners in self.triangles.iter().map(|triangle| triangle.map(usize::from)) {
            let [a, b, c] = corners.map(|corner| self.points[corner]);
            corners.into_iter().for_each(|corner| sums[corner] += (b - a).cross(c - a));
        }
        sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
    }
}

/// Chaikin's subdivision: it never overshoots, so a profile cannot ripple.
fn cut_corners(profile: &[Ring]) -> Vec<Ring> {
    let between = |pair: &[Ring], share: f32| std::array::from_fn(|i| lerp(pair[0][i], pair[1][i], share));
    let mut cut: Vec<Ring> = profile.windows(2).flat_map(|pair| [between(pair, 0.25), between(pair, 0.75)]).collect();
    let end = cut.len() - 1;
    (cut[0], cut[end]) = (profile[0], profile[profile.len() - 1]);
    cut
}

/// Drops the rings that lie close to their neighbours and almost in line with them. Lengths are in centimetres.
fn thinned(profile: &[Ring]) -> Vec<Ring> {
    let outline = |[y, _, z, width, depth]: Ring| Vec4::new(y, z, width, depth);
    let mut kept = vec![profile[0]];
    for pair in profile[1..].windows(2) {
        let [before, ring, after] = [kept[kept.len() - 1], pair[0], pair[1]].map(outline);
        if before.distance(after) > 5.0 || (ring - before).reject_from(after - before).length() > 0.08 {
            kept.push(pair[0]);
        }
    }
    kept.extend(profile.last());
    kept
}

/// The triangles between rows `0..=last`, of which the first and the last are single points.
fn stitch(last: u16, sides: u16) -> Vec<[u16; 3]> {
    let index = |row: u16, side: u16| match row {
        0 => 0,
        _ if row == last => 1 + (row - 1) * sides,
        _ => 1 + (row - 1) * sides + side % sides,
    };
    (0..last)
        .flat_map(|row| (0..sides).map(move |side| (row, side)))
        .flat_map(|(row, side)| {
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, round)| index(row + down, side + round));
            [[a, b, c], [a, c, d]]
        })
        .filter(|[a, b, c]| a != c && b != c)
        .collect()
}
