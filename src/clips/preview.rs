//! One clip on its own, with an additive over it if wanted: no state machine, no foot lock.

use super::{Additives, Motion};
use crate::authoring::{library, weapon_clips};
use crate::math::Transform;
use crate::rig;
use anim::{Clip, Pose};

/// An additive repeats no more often than this, in seconds, so that a landing has time to end.
const SHORTEST_REPEAT: f32 = 1.0;

pub struct Preview {
    motion: &'static Motion,
    additive: Option<(&'static Clip, f32)>,
}

/// Every clip but the additives. The fight's come last, and are baked only if they are reached.
pub fn motions() -> impl Iterator<Item = &'static Motion> {
    library().motions().chain([weapon_clips].into_iter().flat_map(|bake| bake().motions()))
}

impl Preview {
    /// `None` if there is no such clip. An unknown additive is left out.
    pub fn new(clip: &str, additive: &str, weight: f32) -> Option<Self> {
        let motion = motions().find(|motion| motion.name == clip)?;
        let mut additives = Additives::NAMES.into_iter().zip(library().additives.clips());
        let additive = additives.find(|&(name, _)| name == additive).map(|(_, delta)| (delta, weight));
        Some(Self { motion, additive })
    }

    /// The pose and its root. Past its end the clip repeats from where it had got to.
    pub fn at(&self, time: f32) -> (Pose, Transform) {
        let duration = self.motion.duration();
        let repeats = (time / duration - 1e-4).floor().max(0.0);
        let mut pose = rig::skeleton().bind_pose().clone();
        self.motion.clip.sample(time - repeats * duration, &mut pose);
        if let Some((additive, weight)) = self.additive {
            let mut delta = pose.clone();
            additive.sample(time % additive.duration().max(SHORTEST_REPEAT), &mut delta);
            pose.add(&delta, weight);
        }
        let mut root = self.motion.root.at(time - repeats * duration);
        root.translation += self.motion.root.at(duration).translation * repeats;
        (pose, root)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_additive_previews_over_any_clip() {
        for motion in library().motions() {
            let plain = Preview::new(&motion.name, "", 1.0).unwrap().at(0.15).0;
            for additive in Additives::NAMES {
                let head = |weight| Preview::new(&motion.name, additive, weight).unwrap().at(0.15).0.model(rig::HEAD);
                let apart = |weight| head(weight).rotation.dot(plain.model(rig::HEAD).rotation).abs();
                assert!(apart(0.0) > 0.99999, "{additive} over {}", motion.name);
                assert_ne!(head(1.0), head(0.0), "{additive} over {}", motion.name);
            }
        }
    }

    #[test]
    fn a_cycle_repeats_without_a_seam() {
        for cycle in library().gaits.iter().flat_map(|gait| &gait.cycles) {
            let preview = Preview::new(&cycle.name, "", 0.0).unwrap();
            for joint in 0..rig::JOINTS {
                let [end, start] = [0.0, 2e-4].map(|late| {
                    let (pose, root) = preview.at(cycle.duration() + late);
                    root.point(pose.model(joint).translation)
                });
                assert!(end.distance(start) < 0.004, "{} jumps at joint {joint}", cycle.name);
            }
        }
    }
}
