//! The graphs of the run and of its twin, as the page reads and replaces them.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::chosen::ChosenNode;
use super::sandbox::Sandbox;
use crate::formats::Scenario;
use crate::graph::{FACTS, Field, KindEntry, QUESTIONS, SharedGraph};
use crate::nodes::KINDS;
use crate::replay::{Simulation, StateGraph};

/// All that the graph editor's menus and forms are made from.
#[derive(Serialize, Tsify)]
pub struct Vocabulary {
    kinds: Vec<KindInfo>,
    /// Each one's id, unit and help.
    facts: Vec<[&'static str; 3]>,
    questions: Vec<[&'static str; 3]>,
}

#[derive(Serialize, Tsify)]
pub struct KindInfo {
    name: &'static str,
    help: &'static str,
    inputs: &'static [&'static str],
    most_inputs: usize,
    is_layer: bool,
    needs: Option<&'static str>,
    parameters: &'static [&'static str],
    fields: Vec<FieldInfo>,
}

#[derive(Serialize, Tsify)]
pub struct FieldInfo {
    name: &'static str,
    takes: &'static str,
    /// As JSON.
    default: String,
    is_optional: bool,
    range: Option<(f32, f32)>,
    unit: &'static str,
    help: &'static str,
}

#[wasm_bindgen]
pub fn vocabulary() -> Result<Ts<Vocabulary>, JsError> {
    let field = |&Field { name, takes, default, is_optional, range, unit, help }: &Field| FieldInfo {
        name,
        takes,
        default: default().to_string(),
        is_optional,
        range,
        unit,
        help,
    };
    let kind = |KindEntry { kind, fields, .. }: &KindEntry| KindInfo {
        name: kind.name,
        help: kind.help,
        inputs: kind.inputs,
        most_inputs: kind.most_inputs,
        is_layer: kind.is_layer,
        needs: kind.needs,
        parameters: kind.parameters,
        fields: fields.iter().map(field).collect(),
    };
    let vocabulary = Vocabulary {
        kinds: KINDS.iter().map(kind).collect(),
        facts: FACTS.iter().map(|fact| [fact.id, fact.unit, fact.help]).collect(),
        questions: QUESTIONS.iter().map(|asked| [asked.id(), asked.unit(), asked.help()]).collect(),
    };
    Ok(vocabulary.into_ts()?)
}

/// A graph's JSON as a whole graph, or nothing if it is refused.
#[wasm_bindgen]
pub fn whole_graph(json: &str) -> Option<String> {
    SharedGraph::from_json(json).ok().map(|graph| graph.to_text())
}

/// Each node that ran on the shown tick: its id, its weight, and a state machine's active input.
#[derive(Serialize, Tsify)]
pub struct Activity(Vec<(String, f32, Option<usize>)>);

#[wasm_bindgen]
impl Sandbox {
    /// As short as it can be written.
    pub fn graph_json(&self, twin: bool) -> String {
        self.graph(twin).to_json().to_string()
    }

    /// Whole, as `footwork graph` prints it.
    pub fn graph_text(&self) -> String {
        self.graph(false).to_text()
    }

    /// The names of the `state` signal's values.
    pub fn state_names(&self, twin: bool) -> Vec<String> {
        self.graph(twin).state_names().iter().map(ToString::to_string).collect()
    }

    pub fn state_name(&self, twin: bool) -> String {
        let run = self.run_or_twin(twin);
        let reported = run.signal("state").map(|number| &*run.state_names()[number as usize]);
        reported.unwrap_or_else(|| run.player().state_name()).to_owned()
    }

    pub fn state_graph(&self) -> Result<Ts<StateGraph>, JsError> {
        Ok(StateGraph::of(self.graph(false)).into_ts()?)
    }

    pub fn graph_activity(&self) -> Result<Ts<Activity>, JsError> {
        let nodes = self.simulation().player().instance().activity();
        Ok(Activity(nodes.map(|(id, weight, state)| (id.to_owned(), weight, state)).collect()).into_ts()?)
    }

    pub fn choose_node(&mut self, id: Option<String>, clip: Option<String>) {
        self.chosen = id.map(|id| ChosenNode { id, clip });
    }

    /// Replays the run up to the shown time with another graph, or changes nothing and returns why not.
    pub fn set_graph(&mut self, json: &str) -> Option<String> {
        let with = |graph| Scenario { graph, ..self.simulation().scenario().clone() };
        let revised = SharedGraph::from_json(json).map(with);
        revised.map(|scenario| self.rewrite(|playback| playback.revise(scenario))).err().map(|error| error.to_string())
    }
}

impl Sandbox {
    fn graph(&self, twin: bool) -> &SharedGraph {
        self.run_or_twin(twin).scenario().graph()
    }

    pub(super) fn run_or_twin(&self, twin: bool) -> &Simulation {
        self.playback.twin().filter(|_| twin).unwrap_or(self.playback.run()).simulation()
    }
}
