//! The values that every shader shares.

use glam::{Mat4, Vec3, Vec4};
use glow::HasContext;

use super::context::{Gl, Result};
use crate::render::light::{SUN, Views};
use crate::render::mannequin::{Material, skin_matrices};
use crate::render::{Frame, Quantity, palette};
use crate::rig;
use crate::trace::Side;

const _: () = assert!(rig::JOINTS == 24, "resize `skin` in common.glsl");

/// The `Globals` block of common.glsl, in which a `vec3` takes four numbers.
pub struct Globals {
    buffer: glow::Buffer,
    packed: Vec<[f32; 4]>,
}

impl Globals {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { buffer: unsafe { gl.create_buffer()? }, packed: Vec::new() })
    }

    /// `joints` pose the mannequin that is drawn next, and `tint` recolours it.
    pub fn set(&mut self, gl: &Gl, frame: &Frame, views: &Views, joints: &[Mat4], tint: Option<u32>) {
        let scenery = frame.theme.scenery();
        let twin = Quantity::Twin.colour(frame.theme);
        let colours = [scenery.zenith, scenery.horizon, scenery.ground, scenery.block, scenery.line, scenery.shade];

        let mut materials = palette::materials(frame.theme);
        if let Some(tint) = tint.map(palette::rgb) {
            // Left and right stay told apart, as a darker and a lighter shade.
            let shades = [(Material::Shell, tint), (Material::Left, tint * 0.7), (Material::Right, tint * 0.7 + 0.3)];
            shades.into_iter().for_each(|(material, shade)| materials[material as usize] = shade.extend(0.35));
        }
        let (skin, occluders) = match joints {
            [] => ([Mat4::IDENTITY; rig::JOINTS], [Vec4::ZERO; 6]),
            _ => (skin_matrices(joints), occluders(joints, frame.camera.figure_size())),
        };

        self.packed.clear();
        for matrix in [views.camera, views.figure_sun, views.block_sun].iter().chain(&skin) {
            self.packed.extend(matrix.to_cols_array_2d());
        }
        self.packed.extend(materials.iter().chain(&occluders).map(Vec4::to_array));
        let triples = [frame.camera.eye(), SUN, twin];
        self.packed.extend(triples.iter().chain(&colours).map(|triple| triple.extend(0.0).to_array()));
        self.packed.push([f32::from(frame.quality.shadow_taps), frame.camera.figure_size(), 0.0, 0.0]);
        unsafe {
            gl.bind_buffer_base(glow::UNIFORM_BUFFER, 0, Some(self.buffer));
            gl.buffer_data_u8_slice(glow::UNIFORM_BUFFER, bytemuck::cast_slice(&self.packed), glow::STREAM_DRAW);
        }
    }
}

fn occluders(joints: &[Mat4], size: f32) -> [Vec4; 6] {
    let ball =
        |joint: usize, offset: Vec3, radius: f32| joints[joint].transform_point3(offset * size).extend(radius * size);
    let [[left_heel, left_toes], [right_heel, right_toes]] = Side::BOTH.map(rig::joints).map(|side| {
        [ball(side.heel, Vec3::new(0.0, 0.04, 0.05), 0.06), ball(side.toes, Vec3::new(0.0, 0.035, -0.01), 0.06)]
    });
    let [hips, chest] = [rig::HIPS, rig::UPPER_CHEST].map(|joint| ball(joint, Vec3::ZERO, 0.2));
    [hips, chest, left_heel, left_toes, right_heel, right_toes]
}
