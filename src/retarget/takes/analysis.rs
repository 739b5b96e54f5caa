//! A study as the marker editor plots it.

use serde::Serialize;

use super::cast::cast;
use super::{Markers, Study};
use crate::clips::Roles;
use crate::retarget::AssetLibrary;

/// The most points in one of the page's curves.
const PLOTTED: usize = 480;

/// Its curves are evenly spaced over the clip.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Analysis {
    pub seconds: f32,
    pub markers: Markers,
    pub speed: Vec<f32>,
    pub distance: Vec<f32>,
    pub sole_heights: [Vec<f32>; 2],
    pub body_yaw: Vec<f32>,
    pub blade_speed: Vec<f32>,
    /// What was done to the clip, and why it cannot play its role if so.
    pub notes: Vec<String>,
    pub problem: Option<String>,
}

impl Analysis {
    pub fn of(study: &Study, assets: &AssetLibrary) -> Self {
        let (take, outcome) = (&study.take, cast(study, &mut Roles::default(), assets));
        let seconds = study.start + take.seconds;
        let count = ((seconds / take.interval()).round() as usize + 1).min(PLOTTED);
        let plot = |values: &[f32]| -> Vec<f32> {
            (0..count)
                .map(|point| take.read(values, seconds * point as f32 / (count - 1) as f32 - study.start))
                .collect()
        };
        let speeds: Vec<f32> = study.speeds.iter().map(|speed| speed * study.speed_scale()).collect();
        let mut travelled = 0.0;
        let distances = speeds.iter().map(|speed| {
            travelled += speed * take.interval();
            travelled
        });
        Self {
            seconds,
            markers: study.markers.clone().later_by(study.start),
            distance: plot(&distances.collect::<Vec<_>>()),
            speed: plot(&speeds),
            sole_heights: [0, 1].map(|side| plot(&take.each(|key| key.feet[side].lowest()))),
            body_yaw: plot(&take.body_yaw(study.heading)),
            blade_speed: plot(&take.strike_speeds(study.wanted.role)),
            notes: study.notes.iter().cloned().chain(outcome.clone().ok()).collect(),
            problem: outcome.err(),
        }
    }
}
