//! Whole runs of the scenario on screen, as for a sweep. The page makes each a few ticks at a time, so that it stays responsive.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::course::{Attempt, Grade};
use crate::formats::{Link, Scenario, View};
use crate::render::Orbit;
use crate::replay::Simulation;

/// Why a link would not open, as one to a very long recording would not.
#[wasm_bindgen]
pub fn problem_of_link(link: &str) -> Option<String> {
    Link::read(link).err().map(|problem| problem.to_string())
}

/// One run of a whole scenario.
#[wasm_bindgen]
pub struct Trial(pub(super) Attempt);

#[wasm_bindgen]
impl Trial {
    /// Runs a tick, and returns the progress: 1 at the end.
    pub fn step(&mut self) -> f64 {
        if self.0.step() { self.0.progress().min(0.99) } else { 1.0 }
    }

    pub fn grade(&self) -> Result<Ts<Grade>, JsError> {
        Ok(self.0.grade().into_ts()?)
    }
}

/// A copy of the sandbox's scenario, to be run with other values.
#[wasm_bindgen]
pub struct Experiment(Scenario);

#[wasm_bindgen]
impl Experiment {
    /// With this parameter at this value throughout. A switch is 0 or 1.
    pub fn trial(&self, id: &str, value: f64) -> Result<Trial, JsError> {
        let mut scenario = self.0.clone();
        scenario.set_typed(id, &value.to_string())?;
        let params = scenario.params;
        scenario.hold([id], &params);
        Ok(Trial(Attempt::new(Simulation::new(scenario))))
    }

    /// Whether the sandbox still has this scenario, leaving one parameter aside.
    pub fn is_current(&self, sandbox: &Sandbox, id: &str) -> bool {
        let mut both = [self.0.clone(), settled(sandbox, self.0.seconds())];
        both.iter_mut().for_each(|scenario| scenario.hold([id], &self.0.params));
        both[0] == both[1]
    }
}

/// The scenario that replays the whole timeline, as a file.
#[wasm_bindgen]
pub fn recording_file(sandbox: &Sandbox) -> String {
    sandbox.playback.whole().to_json()
}

/// The seconds of the whole run: its stated length, or else what has been played or scripted.
#[wasm_bindgen]
pub fn run_length(sandbox: &Sandbox) -> f64 {
    let scenario = sandbox.simulation().scenario();
    let played = (sandbox.playback.length() * 10.0).ceil() / 10.0;
    scenario.seconds.unwrap_or(if scenario.input.is_empty() { played.max(scenario.seconds()) } else { played })
}

#[wasm_bindgen]
pub fn experiment_on(sandbox: &Sandbox, seconds: f64) -> Experiment {
    Experiment(settled(sandbox, seconds))
}

/// That run as a scenario's file.
#[wasm_bindgen]
pub fn settled_file(sandbox: &Sandbox, seconds: f64) -> String {
    settled(sandbox, seconds).to_json()
}

/// A link's fields for the plots and overlays of this view, with the present camera and twin.
#[wasm_bindgen]
pub fn shown_fields(sandbox: &Sandbox, view: Ts<View>) -> Result<String, JsError> {
    let Orbit { yaw, pitch, distance } = sandbox.cameras.run.orbit();
    let (camera, twin) = (Some([yaw, pitch, distance]), sandbox.twin_view(&sandbox.playback.settled()));
    Ok(View { camera, twin, build: None, ..view.to_rust()?.shown() }.fields().collect::<Vec<_>>().join("&"))
}

/// The present input, with the sliders that the user has moved where they now are, from the start.
fn settled(sandbox: &Sandbox, seconds: f64) -> Scenario {
    let mut scenario = sandbox.playback.settled();
    let seconds = *scenario.seconds.insert(seconds.clamp(0.0, crate::formats::MAX_SECONDS));
    scenario.input.retain(|cue| cue.at < seconds);
    scenario
}
