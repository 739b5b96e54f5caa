//! What a character shows of its insides, to the overlays and to the digest.

use glam::Vec3;

use super::{Character, Contribution};
use crate::layers::{ChainView, Chains};
use crate::locomotion::Playhead;
use crate::math::Transform;
use crate::ragdoll::Ragdoll;

/// What the debug overlays draw, all from one tick. Vectors are in world space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readout {
    /// The capsule's foot.
    pub position: Vec3,
    /// Headings in degrees.
    pub capsule_yaw: f32,
    pub body_yaw: f32,
    /// At most 1 long.
    pub input: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// The figure is drawn in front of everything.
    pub on_top: bool,
    pub chains: ChainView,
    /// The joint that carries the sword, and where it is in that joint's space.
    pub sword: Option<(usize, Transform)>,
}

impl Character {
    pub fn readout(&self) -> Readout {
        Readout {
            position: self.capsule.position,
            capsule_yaw: self.capsule.yaw,
            body_yaw: self.machine.body_yaw(),
            input: self.capsule.input,
            velocity: self.capsule.ground_velocity(),
            acceleration: self.lean.acceleration,
            on_top: self.on_top,
            sword: self.arms.sword.socket(),
            chains: self.chains.as_ref().map(Chains::view).unwrap_or_default(),
        }
    }

    pub fn ragdoll(&self) -> &Ragdoll {
        &self.ragdoll
    }

    /// The clips that the state machine is playing, with their weights.
    pub fn clips(&self) -> impl Iterator<Item = (&Playhead, f32)> {
        self.machine.clips().filter(|_| self.ragdoll.state().is_none())
    }

    /// What each pose stage added to a joint on the last tick, in the order they ran.
    pub fn contributions(&self, joint: usize) -> Vec<Contribution> {
        self.log.as_ref().map_or_else(Vec::new, |log| log.contributions(joint))
    }

    /// Visits the state that the pose does not show, for the digest.
    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        let capsule = &self.capsule;
        let numbers = [capsule.yaw, capsule.vertical.speed, self.stamina.exhaustion(), f32::from(self.state() as u8)];
        let vectors = [capsule.position, capsule.velocity].map(|vector| vector.to_array());
        vectors.into_iter().flatten().chain(numbers).for_each(&mut *visit);
        self.ragdoll.hidden_state(visit);
        visit(f32::from(self.arms.moves.combo.count()));
        self.chains.iter().for_each(|chains| chains.hidden_state(visit));
    }
}
