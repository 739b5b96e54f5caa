//! The simulation as the page drives it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::playback::Playback;
use crate::input::Gait;
use crate::params::{Params, Value};
use crate::render::{Camera, Orbit};
use crate::sim::{Link, Metrics, Scenario, Simulation, View};
use crate::world::Scene;

#[wasm_bindgen]
pub struct Sandbox {
    pub(super) playback: Playback,
    pub(super) camera: Camera,
}

/// What opening a scenario or link found.
#[derive(Serialize, Tsify)]
pub struct Opened {
    /// Absent if nothing could be read, in which case nothing has changed.
    #[tsify(optional)]
    view: Option<View>,
    /// Whether it says what happens, rather than only how things are set.
    scripted: bool,
    /// What was left out.
    problems: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Status {
    scene: Scene,
    tick: u32,
    time: f64,
    out_of_time: bool,
    /// Of the whole run, and of the ticks since a parameter last changed.
    metrics: Metrics,
    recent: Metrics,
}

#[wasm_bindgen]
impl Sandbox {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { playback: Playback::new(Scenario::default()), camera: Camera::new(Orbit::default()) }
    }

    /// Starts at tick 0 with all that is valid in a scenario's JSON or a link.
    pub fn open(&mut self, text: &str) -> Result<Ts<Opened>, JsError> {
        let (link, problems) = if text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '[']) {
            let (scenario, problems) = Scenario::salvage_json(text);
            (scenario.map(|scenario| Link { scenario, view: View::default() }), problems)
        } else {
            let (link, problems) = Link::salvage(text);
            (Some(link), problems)
        };
        let problems = problems.iter().map(ToString::to_string).collect();
        let Some(Link { scenario, view }) = link else {
            return Ok(Opened { view: None, scripted: false, problems }.into_ts()?);
        };
        let scripted = !scenario.input.is_empty() || scenario.seconds.is_some() || view.paused.is_some();
        self.playback = Playback::new(scenario);
        if let Some([yaw, pitch, distance]) = view.camera {
            self.camera.set_orbit(Orbit { yaw, pitch, distance });
        }
        self.camera.settle(&self.playback.shown_joints());
        Ok(Opened { view: Some(view), scripted, problems }.into_ts()?)
    }

    /// Plays `seconds` more. Returns false when it has stopped at the end.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.playback.advance(seconds)
    }

    pub fn seek(&mut self, tick: u32) {
        let is_cut = tick.abs_diff(self.simulation().ticks()) > 1;
        self.playback.seek(tick);
        if is_cut {
            self.camera.settle(&self.playback.shown_joints());
        }
    }

    /// Changes a parameter to a value given as text, or returns why it cannot.
    pub fn set(&mut self, id: &str, text: &str) -> Option<String> {
        match Params::spec(id).and_then(|spec| spec.parse(text)) {
            Ok(value) => self.playback.simulation.set(id, serde_json::json!(value)).err().map(|e| e.to_string()),
            Err(error) => Some(error.to_string()),
        }
    }

    /// Every parameter's value in the catalogue's order, with switches as 0 and 1.
    pub fn values(&self) -> Vec<f64> {
        let number = |value| match value {
            Value::Switch(on) => f64::from(on),
            Value::Number(number) => number,
        };
        Params::specs().map(|spec| number(spec.get(self.simulation().params()))).collect()
    }

    pub fn take_over(&mut self) {
        self.playback.simulation.drop_future_input();
    }

    /// Holds the stick, relative to the camera.
    pub fn steer(&mut self, right: f32, forward: f32, gait: Ts<Gait>) -> Result<(), JsError> {
        self.playback.simulation.steer([right, forward], self.camera.orbit().yaw, gait.to_rust()?);
        Ok(())
    }

    pub fn jump(&mut self) {
        self.playback.simulation.jump();
    }

    pub fn drop_from(&mut self, height: f32) {
        self.playback.simulation.drop_from(height);
    }

    pub fn status(&self) -> Result<Ts<Status>, JsError> {
        let simulation = self.simulation();
        let status = Status {
            scene: simulation.scenario().scene,
            tick: simulation.ticks(),
            time: simulation.time(),
            out_of_time: self.playback.out_of_time(),
            metrics: simulation.metrics(),
            recent: self.playback.metrics_since_change(),
        };
        Ok(status.into_ts()?)
    }

    pub fn signal(&self, id: &str) -> Option<f32> {
        self.simulation().signal(id)
    }

    /// The end of each recent tick, in seconds.
    pub fn times(&self) -> Vec<f64> {
        self.playback.history.iter().map(|sample| sample.time).collect()
    }

    /// The signal at this index of the catalogue on each recent tick; NaN where it was undefined.
    pub fn series(&self, signal: usize) -> Vec<f32> {
        self.playback.history.iter().filter_map(|sample| sample.values.get(signal).copied()).collect()
    }

    pub fn digest(&self) -> String {
        self.simulation().digest()
    }

    /// The link that replays the run so far, seen from the present camera.
    pub fn recording_link(&self, view: Ts<View>) -> Result<String, JsError> {
        let orbit = self.camera.orbit();
        let camera = (orbit != Orbit::default()).then_some([orbit.yaw, orbit.pitch, orbit.distance]);
        let link = Link { scenario: self.simulation().recording(), view: View { camera, ..view.to_rust()? } };
        Ok(link.write_as_of(self.simulation().time() + 1e-6))
    }

    /// The link to the scene and the present parameters, without input.
    pub fn settings_link(&self, view: Ts<View>) -> Result<String, JsError> {
        let (played, params) = (self.simulation().scenario(), *self.simulation().params());
        let scenario = Scenario { scene: played.scene, seed: played.seed, params, ..Scenario::default() };
        Ok(Link { scenario, view: view.to_rust()? }.write())
    }
}

impl Sandbox {
    pub(super) fn simulation(&self) -> &Simulation {
        &self.playback.simulation
    }
}
