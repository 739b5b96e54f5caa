//! What the rules are told about a tick.

use super::{Machine, Node};
use crate::locomotion::Controller;
use crate::locomotion::rules::Facts;
use crate::locomotion::stop::Stop;
use crate::locomotion::strafe::SETTLING_SPEED;
use crate::locomotion::turn::TurnInPlace;
use crate::math::{wrap, yaw_of};
use crate::world::Tick;

impl Machine {
    pub(super) fn facts(&mut self, capsule: &Controller, tick: &mut Tick) -> Facts {
        let params = tick.params;
        Facts {
            driving: capsule.driving(),
            blocked: capsule.blocked,
            moving: capsule.speed() >= 0.05,
            striding: capsule.previous_velocity.length() > 0.6,
            launched: capsule.vertical.launched && params.stage.jumps,
            in_air: capsule.vertical.in_air && params.stage.jumps,
            rolling: capsule.roll.is_some(),
            committed: capsule.commitment.is_some(),
            began: capsule.held().filter(|held| held.previous_time == 0.0).map(|held| held.state),
            sidestepping: capsule.strafing && (capsule.driving() || capsule.speed() > SETTLING_SPEED),
            facing_travel: [yaw_of(capsule.velocity), capsule.heading]
                .iter()
                .all(|yaw| wrap(yaw - self.yaw.body).abs() < 25.0),
            facing_off: match &self.node {
                Node::Turn(turn) => turn.overtaken(capsule, params),
                _ => TurnInPlace::needed(self.yaw.body, capsule, params),
            },
            pulse: self.pivot_test.update(capsule, tick),
            pivot_clips: params.pivot.enabled,
            reentry: params.pivot.reentry,
            pivot_exits: params.pivot.exit_alias,
            stop_fits: !capsule.driving() && Stop::fits(capsule, tick),
            finished: match &self.node {
                Node::Start(start) => start.finished(tick.dt),
                Node::Stop(stop) => stop.finished(),
                Node::Pivot(pivot) => pivot.ending(params),
                Node::Jump(jump) => jump.finished(capsule),
                Node::Turn(turn) => turn.finished(),
                Node::Strafe(strafe) => strafe.finished(),
                _ => false,
            },
            abandoned: match &self.node {
                Node::Start(start) => start.abandoned(capsule),
                Node::Pivot(pivot) => pivot.abandoned(capsule),
                _ => false,
            },
            pivot_released: matches!(&self.node, Node::Pivot(pivot) if pivot.released(capsule)),
        }
    }
}
