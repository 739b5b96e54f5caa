//! The thrown balls and the grab, which are always drawn.

use glam::{Vec3, Vec4};

use super::{Layers, Sketch, circle};
use crate::math::{Transform, cos, ease, sin};
use crate::render::light::SUN;
use crate::render::palette::rgb;
use crate::render::pick::first_hit;
use crate::render::{Frame, Quantity};
use crate::world::Block;

/// A ball's panels alternate, so that its spin shows.
const PANELS: [u32; 2] = [0xe0492f, 0xf7efe0];

pub fn draw(layers: &mut Layers, frame: &Frame) {
    for &(place, radius) in &frame.physics.balls {
        beach_ball(&mut layers.solids, place, radius);
        let below = ground_under(place.translation, frame.blocks);
        let shade = 0.1 + 0.2 * ease(2.0, 0.0, place.translation.y - below.y);
        let rim = circle(below, super::slope_at(below, frame.blocks) * Vec3::Y, radius);
        layers.decals.polygon(&rim[1..], Vec4::new(0.05, 0.07, 0.15, shade));
    }
    if let Some((joint, hand)) = frame.physics.grab {
        let (held, colour) = (frame.joints[joint].w_axis.truncate(), Quantity::Acceleration.colour(frame.theme));
        layers.on_top.ball(held, 0.02, colour.extend(1.0));
        layers.on_top.wire(&[held, hand + Vec3::Y * 1e-3], 0.006, colour.extend(1.0));
        layers.on_top.wire(&circle(hand, frame.camera.eye() - hand, 0.06), 0.008, colour.extend(1.0));
    }
}

fn beach_ball(sketch: &mut Sketch, place: Transform, radius: f32) {
    const DEGREES: f32 = 15.0;
    for (row, column) in (0..12).flat_map(|row| (0..24).map(move |column| (row, column))) {
        let paint = rgb(PANELS[column / 4 % 2]);
        for (down, round) in [(0, 0), (1, 1), (1, 0), (0, 0), (0, 1), (1, 1)] {
            let (latitude, longitude) = (DEGREES * (row + down) as f32, DEGREES * (column + round) as f32);
            let out = Vec3::new(sin(latitude) * cos(longitude), cos(latitude), sin(latitude) * sin(longitude));
            let (at, lit) = (place.point(out * radius), paint * (0.76 + 0.28 * (place.rotation * out).dot(SUN)));
            sketch.vertices.push([at.x, at.y, at.z, lit.x, lit.y, lit.z, 1.0]);
        }
    }
}

pub fn ground_under(point: Vec3, blocks: &[Block]) -> Vec3 {
    point + Vec3::NEG_Y * first_hit(point, Vec3::NEG_Y, blocks).unwrap_or(0.0)
}
