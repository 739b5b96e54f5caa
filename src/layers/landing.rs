//! Absorbing a landing, in a slot of its own so that it plays over standing and running alike.

use super::masks::masks;
use super::{add, additives};
use crate::params::Params;
use crate::pose::Pose;
use crate::trace::{Event, Signal};
use crate::world::Tick;

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    weight: f32,
    time: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Landing {
    /// The latest landing, and the one before, which a quick hop may leave unfinished.
    slots: [Slot; 2],
}

impl Landing {
    /// `fall_speed` is the downward speed at contact, on the tick of a landing.
    pub fn update(&mut self, fall_speed: Option<f32>, tick: &mut Tick) {
        if let Some(speed) = fall_speed {
            let weight = (speed / tick.params.landing.full_speed).clamp(0.0, 1.0);
            // Contact came part-way through this tick.
            self.slots = [Slot { weight, time: -tick.dt / 2.0 }, self.slots[0]];
            tick.trace.emit(Event::Land { weight, speed });
        }
        for slot in &mut self.slots {
            slot.time += tick.dt;
            if slot.time >= additives(tick.params).landing.duration() {
                *slot = Slot::default();
            }
        }
        tick.trace.set(Signal::LandingWeight, self.slots[0].weight);
    }

    pub fn apply(&self, pose: &mut Pose, scratch: &mut Pose, params: &Params) {
        for slot in self.slots.iter().filter(|slot| slot.weight > 0.0) {
            additives(params).landing.in_space(params.stage.mesh_space).sample(slot.time, scratch);
            scratch.weaken(&masks().arms, params.slots.landing_arms);
            add(pose, scratch, slot.weight * params.landing.gain, params);
        }
    }
}
