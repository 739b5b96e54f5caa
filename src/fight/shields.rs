//! Shields in a fight: where one is carried, and which blows it takes for its bearer.

use glam::{Mat3, Quat, Vec3};
use rapier3d::parry::shape::Cylinder;

use super::blows::Blow;
use super::{Actor, Fight};
use crate::character::Character;
use crate::combat::{Cast, Contact, SHIELD_RADIUS, Shield};
use crate::math::{Transform, cos, forward, planar};
use crate::physics::to_rapier;
use crate::rig;
use crate::trace::{Side, Signal};
use crate::world::Tick;

/// A shield covers its bearer against anyone within this many degrees of the way that it faces.
const COVER: f32 = 70.0;
/// The grip lies this far down the forearm from the elbow, and this far out from the bone, in metres.
const DOWN_THE_ARM: f32 = 0.16;
const OFF_THE_ARM: f32 = 0.03;

/// Where a character holds a shield, in world space: on the outer side of the left forearm. The rig's forearm cannot
/// roll as a real one does, so a raised shield turns about it to face the way that the chest does.
pub(super) fn shield_place(character: &Character) -> Transform {
    let pose = character.world_pose();
    let (forearm, chest) = (pose.matrix(rig::joints(Side::Left).arm.lower), pose.matrix(rig::UPPER_CHEST));
    let (to_elbow, outer) = (forearm.y_axis.truncate().normalize(), forearm.x_axis.truncate());
    let wanted = outer.lerp(chest.z_axis.truncate(), character.arms.shield_raised.value);
    let face = wanted.reject_from_normalized(to_elbow).normalize_or(outer);
    Transform {
        rotation: Quat::from_mat3(&Mat3::from_cols(to_elbow, face.cross(to_elbow), face)).normalize(),
        translation: forearm.w_axis.truncate() - to_elbow * DOWN_THE_ARM + face * OFF_THE_ARM,
    }
}

impl Actor {
    pub(super) fn carry_shield(&mut self, tick: &Tick) {
        if let Some(shield) = &mut self.shield {
            shield.update(shield_place(&self.character), self.character.capsule().velocity, tick);
        }
    }

    /// The shield, if it stands between its bearer and an attacker at `from`. A guard counts by the body's facing, so
    /// that the flinch from one blow opens no gap for the next.
    fn cover_from(&self, from: Vec3) -> Option<&Shield> {
        let shield = self.shield.as_ref().filter(|shield| shield.blocks() && !self.character.is_down())?;
        let is_raised = self.character.arms.shield_raised.value > 0.5;
        let facing = if is_raised { forward(self.character.facing()) } else { shield.place().rotation * Vec3::Z };
        (facing.dot(planar(from - self.position()).normalize_or_zero()) > cos(COVER)).then_some(shield)
    }

    /// Where a cast by an attacker at `from` meets the shield.
    pub(super) fn shield_struck_by(&self, cast: &Cast, from: Vec3) -> Option<Contact> {
        let disc = Transform { rotation: Quat::from_rotation_arc(Vec3::Y, Vec3::Z), translation: Vec3::Z * 0.03 };
        cast.against(&to_rapier(self.cover_from(from)?.place() * disc), &Cylinder::new(0.03, SHIELD_RADIUS))
    }
}

impl Fight {
    /// Lets the target's shield take a blow from `from`, if it can. Returns what is left for the target.
    pub(super) fn block(
        &mut self,
        target: usize,
        from: Vec3,
        blow: Blow,
        contact: &mut Contact,
        tick: &mut Tick,
    ) -> Blow {
        let (victim, params) = (&mut self.actors[target], &tick.params.shield);
        let is_covered = victim.cover_from(from).is_some();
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
        self.emit(target, event, tick);
        Blow { damage: 0.0, impulse, ..blow }
    }

    pub(super) fn report_shields(&self, tick: &mut Tick) {
        let shields = self.foes().iter().filter_map(|foe| foe.shield.as_ref());
        let Some(first) = shields.clone().next() else { return };
        tick.trace.set(Signal::ShieldPieces, first.pieces_left() as f32);
        tick.trace.set(Signal::ShieldDebris, shields.map(Shield::bodies).sum::<usize>() as f32);
        if let Some(hit) = first.last_hit() {
            tick.trace.set(Signal::ShieldLanded, hit.landed.length() / SHIELD_RADIUS);
            tick.trace.set(Signal::ShieldCounted, hit.counted.length() / SHIELD_RADIUS);
        }
    }
}
