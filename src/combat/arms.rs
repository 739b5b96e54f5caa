//! Everything that one character carries into a fight, and the order in which it runs.

use super::moves::{Fighter, Moves};
use super::reaction::Reaction;
use super::stance::Stance;
use super::trail::Trail;
use super::{Sweep, Sword};
use crate::input::{Action, Intent};
use crate::layers::Slots;
use crate::locomotion::{Controller, Machine, Stamina};
use crate::math::Random;
use crate::trace::State;
use crate::world::Tick;

#[derive(Clone, Debug)]
pub struct Arms {
    pub sword: Sword,
    /// Whether the left arm carries a shield.
    pub shielded: bool,
    pub moves: Moves,
    pub stance: Stance,
    pub reaction: Reaction,
    pub sweep: Sweep,
    pub trail: Trail,
}

impl Arms {
    /// `random` draws the combo's clips.
    pub fn new(sword: Sword, random: Random) -> Self {
        let (stance, reaction, sweep, trail) = Default::default();
        Self { sword, shielded: false, moves: Moves::new(random), stance, reaction, sweep, trail }
    }

    /// Gameplay, before the capsule moves. `facing` is the body's heading, or `None` while it is down.
    pub fn play(
        &mut self,
        intent: &Intent,
        actions: &[Action],
        facing: Option<f32>,
        capsule: &mut Controller,
        stamina: &mut Stamina,
        tick: &mut Tick,
    ) {
        for action in actions {
            match action {
                // An attack with empty hands draws the sword.
                Action::Equip | Action::Attack | Action::LongAttack => self.sword.want(true),
                Action::Unequip => self.sword.want(false),
                _ => {}
            }
        }
        let (armed, in_control) = (self.sword.is_ready(), facing.is_some());
        let stick = intent.world_direction(tick.params.movement.camera_relative);
        let fighter = Fighter { intent, capsule, stick, facing: facing.unwrap_or(capsule.yaw), armed, in_control };
        if let Some(chosen) = self.moves.choose(actions, &fighter, stamina, tick) {
            capsule.commit(chosen);
        }
    }

    /// Animation, before the pose stages.
    pub fn update(
        &mut self,
        intent: &Intent,
        capsule: &Controller,
        machine: &Machine,
        state: State,
        slots: &mut Slots,
        tick: &Tick,
    ) {
        let swinging = capsule.held().is_some_and(|held| held.clip.swings);
        self.sword.update(!swinging && !matches!(state, State::Roll | State::Ragdoll | State::GetUp), slots, tick);
        self.stance.update(self.sword.in_hand, self.shielded, intent, capsule, machine, tick.dt);
        self.reaction.update(tick.dt);
    }
}
