//! A take with its markers: those that were detected, and those that hold after the user's edits.

use anim::{Curve, Pose};
use glam::Vec3;
use serde::Serialize;

use super::staging::close_loop;
use super::take::{Key, Take};
use super::{ClipUse, RoleKind};
use crate::authoring::stride_phase;
use crate::clips::Motion;
use crate::math::series::{most, runs, through};
use crate::math::{Transform, lerp, planar, wrap, yaw_of};
use crate::rig::HEAD;

/// The root's path is the hips', blurred over this many seconds to lose the surge of each step.
pub(super) const SURGE: f32 = 0.15;
/// The shortest range or strike, in seconds.
pub(super) const SHORTEST: f32 = 0.05;
/// In metres.
const OFF_THE_GROUND: f32 = 0.03;

/// Times are seconds in the file's clip; pairs of lists are left, then right.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Markers {
    pub in_place: bool,
    /// In m/s: a cycle's mean over its range, and any other clip's fastest.
    pub speed: f32,
    /// What is played. A stop's or a pivot's begins where braking does.
    pub range: [f32; 2],
    /// When a stop or a pivot comes to rest.
    pub standstill: f32,
    pub contacts: [Vec<[f32; 2]>; 2],
    /// The strikes that blended clips keep in step by.
    pub sync: [Vec<f32>; 2],
    /// The root's facing as `[time, degrees]`, to the right of where it first faces.
    pub yaw: Vec<[f32; 2]>,
    pub strike: [f32; 2],
}

impl Markers {
    pub(super) fn later_by(mut self, seconds: f32) -> Self {
        let spans = self.contacts.iter_mut().flatten().chain([&mut self.range, &mut self.strike]).flatten();
        let moments = self.sync.iter_mut().flatten().chain(self.yaw.iter_mut().map(|key| &mut key[0]));
        spans.chain(moments).chain([&mut self.standstill]).for_each(|time| *time += seconds);
        self
    }
}

pub struct Study {
    pub(super) wanted: ClipUse,
    pub(super) name: String,
    pub(super) take: Take,
    /// The time in the file's clip at which the take begins. The study's own times count from there.
    pub(super) start: f32,
    /// For each key, in the take's world.
    pub(super) path: Vec<Vec3>,
    pub(super) speeds: Vec<f32>,
    /// The heading that the yaw curve counts from.
    pub(super) heading: f32,
    pub(super) markers: Markers,
    pub(super) notes: Vec<String>,
}

impl Study {
    pub(super) fn keeps_own_pace(&self) -> bool {
        self.wanted.edits.own_pace == Some(true)
    }

    pub(super) fn measured_speed(&self) -> f32 {
        match self.wanted.role.kind() {
            RoleKind::Cycle | RoleKind::Idle => self.mean_velocity(self.markers.range).length(),
            _ => most(self.speeds[self.take.between(self.markers.range)].iter().copied()),
        }
    }

    /// The root's speed as the user has set it, against that of the hips.
    pub(super) fn speed_scale(&self) -> f32 {
        self.wanted.edits.speed.map_or(1.0, |speed| speed / self.measured_speed().max(0.01))
    }

    pub(super) fn mean_velocity(&self, [from, to]: [f32; 2]) -> Vec3 {
        planar(self.take.at(to).hips() - self.take.at(from).hips()) / (to - from).max(SHORTEST)
    }

    pub(super) fn facing(&self, time: f32) -> f32 {
        self.heading + through(&self.markers.yaw, time)
    }

    pub(super) fn is_down(&self, time: f32) -> [bool; 2] {
        let time = time.clamp(0.0, self.take.seconds);
        self.markers.contacts.each_ref().map(|list| list.iter().any(|span| (span[0]..=span[1]).contains(&time)))
    }

    /// The sync markers of both feet in order of time, each with its foot.
    pub(super) fn strikes(&self) -> Vec<(f32, usize)> {
        let mut all: Vec<_> =
            (0..2).flat_map(|side| self.markers.sync[side].iter().map(move |&at| (at, side))).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        all
    }

    /// Strides over the take, by its sync markers.
    pub(super) fn phase(&self) -> Curve {
        let phase = stride_phase(self.strikes().into_iter());
        Curve::new(self.take.seconds, (0..self.take.keys.len()).map(|key| phase(self.take.time(key))).collect())
    }

    pub(super) fn range_seconds(&self) -> f32 {
        self.markers.range[1] - self.markers.range[0]
    }

    /// The take at a time, against a root at this place that faces as the yaw curve says.
    pub(super) fn against(&self, root: Vec3, time: f32) -> Key {
        self.take.at(time).transformed(Transform::upright(root, self.facing(time)).inverse())
    }

    /// The retargeted pose and its root at a time of the file's clip, in a world that it begins at the origin of, facing +Z.
    pub fn pose(&self, time: f32) -> (Pose, Transform) {
        let time = time - self.start;
        let root = Transform::upright(self.take.read(&self.path, time), self.facing(time));
        let origin = Transform::upright(self.path[0], self.heading);
        (self.take.at(time).transformed(root.inverse()).solved(), origin.inverse() * root)
    }

    /// When its range begins in the file's clip, how long that lasts, and which feet are down at a time of that clip.
    pub fn stretch(&self) -> (f32, f32, impl Fn(f32) -> [bool; 2]) {
        (self.start + self.markers.range[0], self.range_seconds(), |time| self.is_down(time - self.start))
    }

    /// The longest time in the range for which both feet are off the ground.
    pub(super) fn flight(&self) -> Option<[f32; 2]> {
        let keys = self.take.between(self.markers.range);
        // A foot that slides is not down, but neither is it in the air.
        let is_up = |key: usize| self.take.keys[key].feet.iter().all(|foot| foot.lowest() > OFF_THE_GROUND);
        let longest = runs(&keys.clone().map(is_up).collect::<Vec<_>>()).into_iter().max_by_key(|run| run.len())?;
        let span = [longest.start.saturating_sub(1), longest.end.min(keys.len() - 1)];
        (longest.len() > 6).then(|| span.map(|key| self.take.time(keys.start + key)))
    }

    /// Where the eyes are on average, over the range.
    pub(super) fn gaze(&self) -> Vec3 {
        self.take.between(self.markers.range).map(|key| self.take.keys[key].facing(HEAD)).sum()
    }

    /// The line of travel over the range, in degrees right of the way that the root faces.
    pub(super) fn direction(&self) -> f32 {
        let [from, to] = self.markers.range;
        wrap(yaw_of(self.mean_velocity([from, to])) - self.facing(from.midpoint(to)))
    }

    /// The take's time at each key of a clip that plays the range in this many seconds.
    pub(super) fn times(&self, seconds: f32) -> impl Iterator<Item = f32> {
        let ([from, to], count) = (self.markers.range, Motion::keys_for(seconds).0);
        (0..count).map(move |key| lerp(from, to, key as f32 / (count - 1) as f32))
    }

    /// The range's keys against a root, closed into a loop.
    pub(super) fn looped_range(&self, root: impl Fn(f32) -> Vec3) -> Vec<Key> {
        let mut keys: Vec<Key> = self.times(self.range_seconds()).map(|time| self.against(root(time), time)).collect();
        close_loop(&mut keys);
        keys
    }
}
