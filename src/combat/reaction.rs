//! Recoiling from a blow: one of four additive clips, which physics then plays over.

use crate::motion::{armoury, over_the_feet};
use crate::pose::{Clip, Pose};

#[derive(Clone, Debug, Default)]
pub struct Reaction {
    /// The latest clip with its time, and the one before, which a quick second blow leaves unfinished.
    playing: [Option<(&'static Clip, f32)>; 2],
}

impl Reaction {
    /// `bearing` is the attacker's, in degrees right of the way that the victim faces.
    pub fn begin(&mut self, bearing: f32) {
        let quarter = ((bearing / 90.0).round() as i32).rem_euclid(4) as usize;
        let clip = armoury().additive(["hit_front", "hit_right", "hit_back", "hit_left"][quarter]);
        self.playing = [Some((clip, 0.0)), self.playing[0]];
    }

    pub fn update(&mut self, dt: f32) {
        self.playing = self
            .playing
            .map(|slot| slot.map(|(clip, time)| (clip, time + dt)).filter(|&(clip, time)| time < clip.duration()));
    }

    /// The body moves over its feet, wherever they are.
    pub fn apply(&self, pose: &mut Pose, scratch: &mut Pose, weight: f32) {
        for &(clip, time) in self.playing.iter().flatten() {
            clip.sample(time, scratch);
            over_the_feet(pose, |pose| pose.add(scratch, weight));
        }
    }
}
