//! What a weapon does to whoever it hits.

use crate::gameplay::MoveKind;
use crate::params::Params;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub with: &'static str,
    pub damage: f32,
    /// In N·s.
    pub impulse: f32,
    /// How far it throws a target that stays on its feet, in metres.
    pub knock_back: f32,
}

impl Blow {
    pub fn of(kind: MoveKind, params: &Params) -> Self {
        let (combat, enemy) = (&params.combat, &params.enemy);
        match kind {
            MoveKind::Kick => Self { with: "kick", damage: 0.0, impulse: combat.kick_impulse, knock_back: 0.0 },
            MoveKind::Bash => {
                Self { with: "bash", damage: 0.0, impulse: enemy.bash_impulse, knock_back: enemy.bash_knockback }
            }
            _ => Self { with: "sword", damage: combat.damage, impulse: combat.impulse, knock_back: 0.0 },
        }
    }
}
