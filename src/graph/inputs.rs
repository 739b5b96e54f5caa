//! A node's inputs, and the walk down the tree through them.

use anim::Pose;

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
        let (stack, mut waiting) = (&self.graph.nodes[self.places[input]].stack, 0);
        (0..stack.len()).for_each(|level| self.evaluate_level(stack, level, &mut waiting, cx, pose));
    }

    /// One level of a stack. `waiting` has a bit for each lower level that is waiting for the IK above it.
    #[inline(always)]
    pub(super) fn evaluate_level(
        &mut self,
        stack: &[usize],
        level: usize,
        waiting: &mut u64,
        cx: &mut Context,
        pose: &mut Pose,
    ) {
        let node = &self.graph.nodes[stack[level]];
        if node.after_ik.as_ref().is_some_and(|waits| waits.holds(cx)) {
            *waiting |= 1 << level;
        } else {
            if *waiting != 0 && !node.kind.is_ik {
                self.release(stack, waiting, cx, pose);
            }
            self.run(stack[level], cx, pose);
        }
        if *waiting != 0 && level + 1 == stack.len() {
            self.release(stack, waiting, cx, pose);
        }
    }

    #[cold]
    fn release(&mut self, stack: &[usize], waiting: &mut u64, cx: &mut Context, pose: &mut Pose) {
        while *waiting != 0 {
            self.run(stack[waiting.trailing_zeros() as usize], cx, pose);
            *waiting &= *waiting - 1;
        }
    }

    #[inline(always)]
    fn run(&mut self, place: usize, cx: &mut Context, pose: &mut Pose) {
        let (settings, state, mut inputs) = self.open(place);
        settings.evaluate(state, &mut inputs, cx, pose);
        self.log.iter_mut().for_each(|log| log.record(place, pose, cx.body.root));
    }

    #[inline]
    fn open(&mut self, place: usize) -> (&NodeSettings, &mut NodeState, Inputs<'_>) {
        let (node, (states, own)) = (&self.graph.nodes[place], self.states.split_at_mut(place));
        (
            &node.settings,
            &mut own[0],
            Inputs { graph: self.graph, places: &node.inputs, states, log: self.log.as_deref_mut() },
        )
    }
}
