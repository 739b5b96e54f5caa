//! The roles that go nowhere: the idle, and an additive.

use glam::Vec3;

use super::staging::{Staging, close_loop};
use super::take::Key;
use super::{Base, ClipUse, Edits, Result, Study};
use crate::clips::{Additive, Motion, Overlay, Roles, SharedMotion};
use crate::math::{Transform, lerp, planar};
use crate::retarget::AssetLibrary;
use anim::{Clip, Pose};

/// An idle drifts no faster than this, in m/s.
const FASTEST_IDLE: f32 = 0.25;

impl Study {
    pub(super) fn cast_idle(&self, roles: &mut Roles) -> Result<String> {
        if self.markers.speed > FASTEST_IDLE {
            return Err(format!("an idle stays where it is, and this travels at {:.1} m/s", self.markers.speed));
        }
        let range = &self.take.keys[self.take.between(self.markers.range)];
        let between_feet = |key: &Key| planar(key.feet[0].ankle.translation.midpoint(key.feet[1].ankle.translation));
        let centre = range.iter().map(between_feet).sum::<Vec3>() / range.len() as f32;
        let (times, keys) = self.looped_range(|_| centre);
        let keys: Vec<_> = keys.into_iter().zip(times).map(|(key, time)| (key, self.is_down(time))).collect();
        roles.idle = SharedMotion::counted(Staging::looped(self.name.clone(), &keys, self.range_seconds(), 0.0));
        Ok(format!("It loops every {:.2} s.", self.range_seconds()))
    }

    pub(super) fn cast_additive(&self, roles: &mut Roles, assets: &AssetLibrary) -> Result<String> {
        let base = match self.wanted.edits.base.clone().unwrap_or(Base::Own(self.markers.range[0])) {
            Base::Own(time) => self.pose_on_the_spot(time),
            Base::Idle => Key::of(&roles.idle.clip, 0.0).pose,
            Base::Other { file, clip, time } => {
                let corrections =
                    if file == self.wanted.file { self.wanted.corrections.clone() } else { Default::default() };
                let other = ClipUse { file, clip, corrections, role: self.wanted.role, edits: Edits::default() };
                Self::new(&other, assets).map_err(|cause| format!("its base: {cause}"))?.pose_on_the_spot(time)
            }
        };
        let poses: Vec<Pose> = self.looped_range(|time| self.spot(time)).1.into_iter().map(Key::solved).collect();
        let additive = Additive::between(&Clip::new(self.range_seconds(), &poses), &base);
        roles.overlays.push(Overlay {
            name: self.name.clone(),
            additive,
            weight: self.wanted.edits.weight.unwrap_or(1.0),
        });
        Ok(format!("It loops every {:.2} s over whatever else plays.", self.range_seconds()))
    }

    fn range_seconds(&self) -> f32 {
        self.markers.range[1] - self.markers.range[0]
    }

    /// The root of an additive, which keeps its sway and loses its travel.
    fn spot(&self, time: f32) -> Vec3 {
        let travels = self.path.iter().any(|at| at.distance(self.path[0]) > 0.6);
        if travels { self.take.read(&self.path, time) } else { self.path[0] }
    }

    fn against(&self, root: Vec3, time: f32) -> Key {
        self.take.at(time).transformed(Transform::upright(root, self.facing(time)).inverse())
    }

    fn pose_on_the_spot(&self, time: f32) -> Pose {
        self.against(self.spot(time), time).solved()
    }

    /// The times of the range's keys, and those keys against a root, closed into a loop.
    fn looped_range(&self, root: impl Fn(f32) -> Vec3) -> (Vec<f32>, Vec<Key>) {
        let ([from, to], count) = (self.markers.range, Motion::keys_for(self.range_seconds()).0);
        let times: Vec<f32> = (0..count).map(|key| lerp(from, to, key as f32 / (count - 1) as f32)).collect();
        let mut keys: Vec<Key> = times.iter().map(|&time| self.against(root(time), time)).collect();
        close_loop(&mut keys);
        (times, keys)
    }
}
