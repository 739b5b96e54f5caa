//! The artist's figure: shells over ball joints, skinned to the rig in its bind pose.
//!
//! The trunk and neck bend smoothly. Limbs meet at balls, so no bend can pinch them.

mod limbs;
mod model;
mod outfit;
mod surface;
mod trunk;

use glam::{Mat4, Vec3};
pub use model::model;
use surface::Surface;

use crate::math::ease;
use crate::nodes::ChainView;
use crate::rig;
use crate::trace::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Shell,
    Left,
    Right,
    Joint,
    Visor,
    Hair,
    Cloth,
}

/// Position, normal, then two joints, the share of the second, and the material.
pub type Vertex = [f32; 10];

#[derive(Default)]
pub struct Mannequin {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u16; 3]>,
}

/// The joints that carry a part, lowest first, each with the height in centimetres at which it carries it alone.
type Chain<'a> = &'a [(usize, f32)];

impl Mannequin {
    /// With its hands at ease.
    pub fn build() -> Self {
        let mut figure = Self::fingerless();
        Side::BOTH.into_iter().for_each(|side| limbs::build_fingers(&mut figure, side, 0.0));
        figure
    }

    /// One hand's, from -1, flat, to 1, a fist.
    pub fn fingers(side: Side, fist: f32) -> Self {
        let mut fingers = Self::default();
        limbs::build_fingers(&mut fingers, side, fist);
        fingers
    }

    pub fn fingerless() -> Self {
        let mut figure = Self::default();
        trunk::build(&mut figure);
        for side in Side::BOTH {
            limbs::build(&mut figure, side);
        }
        figure
    }

    /// What is worn or carried, built afresh for each picture. Any part attached here is lit and casts a shadow.
    pub fn outfit(chains: &ChainView) -> Self {
        let mut outfit = Self::default();
        outfit::build(&mut outfit, chains);
        outfit
    }

    /// Takes a part modelled in centimetres about `origin`, which is in metres.
    fn add(&mut self, part: &Surface, origin: Vec3, chain: Chain, material: Material) {
        let first = self.vertices.len() as u16;
        self.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        for (point, normal) in part.points.iter().zip(part.normals()) {
            let above = chain.partition_point(|&(_, height)| height < point.y);
            let (lower, upper) = (chain[above.saturating_sub(1)], chain[above.min(chain.len() - 1)]);
            let (p, n, share) = (origin + point / 100.0, normal, ease(lower.1, upper.1, point.y));
            let [lower, upper, material] = [lower.0, upper.0, material as usize].map(|index| index as f32);
            self.vertices.push([p.x, p.y, p.z, n.x, n.y, n.z, lower, upper, share, material]);
        }
    }

    /// Takes a part modelled about a joint, which alone carries it.
    fn attach(&mut self, part: &Surface, joint: usize, material: Material) {
        self.add(part, bind_position(joint), &[(joint, 0.0)], material);
    }
}

fn bind_position(joint: usize) -> Vec3 {
    rig::skeleton().bind_pose().model(joint).translation
}

/// For each joint, the matrix that carries a vertex from the bind pose to the world.
pub fn skin_matrices(joints: &[Mat4]) -> [Mat4; rig::JOINTS] {
    std::array::from_fn(|joint| joints[joint] * Mat4::from_translation(-bind_position(joint)))
}
