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
    /// Over one step.
    hips_up: Loop,
    pelvis_pitch: Loop,
    chest_pitch: Loop,
    neck: Loop,
    /// Over a stride. The right arm is half a stride behind the left.
    sway: Loop,
    pelvis_yaw: Loop,
    pelvis_roll: Loop,
    twist: Loop,
    chest_roll: Loop,
    shrug: Loop,
    upper_arm: Loop,
    arm_spread: Loop,
    arm_twist: Loop,
    elbow: Loop,
    knee_out: Loop,
    /// From toe-off to strike.
    thigh: Vec<f32>,
    knee: Vec<f32>,
    foot: Vec<f32>,
    veer: Vec<f32>,
}

fn whole() -> f32 {
    1.0
}

/// Evenly spaced samples of something that repeats.
#[derive(Debug, Deserialize)]
pub(super) struct Loop(Vec<f32>);

impl Loop {
    pub fn at(&self, phase: f32) -> f32 {
        let count = self.0.len() as isize;
        spline(|i| self.0[i.rem_euclid(count) as usize], wrap_phase(phase) * count as f32)
    }
}

/// A smooth curve through evenly spaced samples, at a position counted in samples.
fn spline(sample: impl Fn(isize) -> f32, position: f32) -> f32 {
    let i = position.floor() as isize;
    let slope = |i: isize| (sample(i + 1) - sample(i - 1)) / 2.0;
    hermite(sample(i), slope(i), sample(i + 1), slope(i + 1), position - position.floor())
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
        let (stride, step) = (|curve: &Loop| curve.at(phase), |curve: &Loop| curve.at(2.0 * phase));
        let pelvis = Vec4::new(step(&self.pelvis_pitch), stride(&self.pelvis_yaw), stride(&self.pelvis_roll), 0.0);
        let chest = Vec4::new(step(&self.chest_pitch), stride(&self.twist), stride(&self.chest_roll), 0.0);
        figure[Trunk::Hips] = Vec4::new(stride(&self.sway), step(&self.hips_up), 0.0, 0.0);
        figure[Trunk::Pelvis] = pelvis;
        figure[Trunk::Chest] = chest;
        // The head cancels most of what the trunk does, to keep the eyes on the way ahead.
        figure[Trunk::Head] += (pelvis + chest) * Vec4::new(-0.65, -0.9, -0.9, 0.0);
        figure[Trunk::Neck].x += step(&self.neck);
        for side in Side::BOTH {
            let phase = phase + 0.5 * side as usize as f32;
            let [swing, spread, twist, elbow, shrug] =
                [&self.upper_arm, &self.arm_spread, &self.arm_twist, &self.elbow, &self.shrug].map(|it| it.at(phase));
            // The arm's swing is measured from the vertical, not from the trunk.
            figure[(side, Part::Arm)] = Vec4::new(swing + pelvis.x + chest.x, spread, twist, elbow);
            figure[(side, Part::Shoulder)] += Vec4::new(shrug, 0.1 * swing, 0.0, 0.0);
            figure[(side, Part::Sole)].w += self.knee_out.at(phase);
            // The hand trails the forearm.
            figure[(side, Part::Wrist)].y += 0.6 * (self.upper_arm.at(phase - 0.06) - swing);
        }
        figure
    }

    /// How fast a swinging ankle is going out of its lane, in metres for a whole swing.
    pub fn veering(&self, share: f32) -> f32 {
        const SPAN: f32 = 0.1;
        let [before, after] = [share - SPAN, share + SPAN].map(|share| end_to_end(&self.veer, share.clamp(0.0, 1.0)));
        (after - before) / (2.0 * SPAN)
    }

    /// The measured swing, `share` of the way from toe-off to strike: how far out the ankle veers, its height and
    /// its distance ahead of the root, and the foot's pitch.
    pub fn swing(&self, side: Side, share: f32) -> (Vec3, f32) {
        let phase = self.stance + (1.0 - self.stance) * share;
        let thigh = end_to_end(&self.thigh, share);
        let shank = thigh - end_to_end(&self.knee, share);
        let up = self.hips_up.at(2.0 * phase) - LEG_BONE * (cos(thigh) + cos(shank));
        let out = -side.sign() * end_to_end(&self.veer, share);
        (Vec3::new(out, up, LEG_BONE * (sin(thigh) + sin(shank))), end_to_end(&self.foot, share))
    }
}
