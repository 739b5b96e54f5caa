//! The geometry of the debug overlays.

mod arrows;
mod chains;
mod combat;
mod creature;
mod enemy;
mod markings;
mod marks;
mod physics;
mod physics_tools;
mod sketch;

use glam::{Mat4, Quat, Vec3};
pub use sketch::Sketch;

use super::palette::{BONE, BONE_JOINT, rgb};
use super::pick::bones;
use super::{Frame, Quantity};
use crate::math::{cos, forward, sin};
use crate::sim::Overlay;
use crate::world::{Block, CAPSULE_HEIGHT, CAPSULE_RADIUS};

/// The overlays, sorted by how the scene may hide them.
#[derive(Default)]
pub struct Layers {
    /// Painted on the ground.
    pub decals: Sketch,
    /// In the scene, and faintly visible through whatever hides them.
    pub solids: Sketch,
    /// In front of everything.
    pub on_top: Sketch,
}

impl Layers {
    pub fn of(frame: &Frame) -> Self {
        let mut layers = Self::default();
        if let Some(view) = frame.creature {
            creature::draw(&mut layers, frame, view);
            return layers;
        }
        markings::draw(&mut layers, frame);
        physics_tools::draw(&mut layers, frame);
        combat::effects(&mut layers, frame);
        enemy::moods(&mut layers, frame);
        for overlay in frame.overlays {
            match overlay {
                Overlay::Skeleton => skeleton(&mut layers.on_top, frame.joints),
                Overlay::Capsule => capsule(&mut layers.solids, frame),
                Overlay::Arrows => arrows::draw(&mut layers.solids, frame),
                Overlay::Footprints => marks::draw(&mut layers.decals, frame),
                Overlay::Chains => chains::draw(&mut layers, frame),
                Overlay::Bodies => physics::bodies(&mut layers.on_top, frame),
                Overlay::Limits => physics::limits(&mut layers.on_top, frame),
                Overlay::Contacts => physics::contacts(&mut layers.on_top, frame),
                Overlay::Mass => physics::centre_of_mass(&mut layers.on_top, frame),
                Overlay::Sweeps => combat::sweeps(&mut layers.solids, frame),
                // It repaints the shield, which is a prop.
                Overlay::Shield => {}
                Overlay::Navmesh => enemy::navigation(&mut layers, frame),
                Overlay::Senses => enemy::senses(&mut layers, frame),
                // The page draws it.
                Overlay::Behaviour => {}
                // It is a whole figure, which is drawn as the ghost.
                Overlay::Target => {}
                // These are the creature's.
                Overlay::Traces | Overlay::Rest | Overlay::Predicted | Overlay::Rejected | Overlay::Support => {}
            }
        }
        layers
    }
}

/// Each bone is widest near the joint that moves it.
fn skeleton(sketch: &mut Sketch, joints: &[Mat4]) {
    for (_, from, to) in bones(joints) {
        let (axis, length) = (to - from).normalize_and_length();
        let profile = [(0.0, 0.004), (0.18 * length, 0.01 + 0.035 * length), (length, 0.004)];
        sketch.lathe(from, axis, &profile, 4, rgb(BONE).extend(1.0));
    }
    let ball = [0.0, 45.0, 90.0, 135.0, 180.0].map(|angle| (-0.017 * cos(angle), 0.017 * sin(angle)));
    for joint in joints {
        sketch.lathe(joint.w_axis.truncate(), Vec3::Y, &ball, 8, rgb(BONE_JOINT).extend(1.0));
    }
}

/// A wire cage. The thick rib is at the capsule's front, which may differ from the body's.
fn capsule(sketch: &mut Sketch, frame: &Frame) {
    let colour = Quantity::Facing.colour(frame.theme).extend(0.75);
    let (foot, yaw) = (frame.readout.position, frame.readout.capsule_yaw);
    let ends = [(CAPSULE_RADIUS, -90.0), (CAPSULE_HEIGHT - CAPSULE_RADIUS, 0.0)];
    let on_skin = |height: f32, turn: f32, latitude: f32| {
        foot + Vec3::Y * height + (forward(yaw + turn) * cos(latitude) + Vec3::Y * sin(latitude)) * CAPSULE_RADIUS
    };
    for (height, _) in ends {
        let hoop: Vec<Vec3> = (0..=24).map(|i| on_skin(height, 15.0 * i as f32, 0.0)).collect();
        sketch.wire(&hoop, 0.005, colour);
    }
    for (turn, thickness) in [(0.0, 0.01), (90.0, 0.005), (180.0, 0.005), (270.0, 0.005)] {
        let arc = |(height, from): (f32, f32)| (0..=6).map(move |i| on_skin(height, turn, from + 15.0 * i as f32));
        sketch.wire(&ends.into_iter().flat_map(arc).collect::<Vec<_>>(), thickness, colour);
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
