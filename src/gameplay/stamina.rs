//! Stamina belongs to gameplay. Breathing only reads it.

use crate::world::Tick;

const UNINJURED_MAX: f32 = 100.0;

#[derive(Clone, Debug)]
pub struct Stamina {
    left: f32,
    /// The most that its injuries allow.
    cap: f32,
}

impl Default for Stamina {
    fn default() -> Self {
        Self { left: UNINJURED_MAX, cap: UNINJURED_MAX }
    }
}

impl Stamina {
    /// `wounds` is the injury that a fight has added to the slider's, in percent.
    pub fn update(&mut self, sprinting: bool, wounds: f32, tick: &Tick) {
        let breath = &tick.params.breath;
        let change = if sprinting { -breath.sprint_cost } else { breath.recovery };
        let cap = UNINJURED_MAX * (1.0 - (breath.injury + wounds).min(100.0) / 100.0);
        self.cap = cap;
        self.left =
            if tick.params.combat.infinite_stamina { cap } else { (self.left + change * tick.dt).clamp(0.0, cap) };
    }

    /// Takes `amount` if there is that much left. A negative amount restores.
    pub fn spend(&mut self, amount: f32) -> bool {
        let enough = self.left >= amount;
        self.left -= if enough { amount } else { 0.0 };
        enough
    }

    pub fn is_full(&self) -> bool {
        self.left >= self.cap
    }

    /// From 0 to 100. It is measured against the uninjured maximum, so an injury shows even at rest.
    pub fn exhaustion(&self) -> f32 {
        100.0 * (1.0 - self.left / UNINJURED_MAX)
    }
}
