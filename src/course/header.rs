//! The TOML between a lesson's `+++` lines, with the place of each value that may turn out wrong.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};
use toml::Spanned;

use super::goal::Goal;
use super::source::{Result, Source};
use crate::formats::{Link, Overlay, Scenario, VERSION, View};
use crate::graph::SharedGraph;
use crate::params::Params;
use crate::trace::Signal;

const FENCE: &str = "+++";
/// A challenge is simulated whole at every move of a slider.
const LONGEST_SECONDS: f64 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Better {
    #[default]
    Lower,
    Higher,
}

/// The part of the body that the camera looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Focus {
    #[default]
    Body,
    Feet,
    Chest,
}

/// What the learner is asked before seeing the two sides.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Prediction {
    pub question: String,
    pub options: Vec<String>,
    /// The right option, counted from 1.
    pub answer: usize,
    pub because: String,
}

/// Values by parameter id.
pub type Settings = Option<Spanned<Map<String, Json>>>;
pub type Names = Spanned<Vec<Spanned<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub title: String,
    #[serde(default)]
    pub summary: String,
    pub code: Option<Names>,
    /// A lesson with a figure has no run, and so needs none of the fields that describe one.
    pub figure: Option<Spanned<String>>,
    pub drawing: Option<Spanned<String>>,
    pub moment: Option<Spanned<f64>>,
    #[serde(default)]
    pub focus: Focus,
    pub predict: Option<Spanned<Prediction>>,
    #[serde(default = "absent")]
    pub sliders: Names,
    plots: Option<Vec<Vec<Spanned<String>>>>,
    overlays: Option<Vec<Overlay>>,
    camera: Option<Spanned<[f32; 3]>>,
    scene: Option<Spanned<Json>>,
    seed: Option<Spanned<Json>>,
    /// For all of its runs: a graph's JSON, and sources by exercise.
    graph: Option<Spanned<String>>,
    scripts: Option<Spanned<Json>>,
    #[serde(default = "absent")]
    pub seconds: Spanned<f64>,
    #[serde(default = "absent")]
    pub input: Spanned<Vec<Spanned<Json>>>,
    pub params: Settings,
    pub before: Settings,
    pub after: Settings,
    /// A lesson with these is answered in the graph editor.
    pub graphs: Option<Graphs>,
    pub metric: Option<Spanned<String>>,
    pub better: Option<Better>,
    #[serde(default)]
    pub measure: String,
    pub challenge: Option<Spanned<ChallengeHeader>>,
    /// A second challenge, for once the first is passed.
    pub then: Option<Spanned<ChallengeHeader>>,
}

/// Each is a graph's JSON. The challenge starts from the first, and the second solves it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Graphs {
    before: Spanned<String>,
    after: Spanned<String>,
}

fn absent<T: Default>() -> Spanned<T> {
    Spanned::new(0..0, T::default())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChallengeHeader {
    pub seconds: Option<Spanned<f64>>,
    pub input: Option<Vec<Spanned<Json>>>,
    pub fixed: Settings,
    pub start: Settings,
    pub solution: Settings,
    pub goals: Vec<Spanned<Goal>>,
}

impl Header {
    /// Returns the header, and the Markdown after it.
    pub fn read(source: Source<'_>) -> Result<(Self, &str)> {
        split(source)
    }

    /// The scenario that Before and After share.
    pub fn run(&self, source: Source) -> Result<Scenario> {
        let fields = [("sliders", self.sliders.span()), ("seconds", self.seconds.span()), ("input", self.input.span())];
        let fields = &fields[usize::from(self.graphs.is_some())..];
        match fields.iter().find(|(_, span)| span.is_empty() == self.figure.is_none()) {
            Some((field, _)) if self.figure.is_none() => Err(source.problem(0..0, format!("missing field {field:?}"))),
            Some((field, span)) => Err(source.problem(span.clone(), format!("a figure has no run, and so no {field}"))),
            None if self.figure.is_some() => Ok(Scenario::default()),
            None => self.scenario(&self.seconds, self.input.get_ref(), source),
        }
    }

    /// The scenario of this length and input, with the parameters that all of the lesson's runs share.
    pub fn scenario(&self, seconds: &Spanned<f64>, input: &[Spanned<Json>], source: Source) -> Result<Scenario> {
        if !(0.1..=LONGEST_SECONDS).contains(seconds.get_ref()) {
            return Err(source.problem(seconds.span(), format!("seconds must be from 0.1 to {LONGEST_SECONDS}")));
        }
        let read = |mut fields: Json, span| {
            fields["version"] = VERSION.into();
            Scenario::from_json(&fields.to_string()).map_err(|e| source.problem(span, e.to_string().replace("[0]", "")))
        };
        let mut fields = json!({ "seconds": seconds.get_ref() });
        for (name, value) in [("scene", &self.scene), ("seed", &self.seed), ("scripts", &self.scripts)] {
            let Some(value) = value else { continue };
            read(json!({ name: value.get_ref() }), value.span())?;
            fields[name] = value.get_ref().clone();
        }
        // Each entry is read alone first, to learn the line of a wrong one.
        let entries = input.iter().map(|entry| {
            let mut cue = entry.get_ref().clone();
            if let Some(Json::Object(set)) = cue.get_mut("set") {
                *set = flattened(set);
            }
            read(json!({ "input": [cue] }), entry.span()).map(|_| cue)
        });
        fields["input"] = entries.collect::<Result<_>>()?;
        changed(&read(fields, seconds.span())?, &self.params, source)
    }

    /// Before's and After's.
    pub fn graphs(&self, source: Source) -> Result<[SharedGraph; 2]> {
        let read = |json: &Spanned<String>| {
            SharedGraph::from_json(json.get_ref()).map_err(|it| source.problem(json.span(), it))
        };
        let shared = self.graph.as_ref().map(read).transpose()?.unwrap_or_default();
        self.graphs
            .as_ref()
            .map_or(Ok([shared.clone(), shared]), |graphs| Ok([read(&graphs.before)?, read(&graphs.after)?]))
    }

    pub fn view(&self, id: &str, source: Source) -> Result<View> {
        if let Some(camera) = &self.camera {
            let [yaw, pitch, distance] = camera.get_ref();
            let link = format!("#v={VERSION}&camera={yaw},{pitch},{distance}");
            Link::read(&link).map_err(|error| source.problem(camera.span(), error))?;
        }
        let signal = |id: &Spanned<String>| match Signal::from_id(id.get_ref()) {
            Some(_) => Ok(id.get_ref().clone()),
            None => Err(source.problem(id.span(), format!("unknown signal {:?}", id.get_ref()))),
        };
        let plots = self.plots.as_ref().map(|plots| plots.iter().map(|ids| ids.iter().map(signal).collect()).collect());
        Ok(View {
            camera: self.camera.as_ref().map(|camera| *camera.get_ref()),
            plots: Option::<Result<_>>::transpose(plots)?,
            overlays: self.overlays.clone(),
            lesson: Some(id.to_owned()),
            ..View::default()
        })
    }
}

/// A lesson's header as any type that TOML can fill, and the Markdown after it.
pub fn split<T: DeserializeOwned>(source: Source<'_>) -> Result<(T, &str)> {
    let mut lines = source.text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.trim_end() == FENCE) else {
        return Err(source.problem(0..0, "a lesson begins with a line +++, which opens its header"));
    };
    let length: usize = lines.take_while(|line| line.trim_end() != FENCE).map(str::len).sum();
    let (header, rest) = source.text.split_at(opening.len() + length);
    let body = rest.strip_prefix(FENCE).ok_or_else(|| source.problem(0..0, "no line +++ closes the header"))?;
    // The fence becomes a comment of the same length, so that places in the TOML are places in the file.
    match toml::from_str(&header.replacen('+', "#", 1)) {
        Ok(header) => Ok((header, body)),
        Err(error) => Err(source.problem(error.span().unwrap_or(0..0), error.message().replace('`', "\""))),
    }
}

/// The ids that some settings name.
pub fn ids(settings: &Settings) -> Vec<String> {
    settings.iter().flat_map(|table| flattened(table.get_ref())).map(|(id, _)| id).collect()
}

/// A scenario with other starting values.
pub fn changed(scenario: &Scenario, settings: &Settings, source: Source) -> Result<Scenario> {
    let mut scenario = scenario.clone();
    let Some(table) = settings else { return Ok(scenario) };
    for (id, value) in flattened(table.get_ref()) {
        let set = scenario.set_typed(&id, &value.to_string());
        set.map_err(|error| source.problem(source.find(&id, table.span()), error))?;
    }
    Ok(scenario)
}

pub fn slider(id: &Spanned<String>, source: Source) -> Result<String> {
    Params::spec(id.get_ref()).map(|spec| spec.id()).map_err(|error| source.problem(id.span(), error))
}

/// TOML reads `lean.gain = 1` as a table within a table.
pub fn flattened(table: &Map<String, Json>) -> Map<String, Json> {
    let entries = |(key, value): (&String, &Json)| match value {
        Json::Object(inner) => flattened(inner).into_iter().map(|(id, value)| (format!("{key}.{id}"), value)).collect(),
        _ => vec![(key.clone(), value.clone())],
    };
    table.iter().flat_map(entries).collect()
}
