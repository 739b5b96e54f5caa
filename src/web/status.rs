//! What the page shows of the run, gathered once a frame.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::creature::CreatureStatus;
use super::fight::{FightStatus, fight_status};
use super::sandbox::Sandbox;
use super::twin::{TwinStatus, twin_status};
use crate::metrics::Metrics;
use crate::scenes::{Feature, Scene};
use crate::script::Stopped;

#[derive(Serialize, Tsify)]
pub struct Status {
    scene: Scene,
    features: &'static [Feature],
    seed: u32,
    /// Changes whenever the graph does.
    graph: u32,
    /// The fault that has ended the scripts, at or before this tick.
    stopped: Option<Stopped>,
    tick: u32,
    time: f64,
    /// The time that the run is on its way to, and from 0 to 1 how far it or its twin has got.
    heading: Option<f64>,
    progress: Option<f64>,
    out_of_time: bool,
    /// The entries of the input.
    cues: usize,
    /// Whether a joint is grabbed.
    holding: bool,
    /// Of the whole run, and of the ticks since a parameter last changed.
    metrics: Metrics,
    recent: Metrics,
    /// The timeline's first and last second, and the part of it that repeats.
    span: [f64; 2],
    looped: Option<[f64; 2]>,
    /// Whether the scenario states its length.
    ends: bool,
    twin: Option<TwinStatus>,
    /// Whether the player's sword is drawn, or is being drawn.
    armed: bool,
    /// Whether motion matching is at work, and the m/s that are asked for and that its takes reach, if those fall short.
    matching: bool,
    shortfall: Option<[f32; 2]>,
    fight: Option<FightStatus>,
    creature: Option<CreatureStatus>,
}

#[wasm_bindgen]
pub fn status_of(sandbox: &Sandbox) -> Result<Ts<Status>, JsError> {
    let (simulation, run) = (sandbox.simulation(), sandbox.playback.run());
    let status = Status {
        scene: simulation.scenario().scene,
        features: simulation.scenario().scene.description().features,
        seed: simulation.scenario().seed,
        graph: simulation.scenario().graph.serial,
        stopped: simulation.script_fault().cloned(),
        tick: simulation.ticks(),
        time: simulation.time(),
        heading: sandbox.playback.is_travelling().then(|| sandbox.playback.wanted_time()),
        progress: sandbox.playback.progress(),
        out_of_time: run.out_of_time(),
        cues: simulation.scenario().input.len(),
        holding: simulation.is_holding(),
        metrics: simulation.metrics(),
        recent: run.metrics_since_change(),
        span: [run.span().0, sandbox.playback.length()],
        looped: sandbox.playback.looped(),
        ends: simulation.scenario().seconds.is_some(),
        twin: twin_status(sandbox),
        armed: simulation.player().arms.sword.is_ready(),
        matching: simulation.player().capsule().paces.is_some(),
        shortfall: simulation.player().capsule().shortfall,
        fight: fight_status(sandbox),
        creature: simulation.creature().map(CreatureStatus::of),
    };
    Ok(status.into_ts()?)
}
