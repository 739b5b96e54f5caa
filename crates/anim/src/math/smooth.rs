//! Easing and smoothing. The one unit of smoothing is the half-life, in seconds.

use std::ops::{Add, Mul, Sub};

/// A number or a vector: anything that can be interpolated.
pub trait Linear: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Linear for T {}

/// `from` at a share of 0, and `to` at 1.
pub fn lerp<T: Linear>(from: T, to: T, share: f32) -> T {
    from + (to - from) * share
}

/// How far `x` lies from `from` to `to`, clamped to 0..1.
#[inline]
pub fn ramp(from: f32, to: f32, x: f32) -> f32 {
    if from == to { f32::from(x >= to) } else { ((x - from) / (to - from)).clamp(0.0, 1.0) }
}

/// Like [`ramp`], but starting and ending at rest.
#[inline]
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    let u = ramp(from, to, x);
    u * u * (3.0 - 2.0 * u)
}

/// The cubic from `from` to `to` as `u` runs 0..1, with the given slopes (per unit of `u`) at its ends.
pub fn hermite<T: Linear>(from: T, from_slope: T, to: T, to_slope: T, u: f32) -> T {
    let v = 1.0 - u;
    lerp(from, to, u * u * (3.0 - 2.0 * u)) + from_slope * (u * v * v) - to_slope * (u * u * v)
}

/// The share of a quantity left after `dt`. A half-life of 0 leaves nothing.
pub fn decay(half_life: f32, dt: f32) -> f32 {
    if half_life > 0.0 { libm::exp2f(-dt / half_life) } else { 0.0 }
}

/// Closes half of the gap to `target` every half-life, at any tick rate.
pub fn damp<T: Linear>(value: T, target: T, half_life: f32, dt: f32) -> T {
    lerp(target, value, decay(half_life, dt))
}

/// A critically damped spring: a damper whose velocity is continuous too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spring<T> {
    /// Where it is.
    pub value: T,
    /// How fast that changes, each second.
    pub velocity: T,
}

impl<T: Linear + Default + PartialEq> Spring<T> {
    /// Advances exactly by `dt`. From rest, half of the gap closes in one half-life.
    #[inline]
    pub fn step(&mut self, target: T, half_life: f32, dt: f32) {
        if half_life < 1e-4 {
            *self = Self { value: target, velocity: self.velocity * 0.0 };
            return;
        }
        if self.value == target && self.velocity == T::default() {
            return;
        }
        // (1 + x) e^-x is one half at x = 1.678.
        let rate = 1.678 / half_life;
        let gap = self.value - target;
        let drift = self.velocity + gap * rate;
        let left = libm::expf(-rate * dt);
        self.value = target + (gap + drift * dt) * left;
        self.velocity = (self.velocity - drift * (rate * dt)) * left;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_the_gap_closes_in_a_half_life_at_any_rate() {
        for ticks in [1, 6, 48] {
            let (mut damped, mut spring) = (1.0f32, Spring { value: 1.0f32, velocity: 0.0 });
            for _ in 0..ticks {
                damped = damp(damped, 0.0, 0.2, 0.2 / ticks as f32);
                spring.step(0.0, 0.2, 0.2 / ticks as f32);
            }
            assert!((damped - 0.5).abs() < 1e-3 && (spring.value - 0.5).abs() < 1e-3);
        }
    }
}
