//! The crowd.

use super::Playback;
use crate::math::Transform;
use crate::motion::rig::JOINTS;

impl Playback {
    /// Each member of the crowd but the player at the shown time, in a fixed order: its joints in world space.
    pub fn crowd(&self) -> impl ExactSizeIterator<Item = [Transform; JOINTS]> {
        let count = if self.simulation().scenario().scene == crate::world::Scene::Crowd {
            self.simulation().params().crowd.count - 1
        } else {
            0
        };
        let player = self.simulation().player().world_pose();
        (0..count).map(move |index| {
            let shift = glam::Vec3::new((index % 32) as f32 - 15.5, 0.0, (index / 32) as f32 + 1.0) * 2.0;
            std::array::from_fn(|joint| {
                let (_, rotation, translation) = player.matrix(joint).to_scale_rotation_translation();
                Transform { rotation, translation: translation + shift }
            })
        })
    }
}
