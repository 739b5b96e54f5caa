//! Everything that one character carries into a fight, and the order in which it runs.

use super::moves::{Fighter, Moves};
use super::trail::Trail;
use super::{Sweep, Sword};
use crate::gameplay::{Controller, MoveKind, Request, Stamina};
use crate::input::{Action, Intent};
use crate::math::{Random, Spring};
use crate::world::Tick;

const SHIELD_HALF_LIFE: f32 = 0.06;

#[derive(Clone, Debug)]
pub struct Arms {
    pub sword: Sword,
    /// Whether the left arm carries a shield.
    pub shielded: bool,
    pub moves: Moves,
    /// From 0, with the shield at the side, to 1 in guard.
    pub shield_raised: Spring<f32>,
    pub sweep: Sweep,
    pub trail: Trail,
}

impl Arms {
    /// `random` draws the combo's clips.
    pub fn new(sword: Sword, random: Random) -> Self {
        let (shield_raised, sweep, trail) = Default::default();
        Self { sword, shielded: false, moves: Moves::new(random), shield_raised, sweep, trail }
    }

    /// Before the capsule moves. `facing` is the body's heading, or `None` while it is down.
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
            capsule.play(chosen);
        }
    }

    /// After the capsule has moved. A character that is `down` cannot draw or sheathe.
    pub fn update(&mut self, guard: bool, down: bool, capsule: &Controller, requests: &mut Vec<Request>, tick: &Tick) {
        let playing = capsule.current_move();
        let swinging = playing.is_some_and(|playing| playing.clip.swings);
        self.sword.update(!swinging && !down && capsule.roll().is_none(), requests, tick);
        let kind = playing.map(|playing| playing.kind);
        let raised = guard && kind != Some(MoveKind::Attack) || kind == Some(MoveKind::Bash);
        self.shield_raised.step(f32::from(raised), SHIELD_HALF_LIFE, tick.dt);
    }
}
