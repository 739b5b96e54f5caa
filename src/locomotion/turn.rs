//! The Turn state: stepping round on the spot.

use super::Controller;
use super::mix::{Mix, Playhead};
use super::root_yaw::RootYaw;
use crate::math::wrap;
use crate::motion::library;
use crate::params::Params;
use crate::trace::Signal;
use crate::world::Tick;

/// A body that faces its travel has no aim to make up a difference, so it turns for less.
const SMALLEST_TURN: f32 = 25.0;

#[derive(Clone, Debug)]
pub struct TurnInPlace {
    playhead: Playhead,
    /// Where the turn ends.
    heading: f32,
}

impl TurnInPlace {
    /// Whether a body that faces `yaw`, or is turning to it, needs a turn.
    pub fn needed(yaw: f32, capsule: &Controller, params: &Params) -> bool {
        let allowed = if capsule.strafing { params.yaw.in_place_angle } else { SMALLEST_TURN };
        params.yaw.in_place && wrap(capsule.heading - yaw).abs() >= allowed - 1e-3
    }

    /// The starts' bins pick the clip, and the yaw curve pays back the exact angle.
    pub fn enter(capsule: &Controller, yaw: &mut RootYaw, params: &Params) -> Self {
        let turn = yaw.turn_to(capsule, params);
        let index = if turn.bin() < 0 { turn.bin() + 4 } else { turn.bin().max(1) + 3 };
        yaw.capture(turn.angle, 0.0);
        Self { playhead: Playhead::new(&library().turns[index as usize], 0.0), heading: capsule.heading }
    }

    /// Another turn cuts in once the first step is down.
    pub fn overtaken(&self, capsule: &Controller, params: &Params) -> bool {
        self.playhead.turned() > 0.55 && Self::needed(self.heading, capsule, params)
    }

    pub fn finished(&self) -> bool {
        self.playhead.time_left() <= 0.0
    }

    pub fn advance(&mut self, tick: &mut Tick) -> Mix {
        self.playhead.time = (self.playhead.time + tick.dt).min(self.playhead.motion.duration());
        tick.trace.set(Signal::StartAngle, self.playhead.motion.turn);
        Mix::single(self.playhead.clone(), 1.0)
    }
}
