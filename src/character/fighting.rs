//! What a fight asks of a character, and does to it.

use glam::Vec3;

use super::Character;
use crate::combat::{Arms, knocked_back, recoil};
use crate::input::Action;
use crate::locomotion::{Controller, Stamina};
use crate::math::{planar, wrap, yaw_of};
use crate::motion::{library, rig};
use crate::ragdoll::Placement;
use crate::world::Tick;

impl Character {
    /// Someone other than the player, standing at `position`, facing `yaw`.
    pub fn placed(position: Vec3, yaw: f32, arms: Arms) -> Self {
        let mut character = Self { arms, chains: None, log: None, ..Self::new() };
        character.stand_at(Placement { position, yaw }, &library().idle);
        rig::skeleton().to_world(&character.pose, character.root, &mut character.world_pose);
        character
    }

    pub fn capsule(&self) -> &Controller {
        &self.capsule
    }

    /// The visible body's heading.
    pub fn facing(&self) -> f32 {
        self.machine.body_yaw()
    }

    pub fn stamina(&self) -> &Stamina {
        &self.stamina
    }

    /// Restores all the stamina that its injuries allow.
    pub fn catch_breath(&mut self) {
        self.stamina.spend(-self.stamina.exhaustion());
    }

    pub fn is_down(&self) -> bool {
        self.ragdoll.state().is_some()
    }

    /// Takes a blow at a joint, from an attacker who stands at `from`. The impulse is in world space, in N·s.
    pub fn take_blow(&mut self, joint: usize, impulse: Vec3, from: Vec3, tick: &Tick) {
        self.ragdoll.act(Action::Shove { joint, impulse }, tick.params);
        if !self.is_down() && impulse.length() < tick.params.ragdoll.threshold {
            self.arms.reaction.begin(wrap(yaw_of(planar(from - self.capsule.position)) - self.facing()));
        }
    }

    /// Falls, and stays down for as long as it is `beaten`.
    pub fn set_beaten(&mut self, beaten: bool) {
        self.ragdoll.beaten = beaten;
    }

    /// Cuts a swing short, as a wall does.
    pub fn recoil(&mut self) {
        self.capsule.commit(recoil(self.facing()));
    }

    pub fn knock_back(&mut self, by: Vec3) {
        if !self.is_down() {
            self.capsule.commit(knocked_back(by, self.facing()));
        }
    }

    /// Makes room for another character.
    pub fn give_way(&mut self, by: Vec3, tick: &Tick) {
        self.capsule.nudge(by, tick);
    }
}
