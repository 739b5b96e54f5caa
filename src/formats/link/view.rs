//! What a link says about the page. None of it affects the simulation.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::fields::typed;
use super::read::{read_graph, read_scripts};
use super::zip::{unzip_json, zip, zip_json};
use super::{Answer, Target, name_of};
use crate::json::{InputError, Located, quoted};
use crate::params::{Params, Value};
use crate::script::Hook;
use crate::trace::Signal;

/// What chat programs and Markdown leave alone in the middle of an address.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b',').remove(b'?');
const LONGEST_QUESTION: usize = 1000;
const LONGEST_LESSON_ID: usize = 80;
/// More can only be repeats.
const MOST_OVERLAYS: usize = 100;
const PLACES_BYTES: usize = 64 << 10;
const BRIEF_BYTES: usize = 512 << 10;

/// A part that is `None` is left as the page has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct View {
    /// Yaw and pitch in degrees, and distance in metres.
    pub camera: Option<[f32; 3]>,
    /// The ids of the signals in each plot.
    pub plots: Option<Vec<Vec<String>>>,
    pub overlays: Option<Vec<Overlay>>,
    /// The tick at which the page opens paused.
    pub paused: Option<u32>,
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub twin: Option<TwinView>,
    /// The id of the open lesson.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub lesson: Option<String>,
    /// A teacher's question, as plain text.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub question: Option<String>,
    /// The ids of the parameters that the page refuses to change.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub locked: Option<Vec<String>>,
    /// An assignment's targets, and the seconds over which they are measured, wherever this link's own run ends.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub targets: Option<Vec<Target>>,
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub over: Option<f64>,
    /// What else an assignment asks, as JSON, and the student's part that the run does not hold.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub brief: Option<String>,
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub answer: Option<Answer>,
    /// The editor that Build has open, and the id of the exercise in the one for code.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub build: Option<Editor>,
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub exercise: Option<String>,
    /// Where the graph editor's boxes have been dragged to: each one's name, and its x and y in pixels.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub places: Option<Vec<(String, i32, i32)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Editor {
    Graph,
    Clips,
    Code,
}

/// A second run of the same input, written as `twin=side&twin.lean.gain=0`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TwinView {
    pub mode: TwinMode,
    /// The checked values in which it differs from the run, by parameter id.
    pub params: BTreeMap<String, Value>,
    /// Its checked graph as JSON, if that is not the run's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub graph: Option<String>,
    /// The same for its scripts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub scripts: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TwinMode {
    #[default]
    Ghost,
    Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Skeleton,
    Capsule,
    Arrows,
    Footprints,
    Chains,
    Matching,
    Sweeps,
    Shield,
    Bodies,
    Limits,
    Contacts,
    Mass,
    Target,
    Navmesh,
    Senses,
    Behaviour,
    Traces,
    Rest,
    Predicted,
    Rejected,
    Support,
    /// Walls hide the figure as a game's would: the camera does not dodge them, and none turns to glass.
    Walls,
}

impl View {
    /// Only how the run is looked at.
    pub(crate) fn shown(&self) -> Self {
        let Self { camera, plots, overlays, twin, build, places, .. } = self.clone();
        Self { camera, plots, overlays, twin, build, places, ..Self::default() }
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = String> {
        let list = |key: &str, items: Vec<String>| format!("{key}={}", items.join(","));
        let packed = |key: &str, json: &Option<String>| {
            Some(format!("{key}={}", zip(&[json.clone()?.into_bytes()], usize::MAX)))
        };
        let fields = [
            self.camera.map(|[yaw, pitch, distance]| format!("camera={yaw:.1},{pitch:.1},{distance:.2}")),
            self.plots.as_ref().map(|plots| list("plots", plots.iter().map(|ids| ids.join(":")).collect())),
            self.overlays.as_ref().map(|overlays| list("overlays", overlays.iter().map(name_of).collect())),
            self.paused.map(|tick| format!("paused={tick}")),
            self.lesson.as_ref().map(|id| format!("lesson={}", utf8_percent_encode(id, ESCAPED))),
            self.question.as_ref().map(|text| format!("question={}", utf8_percent_encode(text, ESCAPED))),
            self.locked.clone().map(|locked| {
                let free = Params::specs().map(|spec| spec.id()).filter(|id| !locked.contains(id)).collect();
                std::cmp::min_by_key(list("locked", locked), list("unlocked", free), String::len)
            }),
            self.targets.as_ref().map(|targets| list("targets", targets.iter().map(Target::to_string).collect())),
            self.over.map(|seconds| format!("over={seconds}")),
            packed("brief", &self.brief),
            self.answer.as_ref().map(|answer| format!("answer={}", zip_json(&serde_json::json!(answer)))),
            self.twin.as_ref().map(|twin| format!("twin={}", name_of(twin.mode))),
            self.twin.as_ref().and_then(|twin| packed("twin.graph", &twin.graph)),
            self.twin.as_ref().and_then(|twin| packed("twin.scripts", &twin.scripts)),
            self.build.map(|editor| format!("build={}", name_of(editor))),
            self.exercise.as_ref().map(|id| format!("exercise={}", utf8_percent_encode(id, ESCAPED))),
            self.places.as_ref().map(|places| format!("places={}", zip_json(&serde_json::json!(places)))),
        ];
        let differences = self.twin.iter().flat_map(|twin| &twin.params);
        fields.into_iter().flatten().chain(differences.map(|(id, value)| format!("twin.{id}={value}")))
    }

    pub(super) fn read_twin_mode(&mut self, text: &str) -> Result<(), InputError> {
        let mode = Located::new(&text.into(), "twin").choice("mode")?;
        self.twin.get_or_insert_default().mode = mode;
        Ok(())
    }

    pub(super) fn read_twin_graph(&mut self, text: &str) -> Result<(), InputError> {
        let graph = read_graph(text).map_err(|error| InputError(format!("twin: {error}")))?;
        self.twin.get_or_insert_default().graph = Some(graph.to_json().to_string());
        Ok(())
    }

    pub(super) fn read_twin_scripts(&mut self, text: &str) -> Result<(), InputError> {
        let scripts = read_scripts(text).map_err(|error| InputError(format!("twin: {error}")))?;
        self.twin.get_or_insert_default().scripts = Some(scripts.to_json().to_string());
        Ok(())
    }

    pub(super) fn read_exercise(&mut self, id: &str) -> Result<(), InputError> {
        Hook::named(id).ok_or_else(|| InputError(format!("exercise: unknown id {}", quoted(id))))?;
        self.exercise = Some(id.to_owned());
        Ok(())
    }

    /// The assignment checks what it says.
    pub(super) fn read_brief(&mut self, text: &str) -> Result<(), InputError> {
        self.brief = Some(unzip_json(text, BRIEF_BYTES).map_err(|fault| fault.of("brief: it"))?.to_string());
        Ok(())
    }

    pub(super) fn read_places(&mut self, text: &str) -> Result<(), InputError> {
        let json = unzip_json(text, PLACES_BYTES).map_err(|fault| fault.of("places: the list"))?;
        self.places = Some(Vec::deserialize(&json).map_err(|cause| InputError(format!("places: {cause}")))?);
        Ok(())
    }

    pub(super) fn read_twin_setting(&mut self, id: &str, text: &str) -> Result<(), InputError> {
        let value = Params::spec(id).and_then(|spec| spec.parse(text));
        let value = value.map_err(|error| InputError(format!("twin: {error}")))?;
        self.twin.get_or_insert_default().params.insert(id.to_owned(), value);
        Ok(())
    }

    /// Whether the course has such a lesson is for the page to say, because courses are loaded at run time.
    pub(super) fn read_lesson(&mut self, id: &str) -> Result<(), InputError> {
        let plain = id.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        if !plain || !(1..=LONGEST_LESSON_ID).contains(&id.len()) {
            return Err(InputError(format!("lesson: must be an id of letters, digits, - and _, not {}", quoted(id))));
        }
        self.lesson = Some(id.to_owned());
        Ok(())
    }

    pub(crate) fn read_question(&mut self, text: &str) -> Result<(), InputError> {
        if text.chars().count() > LONGEST_QUESTION {
            return Err(InputError(format!("question: is longer than {LONGEST_QUESTION} characters")));
        }
        self.question = Some(text.to_owned());
        Ok(())
    }

    /// `key` says whether the listed parameters are the locked ones or the only free ones. A mistyped id spoils no other.
    pub(super) fn read_locks(&mut self, key: &str, text: &str) -> Result<(), InputError> {
        let listed: BTreeSet<&str> = items(text).collect();
        let is_locked = |id: &String| listed.contains(id.as_str()) == (key == "locked");
        self.locked = Some(Params::specs().map(|spec| spec.id()).filter(is_locked).collect());
        let unknown = listed.iter().find(|id| Params::spec(id).is_err());
        unknown.map_or(Ok(()), |id| Err(InputError(format!("{key}: unknown parameter {}", quoted(id)))))
    }

    pub(super) fn read_camera(&mut self, text: &str) -> Result<(), InputError> {
        let [yaw, pitch, distance] = items(text).collect::<Vec<_>>()[..] else {
            return Err(InputError(format!("camera: must be yaw,pitch,distance, not {}", quoted(text))));
        };
        let number = |text, place, range| Located::new(&typed(text), place).number(range).map(|number| number as f32);
        self.camera = Some([
            number(yaw, "camera yaw", -360.0..=360.0)?,
            number(pitch, "camera pitch", -90.0..=90.0)?,
            number(distance, "camera distance", 0.1..=100.0)?,
        ]);
        Ok(())
    }

    pub(super) fn read_plots(&mut self, text: &str) -> Result<(), InputError> {
        if text.split([',', ':']).count() > 2 * Signal::ALL.len() {
            return Err(InputError("plots: too many signals".into()));
        }
        let known = |id: &str| match Signal::from_id(id) {
            Some(_) => Ok(id.to_owned()),
            None => Err(InputError(format!("plots: unknown signal {}", quoted(id)))),
        };
        self.plots = Some(items(text).map(|plot| plot.split(':').map(known).collect()).collect::<Result<_, _>>()?);
        Ok(())
    }

    pub(super) fn read_overlays(&mut self, text: &str) -> Result<(), InputError> {
        let overlay = |name: &str| Located::new(&name.into(), "overlays").choice("overlay");
        self.overlays = Some(items(text).take(MOST_OVERLAYS).map(overlay).collect::<Result<_, _>>()?);
        Ok(())
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').filter(|item| !item.is_empty())
}
