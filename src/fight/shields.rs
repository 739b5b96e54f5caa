//! Shields in a fight: where one is carried, and which blows it takes for its bearer.

use glam::{Quat, Vec3};
use rapier3d::parry::shape::Cylinder;

use super::blow::Blow;
use super::{Actor, Fight};
use crate::combat::{Cast, Contact, SHIELD_RADIUS, Shield};
use crate::math::{Transform, cos, forward, planar};
use crate::physics::to_rapier;
use crate::rig;
use crate::trace::Signal;
use crate::world::Tick;

/// A shield covers its bearer against anyone within this many degrees of the way that it faces.
const COVER: f32 = 70.0;

/// The shield, if it stands between its bearer and an attacker at `from`. A guard counts by the body's facing, so
/// that the flinch from one blow opens no gap for the next.
fn cover_from(actor: &Actor, from: Vec3) -> Option<&Shield> {
    let shield = actor.shield.as_ref().filter(|shield| shield.blocks() && !actor.character.is_down())?;
    let is_raised = actor.character.arms.shield_raised.value > 0.5;
    let facing = if is_raised { forward(actor.character.facing()) } else { shield.place().rotation * Vec3::Z };
    (facing.dot(planar(from - actor.position()).normalize_or_zero()) > cos(COVER)).then_some(shield)
}

/// Where a cast by an attacker at `from` meets the shield.
pub(super) fn shield_struck_by(actor: &Actor, cast: &Cast, from: Vec3) -> Option<Contact> {
    let disc = Transform { rotation: Quat::from_rotation_arc(Vec3::Y, Vec3::Z), translation: Vec3::Z * 0.03 };
    cast.against(&to_rapier(cover_from(actor, from)?.place() * disc), &Cylinder::new(0.03, SHIELD_RADIUS))
}

/// Lets the target's shield take a blow from `from`, if it can. Returns what is left for the target.
pub(super) fn block(
    fight: &mut Fight,
    target: usize,
    from: Vec3,
    blow: Blow,
    contact: &mut Contact,
    tick: &mut Tick,
) -> Blow {
    let (victim, params) = (&mut fight.actors[target], &tick.params.shield);
    let is_covered = cover_from(victim, from).is_some();
    let Some(shield) = victim.shield.as_mut().filter(|_| is_covered) else { return blow };
    let (event, impulse) = if blow.with == "kick" {
        (shield.burst(contact.point, contact.direction, params), blow.impulse * (1.0 - params.kick_share))
    } else {
        let middle = shield.middle_of_cut(contact.point, contact.direction);
        (shield.strike(middle, contact.direction, blow.damage, params), blow.impulse)
    };
    victim.character.arms.shielded = shield.blocks();
    // A braced arm passes the shove to the trunk.
    contact.joint = rig::CHEST;
    fight.emit(target, event, tick);
    Blow { damage: 0.0, impulse, ..blow }
}

pub(super) fn report_shields(fight: &Fight, tick: &mut Tick) {
    let shields = fight.foes().iter().filter_map(|foe| foe.shield.as_ref());
    let Some(first) = shields.clone().next() else { return };
    tick.trace.set(Signal::ShieldPieces, first.pieces_left() as f32);
    tick.trace.set(Signal::ShieldDebris, shields.map(Shield::bodies).sum::<usize>() as f32);
    if let Some(hit) = first.last_hit() {
        tick.trace.set(Signal::ShieldLanded, hit.landed.length() / SHIELD_RADIUS);
        tick.trace.set(Signal::ShieldCounted, hit.counted.length() / SHIELD_RADIUS);
    }
}
