//! Things in the world that are neither scenery nor a figure, as triangles built afresh for each picture.

use glam::{Mat4, Vec3};

use super::palette::rgb;
use super::{Crowd, Puppet};
use crate::math::{Transform, cos, sin};
use crate::nodes::ChainView;

/// What a picture shows besides its frame.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    /// It is drawn in the mannequin's place.
    pub worn: Option<&'a Puppet>,
    /// A see-through copy of the figure.
    pub ghost: Option<Figure<'a>>,
    pub others: &'a [Figure<'a>],
    pub crowd: Option<&'a Crowd>,
    pub props: &'a Props,
}

impl<'a> Extras<'a> {
    pub fn only(props: &'a Props) -> Self {
        Self { worn: None, ghost: None, others: &[], crowd: None, props }
    }
}

/// A mannequin, or the model that is worn in its place.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    /// The world matrix of each of the rig's joints.
    pub joints: &'a [Mat4],
    pub chains: &'a ChainView,
    pub fists: [f32; 2],
    /// The colour of its shell, as `0xRRGGBB`, if not the usual.
    pub tint: Option<u32>,
    pub worn: Option<&'a Puppet>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// `0xRRGGBB` in sRGB.
    pub colour: u32,
    /// Above 0: cloth is 0.1 and polished steel 1.
    pub gloss: f32,
}

/// Lit and shadowed as a figure is.
#[derive(Default)]
pub struct Props {
    /// World position, normal, colour and gloss. Three for each triangle, anticlockwise from outside.
    pub(super) vertices: Vec<[f32; 10]>,
}

impl Props {
    /// Keeps its memory for the next picture.
    pub fn clear(&mut self) {
        self.vertices.clear();
    }

    pub fn vertex(&mut self, position: Vec3, normal: Vec3, finish: Finish) {
        let (p, n, c) = (position, normal, rgb(finish.colour));
        self.vertices.push([p.x, p.y, p.z, n.x, n.y, n.z, c.x, c.y, c.z, finish.gloss]);
    }

    /// Flat, and anticlockwise from outside.
    pub fn triangle(&mut self, [a, b, c]: [Vec3; 3], finish: Finish) {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        [a, b, c].into_iter().for_each(|corner| self.vertex(corner, normal, finish));
    }

    /// A smooth solid turned about the Y axis of `place`. Its profile is `(height, radius)`, from the bottom up.
    pub fn lathe(&mut self, place: Transform, profile: &[(f32, f32)], sides: u8, finish: Finish) {
        let vertex = |row: usize, side: u8| {
            let degrees = 360.0 * f32::from(side) / f32::from(sides);
            let (spoke, (height, radius)) = (Vec3::new(sin(degrees), 0.0, cos(degrees)), profile[row]);
            let (below, above) = (profile[row.saturating_sub(1)], profile[(row + 1).min(profile.len() - 1)]);
            let normal = (spoke * (above.0 - below.0) - Vec3::Y * (above.1 - below.1)).normalize_or(spoke);
            (place.point(Vec3::Y * height + spoke * radius), place.rotation * normal)
        };
        for (row, side) in (1..profile.len()).flat_map(|row| (0..sides).map(move |side| (row, side))) {
            for (down, round) in [(1, 0), (1, 1), (0, 1), (1, 0), (0, 1), (0, 0)] {
                let (position, normal) = vertex(row - down, side + round);
                self.vertex(position, normal, finish);
            }
        }
    }
}
