//! From an attacker's casts to damage, shoves and staggers.

use glam::Vec3;

use super::blow::Blow;
use super::shields::{block, shield_struck_by};
use super::{Fight, PLAYER};
use crate::combat::{Contact, Volumes};
use crate::gameplay::MoveKind;
use crate::math::planar;
use crate::trace::Event;
use crate::world::Tick;

/// Contacts count in order of time and once for each target, and a wall ends the swing before any later one.
pub(super) fn settle_blows(fight: &mut Fight, attacker: usize, tick: &mut Tick) {
    let Some(held) = fight.actors[attacker].character.capsule().current_move().cloned() else { return };
    if held.is_new() {
        fight.actors[attacker].struck = 0;
    }
    for (target, contact) in contacts(fight, attacker, tick) {
        let Some(target) = target else {
            if held.kind == MoveKind::Attack {
                fight.actors[attacker].character.recoil(tick);
                fight.emit(attacker, Event::Wall, tick);
            }
            return;
        };
        if fight.actors[attacker].struck & 1 << target == 0 {
            fight.actors[attacker].struck |= 1 << target;
            land(fight, attacker, target, Blow::of(held.kind, tick.params), contact, tick);
        }
    }
}

/// Who this tick's casts touch, earliest first. `None` is a wall. Foes do not cut each other.
fn contacts(fight: &Fight, attacker: usize, tick: &Tick) -> Vec<(Option<usize>, Contact)> {
    let (casts, floor) = (fight.actors[attacker].character.arms.sweep.this_tick(), fight.actors[attacker].position().y);
    let mut contacts: Vec<_> =
        casts.iter().filter_map(|cast| Some((None, cast.against_walls(tick.world, floor)?))).collect();
    for target in
        (0..fight.actors.len()).filter(|&target| !casts.is_empty() && (target == PLAYER) != (attacker == PLAYER))
    {
        let body = Volumes::of(|joint| fight.actors[target].character.world_pose().position(joint));
        contacts.extend(casts.iter().filter_map(|cast| Some((Some(target), body.struck_by(cast)?))));
        let on_shield = |cast| shield_struck_by(&fight.actors[target], cast, fight.actors[attacker].position());
        contacts.extend(casts.iter().filter_map(|cast| Some((Some(target), on_shield(cast)?))));
    }
    contacts.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
    contacts
}

/// Applies one blow. It pushes away from the attacker, and a little along the swing.
pub(super) fn land(
    fight: &mut Fight,
    attacker: usize,
    target: usize,
    blow: Blow,
    mut contact: Contact,
    tick: &mut Tick,
) {
    let blow = block(fight, target, fight.actors[attacker].position(), blow, &mut contact, tick);
    let (from, victim) = (fight.actors[attacker].position(), &mut fight.actors[target]);
    let away = planar(victim.position() - from).normalize_or(Vec3::Z);
    victim.character.take_blow(contact.joint, (away + 0.6 * contact.direction).normalize() * blow.impulse, from, tick);
    if blow.knock_back > 0.0 {
        victim.character.knock_back(away * blow.knock_back, tick);
    }
    let protected = target == PLAYER && tick.params.combat.infinite_health;
    let damage = if protected { 0.0 } else { blow.damage.min(victim.health) };
    victim.health -= damage;
    let (name, beaten) = (victim.name, damage > 0.0 && victim.is_beaten());
    fight.actors[target].brain_mut().into_iter().for_each(|brain| brain.struck_from(from));
    fight.emit(attacker, Event::Hit { target: name, with: blow.with, damage }, tick);
    if beaten {
        fight.emit(target, Event::Defeat, tick);
    }
}
