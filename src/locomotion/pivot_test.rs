//! Noticing a reversal, and turning it into a pulse one tick long.

use super::Controller;
use crate::trace::Signal;
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct PivotTest {
    condition: bool,
}

impl PivotTest {
    /// Returns the pulse. The test reads the player's input: measured acceleration opposes velocity in every stop.
    pub fn update(&mut self, capsule: &Controller, tick: &mut Tick) -> bool {
        let pivot = &tick.params.pivot;
        let (input, velocity) = (capsule.input, capsule.previous_velocity);
        let dot = input.try_normalize().zip(velocity.try_normalize()).map(|(a, b)| a.dot(b).clamp(-1.0, 1.0));
        // A zero vector has no direction. Without the gates it passes for one at right angles to everything.
        let dot = if pivot.naive_gates { dot.or(Some(0.0)) } else { dot };
        let gates = pivot.naive_gates || (velocity.length() > pivot.min_speed && input.length() > pivot.min_input);

        // The margin lets an exact 90° or 120° turn meet a threshold set for it, despite rounding.
        let threshold = pivot.threshold + 1e-5 + if self.condition { pivot.hysteresis } else { 0.0 };
        let condition = gates && !capsule.vertical.in_air && dot.is_some_and(|dot| dot <= threshold);
        let pulse = condition && (!self.condition || pivot.naive_pulse);
        self.condition = condition;

        if let Some(dot) = dot {
            tick.trace.set(Signal::PivotDot, dot);
        }
        tick.trace.set(Signal::PivotCondition, condition);
        tick.trace.set(Signal::PivotPulse, pulse);
        pulse
    }
}
