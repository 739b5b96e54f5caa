//! The Stop state: the stop that suits the feet, matched to the distance left.

use super::Controller;
use super::blend_space::GaitBlend;
use super::matching::Matched;
use super::mix::{Mix, Playhead};
use super::stride_warp::{bounded, root_scale};
use crate::math::phase_gap;
use crate::trace::Signal;
use crate::world::Tick;

#[derive(Clone, Debug)]
pub struct Stop {
    clip: Matched,
    /// The capsule's stopping distance against the clip's.
    scale: f32,
    gap: f32,
}

impl Stop {
    /// With weak brakes the stop is too far off for any clip, and the cycle slows down first.
    pub fn fits(capsule: &Controller, tick: &Tick) -> bool {
        let motion = &GaitBlend::at(capsule.speed(), tick).nearest().stops[0];
        capsule.carried
            || capsule.stopping_distance(tick.params)
                <= 1.6 * Playhead::new(motion, motion.marker).distance_to_standstill()
    }

    /// Picks the clip whose marker is nearest in phase, and enters it as far from that marker as the feet are.
    pub fn enter(phase: f32, capsule: &Controller, tick: &Tick) -> Self {
        let gait = GaitBlend::at(capsule.speed(), tick).nearest();
        let spacing = if tick.params.transition.four_stops { 1 } else { 2 };
        let index = (phase * 4.0 / spacing as f32).round() as usize * spacing % 4;
        let gap = phase_gap(index as f32 / 4.0, phase);
        let motion = &gait.stops[index];
        let playhead = Playhead::new(motion, motion.marker + gap * gait.period());
        let distance = capsule.stopping_distance(tick.params) + capsule.travelled;
        let scale = if capsule.carried {
            root_scale(capsule, gait, tick.params)
        } else {
            distance / playhead.distance_to_standstill()
        };
        Self { clip: Matched::new(playhead), scale: scale.max(0.01), gap }
    }

    pub fn finished(&self) -> bool {
        self.clip.playhead.time_left() <= 0.0
    }

    pub fn advance(&mut self, capsule: &Controller, tick: &mut Tick) -> Mix {
        let mut mix = Mix::new(bounded(self.scale, tick.params));
        if capsule.carried {
            mix.root_step = capsule.velocity.normalize_or_zero() * self.clip.play_root(tick.dt) * self.scale;
        } else {
            self.clip.brake(capsule.stopping_distance(tick.params) / self.scale, tick);
        }
        tick.trace.set(Signal::StopGap, self.gap);
        mix.add(self.clip.playhead.clone(), 1.0);
        mix
    }
}
