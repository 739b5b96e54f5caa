//! The style of one gait: its timing, and how each part of the body moves through a stride.

use glam::{Vec3, Vec4};
use serde::Deserialize;

use super::figure::{Figure, Part, Trunk};
use crate::math::{cos, hermite, sin, wrap_phase};
use crate::rig::LEG_BONE;
use crate::trace::Side;

/// Phases are shares of a stride from the left foot's strike. `docs/motion.md` describes each field.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GaitStyle {
    pub speed: f32,
    steps_a_minute: f32,
    pub stance: f32,
    pub print: [f32; 2],
    pub toe_out: f32,
    pub strike: f32,
    pub flat_by: f32,
    pub heel_off: f32,
    pub push: f32,
    pub clearance: f32,
    #[serde(default = "whole")]
    pub swing: f32,
    hips_up: Vec<f32>,
    sway: Wave,
    pelvis_pitch: f32,
    pelvis_yaw: Wave,
    pelvis_roll: Wave,
    chest_pitch: f32,
    chest_nod: Wave,
    twist: Wave,
    arm_spread: f32,
    arm_twist: f32,
    upper_arm: Vec<f32>,
    elbow: Vec<f32>,
    thigh: Vec<f32>,
    knee: Vec<f32>,
    foot: Vec<f32>,
}

fn whole() -> f32 {
    1.0
}

/// A cosine, written `[amplitude, phase of its peak]`.
#[derive(Debug, Deserialize)]
struct Wave(f32, f32);

impl Wave {
    fn at(&self, phase: f32) -> f32 {
        self.0 * cos((phase - self.1) * 360.0)
    }
}

/// A smooth curve through evenly spaced samples, at a position counted in samples.
fn spline(sample: impl Fn(isize) -> f32, position: f32) -> f32 {
    let i = position.floor() as isize;
    let slope = |i: isize| (sample(i + 1) - sample(i - 1)) / 2.0;
    hermite(sample(i), slope(i), sample(i + 1), slope(i + 1), position - position.floor())
}

pub(super) fn looped(samples: &[f32], phase: f32) -> f32 {
    let count = samples.len() as isize;
    spline(|i| samples[i.rem_euclid(count) as usize], wrap_phase(phase) * count as f32)
}

fn end_to_end(samples: &[f32], share: f32) -> f32 {
    let last = samples.len() as isize - 1;
    // Past each end the samples carry straight on, so the curve does not flatten there.
    let sample = |i: isize| {
        let end = i.clamp(0, last);
        2.0 * samples[end as usize] - samples[(2 * end - i) as usize]
    };
    spline(sample, share * last as f32)
}

impl GaitStyle {
    /// Seconds for one stride: two steps.
    pub fn period(&self) -> f32 {
        120.0 / self.steps_a_minute
    }

    /// Everything but the legs, at a phase.
    pub fn figure(&self, stand: &Figure, phase: f32) -> Figure {
        let mut figure = *stand;
        let pelvis = Vec4::new(self.pelvis_pitch, self.pelvis_yaw.at(phase), self.pelvis_roll.at(phase), 0.0);
        let chest =
            Vec4::new(self.chest_pitch + self.chest_nod.at(2.0 * phase), self.twist.at(phase), -1.3 * pelvis.z, 0.0);
        figure[Trunk::Hips] = Vec4::new(self.sway.at(phase), looped(&self.hips_up, 2.0 * phase), 0.0, 0.0);
        figure[Trunk::Pelvis] = pelvis;
        figure[Trunk::Chest] = chest;
        // The head cancels most of what the trunk does, to keep the eyes on the way ahead.
        figure[Trunk::Head] = (pelvis + chest) * Vec4::new(-0.65, -0.9, -0.9, 0.0);
        for side in Side::BOTH {
            let phase = phase + 0.5 * side as usize as f32;
            // The arm's curve is measured from the vertical, not from the trunk.
            let swing = looped(&self.upper_arm, phase);
            let elbow = looped(&self.elbow, phase);
            figure[(side, Part::Arm)] = Vec4::new(swing + pelvis.x + chest.x, self.arm_spread, self.arm_twist, elbow);
            figure[(side, Part::Shoulder)].y += 0.1 * swing;
            // The hand trails the forearm.
            figure[(side, Part::Wrist)].y += 0.6 * (looped(&self.upper_arm, phase - 0.06) - swing);
        }
        figure
    }

    /// The measured swing, `share` of the way from toe-off to strike: the ankle's height and its distance ahead of
    /// the root, and the foot's pitch.
    pub fn swing(&self, share: f32) -> (Vec3, f32) {
        let phase = self.stance + (1.0 - self.stance) * share;
        let thigh = end_to_end(&self.thigh, share);
        let shank = thigh - end_to_end(&self.knee, share);
        let up = looped(&self.hips_up, 2.0 * phase) - LEG_BONE * (cos(thigh) + cos(shank));
        (Vec3::new(0.0, up, LEG_BONE * (sin(thigh) + sin(shank))), end_to_end(&self.foot, share))
    }
}
