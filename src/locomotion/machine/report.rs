//! The state machine's signals.

use super::{Machine, Node};
use crate::locomotion::Controller;
use crate::locomotion::blend_space::GaitBlend;
use crate::locomotion::mix::Playhead;
use crate::math::wrap;
use crate::trace::{Signal, State};
use crate::world::Tick;

impl Machine {
    pub(super) fn report(&self, capsule: &Controller, before: &Playhead, tick: &mut Tick) {
        let gaits = GaitBlend::at(capsule.speed(), tick);
        let (trace, now) = (&mut *tick.trace, self.mix.heaviest());
        trace.set(Signal::YawBody, self.yaw.body);
        trace.set(
            Signal::YawOffset,
            if tick.params.root_motion.enabled { 0.0 } else { wrap(self.yaw.body - capsule.yaw) },
        );
        trace.set(Signal::YawError, wrap(capsule.heading - self.yaw.body));
        trace.set(Signal::InputDirection, wrap(capsule.input_heading - self.yaw.body));
        trace.set(Signal::GaitBlend, gaits.coordinate());
        trace.set(Signal::GaitStride, self.stride.value);
        if matches!(self.state(), State::Start | State::Cycle | State::Stop | State::Pivot | State::Strafe) {
            trace.set(Signal::GaitPhase, self.mix.phase());
        }
        if matches!(
            self.node,
            Node::Start(_) | Node::Stop(_) | Node::Pivot(_) | Node::Turn(_) | Node::Jump(_) | Node::Move(_)
        ) {
            trace.set(Signal::ClipTime, now.time);
            if now.same_clip(before) && now.time >= before.time {
                trace.set(Signal::ClipRate, (now.time - before.time) / tick.dt);
            }
        }
        if self.state() == State::Pivot {
            trace.set(Signal::PivotTurn, self.yaw.paid(now.turned()));
        }
    }
}
