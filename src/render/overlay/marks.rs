//! Footprints and skid marks, which fade with age.

use glam::{Quat, Vec3};

use super::Sketch;
use crate::math::{cos, ease, sin, yaw_rotation};
use crate::render::{Frame, Quantity};
use crate::trace::Side;
use crate::world::Block;

/// The age in seconds at which a mark has gone.
const LIFETIME: f32 = 10.0;
/// The forefoot and heel of a left foot as ovals: centre x and z, half width and half length, in metres.
const PADS: [[f32; 4]; 2] = [[-0.003, 0.048, 0.049, 0.085], [0.0, -0.089, 0.036, 0.044]];
const SKID_HALF_WIDTH: f32 = 0.028;

pub fn draw(sketch: &mut Sketch, frame: &Frame) {
    let paint = |quantity: Quantity, opacity: f32, made: f64| {
        let left = ease(LIFETIME, LIFETIME / 2.0, (frame.time - made) as f32);
        (left > 0.0).then(|| quantity.colour(frame.theme).extend(opacity * left))
    };
    for print in &frame.marks.footprints {
        let quantity = if print.side == Side::Left { Quantity::Left } else { Quantity::Right };
        let Some(colour) = paint(quantity, 0.55, print.time) else { continue };
        let lie = slope_at(print.position, frame.blocks) * yaw_rotation(print.yaw);
        for [x, z, width, length] in PADS {
            let rim = |angle: f32| Vec3::new(-print.side.sign() * x + width * sin(angle), 0.0, z + length * cos(angle));
            let oval: [Vec3; 16] = std::array::from_fn(|i| print.position + lie * rim(22.5 * i as f32));
            sketch.polygon(&oval, colour);
        }
    }
    for skid in &frame.marks.skids {
        let Some(colour) = paint(Quantity::Skid, 0.9, skid.time) else { continue };
        let up = slope_at(skid.from, frame.blocks) * Vec3::Y;
        let across = up.cross(skid.to - skid.from).normalize_or_zero() * SKID_HALF_WIDTH;
        sketch.polygon(&[skid.from - across, skid.to - across, skid.to + across, skid.from + across], colour);
    }
}

/// The tilt of the block whose top `point` lies on, if any.
fn slope_at(point: Vec3, blocks: &[Block]) -> Quat {
    let on_top = |block: &&Block| {
        let local = block.rotation.conjugate() * (point - block.centre);
        local.abs().cmple(block.half_size + 0.05).all() && local.y > block.half_size.y - 0.05
    };
    blocks
        .iter()
        .find(on_top)
        .map_or(Quat::IDENTITY, |block| Quat::from_rotation_arc(Vec3::Y, block.rotation * Vec3::Y))
}
