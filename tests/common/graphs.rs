//! Small graphs, and changes to the default.

use serde_json::{Value, json};

pub fn clip(id: &str, name: &str) -> Value {
    json!({"id": id, "kind": "clip", "clip": name})
}

/// The last node is the output.
pub fn whole(nodes: Vec<Value>) -> Value {
    json!({"output": nodes.last().unwrap()["id"], "nodes": nodes})
}

pub fn default_graph() -> Value {
    serde_json::from_str(&footwork::SharedGraph::default().to_text()).unwrap()
}

/// The whole default graph, with a layer's user wired to the pose beneath it.
pub fn default_without(id: &str) -> Value {
    let mut graph = default_graph();
    let nodes = graph["nodes"].as_array_mut().unwrap();
    let removed = nodes.remove(nodes.iter().position(|node| node["id"] == id).unwrap());
    let inputs = nodes.iter_mut().flat_map(|node| node["inputs"].as_array_mut().unwrap());
    inputs.filter(|input| **input == id).for_each(|input| *input = removed["inputs"][0].clone());
    graph
}
