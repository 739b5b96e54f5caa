//! What a state asks to be shown: some clips with their times and weights.

use crate::math::{mean_phase, wrap_phase};
use crate::motion::Motion;
use crate::pose::Pose;
use crate::world::Tick;

/// Two gaits by two turn angles, and a pivot fading out.
const MOST_CLIPS: usize = 5;

/// A place in a clip.
#[derive(Clone, Copy, Debug)]
pub struct Playhead {
    pub motion: &'static Motion,
    pub time: f32,
}

impl Playhead {
    pub fn phase(self) -> f32 {
        self.motion.phase.at(self.time)
    }

    pub fn turned(self) -> f32 {
        self.motion.turned.at(self.time)
    }

    pub fn time_left(self) -> f32 {
        self.motion.duration() - self.time
    }

    /// Metres that the clip's root has yet to go before it stands still.
    pub fn distance_to_standstill(self) -> f32 {
        self.motion.distance.at(self.motion.standstill) - self.motion.distance.at(self.time)
    }

    /// Distance matching: goes to where the clip's root has travelled `metres` further.
    pub fn advance_by(&mut self, metres: f32, tick: &Tick) {
        // Past the bounds on play rate the motion would look wrong, and the foot lock does better by stepping.
        let matched = self.motion.distance.time_of(self.motion.distance.at(self.time) + metres);
        let time = if tick.params.transition.distance_matching { matched } else { self.time + tick.dt };
        let bounded = time.clamp(self.time + 0.4 * tick.dt, self.time + 1.7 * tick.dt);
        self.time = if matched >= self.motion.duration() { bounded.max(self.time + tick.dt) } else { bounded };
    }

    /// Distance matching toward a stop: goes to where the clip's root has `metres` left, then plays on by time.
    pub fn brake_to(&mut self, metres: f32, tick: &Tick) {
        if self.time + tick.dt < self.motion.standstill {
            self.advance_by(self.distance_to_standstill() - metres, tick);
        } else {
            self.time += tick.dt;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mix {
    clips: [Option<(Playhead, f32)>; MOST_CLIPS],
    /// Step length against the clips'.
    pub stride: f32,
}

impl Mix {
    pub fn new(stride: f32) -> Self {
        Self { clips: [None; MOST_CLIPS], stride }
    }

    pub fn single(playhead: Playhead, stride: f32) -> Self {
        let mut mix = Self::new(stride);
        mix.add(playhead, 1.0);
        mix
    }

    /// The weights of a mix add up to 1.
    pub fn add(&mut self, playhead: Playhead, weight: f32) {
        if weight > 1e-4 {
            self.clips[self.clips().count()] = Some((playhead, weight));
        }
    }

    fn clips(&self) -> impl Iterator<Item = (Playhead, f32)> {
        self.clips.iter().flatten().copied()
    }

    pub fn heaviest(&self) -> Playhead {
        self.clips().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a state plays at least one clip").0
    }

    pub fn phase(&self) -> f32 {
        match self.clips[1] {
            None => wrap_phase(self.heaviest().phase()),
            Some(_) => mean_phase(self.clips().map(|(playhead, weight)| (playhead.phase(), weight))),
        }
    }

    /// The 0..1 share of the clips' turn that is done.
    pub fn turned(&self) -> f32 {
        self.clips().map(|(playhead, weight)| weight * playhead.turned()).sum()
    }

    /// For each foot, seconds to the nearest landing or lift; positive while it is down.
    pub fn contact(&self) -> [f32; 2] {
        [0, 1].map(|foot| self.clips().map(|(at, weight)| weight * at.motion.contact[foot].at(at.time)).sum())
    }

    pub fn sample(&self, pose: &mut Pose, scratch: &mut Pose) {
        let mut total = 0.0;
        for (Playhead { motion, time }, weight) in self.clips() {
            if total == 0.0 {
                motion.clip.sample(time, pose);
            } else {
                motion.clip.sample(time, scratch);
                pose.blend(scratch, weight / (total + weight));
            }
            total += weight;
        }
    }
}
