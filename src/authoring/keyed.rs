//! Clips made of key poses alone.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

use super::Route;
use super::figure::Figure;
use super::keys::{Keys, Track};
use super::motion::{Frame, Motion};
use crate::math::{Transform, ramp};
use crate::rig::HIPS;
use crate::trace::Side;
use anim::{Clip, Pose};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyed {
    pub seconds: f32,
    #[serde(default)]
    pub keys: Keys,
    /// Another clip of the file, which gives the tracks that this one leaves out.
    like: Option<String>,
    /// Whether its mirror image is baked too, and listed next.
    #[serde(default)]
    mirrored: bool,
    travel: Option<Travel>,
}

/// The root's way forward, for a clip whose keys are positions on the ground.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Travel {
    metres: Track,
    /// The root offset that the keys allow for: these metres back by these seconds, and home by the end.
    offset: [f32; 2],
}

pub type KeyedFile = BTreeMap<String, Keyed>;

pub(super) fn bake_all(file: &KeyedFile, base: &Figure) -> Vec<Motion> {
    let bake = |(name, source): (&String, &Keyed)| {
        let keys = source.like.as_ref().map_or(source.keys.clone(), |other| source.keys.or(&file[other].keys));
        let motion = Motion::keyed(name, &Keyed { keys, ..source.clone() }, base);
        let mirror = source.mirrored.then(|| motion.mirrored(format!("{name}_mirrored")));
        [motion].into_iter().chain(mirror)
    };
    file.iter().flat_map(bake).collect()
}

impl Motion {
    /// Bakes key poses over `base`.
    pub(super) fn keyed(name: &str, source: &Keyed, base: &Figure) -> Self {
        let (count, interval) = Self::keys_for(source.seconds);
        let frame = |key: usize| {
            let mut figure = *base;
            source.keys.add_to(&mut figure, key as f32 * interval, 1.0);
            figure.kneel();
            let feet = Side::BOTH.map(|side| figure.keyed_foot(side));
            let contact = feet.map(|foot| if foot.lowest() < 0.001 { 1.0 } else { -1.0 });
            let distance = source.travel.as_ref().map_or(0.0, |travel| travel.metres.at(key as f32 * interval).x);
            Frame { figure, feet, contact, distance, turned: 0.0, phase: 0.0 }
        };
        let mut frames: Vec<_> = (0..count).map(frame).collect();
        let solve = |frames: &[Frame]| Self::solve(name.to_owned(), source.seconds, frames, Route::default());
        let Some(travel) = &source.travel else { return solve(&frames) };
        time_contacts(&mut frames, interval);
        let poses: Vec<_> = (0..count).map(|key| travel.pose(&frames[key], key as f32 * interval, source)).collect();
        Self { clip: Clip::new(source.seconds, &poses), ..solve(&frames) }
    }
}

impl Travel {
    /// The pose of a frame, relative to the root.
    fn pose(&self, frame: &Frame, time: f32, source: &Keyed) -> Pose {
        let [metres, by] = self.offset;
        let offset = metres * ramp(0.0, by, time).min(ramp(source.seconds, by, time));
        let mut pose = frame.figure.solve(frame.feet);
        pose.set(HIPS, Transform::upright(Vec3::Z * (offset - frame.distance), 0.0) * pose.get(HIPS));
        pose
    }
}

/// Turns each foot's up or down into the seconds to its nearest landing or lift, which the foot lock steers by.
fn time_contacts(frames: &mut [Frame], interval: f32) {
    let signs: Vec<_> = frames.iter().map(|frame| frame.contact).collect();
    for (key, frame) in frames.iter_mut().enumerate() {
        for (foot, contact) in frame.contact.iter_mut().enumerate() {
            let changes = (0..signs.len()).filter(|&other| signs[other][foot] != signs[key][foot]);
            *contact *=
                changes.map(|other| other.abs_diff(key)).min().map_or(1.0, |keys| (keys as f32 - 0.5) * interval);
        }
    }
}
