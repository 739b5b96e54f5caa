//! One character's state in a graph, and the two passes of its tick.

use std::sync::Arc;

use anim::Pose;
use glam::Vec3;

use super::compiled::Level;
use super::{Blackboard, Context, Contribution, Graph, Inputs, Listed, Mix, Notice, PoseLog, Setup};
use crate::clips::GaitBlend;
use crate::math::{Transform, wrap};
use crate::nodes::{FootGoals, MachineNode, NodeState, RootOffset, RootYaw};
use crate::prefetch::prefetch;
use crate::trace::{Signal, Trace};

/// With the [`Blackboard`], all that a snapshot copies.
#[derive(Clone)]
pub struct Instance {
    graph: Arc<Graph>,
    states: Box<[NodeState]>,
    log: Option<Box<PoseLog>>,
    /// In the second pass, the levels that are waiting for IK.
    waiting: u64,
}

impl Instance {
    /// Standing at the origin, facing +Z.
    pub fn new(graph: Arc<Graph>, setup: &Setup) -> (Self, Blackboard) {
        let standing = setup.clips.standing();
        let body = Blackboard {
            yaw: RootYaw::facing(0.0),
            is_steered: false,
            offset: RootOffset::default(),
            paces: None,
            root: Transform::IDENTITY,
            mix: Mix::EMPTY,
            contact: [1.0; 2],
            stride: 1.0,
            sync: None,
            state: graph.first_state,
            is_state_open: true,
            tags: 0,
            signals: vec![None; graph.signals.len()],
            feet: FootGoals::standing(standing),
            nudge: Vec3::ZERO,
            feet_pushed: [Vec3::ZERO; 2],
            give: None,
            last_points: None,
            has_new_points: false,
            neighbour: None,
            placement: None,
            was_placed: false,
        };
        let states = graph.nodes.iter().map(|node| node.settings.start(setup)).collect();
        (Self { log: setup.is_player.then(|| PoseLog::new(&graph, standing).into()), states, graph, waiting: 0 }, body)
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// The state of the first node of a kind.
    pub fn state_of<N: Listed>(&self) -> Option<&N::State> {
        self.states.iter().find_map(N::state_of)
    }

    pub fn notice(&mut self, notice: Notice) {
        self.states.iter_mut().for_each(|state| state.notice(notice));
    }

    /// Fetches the states that their next ticks will use. They have one graph, and going node by node lets the
    /// processor wait for all of them at once.
    pub fn prefetch<'a>(instances: impl Iterator<Item = &'a Self> + Clone) {
        let Some(graph) = instances.clone().next().map(|first| &first.graph) else { return };
        instances.clone().for_each(|instance| prefetch(&*instance.states));
        let stack = &graph.nodes[graph.output].stack;
        for &place in stack {
            instances.clone().for_each(|instance| instance.states[place].prefetch());
        }
        for Self { states, .. } in instances {
            let playing = MachineNode::state_of(&states[stack[0]]).and_then(|machine| machine.current());
            playing.into_iter().for_each(|state| states[graph.nodes[stack[0]].inputs[state]].prefetch());
        }
    }

    /// The first pass. It leaves the clips that are playing, and their root motion, on the blackboard.
    pub fn update(&mut self, cx: &mut Context) {
        let body = &mut *cx.body;
        (body.is_steered, body.is_state_open, body.tags) = (false, true, 0);
        (body.stride, body.nudge) = (1.0, Vec3::ZERO);
        body.paces.take_if(|_| !cx.motion.vertical.in_air && cx.motion.montage.is_none());
        if !std::mem::take(&mut body.has_new_points) {
            body.last_points = None;
        }
        let mut mix = Mix::EMPTY;
        Inputs { graph: &self.graph, places: &[self.graph.output], states: &mut self.states, log: None }
            .update(0, cx, &mut mix);
        if !cx.body.is_steered {
            cx.body.yaw = RootYaw::facing(cx.motion.heading);
        }
        cx.body.offset.settle(cx.motion, &cx.tick);
        report(&mix, cx);
        (cx.body.mix, cx.body.was_placed) = (mix, false);
    }

    /// The second pass, once the capsule is where it will be.
    pub fn evaluate(&mut self, cx: &mut Context, pose: &mut Pose) {
        self.graph.clone().levels().for_each(|level| self.evaluate_level(&level, cx, pose));
    }

    /// As much of that pass as one level of the output's stack does.
    #[inline(always)]
    pub fn evaluate_level(&mut self, level: &Level, cx: &mut Context, pose: &mut Pose) {
        if level.number == 0 {
            cx.body.root = Transform::upright(cx.motion.position + cx.body.offset.metres(), cx.body.yaw.body);
            cx.body.contact = cx.body.mix.contact();
            self.log.iter_mut().for_each(|log| log.clear());
        }
        let (graph, log) = (&*self.graph, self.log.as_deref_mut());
        let mut inputs = Inputs { graph, places: &[], states: &mut self.states, log };
        inputs.evaluate_level(level, &mut self.waiting, cx, pose);
    }

    /// Keeps the signals that the graph reads, for a node that runs before they are written again.
    pub fn remember(&self, trace: &Trace, body: &mut Blackboard) {
        body.signals.iter_mut().zip(&self.graph.signals).for_each(|(kept, &signal)| *kept = trace.get(signal));
    }

    /// The id of each node of the output's stack, and the pose after it on the last tick, with its root.
    pub fn poses_by_node(&self) -> impl Iterator<Item = (&str, &Pose, Transform)> {
        self.log.iter().flat_map(|log| log.poses(&self.graph))
    }

    /// Each node that ran on the last tick: its id, the weight that its user gave it, and its state if it is a machine.
    pub fn activity(&self) -> impl Iterator<Item = (&str, f32, Option<usize>)> {
        self.log.iter().flat_map(|log| log.entries()).map(|entry| {
            let state = MachineNode::state_of(&self.states[entry.place]).and_then(|machine| machine.current());
            (self.graph.nodes[entry.place].id.as_str(), entry.weight, state)
        })
    }

    /// The pose after any node that ran on the last tick, with its root.
    pub fn pose_after(&self, id: &str) -> Option<(&Pose, Transform)> {
        let entry = self.log.as_ref()?.entries().find(|entry| self.graph.nodes[entry.place].id == id)?;
        Some((&entry.pose, entry.root))
    }

    /// What each node of the output's stack added to a joint on the last tick, in the order that they ran.
    pub fn contributions(&self, joint: usize, standing: &Pose) -> Vec<Contribution> {
        self.log.as_ref().map_or_else(Vec::new, |log| log.contributions(&self.graph, joint, standing))
    }
}

/// The signals of the body's heading and of the clips, whichever nodes are playing them.
fn report(mix: &Mix, cx: &mut Context) {
    let (motion, body, params, trace) = (cx.motion, cx.body.yaw.body, cx.tick.params, &mut *cx.tick.trace);
    trace.set(Signal::YawBody, body);
    trace.set(Signal::YawOffset, if params.root_motion.enabled { 0.0 } else { wrap(body - motion.yaw) });
    trace.set(Signal::YawError, wrap(motion.heading - body));
    trace.set(Signal::InputDirection, wrap(motion.input_heading - body));
    trace.set(Signal::GaitBlend, GaitBlend::at(motion.speed(), cx.tick.clips, params).coordinate());
    trace.set(Signal::GaitStride, cx.body.stride);
    if mix.is_stepping {
        trace.set(Signal::GaitPhase, mix.phase());
    }
    if let Some(now) = mix.heaviest().filter(|_| mix.is_one_shot) {
        trace.set(Signal::ClipTime, now.time);
        if let Some(before) = cx.body.mix.heaviest().filter(|before| now.same_clip(before) && now.time >= before.time) {
            trace.set(Signal::ClipRate, (now.time - before.time) / cx.tick.dt);
        }
    }
}
