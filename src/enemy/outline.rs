//! The behaviour tree as the page shows it.

use serde::Serialize;

use super::behaviour::{Question, TREE};
use super::tree::Node;
use super::{Brain, Status};
use crate::trace::Task;

/// One node, with its answer on the last tick and the nodes below it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outline {
    pub name: &'static str,
    /// `selector`, `sequence`, `commitment`, `condition` or `task`.
    pub kind: &'static str,
    pub status: Status,
    pub children: Vec<Outline>,
}

impl Brain {
    pub fn outline(&self) -> Outline {
        outline(&TREE, &mut self.statuses().iter().copied())
    }
}

fn outline(node: &Node<Question, Task>, statuses: &mut impl Iterator<Item = Status>) -> Outline {
    let (kind, name) = match *node {
        Node::Selector(name, _) => ("selector", name),
        Node::Sequence(name, _) => ("sequence", name),
        Node::Commitment(name, _) => ("commitment", name),
        Node::Condition(name, _) => ("condition", name),
        Node::Task(task) => ("task", Task::NAMES[task as usize]),
    };
    let status = statuses.next().expect("a status for each node");
    Outline { name, kind, status, children: node.children().iter().map(|child| outline(child, statuses)).collect() }
}
