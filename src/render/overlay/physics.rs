//! The ragdoll laid open: its bodies, limits, contacts and centre of mass.

use glam::{Mat4, Vec3};

use super::physics_tools::ground_under;
use super::{Sketch, circle};
use crate::math::{cos, sin};
use crate::physics::view::{self, Capsule};
use crate::render::palette::rgb;
use crate::render::{Frame, Quantity};

/// The length of a limit's spokes, in metres.
const SPOKE: f32 = 0.13;
/// A joint that is this many degrees outside its range is drawn as broken.
const BROKEN: f32 = 5.0;
/// Metres of arrow for the body's weight, and the longest arrow.
const WEIGHT_ARROW: f32 = 0.5;
const WEIGHT: f32 = 687.0;
const LONGEST_ARROW: f32 = 0.8;

/// The simulated body's joints, or the figure's while there is none.
fn joints<'a>(frame: &Frame<'a>) -> &'a [Mat4] {
    frame.physics.simulated.as_ref().map_or(frame.joints, |joints| joints)
}

/// A wire cage for each collision shape. It is thin and grey while no rigid body exists.
pub fn bodies(sketch: &mut Sketch, frame: &Frame) {
    let (colour, thickness) = match frame.physics.simulated {
        Some(_) => (Quantity::Velocity.colour(frame.theme).extend(1.0), 0.004),
        None => (Quantity::Facing.colour(frame.theme).extend(0.5), 0.002),
    };
    for Capsule { ends, radius, .. } in view::capsules(joints(frame)) {
        let axis = (ends[1] - ends[0]).normalize();
        // The outline is turned to the eye, so that two loops are enough to read the shape.
        let side = axis.cross(frame.camera.eye() - ends[0]).normalize_or(axis.any_orthonormal_vector());
        let cap = |end: Vec3, from: f32| {
            (0..=6)
                .map(move |i| from + 30.0 * i as f32)
                .map(move |turn| end + (side * cos(turn) + axis * sin(turn)) * radius)
        };
        let outline: Vec<Vec3> =
            cap(ends[1], 0.0).chain(cap(ends[0], 180.0)).chain([ends[1] + side * radius]).collect();
        sketch.wire(&outline, thickness, colour);
        sketch.wire(&circle(ends[0].midpoint(ends[1]), axis, radius), thickness / 2.0, colour);
    }
}

/// A fan or a cone for each joint's range, and a needle along its bone. A broken limit is red, with a ball on its needle.
pub fn limits(sketch: &mut Sketch, frame: &Frame) {
    for limit in view::limits(joints(frame)) {
        let broken = limit.past > BROKEN;
        let colour = if broken { Quantity::Skid } else { Quantity::Input }.colour(frame.theme);
        let edge: Vec<Vec3> = limit.edge.iter().map(|&way| limit.joint + way * SPOKE).collect();
        let tip = limit.joint + limit.bone * SPOKE * 1.25;
        sketch.wire(&edge, 0.0025, colour.extend(1.0));
        sketch.wire(&[limit.joint, tip], 0.005, Quantity::Facing.colour(frame.theme).extend(1.0));
        if broken {
            sketch.ball(tip, 0.025, colour.extend(1.0));
        }
        for pair in edge.windows(2) {
            sketch.polygon(&[limit.joint, pair[0], pair[1]], colour.extend(0.16));
            sketch.polygon(&[limit.joint, pair[1], pair[0]], colour.extend(0.16));
        }
    }
}

/// A dot wherever the body touches itself, and a dot with an arrow for the force wherever it touches the scene.
pub fn contacts(sketch: &mut Sketch, frame: &Frame) {
    for contact in &frame.physics.contacts {
        let colour = if contact.with_scenery { Quantity::Acceleration } else { Quantity::Twin }.colour(frame.theme);
        sketch.ball(contact.point, 0.018, colour.extend(1.0));
        let length = (contact.force / WEIGHT * WEIGHT_ARROW).min(LONGEST_ARROW);
        if contact.with_scenery && length > 0.02 {
            let neck = length - (0.4 * length).min(0.07);
            let profile = [(0.0, 0.007), (neck, 0.007), (neck, 0.024), (length, 0.0)];
            sketch.lathe(contact.point, contact.normal, &profile, 8, colour.extend(1.0));
        }
    }
}

/// A ball at the centre of mass, and a plumb line to a ring on the ground. Balance needs that ring between the feet.
pub fn centre_of_mass(sketch: &mut Sketch, frame: &Frame) {
    let (centre, ink) = (view::centre_of_mass(frame.joints), Quantity::Facing.colour(frame.theme).extend(1.0));
    let below = ground_under(centre, frame.blocks);
    sketch.ball(centre, 0.045, rgb(0xffc400).extend(1.0));
    sketch.wire(&circle(centre, frame.camera.eye() - centre, 0.048), 0.005, ink);
    sketch.wire(&[centre, below], 0.004, ink);
    sketch.wire(&circle(below, Vec3::Y, 0.06), 0.006, ink);
}
