//! The chains' links, joint limits, spheres and plane.

use glam::{Vec3, Vec4};

use super::{Layers, Sketch, circle};
use crate::math::{cos, sin};
use crate::nodes::{Colliders, LINKS, STRANDS, Strand};
use crate::render::Frame;
use crate::render::palette::{BONE, CHAIN_COLLIDER, CHAIN_LIMIT, rgb};
use crate::rig;

pub fn draw(layers: &mut Layers, frame: &Frame) {
    let (chains, joint) = (frame.readout.chains, |joint: usize| frame.joints[joint]);
    for (index, points) in chains.worn().zip(chains.in_world(joint)) {
        let strand = &STRANDS[index];
        layers.on_top.wire(&points, 0.004, rgb(BONE).extend(1.0));
        let mut axis = joint(strand.anchor).transform_vector3(strand.axis).normalize();
        for i in (0..LINKS).filter(|_| chains.limit < 180.0) {
            cone(&mut layers.on_top, points[i], axis, chains.limit, strand);
            axis = (points[i + 1] - points[i]).normalize_or(axis);
        }
    }
    if !chains.collide || chains.worn().next().is_none() {
        return;
    }
    let (colliders, chest) = (Colliders::on(joint), joint(rig::UPPER_CHEST));
    let (colour, axes) =
        (rgb(CHAIN_COLLIDER).extend(1.0), [chest.x_axis, chest.y_axis, chest.z_axis].map(Vec4::truncate));
    for (centre, radius) in colliders.spheres {
        axes.into_iter().for_each(|axis| layers.on_top.wire(&circle(centre, axis, radius), 0.0013, colour));
    }
    if chains.cape {
        let corners = [(1.0, 0.16), (-1.0, 0.16), (-1.0, -0.34), (1.0, -0.34), (1.0, 0.16)];
        let up = axes[0].cross(colliders.back.normal);
        let across = colliders.back.normal.cross(up) * 0.26;
        let outline = corners.map(|(side, height)| colliders.back.point + across * side + up * height);
        layers.solids.wire(&outline, 0.003, colour);
    }
}

/// The directions that a link may take from its hinge.
fn cone(sketch: &mut Sketch, hinge: Vec3, axis: Vec3, degrees: f32, strand: &Strand) {
    let (length, colour) = (0.45 * strand.link, rgb(CHAIN_LIMIT).extend(1.0));
    let rim = circle(hinge + axis * length * cos(degrees), axis, length * sin(degrees));
    sketch.wire(&rim, 0.0015, colour);
    rim[1..].iter().step_by(6).for_each(|&point| sketch.wire(&[hinge, point], 0.001, colour));
}
