//! Writes meshes.

use std::collections::BTreeMap;

use glam::Vec3;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::Target;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::{Writer, index, named};
use crate::{Mesh, Primitive};

const VERTICES: Option<Target> = Some(Target::ArrayBuffer);

impl Writer {
    /// Either the weighted parts of a mesh or its rigid ones; `None` if they have no triangles.
    pub(super) fn mesh(&mut self, mesh: &Mesh, weighted: bool) -> Option<Index<json::Mesh>> {
        let drawn =
            mesh.primitives.iter().filter(|part| !part.indices.is_empty() && part.joints.is_empty() != weighted);
        let primitives: Vec<_> = drawn.map(|part| self.primitive(part)).collect();
        let mesh = json::Mesh { primitives, name: named(&mesh.name), weights: None, extensions: None, extras: None };
        (!mesh.primitives.is_empty()).then(|| self.root.push(mesh))
    }

    fn primitive(&mut self, part: &Primitive) -> json::mesh::Primitive {
        let mut attributes = BTreeMap::new();
        let mut add = |meaning, accessor| attributes.insert(Valid(meaning), accessor);
        add(Semantic::Positions, self.bounded_floats(part.positions.as_flattened(), Type::Vec3, VERTICES));
        let normals = part.normals.iter().flat_map(|&normal| Vec3::from(normal).normalize_or(Vec3::Y).to_array());
        add(Semantic::Normals, self.floats(&normals.collect::<Vec<_>>(), Type::Vec3, VERTICES));

        let material = part.material.map(|material| &self.root.materials[material].pbr_metallic_roughness);
        if !part.uvs.is_empty() || material.is_some_and(|material| material.base_color_texture.is_some()) {
            let mut uvs = part.uvs.clone();
            uvs.resize(part.positions.len(), [0.0; 2]);
            add(Semantic::TexCoords(0), self.floats(uvs.as_flattened(), Type::Vec2, VERTICES));
        }
        if !part.colours.is_empty() {
            let colours: Vec<_> = part.colours.as_flattened().iter().map(|part| part.clamp(0.0, 1.0)).collect();
            add(Semantic::Colors(0), self.floats(&colours, Type::Vec4, VERTICES));
        }
        if !part.joints.is_empty() {
            let (joints, weights): (Vec<_>, Vec<_>) = part.joints.iter().zip(&part.weights).map(influences).unzip();
            let joints = bytemuck::cast_slice(joints.as_flattened());
            add(Semantic::Joints(0), self.accessor(joints, ComponentType::U16, Type::Vec4, VERTICES));
            add(Semantic::Weights(0), self.floats(weights.as_flattened(), Type::Vec4, VERTICES));
        }
        let indices = bytemuck::cast_slice(&part.indices);
        json::mesh::Primitive {
            attributes,
            indices: Some(self.accessor(indices, ComponentType::U32, Type::Scalar, Some(Target::ElementArrayBuffer))),
            material: part.material.map(index),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        }
    }
}

/// The same skinning as glTF wants it: each joint once, unused places on joint 0, and weights that add up to 1.
fn influences((joints, weights): (&[u16; 4], &[f32; 4])) -> ([u16; 4], [f32; 4]) {
    let (mut kept, mut shares, mut count) = ([0; 4], [0.0f64; 4], 0);
    for (&joint, &weight) in joints.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
        let place = kept[..count].iter().position(|&known| known == joint).unwrap_or(count);
        (kept[place], count) = (joint, count.max(place + 1));
        shares[place] += f64::from(weight);
    }
    let sum: f64 = shares.iter().sum();
    if count == 0 {
        ([joints[0], 0, 0, 0], [1.0, 0.0, 0.0, 0.0])
    } else {
        (kept, shares.map(|share| (share / sum) as f32))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_vertex_names_each_joint_once_with_weights_that_add_up() {
        assert_eq!(super::influences((&[7, 3, 7, 9], &[1.0, 1.0, 2.0, 0.0])), ([7, 3, 0, 0], [0.75, 0.25, 0.0, 0.0]));
        assert_eq!(super::influences((&[7, 3, 7, 9], &[0.0; 4])), ([7, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]));
    }
}
