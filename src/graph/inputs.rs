//! A node's inputs, and the walk down the tree through them.

use anim::Pose;

use super::compiled::{Level, Node};
use super::{Context, Entry, Graph, Mix, PoseLog, Question};
use crate::nodes::{NodeSettings, NodeState};

pub struct Inputs<'a> {
    pub(super) graph: &'a Graph,
    /// Their places in the graph.
    pub(super) places: &'a [usize],
    /// A node comes after all that lie beneath it, so these are the states before its own.
    pub(super) states: &'a mut [NodeState],
    pub(super) log: Option<&'a mut PoseLog>,
}

impl Inputs<'_> {
    pub fn graph(&self) -> &Graph {
        self.graph
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn enter(&mut self, input: usize, entry: &Entry, cx: &mut Context) {
        let (settings, state, mut inputs) = self.open(self.places[input]);
        settings.enter(state, &mut inputs, entry, cx);
    }

    /// `mix` must be empty.
    pub fn update(&mut self, input: usize, cx: &mut Context, mix: &mut Mix) {
        let (settings, state, mut inputs) = self.open(self.graph.nodes[self.places[input]].updated);
        settings.update(state, &mut inputs, cx, mix);
    }

    /// `None` if there is no such input, or it has no answer.
    pub fn ask(&mut self, input: usize, question: Question, cx: &Context) -> Option<f32> {
        let (settings, state, mut inputs) = self.open(*self.places.get(input)?);
        settings.ask(state, &mut inputs, question, cx)
    }

    /// Evaluates an input into a spare pose, for `use_pose` to combine with its own by this `weight`.
    pub fn evaluate_aside(
        &mut self,
        input: usize,
        weight: f32,
        cx: &mut Context,
        use_pose: impl FnOnce(&mut Pose, &Context),
    ) {
        let mut pose = cx.poses.take();
        self.evaluate(input, cx, &mut pose);
        self.note_weight(input, weight);
        use_pose(&mut pose, cx);
        cx.poses.give_back(pose);
    }

    /// For the editor's wires: an input that has been evaluated counts for this much, and not in full.
    pub fn note_weight(&mut self, input: usize, weight: f32) {
        self.log.iter_mut().for_each(|log| log.weigh(self.places[input], weight));
    }

    /// An input is a source with a stack of layers on it, which all work in the one pose.
    pub fn evaluate(&mut self, input: usize, cx: &mut Context, pose: &mut Pose) {
        let mut waiting = 0;
        self.graph.levels_of(self.places[input]).for_each(|level| self.evaluate_level(&level, &mut waiting, cx, pose));
    }

    /// `waiting` has a bit for each lower level that is waiting for the IK above it.
    #[inline(always)]
    pub(super) fn evaluate_level(&mut self, level: &Level, waiting: &mut u64, cx: &mut Context, pose: &mut Pose) {
        let Level { stack, number, place, node } = *level;
        if node.after_ik.as_ref().is_some_and(|waits| waits.holds(cx)) {
            *waiting |= 1 << number;
        } else {
            if *waiting != 0 && !node.kind.is_ik {
                self.release(stack, waiting, cx, pose);
            }
            self.run(place, node, cx, pose);
        }
        if *waiting != 0 && number + 1 == stack.len() {
            self.release(stack, waiting, cx, pose);
        }
    }

    #[cold]
    fn release(&mut self, stack: &[usize], waiting: &mut u64, cx: &mut Context, pose: &mut Pose) {
        while *waiting != 0 {
            let place = stack[waiting.trailing_zeros() as usize];
            self.run(place, &self.graph.nodes[place], cx, pose);
            *waiting &= *waiting - 1;
        }
    }

    #[inline(always)]
    fn run(&mut self, place: usize, node: &Node, cx: &mut Context, pose: &mut Pose) {
        let (state, mut inputs) = self.state_and_inputs(place, node);
        node.settings.evaluate(state, &mut inputs, cx, pose);
        self.log.iter_mut().for_each(|log| log.record(place, pose, cx.body.root));
    }

    #[inline]
    fn open(&mut self, place: usize) -> (&NodeSettings, &mut NodeState, Inputs<'_>) {
        let node = &self.graph.nodes[place];
        let (state, inputs) = self.state_and_inputs(place, node);
        (&node.settings, state, inputs)
    }

    #[inline(always)]
    fn state_and_inputs<'a>(&'a mut self, place: usize, node: &'a Node) -> (&'a mut NodeState, Inputs<'a>) {
        let (states, own) = self.states.split_at_mut(place);
        (&mut own[0], Inputs { graph: self.graph, places: &node.inputs, states, log: self.log.as_deref_mut() })
    }
}
