//! Why the character did what it did: its state graph, recent transitions, blend weights and pose stages.

use serde::Serialize;

use super::Simulation;
use crate::character::{self, Contribution};
use crate::motion::{Motion, SharedMotion, library, rig};
use crate::trace::{Event, Reading, State};

/// How many transitions the log shows.
const LOG_LENGTH: usize = 30;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Edge {
    pub from: &'static str,
    pub to: &'static str,
    pub why: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Transition {
    pub t: f64,
    pub edge: Edge,
    pub numbers: Vec<Reading>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlayingClip {
    pub name: String,
    pub weight: f32,
    pub time: f32,
    pub seconds: f32,
}

/// The family of clips that the present state chooses from: a row for each gait, slowest first.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BlendSpace {
    /// What the columns vary, and their labels.
    pub axis: &'static str,
    pub columns: Vec<&'static str>,
    pub weights: Vec<Vec<f32>>,
}

/// Everything about one tick.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The latest first.
    pub transitions: Vec<Transition>,
    pub clips: Vec<PlayingClip>,
    pub space: BlendSpace,
    pub stages: Vec<Contribution>,
}

fn edge(from: State, to: State, why: &'static str) -> Edge {
    Edge { from: State::NAMES[from as usize], to: State::NAMES[to as usize], why }
}

/// Every transition that the character can make.
pub fn state_graph() -> Vec<Edge> {
    character::edges().map(|(from, to, why)| edge(from, to, why)).collect()
}

impl Simulation {
    /// Explains the last tick, following one joint through the pose stages. `None` if there is no such joint.
    pub fn explain(&self, joint: &str) -> Option<Explanation> {
        let transitions = self.events().iter().rev().filter_map(|timed| match timed.event {
            Event::State { from, to, why, numbers } => Some(Transition {
                t: timed.t,
                edge: edge(from, to, why),
                numbers: numbers.0.into_iter().flatten().collect(),
            }),
            _ => None,
        });
        let clips = self.player().clips().map(|(playhead, weight)| PlayingClip {
            name: playhead.motion.name.clone(),
            weight,
            time: playhead.time,
            seconds: playhead.motion.duration(),
        });
        let overlays = self.scenario().cast.clips.overlays().iter().map(|overlay| {
            let (time, weight) = self.player().overlays.playing(overlay);
            PlayingClip {
                name: format!("{} (additive)", overlay.name),
                weight,
                time,
                seconds: overlay.additive.duration(),
            }
        });
        Some(Explanation {
            transitions: transitions.take(LOG_LENGTH).collect(),
            clips: clips.chain(overlays).collect(),
            space: self.blend_space(),
            stages: self.player().contributions(rig::skeleton().find(joint)?),
        })
    }

    fn blend_space(&self) -> BlendSpace {
        let (state, clips) = (self.player().state(), &self.scenario().cast.clips);
        let (axis, columns): (_, &[&str]) = match state {
            State::Start => ("Direction, °", &["−180", "−135", "−90", "−45", "0", "45", "90", "135", "180"]),
            State::Stop => ("Marker phase", &["0", "0.25", "0.5", "0.75"]),
            State::Pivot => ("Turn, foot ahead", &["left, L", "left, R", "right, L", "right, R"]),
            State::Strafe => ("Travel, °", &["−135", "−90", "−45", "0", "45", "90", "135", "180", "spot"]),
            _ => ("Turn angle, °", &["−45", "0", "45"]),
        };
        let row = |gait: usize| -> Vec<SharedMotion> {
            let own = &clips.gaits()[gait];
            match state {
                State::Start => own.starts.to_vec(),
                State::Stop => own.stops.to_vec(),
                State::Pivot => own.pivots.as_flattened().to_vec(),
                State::Strafe => (-3..=4)
                    .map(|eighths| clips.strafe(gait, eighths))
                    .chain([library().on_the_spot(gait).into()])
                    .collect(),
                _ => own.cycles.to_vec(),
            }
        };
        let weight = |motion: &Motion| {
            self.player().clips().filter(|(playing, _)| playing.motion.is(motion)).map(|clip| clip.1).sum()
        };
        // The sprint borrows the run's strafes, which are shown in the run's row.
        let borrowed = |gait: usize, motion: &Motion| gait == 3 && row(2).iter().any(|own| own.is(motion));
        let cells = |gait| row(gait).iter().map(|m| if borrowed(gait, m) { 0.0 } else { weight(m) }).collect();
        let weights = (0..clips.gaits().len()).map(cells).collect();
        BlendSpace { axis, columns: columns.to_vec(), weights }
    }
}
