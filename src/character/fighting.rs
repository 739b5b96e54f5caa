//! What a fight asks of a character, and does to it.

use glam::Vec3;

use super::Character;
use crate::combat::{knocked_back, recoil};
use crate::gameplay::{Controller, Request, Stamina};
use crate::input::Action;
use crate::math::{planar, wrap, yaw_of};
use crate::nodes::Neighbour;
use crate::world::Tick;

impl Character {
    pub fn capsule(&self) -> &Controller {
        &self.capsule
    }

    /// The visible body's heading.
    pub fn facing(&self) -> f32 {
        self.body.yaw.body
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
        self.feel(Action::Shove { joint, impulse }, tick);
        if !self.is_down() && impulse.length() < tick.params.ragdoll.threshold {
            let bearing = wrap(yaw_of(planar(from - self.capsule.position)) - self.facing());
            self.requests.push(Request::Hit { bearing });
        }
    }

    /// Falls, and stays down for as long as it is `beaten`.
    pub fn set_beaten(&mut self, beaten: bool) {
        self.ragdoll.beaten = beaten;
    }

    /// Cuts a swing short, as a wall does.
    pub fn recoil(&mut self, tick: &Tick) {
        self.capsule.play(recoil(self.facing(), tick.clips));
    }

    pub fn knock_back(&mut self, by: Vec3, tick: &Tick) {
        if !self.is_down() {
            self.capsule.play(knocked_back(by, self.facing(), tick.clips));
        }
    }

    /// Its trunk, as another character will meet it `dt` from now.
    pub fn as_neighbour(&self, dt: f32) -> Neighbour {
        Neighbour::new(&self.world_pose, self.capsule.velocity * dt)
    }

    pub fn stand_by(&mut self, neighbour: Option<Neighbour>) {
        self.body.neighbour = neighbour;
    }

    /// Makes room for another character.
    pub fn give_way(&mut self, by: Vec3, their_velocity: Vec3, tick: &Tick) {
        self.capsule.bump(by, their_velocity, tick);
    }
}
