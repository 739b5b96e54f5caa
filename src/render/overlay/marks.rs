//! Footprints and skid marks, which fade with age.

use glam::Vec3;

use super::{Sketch, slope_at};
use crate::math::{cos, ease, forward, sin, yaw_of, yaw_rotation};
use crate::render::{Frame, Quantity};
use crate::trace::Side;

/// The age in seconds at which a mark has gone.
const LIFETIME: f32 = 10.0;
/// The forefoot and heel of a left foot as ovals: centre x and z, half width and half length, in metres.
const PADS: [[f32; 4]; 2] = [[-0.003, 0.048, 0.049, 0.085], [0.0, -0.089, 0.036, 0.044]];
const SKID_HALF_WIDTH: f32 = 0.03;

pub fn draw(sketch: &mut Sketch, frame: &Frame) {
    let paint = |quantity: Quantity, opacity: f32, made: f64| {
        let left = ease(LIFETIME, LIFETIME / 2.0, (frame.time - made) as f32);
        (left > 0.0).then(|| quantity.colour(frame.theme).extend(opacity * left))
    };
    for print in &frame.marks.footprints {
        let quantity = if print.side == Side::Left { Quantity::Left } else { Quantity::Right };
        let Some(colour) = paint(quantity, 0.6, print.time) else { continue };
        let lie = slope_at(print.position, frame.blocks) * yaw_rotation(print.yaw);
        for [x, z, width, length] in PADS {
            let rim = |angle: f32| Vec3::new(-print.side.sign() * x + width * sin(angle), 0.0, z + length * cos(angle));
            let oval: [Vec3; 16] = std::array::from_fn(|i| print.position + lie * rim(22.5 * i as f32));
            sketch.polygon(&oval, colour);
        }
    }
    for skid in &frame.marks.skids {
        let Some(colour) = paint(Quantity::Skid, 0.9, skid.time) else { continue };
        let lie = slope_at(skid.from, frame.blocks) * yaw_rotation(yaw_of(skid.to - skid.from));
        // A stroke with round ends, so that a slip of a few millimetres can still be seen.
        let cap = |end: Vec3, from: f32| {
            [0.0, 45.0, 90.0, 135.0, 180.0].map(|turn| end + lie * forward(from - turn) * SKID_HALF_WIDTH)
        };
        sketch.polygon([cap(skid.to, 90.0), cap(skid.from, -90.0)].as_flattened(), colour);
    }
}
