//! The run as the page opens, tunes, plays and links it. Each feature's file has the functions that read or change it further.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::cameras::{Cameras, Spot};
use super::chosen::ChosenNode;
use crate::formats::{Link, Scenario, TwinView, View};
use crate::input::{Gait, Mode};
use crate::params::{Params, Value};
use crate::render::{Camera, Orbit};
use crate::replay::{Playback, Recording, Simulation, Twin};
use crate::retarget::AssetLibrary;

/// Metres. The camera glides after a figure that has been moved less than this.
const FOLLOWED: f32 = 0.5;

#[wasm_bindgen]
pub struct Sandbox {
    pub(crate) playback: Playback,
    pub(super) cameras: Cameras,
    pub(super) chosen: Option<ChosenNode>,
    pub(super) assets: AssetLibrary,
    /// Why some of the scenario's imports are not in use.
    pub(super) import_problems: Vec<String>,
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

#[wasm_bindgen]
impl Sandbox {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let (playback, cameras) = (Playback::new(Scenario::default()).in_slices(), Cameras::new());
        let (chosen, assets, import_problems) = Default::default();
        Self { playback, cameras, chosen, assets, import_problems }
    }

    /// Starts at tick 0 with all that is valid in a scenario's JSON or a link. Where that says nothing of the camera,
    /// `keep_camera` leaves it as the user has turned it.
    pub fn open(&mut self, text: &str, keep_camera: bool) -> Result<Ts<Opened>, JsError> {
        let (link, problems) = crate::course::open(text);
        let problems: Vec<String> = problems.iter().map(ToString::to_string).collect();
        let Some(Link { mut scenario, view }) = link else {
            return Ok(Opened { view: None, scripted: false, problems }.into_ts()?);
        };
        if problems.iter().any(|problem| problem.starts_with("graph")) {
            // The last good graph keeps running.
            scenario.graph = self.simulation().scenario().graph.clone();
        }
        if problems.iter().any(|problem| problem.starts_with("scripts")) {
            scenario.scripts = self.simulation().scenario().scripts.clone();
        }
        let scripted = !scenario.input.is_empty() || scenario.seconds.is_some() || view.paused.is_some();
        let camera = view.camera.or(self.camera_view().filter(|_| keep_camera));
        self.attach(&mut scenario);
        self.playback = Playback::new(scenario).in_slices();
        if let Some(twin) = &view.twin {
            self.playback.set_twin(Some(Twin::of_view(twin, self.simulation().scenario())?));
            self.cameras.twin_mode = twin.mode;
        }
        self.aim(camera);
        Ok(Opened { view: Some(view), scripted, problems }.into_ts()?)
    }

    /// Changes a parameter from the shown tick on, to a value given as text, or returns why it cannot.
    pub fn set(&mut self, id: &str, text: &str) -> Option<String> {
        match Params::spec(id).and_then(|spec| spec.parse(text)) {
            Ok(value) => self.playback.set(id, value).err().map(|e| e.to_string()),
            Err(error) => Some(error.to_string()),
        }
    }

    /// Gives parameters values for the whole run, and returns why some could not have them.
    pub fn hold(&mut self, ids: Vec<String>, texts: Vec<String>) -> Result<Vec<String>, JsError> {
        let (mut values, mut problems) = (Vec::new(), Vec::new());
        for (id, text) in ids.iter().zip(texts) {
            match Params::spec(id).and_then(|spec| spec.parse(&text)) {
                Ok(value) => values.push((id.as_str(), value)),
                Err(error) => problems.push(error.to_string()),
            }
        }
        self.rewrite(|playback| playback.hold(&values))?;
        Ok(problems)
    }

    /// Every parameter's value in the catalogue's order, with switches as 0 and 1.
    pub fn values(&self) -> Vec<f64> {
        numbers(self.simulation().params())
    }

    pub fn take_over(&mut self) {
        self.playback.take_over();
    }

    /// Holds the stick, relative to the camera, and looks where the camera does.
    pub fn steer(&mut self, right: f32, forward: f32, gait: Ts<Gait>, mode: Ts<Mode>) -> Result<(), JsError> {
        let (orbit, gait, mode) = (self.cameras.run.orbit(), gait.to_rust()?, mode.to_rust()?);
        self.playback.edit(|simulation| {
            simulation.steer([right, forward], orbit.yaw, gait);
            // The camera starts a little above the figure, and that counts as level.
            simulation.set_pitch(Orbit::default().pitch - orbit.pitch);
            simulation.set_mode(mode);
        });
        Ok(())
    }

    pub fn jump(&mut self) {
        self.playback.edit(Simulation::jump);
    }

    pub fn roll(&mut self) {
        self.playback.edit(Simulation::roll);
    }

    pub fn gesture(&mut self, name: &str) {
        self.playback.edit(|simulation| _ = simulation.gesture(name));
    }

    pub fn drop_from(&mut self, height: f32) {
        self.playback.edit(|simulation| simulation.drop_from(height));
    }

    pub fn signal(&self, id: &str) -> Option<f32> {
        self.simulation().signal(id)
    }

    pub fn digest(&self) -> String {
        self.simulation().digest()
    }

    /// The link that replays the run up to the shown tick.
    pub fn recording_link(&self, view: Ts<View>) -> Result<String, JsError> {
        Ok(self.link(self.simulation().recording(), view.to_rust()?))
    }

    /// The link that replays the whole timeline.
    pub fn timeline_link(&self, view: Ts<View>) -> Result<String, JsError> {
        Ok(self.link(self.playback.whole(), view.to_rust()?))
    }

    /// The seconds of that link.
    pub fn timeline_seconds(&self) -> f64 {
        self.playback.whole().seconds()
    }

    /// The link to the scene, the graph, the scripts and the present parameters, without input.
    pub fn settings_link(&self, view: Ts<View>) -> Result<String, JsError> {
        let (played, params) = (self.simulation().scenario(), *self.simulation().params());
        let (imports, graph, scripts) = (played.imports().clone(), played.graph.clone(), played.scripts.clone());
        let scenario =
            Scenario { scene: played.scene, seed: played.seed, params, graph, scripts, imports, ..Scenario::default() };
        Ok(self.link(scenario, view.to_rust()?))
    }

    /// Plays `seconds` more. Returns false when it has stopped at the end.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let tick = self.simulation().ticks();
        let playing = self.playback.advance(seconds);
        if self.simulation().ticks() < tick {
            self.cut();
        }
        playing
    }

    pub fn seek(&mut self, tick: u32) {
        self.travel(|playback| playback.seek(tick));
    }

    /// It may take several frames to get there.
    pub fn head_for(&mut self, time: f64) {
        self.travel(|playback| playback.head_for(time));
    }

    pub fn head_for_tick(&mut self, tick: u32) {
        self.travel(|playback| playback.head_for_tick(tick));
    }

    /// The shown tick, or the one that the run is on its way to.
    pub fn wanted_tick(&self) -> u32 {
        self.playback.wanted_tick()
    }

    pub fn arrive(&mut self) {
        self.travel(Playback::arrive);
    }

    /// Goes to the start, from where each parameter that was changed at the playhead has its last value.
    pub fn replay(&mut self) {
        self.travel(Playback::replay);
    }

    /// An empty range ends the loop.
    pub fn set_loop(&mut self, from: f64, to: f64) {
        self.playback.set_loop(Some([from, to]));
    }

    /// Records some more of what lies ahead. Returns false once it is all there.
    pub fn look_ahead(&mut self, ticks: u32) -> bool {
        self.playback.look_ahead(ticks)
    }

    /// Turns the camera by these degrees, and multiplies its distance by `zoom`.
    pub fn orbit(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        let now = self.cameras.run.orbit();
        self.cameras.run.set_orbit(Orbit {
            yaw: now.yaw + yaw,
            pitch: now.pitch + pitch,
            distance: now.distance * zoom,
        });
    }
}

impl Sandbox {
    /// At the shown tick.
    pub(super) fn simulation(&self) -> &Simulation {
        self.playback.simulation()
    }

    /// Changes the run's past. The cameras cut only if that has put the figure elsewhere, so that a drag is smooth.
    pub(super) fn rewrite<T>(&mut self, change: impl FnOnce(&mut Playback) -> T) -> T {
        let place = |this: &Self| this.simulation().joint_position("hips").unwrap_or_default();
        let before = place(self);
        let result = change(&mut self.playback);
        if place(self).distance(before) > FOLLOWED {
            self.cut();
        }
        result
    }

    pub(super) fn camera_view(&self) -> Option<[f32; 3]> {
        self.cameras.view(self.simulation().scenario().scene)
    }

    /// Cuts to this view, or else to the scene's usual one.
    pub(super) fn aim(&mut self, view: Option<[f32; 3]>) {
        self.cameras.aim(view, self.simulation().scenario().scene);
        self.cut();
    }

    /// Seen from the present camera, with the twin, and with the sliders' present values readable.
    fn link(&self, scenario: Scenario, view: View) -> String {
        let view = View { camera: self.camera_view(), twin: self.twin_view(&scenario), ..view };
        Link { scenario, view }.write_as_of(self.simulation().time() + 1e-6)
    }

    pub(super) fn recording(&self, twin: bool) -> Option<&Recording> {
        if twin { self.playback.twin() } else { Some(self.playback.run()) }
    }

    /// The cameras follow a step, and cut to anything further.
    fn travel(&mut self, go: impl FnOnce(&mut Playback)) {
        let tick = self.simulation().ticks();
        go(&mut self.playback);
        if tick.abs_diff(self.simulation().ticks()) > 1 {
            self.cut();
        }
    }

    pub(super) fn run_or_twin(&self, twin: bool) -> &Simulation {
        self.playback.twin().filter(|_| twin).unwrap_or(self.playback.run()).simulation()
    }

    pub(super) fn twin_view(&self, run: &Scenario) -> Option<TwinView> {
        Some(self.playback.twin()?.simulation().as_twin().to_view(self.cameras.twin_mode, run))
    }

    /// Puts the cameras on their figures at once, after a jump in time.
    pub(super) fn cut(&mut self) {
        self.cameras.cut(&self.playback);
    }

    pub(super) fn half_with(&self, spot: Spot) -> (&Camera, &Recording, Spot) {
        self.cameras.half_with(&self.playback, spot)
    }

    /// For a new run. The demonstration starts again every few seconds, and must not wait for its clips to be baked.
    pub(super) fn attach(&mut self, scenario: &mut Scenario) {
        let present = self.simulation().scenario();
        if scenario.imports() == present.imports() {
            scenario.cast = present.cast.clone();
        } else {
            self.import_problems = self.problems_attaching(scenario);
        }
    }

    pub(super) fn problems_attaching(&self, scenario: &mut Scenario) -> Vec<String> {
        scenario.attach_captured(&self.assets).iter().map(ToString::to_string).collect()
    }
}

pub(super) fn numbers(params: &Params) -> Vec<f64> {
    let number = |value| match value {
        Value::Switch(on) => f64::from(on),
        Value::Number(number) => number,
    };
    Params::specs().map(|spec| number(spec.get(params))).collect()
}
