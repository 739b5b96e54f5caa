//! The graphs of the run and of its twin, as the page reads and replaces them.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::chosen::ChosenNode;
use super::sandbox::Sandbox;
use crate::formats::Scenario;
use crate::graph::{FACTS, Field, KindEntry, QUESTIONS, SharedGraph};
use crate::nodes::KINDS;
use crate::replay::StateGraph;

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

/// As short as it can be written.
#[wasm_bindgen]
pub fn graph_json(sandbox: &Sandbox, twin: bool) -> String {
    graph(sandbox, twin).to_json().to_string()
}

/// Whole, as `footwork graph` prints it.
#[wasm_bindgen]
pub fn graph_text(sandbox: &Sandbox) -> String {
    graph(sandbox, false).to_text()
}

/// The names of the `state` signal's values.
#[wasm_bindgen]
pub fn state_names(sandbox: &Sandbox, twin: bool) -> Vec<String> {
    graph(sandbox, twin).state_names().iter().map(ToString::to_string).collect()
}

#[wasm_bindgen]
pub fn state_name(sandbox: &Sandbox, twin: bool) -> String {
    let run = sandbox.run_or_twin(twin);
    let reported = run.signal("state").map(|number| &*run.state_names()[number as usize]);
    reported.unwrap_or_else(|| run.player().state_name()).to_owned()
}

#[wasm_bindgen]
pub fn state_graph(sandbox: &Sandbox) -> Result<Ts<StateGraph>, JsError> {
    Ok(StateGraph::of(graph(sandbox, false)).into_ts()?)
}

#[wasm_bindgen]
pub fn graph_activity(sandbox: &Sandbox) -> Result<Ts<Activity>, JsError> {
    let nodes = sandbox.simulation().player().instance().activity();
    Ok(Activity(nodes.map(|(id, weight, state)| (id.to_owned(), weight, state)).collect()).into_ts()?)
}

#[wasm_bindgen]
pub fn choose_node(sandbox: &mut Sandbox, id: Option<String>, clip: Option<String>) {
    sandbox.chosen = id.map(|id| ChosenNode { id, clip });
}

/// Replays the run up to the shown time with another graph, or changes nothing and returns why not.
#[wasm_bindgen]
pub fn set_graph(sandbox: &mut Sandbox, json: &str) -> Option<String> {
    let with = |graph| Scenario { graph, ..sandbox.simulation().scenario().clone() };
    let revised = SharedGraph::from_json(json).map(with);
    revised.map(|scenario| sandbox.rewrite(|playback| playback.revise(scenario))).err().map(|error| error.to_string())
}

fn graph(sandbox: &Sandbox, twin: bool) -> &SharedGraph {
    sandbox.run_or_twin(twin).scenario().graph()
}
