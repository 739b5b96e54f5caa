//! From an attacker's casts to damage, shoves and staggers.

use glam::Vec3;

use super::{Fight, PLAYER};
use crate::combat::{Contact, Volumes};
use crate::gameplay::MoveKind;
use crate::math::planar;
use crate::params::Params;
use crate::trace::Event;
use crate::world::Tick;

/// What a weapon does to whoever it hits.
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
    fn of(kind: MoveKind, params: &Params) -> Self {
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

impl Fight {
    /// Contacts count in order of time and once for each target, and a wall ends the swing before any later one.
    pub(super) fn settle_blows(&mut self, attacker: usize, tick: &mut Tick) {
        let Some(held) = self.actors[attacker].character.capsule().current_move().cloned() else { return };
        if held.is_new() {
            self.actors[attacker].struck = 0;
        }
        for (target, contact) in self.contacts(attacker, tick) {
            let Some(target) = target else {
                if held.kind == MoveKind::Attack {
                    self.actors[attacker].character.recoil(tick);
                    self.emit(attacker, Event::Wall, tick);
                }
                return;
            };
            if self.actors[attacker].struck & 1 << target == 0 {
                self.actors[attacker].struck |= 1 << target;
                self.land(attacker, target, Blow::of(held.kind, tick.params), contact, tick);
            }
        }
    }

    /// Who this tick's casts touch, earliest first. `None` is a wall. Foes do not cut each other.
    fn contacts(&self, attacker: usize, tick: &Tick) -> Vec<(Option<usize>, Contact)> {
        let (casts, floor) =
            (self.actors[attacker].character.arms.sweep.this_tick(), self.actors[attacker].position().y);
        let mut contacts: Vec<_> =
            casts.iter().filter_map(|cast| Some((None, cast.against_walls(tick.world, floor)?))).collect();
        for target in
            (0..self.actors.len()).filter(|&target| !casts.is_empty() && (target == PLAYER) != (attacker == PLAYER))
        {
            let body = Volumes::of(|joint| self.actors[target].character.world_pose().position(joint));
            contacts.extend(casts.iter().filter_map(|cast| Some((Some(target), body.struck_by(cast)?))));
            let on_shield = |cast| self.actors[target].shield_struck_by(cast, self.actors[attacker].position());
            contacts.extend(casts.iter().filter_map(|cast| Some((Some(target), on_shield(cast)?))));
        }
        contacts.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        contacts
    }

    /// Applies one blow. It pushes away from the attacker, and a little along the swing.
    pub(super) fn land(&mut self, attacker: usize, target: usize, blow: Blow, mut contact: Contact, tick: &mut Tick) {
        let blow = self.block(target, self.actors[attacker].position(), blow, &mut contact, tick);
        let (from, victim) = (self.actors[attacker].position(), &mut self.actors[target]);
        let away = planar(victim.position() - from).normalize_or(Vec3::Z);
        victim.character.take_blow(
            contact.joint,
            (away + 0.6 * contact.direction).normalize() * blow.impulse,
            from,
            tick,
        );
        if blow.knock_back > 0.0 {
            victim.character.knock_back(away * blow.knock_back, tick);
        }
        let protected = target == PLAYER && tick.params.combat.infinite_health;
        let damage = if protected { 0.0 } else { blow.damage.min(victim.health) };
        victim.health -= damage;
        let (name, beaten) = (victim.name, damage > 0.0 && victim.is_beaten());
        self.alert(target, from);
        self.emit(attacker, Event::Hit { target: name, with: blow.with, damage }, tick);
        if beaten {
            self.emit(target, Event::Defeat, tick);
        }
    }
}
