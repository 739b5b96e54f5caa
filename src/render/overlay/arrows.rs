//! Facing, input, velocity and acceleration. Each has a shape of its own, so none is known by colour alone.

use glam::Vec3;

use super::{Sketch, slope_at};
use crate::math::forward;
use crate::render::{Frame, Quantity};

/// Arrows start this far from the capsule's axis, clear of the body.
const RING: f32 = 0.42;
/// Metres of arrow for a full stick, for 1 m/s and for 1 m/s².
const INPUT_SCALE: f32 = 0.9;
const VELOCITY_SCALE: f32 = 0.2;
const ACCELERATION_SCALE: f32 = 0.1;
/// Hitting a wall is an acceleration of hundreds of m/s², which would cross the whole scene.
const LONGEST: f32 = 2.5;
const HEAD: f32 = 0.16;

/// The lathe profile of an arrow of a given length.
type Shape = fn(f32) -> Vec<(f32, f32)>;

pub fn draw(sketch: &mut Sketch, frame: &Frame) {
    let readout = frame.readout;
    // On a ramp they follow the slope, which would otherwise bury them.
    let slope = slope_at(readout.position, frame.blocks);
    let at = |height: f32| readout.position + Vec3::Y * height;
    let colour = |quantity: Quantity| quantity.colour(frame.theme).extend(1.0);

    let on_ring = |turn: f32, radius: f32| at(0.01) + slope * forward(readout.body_yaw + turn) * radius;
    for turn in (0..40).map(|i| 9.0 * i as f32) {
        let corners = [(turn, RING), (turn, RING - 0.018), (turn + 9.0, RING - 0.018), (turn + 9.0, RING)];
        sketch.polygon(&corners.map(|(turn, radius)| on_ring(turn, radius)), colour(Quantity::Facing));
    }
    let wedge = [(0.0, RING + 0.17), (-18.0, RING), (-9.0, RING), (9.0, RING), (18.0, RING)];
    sketch.polygon(&wedge.map(|(turn, radius)| on_ring(turn, radius)), colour(Quantity::Facing));

    let arrows: [(Quantity, Vec3, f32, Shape); 3] = [
        (Quantity::Input, readout.input * INPUT_SCALE, 0.06, dashed),
        (Quantity::Velocity, readout.velocity * VELOCITY_SCALE, 0.22, solid),
        (Quantity::Acceleration, readout.acceleration * ACCELERATION_SCALE, 1.05, two_headed),
    ];
    for (quantity, vector, height, profile) in arrows {
        let (axis, length) = (slope * vector.clamp_length_max(LONGEST)).normalize_and_length();
        if length > 0.02 {
            // An arrow too short for its heads shrinks as a whole, so its tip is always where the value puts it.
            let shrink = (length / (2.0 * HEAD)).min(1.0);
            let shape: Vec<_> = profile(length / shrink).iter().map(|(d, r)| (d * shrink, r * shrink)).collect();
            sketch.lathe(at(height) + axis * RING, axis, &shape, 12, colour(quantity));
        }
    }
}

fn shaft(from: f32, to: f32) -> [(f32, f32); 4] {
    [(from, 0.0), (from, 0.024), (to, 0.024), (to, 0.0)]
}

fn head(tip: f32) -> [(f32, f32); 3] {
    [(tip - HEAD, 0.0), (tip - HEAD, 0.062), (tip, 0.0)]
}

fn solid(length: f32) -> Vec<(f32, f32)> {
    shaft(0.0, length - HEAD).into_iter().chain(head(length)).collect()
}

fn dashed(length: f32) -> Vec<(f32, f32)> {
    let pitch = (length - HEAD) / 5.0;
    (0..5).flat_map(|i| shaft(pitch * i as f32, pitch * (i as f32 + 0.55))).chain(head(length)).collect()
}

fn two_headed(length: f32) -> Vec<(f32, f32)> {
    solid(length - 0.7 * HEAD).into_iter().chain(head(length)).collect()
}
