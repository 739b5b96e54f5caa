//! The state machine: follows the rules, and samples what the current state asks for.

mod enter;
mod facts;
mod report;

use glam::Vec3;

use super::air::Jump;
use super::cycle::Cycle;
use super::mix::{Mix, Playhead};
use super::pivot::Pivot;
use super::pivot_test::PivotTest;
use super::root_yaw::{RootYaw, Steering};
use super::rules;
use super::start::Start;
use super::stop::Stop;
use super::strafe::Strafe;
use super::take_off::TakeOff;
use super::turn::TurnInPlace;
use super::{Controller, stride_warp};
use crate::math::{Spring, forward};
use crate::motion::SharedMotion;
use crate::pose::Pose;
use crate::trace::{Event, Readings, Side, State};
use crate::world::Tick;

#[derive(Clone, Debug)]
enum Node {
    Idle(Playhead),
    Start(Start),
    Cycle(Cycle),
    Stop(Stop),
    Pivot(Pivot),
    /// Idle for one tick between a pulse and a start. The clips that were playing carry on.
    PassingThrough,
    Turn(TurnInPlace),
    Strafe(Strafe),
    Jump(Jump),
    Fall(Playhead),
    /// With the gait's phase at its start.
    Roll(f32),
    /// The capsule's commitment holds the clip.
    Move(State),
}

#[derive(Clone, Debug)]
pub struct Machine {
    node: Node,
    mix: Mix,
    pivot_test: PivotTest,
    yaw: RootYaw,
    take_off: TakeOff,
    stride: Spring<f32>,
}

fn looped(playhead: &mut Playhead, dt: f32) -> Mix {
    playhead.time = (playhead.time + dt) % playhead.motion.duration();
    Mix::single(playhead.clone(), 1.0)
}

impl Machine {
    /// In Idle, playing `idle` and facing `yaw`.
    pub fn new(idle: &SharedMotion, yaw: f32) -> Self {
        let idle = Playhead::new(idle, 0.0);
        Self {
            node: Node::Idle(idle.clone()),
            mix: Mix::single(idle, 1.0),
            pivot_test: PivotTest::default(),
            yaw: RootYaw::facing(yaw),
            take_off: TakeOff::default(),
            stride: Spring { value: 1.0, velocity: 0.0 },
        }
    }

    pub fn state(&self) -> State {
        match self.node {
            Node::Idle(_) | Node::PassingThrough => State::Idle,
            Node::Turn(_) => State::Turn,
            Node::Strafe(_) => State::Strafe,
            Node::Start(_) => State::Start,
            Node::Cycle(_) => State::Cycle,
            Node::Stop(_) => State::Stop,
            Node::Pivot(_) => State::Pivot,
            Node::Jump(_) => State::Jump,
            Node::Fall(_) => State::Fall,
            Node::Roll(_) => State::Roll,
            Node::Move(state) => state,
        }
    }

    pub fn body_yaw(&self) -> f32 {
        self.yaw.body
    }

    /// Metres that the body is below the capsule, early in a jump.
    pub fn take_off_lag(&self) -> f32 {
        self.take_off.lag()
    }

    /// In root motion, how far the clips' root went on the last tick, in world space.
    pub fn root_step(&self) -> Vec3 {
        self.mix.root_step
    }

    /// For each foot, seconds to the nearest landing or lift in the clips; positive while it is down.
    pub fn contact(&self) -> [f32; 2] {
        self.mix.contact()
    }

    pub fn phase(&self) -> f32 {
        self.mix.phase()
    }

    /// Step length against the clips'.
    pub fn stride(&self) -> f32 {
        self.stride.value
    }

    /// The clips that are playing, with their weights.
    pub fn clips(&self) -> impl Iterator<Item = (&Playhead, f32)> {
        self.mix.clips()
    }

    /// Runs one tick. After a cut to another clip, returns the seconds of inertialization that it needs.
    pub fn update(&mut self, capsule: &Controller, foot_ahead: Side, tick: &mut Tick) -> Option<f32> {
        let facts = self.facts(capsule, tick);
        let cut = rules::next(self.state(), &facts).and_then(|rule| {
            let read = |slot: usize| rule.numbers.get(slot)?.read(capsule, self.mix.heaviest(), tick);
            let numbers = Readings([0, 1, 2].map(read));
            tick.trace.emit(Event::State { from: self.state(), to: rule.to, why: rule.why, numbers });
            if rule.to == State::Idle && facts.pulse && !facts.pivot_clips {
                self.node = Node::PassingThrough;
                return None;
            }
            self.enter(rule.to, foot_ahead, capsule, tick)
        });
        // A new character begins in our own idle, which this run may have replaced.
        let wrong_idle = matches!(&self.node, Node::Idle(idle) if !idle.motion.is(tick.clips.idle()));
        let cut = if wrong_idle { self.enter(State::Idle, foot_ahead, capsule, tick) } else { cut };

        let before = self.mix.heaviest().clone();
        self.advance(capsule, tick);
        self.take_off.update(capsule, Jump::leap(capsule, self.yaw.body), tick);
        self.stride.step(self.mix.stride, 0.05, tick.dt);
        self.report(capsule, &before, tick);
        cut
    }

    /// Turns the body and plays the state's clips. Whichever of the two decides the other goes first.
    fn advance(&mut self, capsule: &Controller, tick: &mut Tick) {
        let holds_facing = capsule.strafing && tick.params.yaw.in_place;
        let steering = match self.node {
            Node::Start(_) | Node::Pivot(_) | Node::Turn(_) => None,
            Node::Idle(_) | Node::Stop(_) if holds_facing => Some(Steering::Held),
            Node::Stop(_) if capsule.carried => Some(Steering::Held),
            Node::PassingThrough => Some(Steering::Held),
            Node::Move(_) => Some(Steering::Carried),
            Node::Strafe(_) => Some(Steering::Facing),
            Node::Jump(_) | Node::Fall(_) if capsule.strafing => Some(Steering::Facing),
            _ => Some(Steering::Travel),
        };
        steering.into_iter().for_each(|steering| self.yaw.update(capsule, steering, tick));
        self.mix = match &mut self.node {
            Node::Idle(playhead) | Node::Fall(playhead) => looped(playhead, tick.dt),
            Node::PassingThrough => self.mix.played_on(tick.dt),
            Node::Start(start) => start.advance(capsule, &self.yaw, tick),
            Node::Cycle(cycle) => cycle.advance(capsule, self.yaw.body, tick),
            Node::Stop(stop) => stop.advance(capsule, tick),
            Node::Pivot(pivot) => pivot.advance(capsule, &self.yaw, tick),
            Node::Turn(turn) => turn.advance(tick),
            Node::Strafe(strafe) => strafe.advance(capsule, self.yaw.body, tick),
            Node::Jump(jump) => jump.mix(capsule),
            Node::Move(_) => capsule.held().map_or_else(|| self.mix.clone(), |held| held.mix()),
            Node::Roll(phase) => capsule.roll.map_or_else(|| self.mix.clone(), |roll| roll.mix(*phase, capsule)),
        };
        match self.node {
            Node::Start(_) | Node::Pivot(_) => self.yaw.update(capsule, Steering::Clip(self.mix.turned()), tick),
            Node::Turn(_) => self.yaw.update(capsule, Steering::OnTheSpot(self.mix.turned()), tick),
            _ => {}
        }
    }

    pub fn sample(&self, pose: &mut Pose, scratch: &mut Pose) {
        match self.node {
            Node::Strafe(_) => self.mix.sample_by_feet(pose, scratch),
            _ => self.mix.sample(pose, scratch),
        }
        stride_warp::warp(pose, forward(self.mix.travel()), self.stride.value);
        if let Node::Cycle(cycle) = &self.node {
            cycle.turbo.apply(pose, scratch);
        }
    }
}
