//! Clips and curves: evenly spaced keys, so finding a key is one multiplication.

use std::sync::Arc;

use wide::f32x4;

use crate::Pose;
use crate::lane::Lane;
use crate::math::{lerp, ramp};

/// The key at or before `time`, and how far `time` lies toward the next. Times outside the keys are clamped.
pub(crate) fn locate(time: f32, duration: f32, keys: usize) -> (usize, f32) {
    let position = ramp(0.0, duration, time) * (keys - 1) as f32;
    let key = (position as usize).min(keys - 2);
    (key, position - key as f32)
}

/// Poses over time.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Key after key, each a whole pose.
    lanes: Vec<Lane>,
    parents: Arc<[Option<usize>]>,
    keys: usize,
    duration: f32,
}

impl Clip {
    /// Spreads at least two poses evenly over `duration` seconds. A loop repeats its first pose at the end.
    pub fn new(duration: f32, poses: &[Pose]) -> Self {
        assert!(poses.len() >= 2, "a clip needs two keys");
        let width = poses[0].lanes.len();
        let mut lanes: Vec<Lane> = Vec::with_capacity(width * poses.len());
        poses.iter().for_each(|pose| lanes.extend_from_slice(&pose.lanes));
        // Neighbouring keys go on the same side of the sphere now, so that sampling need not check.
        for i in width..lanes.len() {
            lanes[i].rotation = lanes[i].rotation.nearest_to(lanes[i - width].rotation);
        }
        Self { lanes, parents: poses[0].parents.clone(), keys: poses.len(), duration }
    }

    /// In seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Writes the pose at a time, which is clamped to the clip.
    pub fn sample(&self, time: f32, out: &mut Pose) {
        let (key, share) = locate(time, self.duration, self.keys);
        let width = out.lanes.len();
        let (before, after) = self.lanes[key * width..(key + 2) * width].split_at(width);
        let share = f32x4::splat(share);
        for ((lane, from), to) in out.lanes.iter_mut().zip(before).zip(after) {
            lane.rotation = from.rotation.lerp(to.rotation, share);
            lane.translation = from.translation_toward(to, share);
        }
        out.normalize();
    }

    /// Like [`Clip::sample`], but along a Catmull-Rom curve through four keys. Straight lines between 30 keys a second
    /// have corners that show as a judder at 60 frames.
    pub fn sample_smoothly(&self, time: f32, out: &mut Pose) {
        let ((key, u), width) = (locate(time, self.duration, self.keys), out.lanes.len());
        let keys = [key.saturating_sub(1), key, key + 1, (key + 2).min(self.keys - 1)];
        let (before, after) = (0.5 * u * (1.0 - u) * (1.0 - u), 0.5 * u * u * (1.0 - u));
        let share = u * u * (3.0 - 2.0 * u);
        let weights = [-before, 1.0 - share + after, share + before, -after].map(f32x4::splat);
        for (index, lane) in out.lanes.iter_mut().enumerate() {
            *lane = Lane::weighted_sum(keys.map(|key| &self.lanes[key * width + index]), weights);
        }
    }

    /// Like [`Clip::sample`], but it allocates the pose.
    pub fn pose(&self, time: f32) -> Pose {
        let mut pose =
            Pose { lanes: self.lanes[..self.lanes.len() / self.keys].to_vec(), parents: self.parents.clone() };
        self.sample(time, &mut pose);
        pose
    }

    /// A copy with `edit` applied to every key.
    pub fn map(&self, edit: impl Fn(&mut Pose)) -> Self {
        let keys = self.lanes.chunks(self.lanes.len() / self.keys);
        let mut poses: Vec<Pose> =
            keys.map(|key| Pose { lanes: key.to_vec(), parents: self.parents.clone() }).collect();
        poses.iter_mut().for_each(edit);
        Self::new(self.duration, &poses)
    }
}

/// A number that changes along a clip, such as distance travelled or a foot's contact.
#[derive(Clone, Debug)]
pub struct Curve {
    values: Vec<f32>,
    duration: f32,
}

impl Curve {
    /// Spreads at least two values evenly over `duration` seconds.
    pub fn new(duration: f32, values: Vec<f32>) -> Self {
        assert!(values.len() >= 2, "a curve needs two keys");
        Self { values, duration }
    }

    /// A copy with `edit` applied to every key.
    pub fn map(&self, edit: impl Fn(f32) -> f32) -> Self {
        Self::new(self.duration, self.values.iter().copied().map(edit).collect())
    }

    /// Its values, evenly spaced in time.
    pub fn keys(&self) -> &[f32] {
        &self.values
    }

    /// The value at a time, which is clamped to the curve.
    pub fn at(&self, time: f32) -> f32 {
        let (key, share) = locate(time, self.duration, self.values.len());
        lerp(self.values[key], self.values[key + 1], share)
    }

    /// The first time at which a curve that never falls reaches `value`.
    pub fn time_of(&self, value: f32) -> f32 {
        let last = self.values.len() - 1;
        let value = value.min(self.values[last]);
        let after = self.values.partition_point(|&v| v < value).clamp(1, last);
        let share = ramp(self.values[after - 1], self.values[after], value);
        ((after - 1) as f32 + share) / last as f32 * self.duration
    }
}
