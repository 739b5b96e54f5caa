//! The values that every shader shares.

use glam::{Mat4, Vec3};

use crate::motion::rig;
use crate::render::light::SUN;
use crate::render::mannequin::{Material, skin_matrices};
use crate::render::{Frame, palette};
use crate::trace::Side;

const _: () = assert!(rig::JOINTS == 24, "resize `skin` in common.glsl");

/// Each from world space to clip space.
pub struct Views {
    pub camera: Mat4,
    pub figure_sun: Mat4,
    pub block_sun: Mat4,
}

/// The `Globals` block of common.glsl, in which a `vec3` takes four numbers. `tint` recolours the figure.
pub fn pack(frame: &Frame, tint: Option<u32>, views: &Views) -> Vec<f32> {
    let scenery = frame.theme.scenery();
    let ball = |joint: usize, offset: Vec3, radius: f32| frame.joints[joint].transform_point3(offset).extend(radius);
    let feet = Side::BOTH.map(rig::joints).into_iter().flat_map(|side| {
        [ball(side.heel, Vec3::new(0.0, 0.04, 0.05), 0.06), ball(side.toes, Vec3::new(0.0, 0.035, -0.01), 0.06)]
    });
    let occluders = [rig::HIPS, rig::UPPER_CHEST].map(|joint| ball(joint, Vec3::ZERO, 0.2)).into_iter().chain(feet);
    let colours = [scenery.zenith, scenery.horizon, scenery.ground, scenery.block, scenery.line, scenery.shade];

    let mut materials = palette::materials(frame.theme);
    if let Some(tint) = tint.map(palette::rgb) {
        // Left and right stay told apart, as a darker and a lighter shade.
        let shades = [(Material::Shell, tint), (Material::Left, tint * 0.7), (Material::Right, tint * 0.7 + 0.3)];
        shades.into_iter().for_each(|(material, shade)| materials[material as usize] = shade.extend(0.35));
    }

    let matrices = [views.camera, views.figure_sun, views.block_sun].into_iter().chain(skin_matrices(frame.joints));
    let triples = [frame.camera.eye(), SUN].into_iter().chain(colours).map(|triple| triple.extend(0.0));
    let vectors = materials.into_iter().chain(occluders).chain(triples);
    matrices.flat_map(|matrix| matrix.to_cols_array()).chain(vectors.flat_map(|vector| vector.to_array())).collect()
}
