//! One character: gameplay moves its capsule, and then its graph makes a pose to suit.

mod angles;
mod fighting;
mod readout;

use std::sync::Arc;

pub use angles::report as report_angles;
use anim::{Pose, WorldPose};
use glam::Vec3;
pub use readout::{Activity, Readout};

use crate::clips::AnimationSet;
use crate::combat::Arms;
use crate::gameplay::{Controller, MotionState, Request, Stamina};
use crate::graph::{Blackboard, Context, Graph, Instance, Notice, PosePool, Setup};
use crate::input::{Action, Gait, Intent};
use crate::math::{Transform, forward, right};
use crate::nodes::{PhysicsNode, RootOffset, RootYaw};
use crate::physics::{Placement, Ragdoll, Shown};
use crate::prefetch::prefetch;
use crate::trace::{Signal, Trace, state_number};
use crate::world::Tick;

#[derive(Clone)]
pub struct Character {
    capsule: Controller,
    stamina: Stamina,
    /// The chest injury that a fight has done, in percent.
    pub wounds: f32,
    pub arms: Arms,
    ragdoll: Ragdoll,
    /// What gameplay has asked the graph to play since it last ran.
    requests: Vec<Request>,
    graph: Instance,
    body: Blackboard,
    pose: Pose,
    world_pose: WorldPose,
    last_tick: LastTick,
}

/// What the overlays and the metrics need to know of the last tick.
#[derive(Clone, Copy, Default)]
struct LastTick {
    /// It was put somewhere else, without travelling there.
    teleported: bool,
    on_top: bool,
    acceleration: Vec3,
}

/// One character's part in a tick.
pub struct Turn<'a> {
    pub character: &'a mut Character,
    pub intent: Intent,
    pub actions: &'a [Action],
    pub tick: Tick<'a>,
}

/// A character, taken apart for a pass of its graph.
struct Pass<'a> {
    graph: &'a mut Instance,
    pose: &'a mut Pose,
    tick: Tick<'a>,
    motion: MotionState<'a>,
    arms: &'a Arms,
    requests: &'a [Request],
    ragdoll: &'a mut Ragdoll,
    body: &'a mut Blackboard,
}

impl<'a> Pass<'a> {
    fn of(Turn { character, intent, tick, .. }: &'a mut Turn) -> Self {
        let is_down = character.is_down();
        let Character { capsule, stamina, graph, pose, arms, requests, ragdoll, body, .. } = character;
        let motion = MotionState::of(capsule, intent, stamina.exhaustion(), is_down, tick);
        Self { graph, pose, tick: Tick { trace: &mut *tick.trace, ..*tick }, motion, arms, requests, ragdoll, body }
    }

    #[inline(always)]
    fn run(&mut self, poses: &mut PosePool, step: impl FnOnce(&mut Instance, &mut Context, &mut Pose)) {
        let Self { graph, pose, tick, motion, arms, requests, ragdoll, body } = self;
        let tick = Tick { trace: &mut *tick.trace, ..*tick };
        step(graph, &mut Context { tick, motion, arms, requests, ragdoll, body, poses }, pose);
    }
}

impl Character {
    /// Standing at the origin, facing +Z.
    pub fn new(graph: &Arc<Graph>, setup: &Setup, arms: Arms) -> Self {
        let (pose, (graph, body)) = (setup.clips.standing().clone(), Instance::new(graph.clone(), setup));
        let mut world_pose = WorldPose::new(setup.clips.rig());
        pose.to_world(body.root, &mut world_pose);
        let (capsule, stamina, wounds, requests, last_tick) = Default::default();
        let ragdoll = Ragdoll::new(&pose);
        Self { capsule, stamina, wounds, arms, ragdoll, requests, graph, body, pose, world_pose, last_tick }
    }

    /// The same character, standing at `position` and facing `yaw`.
    pub fn placed(mut self, position: Vec3, yaw: f32) -> Self {
        self.stand_at(Placement { position, yaw });
        self.pose.to_world(self.body.root, &mut self.world_pose);
        self
    }

    /// The same without its [world pose](Self::world_pose), which [`Self::tick_poses`] does not keep up.
    pub fn unmeasured(self) -> Self {
        Self { world_pose: WorldPose::default(), ..self }
    }

    /// Working space for its ticks, or for those of any character with the same graph.
    pub fn pose_pool(&self, clips: &AnimationSet) -> PosePool {
        PosePool::new(clips.rig(), self.graph().spare_poses)
    }

    /// Runs one tick. The caller clears the trace first.
    pub fn tick(&mut self, intent: &Intent, actions: &[Action], poses: &mut PosePool, tick: &mut Tick) {
        let own = Tick { trace: &mut *tick.trace, ..*tick };
        Self::tick_poses([Some(Turn { character: self, intent: *intent, actions, tick: own })], poses);
        self.pose.to_world(self.body.root, &mut self.world_pose);
        self.arms.sword.report(&self.world_pose, tick);
        self.arms.trail.update(&self.capsule, &self.world_pose, tick.dt);
        self.last_tick.on_top = self.capsule.roll().is_some() && tick.params.roll.draw_on_top;
    }

    /// As much of a tick as makes the pose, for several characters with the same graph. It is enough for someone unarmed
    /// whose joints nothing measures or hits.
    ///
    /// Each step is taken by all of them before the next. The code of a whole tick does not fit a processor's fastest
    /// caches, and that of one node does.
    pub fn tick_poses<const N: usize>(mut turns: [Option<Turn>; N], poses: &mut PosePool) {
        for Turn { character, intent, actions, tick } in turns.iter_mut().flatten() {
            character.play(intent, actions, poses, tick);
        }
        for turn in turns.iter_mut().flatten() {
            Pass::of(turn).run(poses, |graph, cx, _| graph.update(cx));
            turn.character.take_root_motion(&mut turn.tick);
        }
        let Some(graph) = turns.iter().flatten().next().map(|turn| turn.character.graph().clone()) else { return };
        let mut passes = turns.each_mut().map(|turn| turn.as_mut().map(Pass::of));
        for level in graph.levels() {
            for pass in passes.iter_mut().flatten() {
                pass.run(poses, |graph, cx, pose| graph.evaluate_level(&level, cx, pose));
            }
        }
        for Turn { character, tick, .. } in turns.iter_mut().flatten() {
            character.finish(tick);
        }
    }

    /// Fetches the memory that they point to and their next ticks will touch, but for their poses.
    pub fn prefetch<'a>(characters: impl Iterator<Item = &'a Self> + Clone) {
        Instance::prefetch(characters.clone().map(|character| &character.graph));
        characters.for_each(|character| prefetch(character.ragdoll.oldest_pose().memory()));
    }

    /// Hands over its final pose, and takes the other's memory for the next. Call it just before a tick.
    pub fn trade_pose(&mut self, other: &mut Shown) {
        std::mem::swap(&mut self.pose, &mut other.pose);
        other.root = self.body.root;
    }

    /// Keeps the signals that its graph is bound to. Call it again if more of them are written after its tick.
    pub fn remember(&mut self, trace: &Trace) {
        self.graph.remember(trace, &mut self.body);
    }

    /// Gameplay: moves the capsule and spends stamina. It never reads the pose.
    fn play(&mut self, intent: &Intent, actions: &[Action], poses: &mut PosePool, tick: &mut Tick) {
        let down = self.is_down();
        self.last_tick.teleported = false;
        for action in actions {
            match *action {
                Action::Gesture(index) => self.requests.push(Request::gesture(&tick.clips.built_in().gestures[index])),
                Action::Drop { height } => self.lift(height),
                other => self.feel(other, tick),
            }
        }
        let facing = (!down).then_some(self.facing());
        self.arms.play(intent, actions, facing, &mut self.capsule, &mut self.stamina, tick);
        if !down {
            self.capsule.paces = self.body.paces;
            self.capsule.update(intent, actions, tick);
        }
        self.ragdoll.stumble(&mut self.capsule, tick);
        if self.ragdoll.pushed() != Vec3::ZERO {
            self.graph.notice(Notice::Pushed(self.ragdoll.pushed()));
        }
        self.stamina.update(intent.gait == Gait::Sprint && self.capsule.driving(), self.wounds, tick);
        self.arms.sweep.update(&self.capsule, &mut poses.scratch, tick);
        self.arms.update(intent.guard, down, &self.capsule, &mut self.requests, tick);
    }

    /// Between the graph's two passes: the step that its clips make in root motion.
    fn take_root_motion(&mut self, tick: &mut Tick) {
        if tick.params.root_motion.enabled && !self.is_down() {
            self.capsule.take_root_motion(self.body.mix.root_step, self.facing(), tick);
        }
        let acceleration = (self.capsule.velocity - self.capsule.previous_velocity) / tick.dt;
        tick.trace.set(Signal::AccelRight, acceleration.dot(right(self.facing())));
        tick.trace.set(Signal::AccelForward, acceleration.dot(forward(self.facing())));
        self.last_tick.acceleration = acceleration;
    }

    fn finish(&mut self, tick: &mut Tick) {
        self.requests.clear();
        if let Some(placement) = self.body.placement.take() {
            self.stand_at(placement);
        }
        self.capsule.report(tick);
        tick.trace.set(Signal::State, self.state_number());
        self.remember(tick.trace);
    }

    /// A shove or a grab. Only a graph with a physics node ever answers one.
    fn feel(&mut self, action: Action, tick: &Tick) {
        if self.graph().has::<PhysicsNode>() {
            self.ragdoll.act(action, tick.params);
        }
    }

    /// A teleport straight up. The velocity over the ground is kept.
    fn lift(&mut self, height: f32) {
        self.last_tick.teleported |= height > 0.0;
        self.capsule.position.y += height;
        self.capsule.vertical.release();
        self.graph.notice(Notice::Lifted(height));
        self.ragdoll.teleported(Vec3::Y * height);
    }

    /// While physics owns the body, the rest of the graph waits at its start, wherever the body is.
    fn stand_at(&mut self, Placement { position, yaw }: Placement) {
        self.capsule = Controller::at(position, yaw);
        // It has not moved yet, so it has not looked.
        self.capsule.vertical.near_blocks = true;
        (self.body.yaw, self.body.root) = (RootYaw::facing(yaw), Transform::upright(position, yaw));
        (self.body.offset, self.body.was_placed) = (RootOffset::default(), true);
        self.graph.notice(Notice::Placed);
    }

    pub fn graph(&self) -> &Arc<Graph> {
        self.graph.graph()
    }

    /// The value of its `state` signal: a place in its graph's state names.
    pub fn state_number(&self) -> u8 {
        self.ragdoll.state().map_or(self.body.state, |down| state_number(down.name()))
    }

    pub fn state_name(&self) -> &str {
        &self.graph().state_names()[usize::from(self.state_number())]
    }

    /// The final pose, and where in the world its model space stands.
    pub fn pose(&self) -> (&Pose, Transform) {
        (&self.pose, self.body.root)
    }

    pub fn world_pose(&self) -> &WorldPose {
        &self.world_pose
    }
}
