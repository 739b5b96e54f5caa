//! Where a speed lies among the four gaits.

use super::{AnimationSet, GaitClips};
use crate::math::{lerp, ramp};
use crate::params::Params;

/// Each gait's coordinate in the blend space. They are neither speeds nor play rates.
const COORDINATES: [f32; 4] = [0.5, 1.0, 2.0, 3.0];

/// Two neighbouring gaits, and the faster one's weight.
#[derive(Clone, Copy)]
pub struct GaitBlend<'a> {
    gaits: &'a [GaitClips; 4],
    slower: usize,
    share: f32,
}

impl<'a> GaitBlend<'a> {
    pub fn at(speed: f32, clips: &'a AnimationSet, params: &Params) -> Self {
        let gaits = clips.gaits();
        let slower = gaits[1..3].iter().filter(|gait| gait.speed <= speed).count();
        let share = ramp(gaits[slower].speed, gaits[slower + 1].speed, speed);
        Self { gaits, slower, share: if params.gait.blend { share } else { share.round() } }
    }

    pub fn coordinate(self) -> f32 {
        lerp(COORDINATES[self.slower], COORDINATES[self.slower + 1], self.share)
    }

    /// Each gait's index and weight.
    pub fn weights(self) -> [(usize, f32); 2] {
        [(self.slower, 1.0 - self.share), (self.slower + 1, self.share)]
    }

    pub fn heaviest(self) -> usize {
        self.slower + usize::from(self.share >= 0.5)
    }

    pub fn nearest(self) -> &'a GaitClips {
        &self.gaits[self.heaviest()]
    }

    /// A weighted mean over the two gaits.
    pub fn mean(self, of: impl Fn(&GaitClips) -> f32) -> f32 {
        self.weights().iter().map(|&(gait, weight)| weight * of(&self.gaits[gait])).sum()
    }

    /// The stride scale for a speed that the blend does not reach. Like a person, it makes up the difference partly
    /// with step length and partly with cadence; a leg can shorten its step far more than lengthen it.
    pub fn stride_for(self, speed: f32, params: &Params) -> f32 {
        let root = (speed / self.mean(|gait| gait.speed)).sqrt();
        let stride = if root < 1.0 { root.max(0.15) } else { root.sqrt() };
        lerp(1.0, stride, params.transition.stride_warp)
    }
}
