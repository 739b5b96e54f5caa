//! What a node's update gives: the clips that are playing, with their times, weights and root motion.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::clips::SharedMotion;
use crate::math::{mean_phase, wrap_phase};
use crate::rig::Foot;
use crate::trace::Side;
use anim::Pose;

/// Two gaits, each with two strafing directions and their centre. Of more, a mix lists the heaviest.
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
        self.motion.turned(self.time)
    }

    pub fn same_clip(&self, other: &Self) -> bool {
        self.motion.is(&other.motion)
    }

    pub fn time_left(&self) -> f32 {
        self.motion.duration() - self.time
    }

    /// Metres that the clip's root has yet to go before it stands still.
    pub fn distance_to_standstill(&self) -> f32 {
        self.motion.root.distance().at(self.motion.standstill) - self.motion.root.distance().at(self.time)
    }
}

#[derive(Clone, Debug)]
pub struct Mix {
    clips: ArrayVec<(Playhead, f32), MOST_CLIPS>,
    /// Step length against the clips'.
    pub stride: f32,
    /// In root motion, how far the clips' root went on this tick, in world space.
    pub root_step: Vec3,
    /// From 0 to 1: how far something over the clips has taken both feet off the ground.
    pub lift: f32,
    /// Whether its clips take steps, whether those are a gait's steady ones, and whether the clips play once.
    pub is_stepping: bool,
    pub is_cycling: bool,
    pub is_one_shot: bool,
    /// The phase at which a stride should take over, if not the clips' own.
    pub exit_phase: Option<f32>,
    /// Whether a state began on this tick, and the seconds over which that asks for its cut to be hidden.
    pub is_new: bool,
    pub inertialize: Option<f32>,
}

impl Mix {
    pub const EMPTY: Self = Self::new(1.0);

    pub const fn new(stride: f32) -> Self {
        Self {
            clips: ArrayVec::new_const(),
            stride,
            root_step: Vec3::ZERO,
            lift: 0.0,
            is_stepping: false,
            is_cycling: false,
            is_one_shot: false,
            exit_phase: None,
            is_new: false,
            inertialize: None,
        }
    }

    pub fn single(playhead: Playhead, stride: f32) -> Self {
        let mut mix = Self::new(stride);
        mix.add(playhead, 1.0);
        mix
    }

    /// The weights of a mix add up to 1.
    pub fn add(&mut self, playhead: Playhead, weight: f32) {
        if self.clips.is_full() {
            let lightest = self.clips.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1));
            if let Some(lightest) = lightest.filter(|lightest| weight > lightest.1) {
                *lightest = (playhead, weight);
            }
        } else if weight > 1e-4 {
            self.clips.push((playhead, weight));
        }
    }

    /// Takes in a `share` of another mix. The shares add up to 1, and the first goes into an empty mix.
    pub fn merge(&mut self, other: &Self, share: f32) {
        other.clips().for_each(|(playhead, weight)| self.add(playhead.clone(), weight * share));
        self.stride += (other.stride - 1.0) * share;
        self.root_step += other.root_step * share;
        self.lift += other.lift * share;
        self.is_stepping |= other.is_stepping;
        self.is_cycling |= other.is_cycling;
        self.is_one_shot |= other.is_one_shot;
        self.exit_phase = self.exit_phase.or(other.exit_phase);
        self.is_new |= other.is_new;
        self.inertialize = self.inertialize.or(other.inertialize);
    }

    /// The same clips a moment later.
    pub fn played_on(&self, dt: f32) -> Self {
        let mut mix =
            Self { clips: self.clips.clone(), root_step: self.root_step, lift: self.lift, ..Self::new(self.stride) };
        mix.clips.iter_mut().for_each(|(playhead, _)| playhead.time += dt.min(playhead.time_left()));
        mix
    }

    pub fn clips(&self) -> impl Iterator<Item = (&Playhead, f32)> {
        self.clips.iter().map(|(playhead, weight)| (playhead, *weight))
    }

    pub fn heaviest(&self) -> Option<&Playhead> {
        self.clips().max_by(|a, b| a.1.total_cmp(&b.1)).map(|clip| clip.0)
    }

    pub fn phase(&self) -> f32 {
        match &self.clips[..] {
            [] => 0.0,
            [(only, _)] => wrap_phase(only.phase()),
            _ => mean_phase(self.clips().map(|(playhead, weight)| (playhead.phase(), weight))),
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
        match self.clips[..] {
            // A pose that no clip has made stands on both feet.
            [] => [1.0; 2],
            _ => [0, 1].map(|foot| if self.lift > 0.1 { -0.1 } else { keyed(foot) }),
        }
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
