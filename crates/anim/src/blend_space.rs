//! The weights of a blend space: clips are placed on a line or a plane, and a point among them picks their shares.
//!
//! Both functions fill `weights`, one for each place, with shares that add up to 1. A point on a clip's own place gives
//! that clip alone. No two places may be the same.

use glam::Vec2;

use crate::math::ramp;

/// Shares the weight between the two neighbours of `at`. `places` must rise, and past either end that end has it all.
pub fn on_line(places: &[f32], at: f32, weights: &mut [f32]) {
    weights.fill(0.0);
    let after = places.partition_point(|&place| place <= at).min(places.len() - 1);
    let before = after.saturating_sub(1);
    let share = ramp(places[before], places[after], at);
    weights[before] += 1.0 - share;
    weights[after] += share;
}

/// Gradient band interpolation (Johansen, 2009), which needs no triangulation.
///
/// A clip's weight falls from 1 at its own place to 0 at each other clip's, and the lowest of those slopes counts.
pub fn on_plane(places: &[Vec2], at: Vec2, weights: &mut [f32]) {
    for (weight, &own) in weights.iter_mut().zip(places) {
        let ways = places.iter().filter(|&&other| other != own).map(|&other| other - own);
        *weight = ways.map(|way| 1.0 - (at - own).dot(way) / way.length_squared()).fold(1.0, f32::min).max(0.0);
    }
    // The nearest clip always has at least a half, so the total is never zero.
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
}
