//! The graphs of the run and of its twin, as the page reads and replaces them.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::formats::Scenario;
use crate::graph::SharedGraph;
use crate::replay::{Simulation, StateGraph};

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

    fn run_or_twin(&self, twin: bool) -> &Simulation {
        self.playback.twin().filter(|_| twin).unwrap_or(self.playback.run()).simulation()
    }
}
