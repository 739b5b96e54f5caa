//! A refinement of the foot lock: what a body does when its pinned foot is getting out of reach.
//!
//! It does as a person would. First the heel comes up, then the hips sink a little, and only then does the foot step.

use anim::Pose;
use glam::Vec3;

use super::FORESIGHT;
use super::pin::{FootPin, TOUCHING};
use crate::math::{Spring, Transform, ease, forward};
use crate::nodes::feet::FootGoals;
use crate::rig::{Foot, HIPS, soft_reach};
use crate::trace::Side;

/// The most that a heel is raised beyond the clip's, in degrees, and the metres of stretch that raise it that far.
const HIGHEST_HEEL: f32 = 32.0;
const FULL_STRETCH: f32 = 0.14;
/// Stretch counts from this many metres short of an easy leg's length.
const EARLY_STRETCH: f32 = 0.03;
/// Only a trailing heel rises: from when the ankle is the first of these metres behind the hip, fully at the second.
const TRAILING: [f32; 2] = [0.05, 0.3];
const HEEL_HALF_LIFE: f32 = 0.04;

/// A foot steps rather than pull the hips down by more than these metres. While it does, they may sink this much more.
const DEEPEST_SINK: f32 = 0.025;
const SINK_WHILE_STEPPING: f32 = 0.15;
/// A foot that is not yet down comes in rather than drop the hips faster than this, in m/s.
const FASTEST_SINK: f32 = 0.9;
/// A sole this many metres up gives way itself, and asks nothing of the hips.
const WELL_CLEAR: f32 = 0.06;
const SINK_HALF_LIFE: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// How far each heel is raised beyond the clip's, in degrees.
    heels: [Spring<f32>; 2],
    /// How far the hips are lowered, in metres.
    sink: Spring<f32>,
}

/// Where the pins have put the feet.
pub struct Legs<'a> {
    /// In model space, with each sole's height.
    pub feet: &'a [Foot; 2],
    pub heights: [f32; 2],
    pub to_model: Transform,
    pub goals: &'a FootGoals,
}

impl Reach {
    /// The clip's foot in model space, with its heel raised if the body has left it behind.
    pub fn pushing_off(
        &mut self,
        side: Side,
        pin: &FootPin,
        pose: &Pose,
        root: Transform,
        goals: &FootGoals,
        dt: f32,
    ) -> Foot {
        let (i, mut foot) = (side as usize, goals.feet[side as usize]);
        let ankle = foot.ankle.translation + root.rotation.conjugate() * pin.offset_in(FORESIGHT);
        let leg = soft_reach::hip(pose, side) - ankle;
        let stretch = leg.length() - goals.extension[i].max(soft_reach::EASY - EARLY_STRETCH);
        let trailing = || ease(TRAILING[0], TRAILING[1], leg.dot(forward(foot.yaw())));
        let heel = if stretch > 0.0 { HIGHEST_HEEL * ease(0.0, FULL_STRETCH, stretch) * trailing() } else { 0.0 };
        self.heels[i].step(heel, HEEL_HALF_LIFE, dt);
        foot.raise_heel(self.heels[i].value);
        foot
    }

    /// Lowers the hips just enough for each grounded leg, and returns how long each leg may be.
    pub fn sink_hips(&mut self, pose: &mut Pose, legs: &Legs, pins: &mut [FootPin; 2], dt: f32) -> [f32; 2] {
        let before = self.sink.value;
        self.sink.step(coming_sink(pose, legs, pins), SINK_HALF_LIFE, dt);
        let lengths = Side::BOTH.map(|side| {
            let (i, pin) = (side as usize, &mut pins[side as usize]);
            let leg: Vec3 = soft_reach::hip(pose, side) - legs.feet[i].ankle.translation;
            let length = soft_reach::soften_pinned(leg.length(), legs.goals.extension[i]);
            let needed = soft_reach::sink_needed(leg, length);
            // A foot held under the clip's, as at a take-off, is a reason to reach down and not to step.
            let allowed = DEEPEST_SINK + (legs.goals.feet[i].lowest() - legs.feet[i].lowest()).max(0.0);
            if needed > allowed && pin.pinned {
                pin.take_step();
            }
            let needed = needed.min(allowed + SINK_WHILE_STEPPING) * ease(WELL_CLEAR, TOUCHING, legs.heights[i]);
            let needed = if pin.pinned { needed } else { needed.min(before + FASTEST_SINK * dt) };
            // The spring lags, and a planted foot cannot wait for it.
            if needed > self.sink.value {
                self.sink = Spring { value: needed, velocity: 0.0 };
            }
            length
        });
        pose.translate(HIPS, Vec3::NEG_Y * self.sink.value);
        lengths
    }

    /// Takes back all but this share of the sink.
    pub fn show_only(&self, weight: f32, pose: &mut Pose) {
        pose.translate(HIPS, Vec3::Y * self.sink.value * (1.0 - weight));
    }
}

/// The sink that a pinned foot is about to need. Starting on it early spares the knee a jolt.
fn coming_sink(pose: &Pose, legs: &Legs, pins: &[FootPin; 2]) -> f32 {
    let need = |side: Side| {
        let (i, pin) = (side as usize, &pins[side as usize]);
        let drift = legs.to_model.rotation * (pin.offset_in(2.0 * FORESIGHT) - pin.offset_in(0.0));
        let leg = soft_reach::hip(pose, side) - legs.feet[i].ankle.translation - drift;
        soft_reach::sink_needed(leg, soft_reach::soften_pinned(leg.length(), legs.goals.extension[i]))
    };
    let pinned = Side::BOTH.into_iter().filter(|&side| pins[side as usize].pinned);
    pinned.map(need).fold(0.0, f32::max).min(2.0 * DEEPEST_SINK)
}
