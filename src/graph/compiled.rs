//! A graph as a tick runs it.

use std::sync::Arc;

use serde_json::Value as Json;

use super::definition::Definition;
use super::own::Own;
use super::{Condition, Kind};
use crate::nodes::NodeSettings;
use crate::trace::Signal;

/// It never changes, and every character that uses it shares it.
pub struct Graph {
    pub(super) definition: Definition,
    pub(crate) own: Own,
    /// Those that lead to the output, each after all that lie beneath it.
    pub(crate) nodes: Box<[Node]>,
    pub(super) output: usize,
    /// By their numbers in the `state` signal, and the number of the one that is shown before the first tick.
    pub(super) states: Box<[Arc<str>]>,
    pub(crate) first_state: u8,
    pub(super) signals: Box<[Signal]>,
    /// How many poses evaluating it holds aside at once.
    pub(crate) spare_poses: usize,
    /// Tells it from every other that has been compiled, without comparing them.
    pub serial: u32,
}

pub struct Node {
    pub id: String,
    pub kind: &'static Kind,
    pub settings: NodeSettings,
    pub inputs: Box<[usize]>,
    /// The source beneath it, the layers between, and itself.
    pub(super) stack: Box<[usize]>,
    /// The highest of those that has an `update`.
    pub(super) updated: usize,
    pub(super) after_ik: Option<Condition>,
    /// The ids of the parameters that its `enabled` and `weight` are bound to.
    pub(super) switch: Option<String>,
    pub(super) weight: Option<String>,
}

/// One node of a stack. The source is number 0.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub(super) stack: &'a [usize],
    pub(super) number: usize,
    pub(super) place: usize,
    pub(super) node: &'a Node,
}

impl Graph {
    /// Each node's kind.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.nodes.iter().map(|node| node.kind)
    }

    /// Those of its output's stack.
    pub(crate) fn levels(&self) -> impl Iterator<Item = Level<'_>> {
        self.levels_of(self.output)
    }

    pub(super) fn levels_of(&self, top: usize) -> impl Iterator<Item = Level<'_>> {
        let stack = &*self.nodes[top].stack;
        stack.iter().enumerate().map(move |(number, &place)| Level { stack, number, place, node: &self.nodes[place] })
    }

    /// The names of the `state` signal's values.
    pub fn state_names(&self) -> &[Arc<str>] {
        &self.states
    }

    /// Whole, or as its difference from the default if that is shorter.
    pub fn to_json(&self) -> Json {
        self.definition.to_json()
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Whole, and laid out to be read.
    pub fn to_text(&self) -> String {
        self.definition.to_text()
    }
}
