//! The machine inside Cycle that breaks into a sprint.

use super::Controller;
use crate::motion::{library, over_the_feet};
use crate::pose::Pose;
use crate::trace::{Event, Signal};
use crate::world::Tick;

#[derive(Clone, Copy, Debug)]
pub enum Turbo {
    Cruising,
    /// Seconds into the transition clip, and its weight.
    Lunging(f32, f32),
}

impl Turbo {
    /// It plays on the request, not on the speed, so the body moves before the capsule has got anywhere.
    pub fn update(&mut self, capsule: &Controller, tick: &mut Tick) {
        let weight = tick.params.gait.turbo;
        *self = match *self {
            Self::Cruising if capsule.began_sprinting && capsule.wanted.length() > capsule.speed() + 0.5 => {
                tick.trace.emit(Event::Turbo);
                Self::Lunging(0.0, weight)
            }
            Self::Lunging(time, _) if time + tick.dt < library().turbo.duration() => {
                Self::Lunging(time + tick.dt, weight)
            }
            _ => Self::Cruising,
        };
        if let Self::Lunging(time, _) = *self {
            tick.trace.set(Signal::TurboTime, time);
        }
    }

    /// The clip is added above the feet, so it fits any phase of any gait.
    pub fn apply(self, pose: &mut Pose, scratch: &mut Pose) {
        let Self::Lunging(time, weight) = self else { return };
        library().turbo.sample(time, scratch);
        over_the_feet(pose, |pose| pose.add(scratch, weight));
    }
}
