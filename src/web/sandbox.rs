//! The simulation as the page drives it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::chosen::ChosenNode;
use crate::formats::{Link, Scenario, TwinMode, View};
use crate::input::{Gait, Mode};
use crate::params::{Params, Value};
use crate::render::{Camera, Orbit};
use crate::replay::{Playback, Simulation};
use crate::retarget::AssetLibrary;
use crate::scenes::Scene;

/// Metres. The camera glides after a figure that has been moved less than this.
const FOLLOWED: f32 = 0.5;

#[wasm_bindgen]
pub struct Sandbox {
    pub(crate) playback: Playback,
    pub(super) camera: Camera,
    /// Follows the twin in its half of the picture.
    pub(super) twin_camera: Camera,
    pub(super) twin_mode: TwinMode,
    /// Whether a twin beside the run has the left half, as a lesson's Before does.
    pub(super) twin_leads: bool,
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
        let (playback, camera) = (Playback::new(Scenario::default()).in_slices(), Camera::new(Orbit::default()));
        let (twin_mode, twin_leads, chosen, assets, import_problems) = Default::default();
        Self { playback, twin_camera: camera.clone(), camera, twin_mode, twin_leads, chosen, assets, import_problems }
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
        self.open_twin(view.twin.as_ref())?;
        self.aim(camera);
        self.cut();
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
        let (orbit, gait, mode) = (self.camera.orbit(), gait.to_rust()?, mode.to_rust()?);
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

    /// Absent while it is where the scene puts it.
    pub(super) fn camera_view(&self) -> Option<[f32; 3]> {
        let orbit = self.camera.orbit();
        (orbit != usual_orbit(self.simulation().scenario().scene)).then_some([orbit.yaw, orbit.pitch, orbit.distance])
    }

    pub(super) fn aim(&mut self, camera: Option<[f32; 3]>) {
        let usual = usual_orbit(self.simulation().scenario().scene);
        self.camera.set_orbit(camera.map_or(usual, |[yaw, pitch, distance]| Orbit { yaw, pitch, distance }));
    }

    /// Seen from the present camera, with the twin, and with the sliders' present values readable.
    fn link(&self, scenario: Scenario, view: View) -> String {
        let view = View { camera: self.camera_view(), twin: self.twin_view(&scenario), ..view };
        Link { scenario, view }.write_as_of(self.simulation().time() + 1e-6)
    }
}

/// Where the camera is in a scene until the user moves it.
fn usual_orbit(scene: Scene) -> Orbit {
    scene.description().camera.map_or_else(Orbit::default, |[yaw, pitch, distance]| Orbit { yaw, pitch, distance })
}

pub(super) fn numbers(params: &Params) -> Vec<f64> {
    let number = |value| match value {
        Value::Switch(on) => f64::from(on),
        Value::Number(number) => number,
    };
    Params::specs().map(|spec| number(spec.get(params))).collect()
}
