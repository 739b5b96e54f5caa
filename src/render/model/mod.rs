//! Any imported model, posed by its nodes' world matrices.

mod bones;
mod exhibit;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use exhibit::Exhibit;
use footwork_files::{Model, Primitive};
use glam::{Mat4, Vec3};

use super::Props;

/// A model in a pose.
pub struct Puppet {
    model: Arc<Model>,
    parts: Vec<Part>,
    /// For each mesh's primitives, the vertices that stick out furthest from their joints. They bound it in any pose.
    outliers: Vec<Vec<Vec<usize>>>,
    /// Every node's world matrix, then each skin's joints' from the bind pose to the world. Each is four columns.
    matrices: Vec<[[f32; 4]; 4]>,
    /// The nodes of a rig that no mesh covers, and the bones that are drawn between them.
    bare_joints: Vec<usize>,
    bones: Props,
    bounds: Bounds,
}

/// One primitive on one node.
pub struct Part {
    pub mesh: usize,
    pub index: usize,
    /// The place among the matrices of its skin's first joint, or else of its node.
    pub first_matrix: usize,
    pub is_skinned: bool,
}

/// A box along the world's axes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    /// Of no points, it is the origin.
    pub fn of(points: impl Iterator<Item = Vec3>) -> Self {
        let boxes = points.filter(|point| point.is_finite()).map(|point| Self { low: point, high: point });
        boxes.reduce(Self::with).unwrap_or(Self { low: Vec3::ZERO, high: Vec3::ZERO })
    }

    pub fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn centre(self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    /// The centre and radius of the ball through its corners.
    pub fn ball(self) -> (Vec3, f32) {
        (self.centre(), self.size().length() / 2.0)
    }

    pub fn size(self) -> Vec3 {
        self.high - self.low
    }
}

impl Part {
    pub fn primitive<'a>(&self, model: &'a Model) -> &'a Primitive {
        &model.meshes[self.mesh].primitives[self.index]
    }
}

impl Puppet {
    pub fn new(model: Arc<Model>) -> Self {
        let outliers = model.meshes.iter().map(|mesh| mesh.primitives.iter().map(outliers).collect()).collect();
        let (parts, bounds) = (parts(&model), Bounds::of(std::iter::empty()));
        let bare_joints = bones::joints(&model, &parts);
        Self { model, parts, outliers, matrices: Vec::new(), bare_joints, bones: Props::default(), bounds }
    }

    /// Takes each node's matrix in our world, in metres.
    pub fn pose(&mut self, nodes: &[Mat4]) {
        self.matrices.clear();
        self.matrices.extend(nodes.iter().map(Mat4::to_cols_array_2d));
        for skin in &self.model.skins {
            let joints = skin.joints.iter().zip(&skin.inverse_binds);
            self.matrices.extend(joints.map(|(&node, &inverse_bind)| (nodes[node] * inverse_bind).to_cols_array_2d()));
        }
        let this = &*self;
        let outliers = |part: &Part| this.outliers[part.mesh][part.index].iter();
        self.bounds =
            Bounds::of(this.parts.iter().flat_map(|part| outliers(part).map(move |&it| this.point(part, it))));
        if !self.bare_joints.is_empty() {
            let bones = bones::build(&mut self.bones, &self.model, &self.bare_joints, nodes);
            self.bounds = if self.parts.is_empty() { bones } else { bones.with(self.bounds) };
        }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(super) fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(super) fn matrices(&self) -> &[[[f32; 4]; 4]] {
        &self.matrices
    }

    pub(super) fn bones(&self) -> &Props {
        &self.bones
    }

    /// A mirror turns every triangle's corners round, so the GPU must be told which side is the front.
    pub(super) fn is_mirrored(&self, part: &Part) -> bool {
        let joint = if part.is_skinned { main_joint(part.primitive(&self.model), 0) } else { 0 };
        let matrix = self.matrix(part, joint);
        let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.truncate().normalize_or_zero());
        x.dot(y.cross(z)) < 0.0
    }

    /// Where a vertex is in the world, as model.vert finds it.
    pub(super) fn point(&self, part: &Part, vertex: usize) -> Vec3 {
        let primitive = part.primitive(&self.model);
        let carried = |joint: u16| self.matrix(part, joint.into()).transform_point3(primitive.positions[vertex].into());
        if !part.is_skinned {
            return carried(0);
        }
        let shares = primitive.joints[vertex].into_iter().zip(primitive.weights[vertex]);
        shares.filter(|&(_, weight)| weight > 0.0).map(|(joint, weight)| carried(joint) * weight).sum()
    }

    fn matrix(&self, part: &Part, joint: usize) -> Mat4 {
        self.matrices.get(part.first_matrix + joint).map_or(Mat4::IDENTITY, Mat4::from_cols_array_2d)
    }
}

fn parts(model: &Model) -> Vec<Part> {
    let mut first_joints = vec![model.nodes.len()];
    model.skins.iter().for_each(|skin| first_joints.push(first_joints[first_joints.len() - 1] + skin.joints.len()));
    let mut parts = Vec::new();
    for (place, node) in model.nodes.iter().enumerate() {
        let Some(mesh) = node.mesh else { continue };
        for (index, primitive) in model.meshes[mesh].primitives.iter().enumerate() {
            // A skinned mesh ignores its own node's transform.
            let skin = node.skin.filter(|_| !primitive.joints.is_empty() && !primitive.weights.is_empty());
            if !primitive.indices.is_empty() {
                let first_matrix = skin.map_or(place, |skin| first_joints[skin]);
                parts.push(Part { mesh, index, first_matrix, is_skinned: skin.is_some() });
            }
        }
    }
    parts
}

/// The joint with the most weight on a vertex, or 0 without a skin.
fn main_joint(primitive: &Primitive, vertex: usize) -> usize {
    let Some((joints, weights)) = primitive.joints.get(vertex).zip(primitive.weights.get(vertex)) else { return 0 };
    joints[(1..4).fold(0, |best, next| if weights[next] > weights[best] { next } else { best })].into()
}

/// For each joint, its vertices that lie furthest each way along the three axes and the four diagonals.
fn outliers(primitive: &Primitive) -> Vec<usize> {
    let mut furthest: Vec<[(f32, usize); 14]> = Vec::new();
    for (vertex, &[x, y, z]) in primitive.positions.iter().enumerate() {
        let joint = main_joint(primitive, vertex);
        furthest.resize(furthest.len().max(joint + 1), [(f32::MIN, 0); 14]);
        let reaches = [x, y, z, x + y + z, x + y - z, x - y + z, x - y - z].map(|reach| [reach, -reach]);
        for (best, &reach) in furthest[joint].iter_mut().zip(reaches.as_flattened()) {
            if reach > best.0 {
                *best = (reach, vertex);
            }
        }
    }
    furthest.as_flattened().iter().filter(|(reach, _)| *reach > f32::MIN).map(|&(_, vertex)| vertex).collect()
}
