//! Anticipation without delay: the capsule jumps at once, while the body first crouches and then catches up.

use super::Jump;
use crate::gameplay::MotionState;
use crate::graph::{Context, Inputs, Kind, Notice, PoseNode, Setup};
use crate::math::{decay, hermite, lerp};
use crate::world::Tick;
use anim::Pose;
use glam::Vec3;

/// The crouch and the catching up end at these shares of the time to the top of the jump.
const CROUCH: f32 = 0.3;
const CAUGHT_UP: f32 = 1.1;
/// However slow the jump, the crouch is timed as for one that rises this many seconds.
const LONGEST_RISE: f32 = 0.5;
/// However fast the jump, the crouch ends before the capsule is this many metres up.
const LONGEST_LAG: f32 = 0.65;

settings! { TakeOffNode {} }

impl PoseNode for TakeOffNode {
    const KIND: Kind = Kind::layer("take_off", "Holds the body down for a crouch while its capsule is already rising.")
        .reading(&["jump"]);

    type State = TakeOff;

    fn start(&self, _: &Setup) -> Self::State {
        TakeOff::default()
    }

    fn evaluate(&self, take_off: &mut Self::State, _: &mut Inputs, cx: &mut Context, _: &mut Pose) {
        take_off.update(cx.motion, cx.body.yaw.body, &cx.tick);
        cx.body.root.translation -= Vec3::Y * take_off.lag();
    }

    fn notice(take_off: &mut Self::State, notice: Notice) {
        if let Notice::Placed = notice {
            *take_off = TakeOff::default();
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct TakeOff {
    time: f32,
    /// At the launch: upward in m/s, and 0 for a standing jump to 1 for a running leap.
    speed: f32,
    leap: f32,
    gravity: f32,
}

impl TakeOff {
    fn update(&mut self, capsule: &MotionState, body_yaw: f32, tick: &Tick) {
        if capsule.vertical.launched {
            let leap = Jump::leap(capsule, body_yaw);
            *self = Self { time: 0.0, speed: tick.params.jump.speed, leap, gravity: tick.params.jump.gravity };
        }
        self.time += tick.dt;
    }

    /// Metres that the body is below the capsule.
    fn lag(&self) -> f32 {
        if self.speed == 0.0 {
            return 0.0;
        }
        // A runner's leg is already bent, and only gives a little.
        let leaping = 1.3 * self.speed * self.time * decay(0.037, self.time);
        lerp(self.standing(), leaping, self.leap)
    }

    /// The body dips, and passes its standing height at the launch speed.
    fn standing(&self) -> f32 {
        let rise = (self.speed / self.gravity).min(LONGEST_RISE).min(LONGEST_LAG / CROUCH / self.speed);
        let (crouch, rest) = (CROUCH * rise, (CAUGHT_UP - CROUCH) * rise);
        let capsule = |time: f32| (self.speed - self.gravity * time / 2.0) * time;
        if self.time < crouch {
            return capsule(self.time) - hermite(0.0, 0.0, 0.0, self.speed * crouch, self.time / crouch);
        }
        hermite(capsule(crouch), -self.gravity * crouch * rest, 0.0, 0.0, ((self.time - crouch) / rest).min(1.0))
    }
}
