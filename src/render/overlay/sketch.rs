//! Coloured triangles, built afresh for each picture.

use glam::{Vec3, Vec4};

use crate::math::{cos, sin};
use crate::render::light::SUN;

/// Position, then colour and opacity.
pub type Vertex = [f32; 7];

#[derive(Default)]
pub struct Sketch {
    /// Three for each triangle.
    pub vertices: Vec<Vertex>,
}

impl Sketch {
    fn corner(&mut self, point: Vec3, colour: Vec4) {
        self.vertices.push([point.x, point.y, point.z, colour.x, colour.y, colour.z, colour.w]);
    }

    /// A flat shape, every part of which can be seen from its first corner.
    pub fn polygon(&mut self, corners: &[Vec3], colour: Vec4) {
        for pair in corners[1..].windows(2) {
            [corners[0], pair[0], pair[1]].into_iter().for_each(|point| self.corner(point, colour));
        }
    }

    /// A shaded solid turned about the unit vector `axis`. Its profile is `(distance from origin, radius)`.
    pub fn lathe(&mut self, origin: Vec3, axis: Vec3, profile: &[(f32, f32)], sides: u8, colour: Vec4) {
        let (u, v) = axis.any_orthonormal_pair();
        let spoke = |side: u8| {
            let angle = 360.0 * f32::from(side) / f32::from(sides);
            u * cos(angle) + v * sin(angle)
        };
        let mut pair = [u; 2];
        for side in 1..=sides {
            pair = [pair[1], spoke(side)];
            for band in profile.windows(2) {
                let (rise, flare) = (band[1].0 - band[0].0, band[1].1 - band[0].1);
                let lights = pair.map(|spoke| 0.86 + 0.22 * (spoke * rise - axis * flare).normalize_or_zero().dot(SUN));
                for (row, column) in [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)] {
                    let ((along, radius), lit) = (band[row], colour * Vec3::splat(lights[column]).extend(1.0));
                    self.corner(origin + axis * along + pair[column] * radius, lit);
                }
            }
        }
    }

    pub fn ball(&mut self, centre: Vec3, radius: f32, colour: Vec4) {
        let profile =
            [0.0, 30.0, 60.0, 90.0, 120.0, 150.0, 180.0].map(|angle| (-radius * cos(angle), radius * sin(angle)));
        self.lathe(centre, Vec3::Y, &profile, 12, colour);
    }

    /// A thin tube through the points.
    pub fn wire(&mut self, points: &[Vec3], radius: f32, colour: Vec4) {
        for pair in points.windows(2) {
            let (axis, length) = (pair[1] - pair[0]).normalize_and_length();
            self.lathe(pair[0], axis, &[(0.0, radius), (length, radius)], 4, colour);
        }
    }
}

/// A closed loop, anticlockwise about `axis`.
pub fn circle(centre: Vec3, axis: Vec3, radius: f32) -> [Vec3; 25] {
    let (u, v) = axis.normalize_or(Vec3::Y).any_orthonormal_pair();
    std::array::from_fn(|i| centre + (u * cos(15.0 * i as f32) + v * sin(15.0 * i as f32)) * radius)
}
