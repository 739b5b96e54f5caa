//! The mannequin as a file would hold it: a skeleton, one skinned mesh and its colours.

use footwork_files::{self as files, Mesh, Model, Node, Primitive, Skin};
use glam::{Mat3, Mat4, Vec3};

use super::{Mannequin, Material, Vertex, skin_matrices};
use crate::render::{Theme, palette};
use crate::retarget::retargeter::Variant;
use crate::rig::JOINTS;

const PARTS: [(Material, &str); 5] = [
    (Material::Shell, "Shell"),
    (Material::Left, "Left"),
    (Material::Right, "Right"),
    (Material::Joint, "Joints"),
    (Material::Visor, "Visor"),
];

/// Our joints are its first nodes, in their order, and the last node holds the mesh.
pub fn model(variant: Variant) -> Model {
    let (mut model, figure, skin) = (variant.model(), Mannequin::build(), skin_matrices(&variant.parts()));
    let (mut pose, mut rest) = (Vec::new(), Vec::new());
    model.pose(None, 0.0, &mut pose);
    model.to_world(&pose, &mut rest);
    model.skins.push(Skin { joints: (0..JOINTS).collect(), inverse_binds: rest.iter().map(Mat4::inverse).collect() });

    let mut primitives = Vec::new();
    for (material, name) in PARTS {
        primitives.push(Primitive { material: Some(primitives.len()), ..primitive(&figure, material, &skin) });
        // The viewer takes a linear colour to be the square of the one that it shows.
        let colour = palette::materials(Theme::Light)[material as usize].with_w(1.0);
        let base_colour = (colour * colour).to_array();
        model.materials.push(files::Material { name: name.into(), base_colour, ..files::Material::default() });
    }
    model.meshes.push(Mesh { name: "Mannequin".into(), primitives });
    model.nodes.push(Node { name: "Mannequin".into(), mesh: Some(0), skin: Some(0), ..Node::default() });
    model.order.push(JOINTS);
    model
}

/// The triangles of one material, with their own vertices.
fn primitive(figure: &Mannequin, material: Material, skin: &[Mat4; JOINTS]) -> Primitive {
    let (mut part, mut places) = (Primitive::default(), vec![None; figure.vertices.len()]);
    for corner in figure.triangles.iter().flatten().map(|&corner| usize::from(corner)) {
        let vertex = figure.vertices[corner];
        if vertex[9] as usize == material as usize {
            let place = *places[corner].get_or_insert_with(|| add(&mut part, vertex, skin));
            part.indices.push(place);
        }
    }
    part
}

fn add(part: &mut Primitive, [x, y, z, nx, ny, nz, lower, upper, share, _]: Vertex, skin: &[Mat4; JOINTS]) -> u32 {
    let matrix = skin[lower as usize] * (1.0 - share) + skin[upper as usize] * share;
    let normal = Mat3::from_mat4(matrix).inverse().transpose() * Vec3::new(nx, ny, nz);
    part.positions.push(matrix.transform_point3(Vec3::new(x, y, z)).into());
    part.normals.push(normal.normalize().into());
    // glTF allows no joint twice, and wants a joint of no weight to be the first.
    let (joints, share) = match (lower == upper, share) {
        (true, _) | (_, ..=0.0) => ([lower, 0.0], 0.0),
        (_, 1.0..) => ([upper, 0.0], 0.0),
        _ => ([lower, upper], share),
    };
    part.joints.push([joints[0] as u16, joints[1] as u16, 0, 0]);
    part.weights.push([1.0 - share, share, 0.0, 0.0]);
    part.positions.len() as u32 - 1
}
