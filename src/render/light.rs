//! The sun, the views from it that shadows are drawn in, and the blocks that stand in the camera's way.

use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec3};

use super::{Extras, Frame};
use crate::math::ease;
use crate::world::Block;

/// The unit vector toward the sun, which is over the left shoulder of the default camera.
pub const SUN: Vec3 = Vec3::new(0.48, 0.8, -0.36);

/// The figure's shadow map covers a ball that holds the mannequin in any pose. A fixed size keeps the shadow's edge still.
const FIGURE_RADIUS: f32 = 1.4;
const FIGURE_TEXELS: i32 = 352;
/// With other figures or props about, the map is this many times as wide. Its texels are as large.
const WIDER: i32 = 4;
const BLOCK_TEXELS: i32 = 2048;

/// The matrices from world space to clip space, and the width of each shadow map.
pub struct Views {
    pub camera: Mat4,
    pub figure_sun: Mat4,
    pub block_sun: Mat4,
    pub figure_texels: i32,
    pub block_texels: i32,
}

impl Views {
    pub fn of(frame: &Frame, extras: &Extras) -> Self {
        let (centre, reach) = match extras.worn {
            Some(puppet) => puppet.bounds().ball(),
            None => frame.camera.bounds(frame.joints),
        };
        let usual = FIGURE_RADIUS * frame.camera.figure_size();
        let is_alone = extras.others.is_empty() && extras.props.vertices.is_empty();
        let width = if is_alone { ((reach / usual).ceil() as i32).clamp(1, WIDER) } else { WIDER };
        let (middle, spread) = block_bounds(frame.blocks);
        let block_texels = if frame.blocks.is_empty() { 1 } else { BLOCK_TEXELS };
        Self {
            camera: frame.camera.view_projection_in(frame.viewport),
            figure_sun: sun_view(centre, usual * width as f32, width * FIGURE_TEXELS),
            // With no blocks it is far below the ground, where no shader will look.
            block_sun: sun_view(if frame.blocks.is_empty() { -1e3 * Vec3::Y } else { middle }, spread, block_texels),
            figure_texels: width * FIGURE_TEXELS,
            block_texels,
        }
    }
}

/// From world space to the clip space of a shadow map, `texels` wide, that covers a ball.
fn sun_view(centre: Vec3, radius: f32, texels: i32) -> Mat4 {
    let view = view::look_to_mat4(Vec3::ZERO, -SUN, Vec3::Y);
    // Moving by whole texels keeps a still shadow's edge from crawling.
    let texel = 2.0 * radius / texels as f32;
    let middle = (view.transform_point3(centre) / texel).round() * texel;
    opengl::orthographic(-radius, radius, -radius, radius, -radius, radius) * Mat4::from_translation(-middle) * view
}

/// The centre and radius of a ball that holds every block.
fn block_bounds(blocks: &[Block]) -> (Vec3, f32) {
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
