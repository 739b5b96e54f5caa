//! The sun, the views from it that shadows are drawn in, and the blocks that stand in the camera's way.

use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec3};

use crate::math::ease;
use crate::world::Block;

/// The unit vector toward the sun, which is over the left shoulder of the default camera.
pub const SUN: Vec3 = Vec3::new(0.48, 0.8, -0.36);

/// From world space to the clip space of a shadow map, `texels` wide, that covers a ball.
pub fn sun_view(centre: Vec3, radius: f32, texels: i32) -> Mat4 {
    let view = view::look_to_mat4(Vec3::ZERO, -SUN, Vec3::Y);
    // Moving by whole texels keeps a still shadow's edge from crawling.
    let texel = 2.0 * radius / texels as f32;
    let middle = (view.transform_point3(centre) / texel).round() * texel;
    opengl::orthographic(-radius, radius, -radius, radius, -radius, radius) * Mat4::from_translation(-middle) * view
}

/// The centre and radius of a ball that holds every block.
pub fn block_bounds(blocks: &[Block]) -> (Vec3, f32) {
    let centre = blocks.iter().map(|block| block.centre).sum::<Vec3>() / blocks.len().max(1) as f32;
    (centre, blocks.iter().map(|block| block.centre.distance(centre) + block.half_size.length()).fold(1.0, f32::max))
}

/// A block turns to glass as it comes between the eye and the figure: by how much of it the lines of sight cross.
pub fn block_opacity(block: &Block, eye: Vec3, joints: &[Mat4]) -> f32 {
    let local = |point: Vec3| block.rotation.conjugate() * (point - block.centre);
    let from = local(eye);
    let crossed = joints.iter().map(|joint| {
        let sight = local(joint.w_axis.truncate()) - from;
        let (a, b) = ((-block.half_size - from) / sight, (block.half_size - from) / sight);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
        ((leaves - enters) * sight.length()).clamp(0.0, 0.3)
    });
    1.0 - 0.75 * ease(0.02, 0.14, crossed.sum::<f32>() / joints.len() as f32)
}
