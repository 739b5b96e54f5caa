//! Going from one state to the next: where its clip begins, and how long the cut takes to hide.

use glam::Vec3;

use super::{Cycle, Jump, Machine, Node, Pivot, Start, Stop, Strafe, TurnInPlace};
use crate::locomotion::roll::Roll;
use crate::locomotion::{Controller, Playhead};
use crate::motion::library;
use crate::trace::{Side, State};
use crate::world::Tick;

impl Machine {
    pub(super) fn enter(
        &mut self,
        state: State,
        foot_ahead: Side,
        capsule: &Controller,
        tick: &mut Tick,
    ) -> Option<f32> {
        // Out of the air, the stride picks up as the leading foot strikes.
        let phase = match &self.node {
            Node::Jump(jump) => 0.5 * jump.lead as usize as f32,
            Node::Fall(_) => 0.5 * foot_ahead as usize as f32,
            Node::Roll(phase) => Roll::exit_phase(*phase),
            _ => self.mix.phase(),
        };
        let cross_faded = match &self.node {
            Node::Pivot(pivot) if state == State::Cycle && pivot.ending(tick.params) => Some(pivot.playhead().clone()),
            _ => None,
        };
        let blend = tick.params.transition.inertialization * self.blend_share(state);
        let striding = !matches!(self.node, Node::Idle(_) | Node::Turn(_) | Node::Move(_))
            && capsule.previous_velocity != Vec3::ZERO;
        self.yaw.release();
        self.node = match state {
            State::Start => Node::Start(Start::enter(capsule, &mut self.yaw, tick)),
            State::Cycle => Node::Cycle(Cycle::enter(phase, capsule, self.yaw.body, cross_faded.as_ref())),
            State::Stop => Node::Stop(Stop::enter(phase, capsule, tick)),
            State::Pivot => Node::Pivot(Pivot::enter(foot_ahead, capsule, &mut self.yaw, tick)),
            State::Jump => Node::Jump(Jump::enter(phase, capsule, self.yaw.body, tick.params.jump.speed)),
            State::Fall => Node::Fall(Playhead::new(&library().fall, 0.0)),
            State::Roll => Node::Roll(phase),
            State::Attack | State::Kick | State::Dodge | State::Bash | State::Recoil => Node::Move(state),
            State::Turn => Node::Turn(TurnInPlace::enter(capsule, &mut self.yaw, tick.params)),
            State::Strafe => Node::Strafe(Strafe::enter(striding.then_some(phase), capsule, self.yaw.body)),
            State::Idle | State::Ragdoll | State::GetUp => Node::Idle(Playhead::new(tick.clips.idle(), 0.0)),
        };
        let fades = cross_faded.is_some_and(|pivot| pivot.time_left() > tick.dt);
        (!fades).then_some(blend)
    }

    /// How long a cut to `next` takes to hide, against the usual time.
    fn blend_share(&self, next: State) -> f32 {
        match (&self.node, next) {
            (_, State::Dodge | State::Recoil) => 0.6,
            (_, State::Attack | State::Kick | State::Bash) => 1.0,
            // These begin further from the old pose.
            (_, State::Fall) | (Node::Pivot(_) | Node::Roll(_) | Node::Move(_), _) => 1.5,
            (Node::Cycle(cycle), _) if cycle.leaving_pivot() => 1.5,
            (Node::Start(_), State::Pivot | State::Strafe) => 1.35,
            // These begin in the idle's own pose, and a long blend would drag the first step along the ground.
            (Node::Idle(idle), State::Start | State::Turn) if idle.time > 0.3 => 0.5,
            // The crouch is over in less than the usual time.
            (Node::Idle(_), State::Jump) => 0.7,
            _ => 1.0,
        }
    }
}
