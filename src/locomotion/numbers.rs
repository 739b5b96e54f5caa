//! The numbers behind a transition, for the log that answers "why did it do that?".

use super::Controller;
use super::mix::Playhead;
use crate::trace::{Reading, Signal};
use crate::world::Tick;

#[derive(Clone, Copy, Debug)]
pub enum Number {
    Speed,
    Stick,
    Dot,
    Threshold,
    ClipLeft,
    ExitTime,
    StartDelay,
    StopDelay,
    StoppingDistance,
    UpwardSpeed,
    FallSpeed,
    Height,
    Heading,
    TurnAngle,
}

impl Number {
    /// `playing` is the clip of the state being left.
    pub fn read(self, capsule: &Controller, playing: &Playhead, tick: &Tick) -> Option<Reading> {
        let params = tick.params;
        let delay = |own: f32| if params.root_motion.enabled { params.root_motion.delay } else { own };
        let (name, value, unit) = match self {
            Self::Speed => ("speed", capsule.speed(), "m/s"),
            Self::Stick => ("stick", capsule.input.length(), ""),
            Self::Dot => ("dot", tick.trace.get(Signal::PivotDot)?, ""),
            Self::Threshold => ("threshold", params.pivot.threshold, ""),
            Self::ClipLeft => ("clip left", playing.time_left(), "s"),
            Self::ExitTime => ("exit blend", params.pivot.exit_time, "s"),
            Self::StartDelay => ("start delay", delay(params.movement.start_delay), "s"),
            Self::StopDelay => ("stop delay", delay(params.movement.stop_delay), "s"),
            Self::StoppingDistance => ("stopping distance", capsule.stopping_distance(params), "m"),
            Self::UpwardSpeed => ("upward speed", capsule.vertical.speed, "m/s"),
            Self::FallSpeed => ("fall speed", capsule.vertical.landed?, "m/s"),
            Self::Height => ("height", capsule.position.y - tick.world.support_under(capsule.position), "m"),
            Self::Heading => ("wanted facing", capsule.heading, "°"),
            Self::TurnAngle => ("turn-in-place angle", params.yaw.in_place_angle, "°"),
        };
        Some(Reading { name, value, unit })
    }
}
