//! Checks a definition, and compiles it into nodes that a tick can run with no lookup by name.

use std::fmt;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

use super::compiled::Node;
use super::definition::{Definition, MOST_BYTES, NO_OUTPUT, plain_name};
use super::names::{Names, place_in};
use super::own::Own;
use super::{Condition, Graph, Listed, Reader, Setting};
use crate::json::{Located, Result, quoted};
use crate::nodes::{KINDS, MachineNode};
use crate::params::Params;
use crate::trace::STATE_NUMBERS;

/// The most nodes on the way from the output to a source.
pub const DEEPEST: usize = 64;
/// The most names of states and tags together: each is a bit.
const MOST_TAGS: usize = 128;
/// What a graph with no state machine shows as its state.
const NO_STATE: &str = "playing";

impl Graph {
    pub const MAX_BYTES: usize = MOST_BYTES;

    /// Every node is checked, but one that leads nowhere is left out of what runs.
    fn compile(as_written: Definition) -> Result<Self> {
        let (definition, own) = (as_written.wired()?, Own::read(&as_written)?);
        let located = |node| Located::new(node, &format!("graph: node {}", node["id"]));
        let written: Vec<Located> = definition.nodes.iter().map(located).collect();
        let mut names = Names { tags: Vec::new(), states: Vec::new(), signals: Vec::new(), own };
        STATE_NUMBERS.iter().for_each(|name| drop(names.state(name)));
        // The default's tags are always known, so that its layers still run over any other state machine.
        for node in Definition::standard().nodes.iter().chain(&definition.nodes) {
            MachineNode::tags_in(node).for_each(|tag| _ = place_in(&mut names.tags, tag.to_owned()));
            if names.tags.len() > MOST_TAGS {
                return Err(located(node).error(format!("a graph has at most {MOST_TAGS} states and tags")));
            }
        }
        let read = written.iter().map(|node| Node::read(node, &definition, &mut names).map(Some));
        let mut tree = Tree { written: &written, read: read.collect::<Result<_>>()?, nodes: Vec::new() };
        tree.check_depths()?;

        let output = Located::new(&definition.output, "graph: output");
        let missing = || output.error(NO_OUTPUT);
        let first = definition.output.as_str().ok_or_else(missing)?;
        let first =
            definition.find(first).ok_or_else(|| output.error(format!("no node has the id {}", quoted(first))))?;
        let output = tree.take(first, first)?;
        let nodes = tree.nodes.into_boxed_slice();
        check_places(&nodes, |node| located(&definition.nodes[definition.find(&node.id).unwrap_or(0)]))?;

        let machine = nodes.iter().rev().find_map(|node| MachineNode::of(&node.settings));
        let first_state = machine.map_or_else(|| names.state(NO_STATE).0, MachineNode::first_state);
        let (spare_poses, Names { states, signals, own, .. }) = (held_aside(&nodes, output), names);
        static COMPILED: AtomicU32 = AtomicU32::new(0);
        let serial = COMPILED.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            definition: as_written,
            own,
            nodes,
            output,
            states: states.into(),
            first_state,
            signals: signals.into(),
            spare_poses,
            serial,
        })
    }
}

impl Node {
    /// Its inputs are still places in the definition.
    fn read(node: &Located, definition: &Definition, names: &mut Names) -> Result<Self> {
        let name = node.required("kind")?;
        let known = || KINDS.iter().map(|entry| entry.kind.name).collect::<Vec<_>>().join(", ");
        let entry = KINDS.iter().find(|entry| name.json == entry.kind.name);
        let entry = entry.ok_or_else(|| name.unknown("kind", &known()))?;
        let (kind, own) = (&entry.kind, entry.fields.iter().map(|field| field.name));
        let common = ["id", "kind", "group", "inputs"].into_iter().chain(kind.is_layer.then_some("after_ik"));
        node.only(&common.chain(own).collect::<Vec<_>>())?;
        node.read("group", |group| plain_name(group).map(drop))?;

        let listed = node.required("inputs")?.items()?;
        let ids: Vec<&str> = listed.iter().map(Located::name).collect::<Result<_>>()?;
        let place = |id: &&str| definition.find(id).ok_or_else(|| node.error(format!("unknown input {}", quoted(id))));
        let inputs = ids.iter().map(place).collect::<Result<_>>()?;
        if !(kind.inputs.len()..=kind.most_inputs).contains(&ids.len()) {
            return Err(node.error(format!(
                "a {} takes {}, and this has {}",
                kind.name,
                kind.inputs_in_words(),
                ids.len()
            )));
        }

        let reader = &mut Reader { node, inputs: &ids, names, range: 0.0..=0.0, in_transition: false };
        let after_ik = node.field("after_ik").map(|waits| Condition::read(&waits, reader)).transpose()?;
        let parameter = |name: &str| {
            let default = entry.fields.iter().find(|field| field.name == name)?.default;
            let bound = node.json.get(name).cloned().unwrap_or_else(default);
            Params::spec(bound.as_str()?).ok().map(|spec| spec.id())
        };
        let [switch, weight] = [("enabled", kind.switch), ("weight", kind.weight)]
            .map(|(name, fixed)| parameter(name).or(fixed.map(str::to_owned)));
        let id = node.required("id")?.name()?.to_owned();
        let settings = (entry.read)(reader)?;
        Ok(Self { id, kind, settings, inputs, stack: [].into(), updated: 0, after_ik, switch, weight })
    }
}

/// Turns the nodes as they were written into the tree beneath the output.
struct Tree<'a> {
    written: &'a [Located<'a>],
    /// `None` once it is in the tree.
    read: Vec<Option<Node>>,
    nodes: Vec<Node>,
}

impl Tree<'_> {
    fn check_depths(&self) -> Result<()> {
        let mut depths = vec![None; self.read.len()];
        (0..self.read.len()).try_for_each(|place| self.depth(place, &mut Vec::new(), &mut depths).map(drop))
    }

    /// `path` leads to this node from the one that the search began at.
    fn depth(&self, place: usize, path: &mut Vec<usize>, depths: &mut [Option<usize>]) -> Result<usize> {
        if let Some(first) = path.iter().position(|&passed| passed == place) {
            let ids: Vec<String> = path[first..].iter().chain([&place]).map(|&it| self.id(it)).collect();
            return Err(self.written[place].error(format!("its inputs make a cycle: {}", ids.join(" ← "))));
        } else if let Some(depth) = depths[place] {
            return Ok(depth);
        }
        path.push(place);
        let mut inputs = self.read[place].iter().flat_map(|node| &node.inputs);
        let depth = 1 + inputs.try_fold(0, |most, &input| self.depth(input, path, depths).map(|it| it.max(most)))?;
        path.pop();
        depths[place] = Some(depth);
        if depth > DEEPEST {
            return Err(self.written[place].error(format!("the graph is over {DEEPEST} nodes deep here")));
        }
        Ok(depth)
    }

    /// Moves a node into the tree after its inputs, and returns its new place. `user` is the node that it feeds.
    fn take(&mut self, place: usize, user: usize) -> Result<usize> {
        let Some(mut node) = self.read[place].take() else {
            let cause = format!("it already feeds another input, so {} needs a copy of its own", self.id(user));
            return Err(self.written[place].error(cause));
        };
        node.inputs = node.inputs.iter().map(|&input| self.take(input, place)).collect::<Result<_>>()?;
        let beneath: &[usize] = if node.kind.is_layer { &self.nodes[node.inputs[0]].stack } else { &[] };
        node.stack = beneath.iter().copied().chain([self.nodes.len()]).collect();
        node.updated = if node.kind.updates { self.nodes.len() } else { self.nodes[node.inputs[0]].updated };
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    fn id(&self, place: usize) -> String {
        self.written[place].json["id"].to_string()
    }
}

/// Checks what a kind asks of the nodes around it. The last node is the output.
fn check_places<'a>(nodes: &[Node], located: impl Fn(&Node) -> Located<'a>) -> Result<()> {
    for (place, node) in nodes.iter().enumerate() {
        let is_in = |stack: &[usize], kind: &str| stack.iter().any(|&it| it != place && nodes[it].kind.name == kind);
        if let Some(needed) = node.kind.needs.filter(|needed| !is_in(&node.stack, needed)) {
            return Err(located(node).error(format!("needs a {needed} node beneath it")));
        }
        let main = &nodes[nodes.len() - 1].stack;
        if node.kind.is_single && (!main.contains(&place) || is_in(main, node.kind.name)) {
            let cause = format!("a graph has one {} node, under nothing but layers", node.kind.name);
            return Err(located(node).error(cause));
        }
    }
    Ok(())
}

/// A layer's first input works in the layer's own pose. Any other input may need one of its own.
fn held_aside(nodes: &[Node], place: usize) -> usize {
    let node = &nodes[place];
    let needed =
        |(index, &input): (usize, &usize)| held_aside(nodes, input) + usize::from(index > 0 || !node.kind.is_layer);
    node.inputs.iter().enumerate().map(needed).max().unwrap_or(0)
}

/// A scenario's graph. The default is compiled only when it is first run.
#[derive(Clone, Default)]
pub struct SharedGraph(Option<Arc<Graph>>);

impl SharedGraph {
    /// A whole graph, or a difference from the default.
    pub(crate) fn read(json: &Located) -> Result<Self> {
        let definition = Definition::read(json)?;
        if definition == *Definition::standard() {
            return Ok(Self(None));
        }
        Graph::compile(definition).map(|graph| Self(Some(graph.into())))
    }

    pub fn is_default(&self) -> bool {
        self.0.is_none()
    }
}

impl Deref for SharedGraph {
    type Target = Arc<Graph>;

    fn deref(&self) -> &Arc<Graph> {
        static DEFAULT: LazyLock<Arc<Graph>> = LazyLock::new(|| {
            Graph::compile(Definition::standard().clone()).unwrap_or_else(|cause| panic!("the default {cause}")).into()
        });
        self.0.as_ref().unwrap_or_else(|| &DEFAULT)
    }
}

impl PartialEq for SharedGraph {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|graph| graph.0.as_ref());
        ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr)
            || ours.map(|it| &it.definition) == theirs.map(|it| &it.definition)
    }
}

impl fmt::Debug for SharedGraph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map(|graph| graph.to_json().to_string()).fmt(out)
    }
}
