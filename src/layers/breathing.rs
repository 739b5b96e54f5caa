//! Breathing that deepens and quickens with exhaustion.

use super::{add, additives};
use crate::math::{damp, lerp, wrap_phase};
use crate::params::Params;
use crate::pose::Pose;
use crate::trace::Signal;
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct Breathing {
    /// Through one breath, from 0 to 1.
    phase: f32,
    /// 0 is none, 1 light, 2 deep and 3 laboured. It is smoothed because an injury comes all at once.
    level: f32,
}

impl Breathing {
    /// `exhaustion` runs from 0 to 100.
    pub fn update(&mut self, exhaustion: f32, tick: &mut Tick) {
        self.level = damp(self.level, 3.0 * exhaustion / 100.0, 0.15, tick.dt);
        // The phase is integrated. Time multiplied by a changing rate would make it jump.
        let rate = lerp(0.25, 1.0, self.level / 3.0);
        self.phase = wrap_phase(self.phase + rate * tick.dt);
        tick.trace.set(Signal::BreathExhaustion, exhaustion);
        tick.trace.set(Signal::BreathPhase, self.phase);
        tick.trace.set(Signal::BreathDepth, self.level / 3.0 * tick.params.breath.gain);
    }

    pub fn apply(&self, pose: &mut Pose, scratch: &mut Pose, params: &Params) {
        for (clip, level) in additives(params).breaths.iter().zip([1.0, 2.0, 3.0]) {
            let weight = (1.0 - (self.level - level).abs()) * params.breath.gain;
            if weight > 1e-4 {
                clip.in_space(params.stage.mesh_space).sample(self.phase * clip.duration(), scratch);
                add(pose, scratch, weight, params);
            }
        }
    }
}
