//! Choosing a target, and the clip and the turn that reach it.

use glam::Vec3;

use crate::math::{planar, wrap, yaw_of};
use crate::params::CombatParams;
use crate::world::{World, clear_distance};

/// A normal attack reaches this far, and a long one this much further, in metres.
const REACH: f32 = 1.5;
pub const LONGEST_SHIFT: f32 = 4.0;
/// Sight lines run at this height above the feet.
const CHEST_HEIGHT: f32 = 1.3;

/// The soft lock: of the foes in range and in plain view, at any bearing, the one nearest the heading `toward`.
pub fn soft_lock(
    from: Vec3,
    toward: f32,
    foes: impl Iterator<Item = (usize, Vec3)>,
    range: f32,
    world: &World,
) -> Option<usize> {
    let in_view = |&(_, foe): &(usize, Vec3)| {
        let (direction, distance) = (foe - from).normalize_and_length();
        distance <= range && clear_distance(world.blocks(), from + Vec3::Y * CHEST_HEIGHT, direction, 0.0) >= distance
    };
    let off = |foe: Vec3| wrap(yaw_of(planar(foe - from)) - toward).abs();
    foes.filter(in_view).min_by(|a, b| off(a.1).total_cmp(&off(b.1))).map(|(index, _)| index)
}

/// The clip for a bearing, and the degrees that its wind-up adds to its own turn.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    /// Eighths of a turn to the right, from -4 to 4.
    pub index: i32,
    pub correction: f32,
}

impl Heading {
    pub fn toward(bearing: f32, params: &CombatParams) -> Self {
        let index = if params.directional { (bearing / 45.0).round() as i32 } else { 0 };
        let left_over = wrap(bearing - 45.0 * index as f32);
        let sign = if params.naive_correction { -1.0 } else { 1.0 };
        Self { index, correction: sign * left_over * params.correction }
    }

    pub fn turn(self) -> f32 {
        45.0 * self.index as f32 + self.correction
    }
}

/// The share of the longest shift that brings a target at `distance` just within a normal attack's reach.
pub fn long_weight(distance: f32) -> f32 {
    ((distance - REACH) / LONGEST_SHIFT).clamp(0.0, 1.0)
}
