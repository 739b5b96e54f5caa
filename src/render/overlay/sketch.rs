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
        let angles = (0..=sides).map(|side| 360.0 * f32::from(side) / f32::from(sides));
        let spokes: Vec<Vec3> = angles.map(|angle| u * cos(angle) + v * sin(angle)).collect();
        for band in profile.windows(2) {
            let (rise, flare) = (band[1].0 - band[0].0, band[1].1 - band[0].1);
            for pair in spokes.windows(2) {
                for (row, column) in [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)] {
                    let ((along, radius), spoke) = (band[row], pair[column]);
                    let light = 0.86 + 0.22 * (spoke * rise - axis * flare).normalize_or_zero().dot(SUN);
                    self.corner(origin + axis * along + spoke * radius, colour * Vec3::splat(light).extend(1.0));
                }
            }
        }
    }

    /// A thin tube through the points.
    pub fn wire(&mut self, points: &[Vec3], radius: f32, colour: Vec4) {
        for pair in points.windows(2) {
            let (axis, length) = (pair[1] - pair[0]).normalize_and_length();
            self.lathe(pair[0], axis, &[(0.0, radius), (length, radius)], 4, colour);
        }
    }
}
