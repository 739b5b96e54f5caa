//! The playground. Seen from the origin: stairs ahead, between a slalom and rough ground; ledges to the left; a long
//! ramp and walls to the right; and steep ramps behind.

use glam::{Quat, Vec3, vec3};

use super::{Description, Feature, Plain};
use crate::math::{atan2, cos, forward, sin, yaw_rotation};
use crate::world::{Block, Flight, Layout, Marking};

pub const SCENE: Description = Description { layout, camera: None, features: &[Feature::Walls], begin: Plain::begin };

fn layout() -> Layout {
    let mut layout = Layout::default();
    layout.stairs();
    layout.ledges();
    layout.ramps();
    layout.walls();
    layout.rough_ground();
    layout.circle();
    layout.slalom();
    layout
}

/// Without trailing zeros.
fn length_label(metres: f32) -> String {
    let millimetres = (1000.0 * metres).round();
    if metres < 1.0 { format!("{} cm", millimetres / 10.0) } else { format!("{} m", millimetres / 1000.0) }
}

impl Layout {
    /// Writes on a surface with this normal, for a reader who faces along `toward`.
    fn label(&mut self, text: String, at: Vec3, normal: Vec3, toward: Vec3, size: f32) {
        let right = toward.cross(Vec3::Y);
        self.markings.push(Marking::Label { text, at, right: right * size, up: normal.cross(right) * size });
    }

    /// A bridge: a public building's stairs up, and a cellar's down.
    fn stairs(&mut self) {
        const X: [f32; 2] = [-1.5, 1.5];
        const HEIGHT: f32 = 2.04;
        let gentle = Flight { x: X, start: 6.0, risers: 12, rise: HEIGHT / 12.0, tread: 0.32 };
        let steep = Flight { x: X, start: 15.0, risers: 10, rise: HEIGHT / 10.0, tread: -0.3 };
        self.ledge(X, [gentle.end(), steep.end()], HEIGHT);
        for flight in [gentle, steep] {
            let up = Vec3::Z * flight.tread.signum();
            self.label(length_label(flight.rise), Vec3::Z * flight.start - up * 0.5, Vec3::Y, up, 0.4);
            self.blocks.extend(flight.steps());
            self.flights.push(flight);
        }
    }

    /// A level block, with its height written on its top and on the side that faces the middle of the scene.
    fn ledge(&mut self, x: [f32; 2], z: [f32; 2], height: f32) {
        let block = Block::ledge(x, z, height);
        let outward = Vec3::X * block.centre.x.signum();
        let size = (0.6 * height).min(0.4).min(0.45 * block.half_size.z);
        let side = block.centre.with_y((height - 0.5).max(height / 2.0)) - outward * block.half_size.x;
        self.label(length_label(height), side, -outward, outward, size);
        self.label(length_label(height), block.centre.with_y(height), Vec3::Y, Vec3::Z, 0.35);
        self.blocks.push(block);
    }

    fn ledges(&mut self) {
        // Steps up to terraces, each one jump above the last. Drops of 0.2, 0.82 and 4 m land at 0.25, 0.5 and 1.
        let edges = [-1.0, 0.0, 1.0, 2.0, 6.0, 9.0, 12.0, 15.0, 19.0];
        for (z, height) in edges.windows(2).zip([0.2, 0.4, 0.6, 0.82, 1.6, 2.4, 3.2, 4.0]) {
            self.ledge([5.5, 9.0], [z[0], z[1]], height);
        }
        // Two boxes to hop on, and a kerb to step on.
        for (z, height) in [(-7.0, 0.5), (-10.0, 0.3), (-13.0, 0.1)] {
            self.ledge([6.0, 8.0], [z, z + 2.0], height);
        }
    }

    fn ramp(&mut self, x: [f32; 2], z: [f32; 2], height: f32) {
        let (block, run) = (Block::ramp(x, z, height), z[1] - z[0]);
        let at = vec3(block.centre.x, 0.0, z[0]).lerp(vec3(block.centre.x, height, z[1]), 0.7 / run.abs());
        let degrees = (2.0 * atan2(height, run.abs())).round() / 2.0;
        self.label(format!("{degrees}°"), at, block.up(), Vec3::Z * run.signum(), 0.5);
        self.blocks.push(block);
    }

    fn ramps(&mut self) {
        self.ramp([-9.0, -5.5], [2.0, 11.0], 2.0);
        self.ledge([-9.0, -5.5], [11.0, 15.0], 2.0);

        let (deck, height) = (-13.0, 1.8);
        for (x, degrees) in [([1.3, 3.9], 15.0), ([-1.3, 1.3], 25.0), ([-3.9, -1.3], 35.0)] {
            self.ramp(x, [deck + height * cos(degrees) / sin(degrees), deck], height);
        }
        // The deck is a little wider, so that the ramps' buried ends do not show through its sides.
        self.blocks.push(Block::ledge([-3.92, 3.92], [deck - 3.0, deck], height));
        self.label(length_label(height), vec3(0.0, height, deck - 1.5), Vec3::Y, Vec3::NEG_Z, 0.35);
    }

    /// All too high to jump: a straight wall, a square corner on its near side, and a sharp one on its far side.
    fn walls(&mut self) {
        self.blocks.push(Block::ledge([-6.4, -6.0], [-9.0, -1.0], 2.4));
        self.blocks.push(Block::ledge([-6.4, -4.2], [-9.4, -9.0], 2.4));
        let middle = vec3(-6.4, 2.39, -9.0) + forward(45.0) * 2.5;
        self.blocks.push(Block::under(middle, vec3(0.2, 1.195, 2.5), yaw_rotation(45.0)));
    }

    /// Broken paving: each slab has a height and a tilt of its own.
    fn rough_ground(&mut self) {
        const SLAB: f32 = 0.7;
        for (row, column) in (0..9).flat_map(|row| (0..4).map(move |column| (row, column))) {
            // Steps of the golden angle never fall into a pattern that the eye can find.
            let turn = 137.5 * (row * 4 + column) as f32;
            let rim = row == 0 || row == 8 || column == 0 || column == 3;
            let height = if rim { 0.085 } else { 0.13 } + 0.03 * sin(2.7 * turn);
            let top = vec3(-4.7 + SLAB * column as f32, height, 5.0 + SLAB * row as f32);
            let tilt = Quat::from_axis_angle(forward(turn), (5.5 + 2.5 * sin(1.3 * turn)).to_radians());
            self.blocks.push(Block::under(top, vec3(SLAB / 2.0 + 0.02, 0.15, SLAB / 2.0 + 0.02), tilt));
        }
    }

    /// About the origin, and just wide enough to run round.
    fn circle(&mut self) {
        const RADIUS: f32 = 4.0;
        let points = (0..=72).map(|step| forward(5.0 * step as f32) * RADIUS).collect();
        self.markings.push(Marking::Line { points, dashed: false });
        self.label(format!("r {RADIUS} m"), Vec3::Z * (RADIUS - 0.45), Vec3::Y, Vec3::Z, 0.3);
    }

    fn slalom(&mut self) {
        let (first, spacing, posts) = (vec3(3.5, 0.0, 6.0), 3.0, 5);
        for post in 0..posts {
            let top = first + vec3(0.0, 1.3, spacing * post as f32);
            self.blocks.push(Block::under(top, vec3(0.06, 0.65, 0.06), Quat::IDENTITY));
        }
        let weave = |gaps: f32| first + vec3(0.8 * cos(180.0 * gaps), 0.0, spacing * gaps);
        let points = (-6..=12 * posts - 5).map(|step| weave(step as f32 / 12.0)).collect();
        self.markings.push(Marking::Line { points, dashed: true });
    }
}
