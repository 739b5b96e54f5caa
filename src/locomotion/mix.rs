//! What a state asks to be shown: some clips with their times and weights.

use glam::Vec3;

use crate::math::{mean_phase, wrap_phase};
use crate::motion::{Foot, SharedMotion};
use crate::pose::Pose;
use crate::trace::Side;

/// Two gaits, each with two strafing directions and their centre.
const MOST_CLIPS: usize = 6;

/// A place in a clip.
#[derive(Clone, Debug)]
pub struct Playhead {
    pub motion: SharedMotion,
    pub time: f32,
}

impl Playhead {
    pub fn new(motion: impl Into<SharedMotion>, time: f32) -> Self {
        Self { motion: motion.into(), time }
    }

    pub fn phase(&self) -> f32 {
        self.motion.phase.at(self.time)
    }

    pub fn turned(&self) -> f32 {
        self.motion.turned.at(self.time)
    }

    pub fn same_clip(&self, other: &Self) -> bool {
        self.motion.is(&other.motion)
    }

    pub fn time_left(&self) -> f32 {
        self.motion.duration() - self.time
    }

    /// Metres that the clip's root has yet to go before it stands still.
    pub fn distance_to_standstill(&self) -> f32 {
        self.motion.distance.at(self.motion.standstill) - self.motion.distance.at(self.time)
    }
}

#[derive(Clone, Debug)]
pub struct Mix {
    clips: [Option<(Playhead, f32)>; MOST_CLIPS],
    /// Step length against the clips'.
    pub stride: f32,
    /// In root motion, how far the clips' root went on this tick, in world space.
    pub root_step: Vec3,
    /// From 0 to 1: how far something over the clips has taken both feet off the ground.
    pub lift: f32,
}

impl Mix {
    pub fn new(stride: f32) -> Self {
        Self { clips: [const { None }; MOST_CLIPS], stride, root_step: Vec3::ZERO, lift: 0.0 }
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

    /// The same clips a moment later.
    pub fn played_on(&self, dt: f32) -> Self {
        let mut mix = self.clone();
        mix.clips.iter_mut().flatten().for_each(|(playhead, _)| playhead.time += dt.min(playhead.time_left()));
        mix
    }

    pub fn clips(&self) -> impl Iterator<Item = (&Playhead, f32)> {
        self.clips.iter().flatten().map(|(playhead, weight)| (playhead, *weight))
    }

    pub fn heaviest(&self) -> &Playhead {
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

    /// The clips' line of travel, in degrees right of the way they face.
    pub fn travel(&self) -> f32 {
        self.clips().map(|(playhead, weight)| weight * playhead.motion.travel(playhead.time)).sum()
    }

    /// For each foot, seconds to the nearest landing or lift; positive while it is down.
    pub fn contact(&self) -> [f32; 2] {
        let keyed = |foot: usize| self.clips().map(|(at, weight)| weight * at.motion.contact[foot].at(at.time)).sum();
        [0, 1].map(|foot| if self.lift > 0.1 { -0.1 } else { keyed(foot) })
    }

    pub fn sample(&self, pose: &mut Pose, scratch: &mut Pose) {
        self.sample_each(pose, scratch, |_, _| {});
    }

    /// Blends the feet's places rather than the legs' angles. Between clips whose hips face different ways, blended
    /// angles swing a planted foot round by as much as 20 cm.
    pub fn sample_by_feet(&self, pose: &mut Pose, scratch: &mut Pose) {
        let mut feet = [Foot::default(); 2];
        self.sample_each(pose, scratch, |clip, share| {
            feet = Side::BOTH.map(|side| feet[side as usize].lerp(&Foot::of(clip, side), share));
        });
        Side::BOTH.into_iter().for_each(|side| feet[side as usize].reach(pose, side));
    }

    /// `visit` sees each clip's pose, and its share of the blend so far.
    fn sample_each(&self, pose: &mut Pose, scratch: &mut Pose, mut visit: impl FnMut(&Pose, f32)) {
        let mut total = 0.0;
        for (Playhead { motion, time }, weight) in self.clips() {
            if total == 0.0 {
                motion.clip.sample(*time, pose);
                visit(pose, 1.0);
            } else {
                motion.clip.sample(*time, scratch);
                pose.blend(scratch, weight / (total + weight));
                visit(scratch, weight / (total + weight));
            }
            total += weight;
        }
    }
}
