//! The ground: its height and its slope. Nothing overhangs, so there is one surface over each point of the plan.

use glam::Vec3;

use super::{Block, World};
use crate::math::planar;

/// How the ground climbs, seen from far enough for a flight of stairs to be a ramp.
#[derive(Clone, Copy, Debug, Default)]
pub struct Incline {
    /// Level, and pointing uphill. Its length is the metres climbed in one metre.
    pub gradient: Vec3,
    /// The height of one stair, on a flight.
    pub rise: Option<f32>,
}

impl World {
    /// The height of the first surface straight below `point`. The ground plane is always there, and a block
    /// that `point` is inside does not count, so ask from a little above whatever may have sunk.
    pub fn ground_below(&self, point: Vec3) -> f32 {
        self.highest_top(point, 0.0)
    }

    /// The height of the ground at `point`, however high, with each block grown sideways by `margin`.
    pub fn height_at(&self, point: Vec3, margin: f32) -> f32 {
        self.highest_top(point.with_y(f32::INFINITY), margin)
    }

    /// The height that a walker reaches on the way from `from` to over `to`. Ground that rises or falls by more than
    /// `step` at once is a wall or a drop, and leaves the height as it was.
    pub fn height_reached(&self, from: Vec3, to: Vec3, step: f32) -> f32 {
        let metres = planar(to - from).length();
        let step_to = |height: f32, ground: f32| if (ground - height).abs() <= step { ground } else { height };
        if self.is_open(from, metres) {
            return step_to(from.y, 0.0);
        }
        let looks = (metres / 0.12).ceil().clamp(1.0, 32.0);
        let grounds = (1..=looks as u32).map(|look| self.height_at(from.lerp(to, look as f32 / looks), 0.0));
        grounds.fold(from.y, step_to)
    }

    /// The height of the ground at `point` with a bank against every step, so that it never jumps as a limb moves
    /// over it. Tops fade out as they rise above `ceiling`.
    pub fn smooth_ground(&self, point: Vec3, ceiling: f32) -> f32 {
        let bank = |top: Vec3| top.y - planar(point - top).length() - 3.0 * (top.y - ceiling).max(0.0);
        self.near(point, 1.2).map(|block| bank(block.top_near(point))).fold(0.0, f32::max)
    }

    /// The upward normal of the surface that `foot` stands on.
    pub fn ground_normal(&self, foot: Vec3) -> Vec3 {
        let carries = |block: &&Block| block.top_at(foot, 0.0).is_some_and(|top| (top - foot.y).abs() < 0.01);
        self.near(foot, 0.0).find(carries).map_or(Vec3::Y, Block::up)
    }

    /// The gradient of the surface that `foot` stands on: see [`Incline::gradient`].
    pub fn gradient(&self, foot: Vec3) -> Vec3 {
        let up = self.ground_normal(foot);
        -planar(up) / up.y
    }

    pub fn incline(&self, foot: Vec3) -> Incline {
        match self.layout.flights.iter().find(|flight| flight.carries(foot)) {
            Some(flight) => Incline { gradient: Vec3::Z * flight.rise / flight.tread, rise: Some(flight.rise) },
            None => Incline { gradient: self.gradient(foot), rise: None },
        }
    }

    /// The highest surface at or below `point`, with each block grown sideways by `margin`.
    pub(super) fn highest_top(&self, point: Vec3, margin: f32) -> f32 {
        let tops = self.near(point, margin).filter_map(|block| block.top_at(point, margin));
        tops.fold(0.0, |highest, top| if top <= point.y && top > highest { top } else { highest })
    }
}
