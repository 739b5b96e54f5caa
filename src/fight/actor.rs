//! One of those in a fight: a character, with its health, its shield and the source of its input.

use glam::{Mat3, Quat, Vec3};

use super::dummy::Dummy;
use crate::character::Character;
use crate::clips::AnimationSet;
use crate::combat::{Arms, Potion, Shield};
use crate::enemy::Brain;
use crate::gameplay::MoveKind;
use crate::graph::{PosePool, Setup, SharedGraph};
use crate::input::{Action, Intent};
use crate::math::Transform;
use crate::physics::Placement;
use crate::rig;
use crate::trace::Side;
use crate::world::Tick;

pub const FULL_HEALTH: f32 = 100.0;
/// A shield's grip lies this far down the forearm from the elbow, and this far out from the bone, in metres.
const DOWN_THE_ARM: f32 = 0.16;
const OFF_THE_ARM: f32 = 0.03;

/// Where an actor's input comes from.
#[derive(Clone)]
pub enum Mind {
    Player,
    Dummy(Dummy),
    Enemy(Box<Brain>),
}

#[derive(Clone)]
pub struct Actor {
    pub name: &'static str,
    pub character: Character,
    pub health: f32,
    pub mind: Mind,
    /// It stays after it has broken, because it holds its debris.
    pub shield: Option<Shield>,
    /// A bit for each actor that the present move has already struck.
    pub(super) struck: u32,
    poses: PosePool,
}

impl Actor {
    pub(super) fn new(name: &'static str, character: Character, mind: Mind, clips: &AnimationSet) -> Self {
        let shield = character.arms.shielded.then(|| Shield::new(shield_place(&character)));
        Self { name, poses: character.pose_pool(clips), character, shield, health: FULL_HEALTH, mind, struck: 0 }
    }

    /// A foe has the default graph whatever the player's is, so that the fight stays the same test.
    pub fn foe(name: &'static str, at: Placement, arms: Arms, mind: Mind, clips: &AnimationSet, seed: u32) -> Self {
        let character = Character::new(&SharedGraph::default(), &Setup { clips, is_player: false, seed }, arms);
        Self::new(name, character.placed(at.position, at.yaw), mind, clips)
    }

    pub fn position(&self) -> Vec3 {
        self.character.capsule().position
    }

    pub fn is_beaten(&self) -> bool {
        self.health <= 0.0
    }

    pub(super) fn tick(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        self.character.set_beaten(self.is_beaten());
        self.character.wounds = (FULL_HEALTH - self.health) / 2.0;
        self.character.tick(intent, actions, &mut self.poses, tick);
        if let Some(shield) = &mut self.shield {
            shield.update(shield_place(&self.character), self.character.capsule().velocity, tick);
        }
    }

    pub fn brain(&self) -> Option<&Brain> {
        if let Mind::Enemy(brain) = &self.mind { Some(brain) } else { None }
    }

    pub(super) fn brain_mut(&mut self) -> Option<&mut Brain> {
        if let Mind::Enemy(brain) = &mut self.mind { Some(brain) } else { None }
    }

    pub fn is_reeling(&self) -> bool {
        self.is_beaten() || self.character.is_down() || self.committed_to() == Some(MoveKind::Recoil)
    }

    /// Down or knocked back. A swing that met a wall is the swinger's own fault, and earns no mercy.
    pub(super) fn is_thrown(&self) -> bool {
        let is_carried = self.character.capsule().current_move().is_some_and(|held| held.shift.by != Vec3::ZERO);
        self.character.is_down() || (self.is_reeling() && is_carried)
    }

    /// The move that it cannot yet leave.
    pub(super) fn committed_to(&self) -> Option<MoveKind> {
        self.character.capsule().current_move().filter(|held| !held.is_free()).map(|held| held.kind)
    }

    /// A potion that would give nothing back is kept.
    pub fn is_helped_by(&self, potion: Potion) -> bool {
        match potion {
            Potion::Health => self.health < FULL_HEALTH,
            Potion::Stamina => !self.character.stamina().is_full(),
        }
    }
}

/// Where a character holds a shield, in world space: on the outer side of the left forearm. The rig's forearm cannot
/// roll as a real one does, so a raised shield turns about it to face the way that the chest does.
fn shield_place(character: &Character) -> Transform {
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
