//! Between an enemy's brain and the fight: what it is told, what its charge does, and what it reports.

use glam::Vec3;

use super::blows::Blow;
use super::{Actor, Fight, Mind, PLAYER};
use crate::combat::Contact;
use crate::enemy::{Brain, Insight, Outline, Sighting, Situation};
use crate::gameplay::MoveKind;
use crate::input::{Action, Intent};
use crate::math::{planar, wrap};
use crate::rig;
use crate::trace::{Signal, Task};
use crate::world::Tick;

/// A charge lands on a player this far ahead and this far to the side, in metres, if it has this speed in m/s.
const CHARGE_REACH: f32 = 0.9;
const CHARGE_WIDTH: f32 = 0.65;
const CHARGE_SPEED: f32 = 2.0;

impl Actor {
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
    fn is_thrown(&self) -> bool {
        let is_carried = self.character.capsule().current_move().is_some_and(|held| held.shift.by != Vec3::ZERO);
        self.character.is_down() || (self.is_reeling() && is_carried)
    }

    /// The move that it cannot yet leave.
    fn committed_to(&self) -> Option<MoveKind> {
        self.character.capsule().current_move().filter(|held| !held.is_free()).map(|held| held.kind)
    }
}

impl Fight {
    /// Lets the enemy with this index think.
    pub(super) fn command_enemy(&mut self, index: usize, tick: &Tick) -> (Intent, Option<Action>) {
        let (enemy, player) = (&self.actors[index], &self.actors[PLAYER]);
        let attacks = |brain: &Brain| matches!(brain.task(), Task::Brace | Task::Charge | Task::Swing);
        let mut allies = self.actors.iter().filter(|other| other.name != enemy.name).filter_map(Actor::brain);
        let now = Situation {
            position: enemy.position(),
            facing: enemy.character.facing(),
            speed: enemy.character.capsule().speed(),
            committed: enemy.committed_to().is_some(),
            reeling: enemy.is_reeling(),
            shielded: enemy.character.arms.shielded,
            ally_attacking: allies.any(attacks),
            player: Sighting {
                position: player.position(),
                velocity: player.character.capsule().ground_velocity(),
                reeling: player.is_thrown(),
                age: 0.0,
            },
        };
        self.actors[index].character.arms.moves.wind_up_rate = tick.params.enemy.wind_up;
        self.actors[index].brain_mut().map_or_else(Default::default, |brain| brain.think(&now, tick))
    }

    /// A charge has no clip to cast from: the body itself is the weapon.
    pub(super) fn settle_charge(&mut self, index: usize, tick: &mut Tick) {
        let (enemy, player) = (&self.actors[index], &self.actors[PLAYER]);
        let (direction, speed) = enemy.character.capsule().velocity.normalize_and_length();
        if !enemy.brain().is_some_and(Brain::is_charging) || speed < CHARGE_SPEED || player.character.is_down() {
            return;
        }
        let gap = player.position() - enemy.position();
        let (ahead, aside) = (gap.dot(direction), planar(gap).reject_from_normalized(direction).length());
        if (0.0..CHARGE_REACH.max(speed * tick.dt)).contains(&ahead) && aside < CHARGE_WIDTH && gap.y.abs() < 1.2 {
            let (point, params) = (player.character.world_pose().position(rig::CHEST), &tick.params.enemy);
            let blow =
                Blow { with: "charge", damage: params.charge_damage, impulse: params.charge_impulse, knock_back: 0.0 };
            self.actors[index].brain_mut().into_iter().for_each(Brain::charge_landed);
            self.actors[index].character.recoil(tick);
            self.land(index, PLAYER, blow, Contact { time: 0.0, point, direction, joint: rig::CHEST }, tick);
        }
    }

    /// The enemy that the signals and the page's tree follow: the first one standing.
    fn watched_enemy(&self) -> Option<(&Actor, &Brain)> {
        let enemy = self.foes().iter().min_by_key(|foe| foe.is_beaten())?;
        Some((enemy, enemy.brain()?))
    }

    pub(super) fn report_enemy(&self, tick: &mut Tick) {
        let Some((enemy, brain)) = self.watched_enemy() else { return };
        let position = enemy.position();
        tick.trace.set(Signal::EnemySpeed, enemy.character.capsule().speed());
        tick.trace.set(Signal::EnemyDistance, position.distance(self.actors[PLAYER].position()));
        tick.trace.set(Signal::EnemyX, position.x);
        tick.trace.set(Signal::EnemyZ, position.z);
        tick.trace.set(Signal::EnemyYaw, wrap(enemy.character.facing()));
        brain.report(position, tick);
    }

    pub fn behaviour_tree(&self) -> Option<Outline> {
        self.watched_enemy().map(|(_, brain)| brain.outline())
    }

    /// What each enemy that is on its feet knows.
    pub fn insights(&self) -> impl Iterator<Item = Insight<'_>> {
        self.foes().iter().filter(|foe| !foe.character.is_down()).filter_map(|foe| {
            Some(foe.brain()?.insight(foe.position(), foe.character.facing(), foe.character.arms.shielded))
        })
    }

    /// Tells an enemy where a blow came from.
    pub(super) fn alert(&mut self, target: usize, from: Vec3) {
        self.actors[target].brain_mut().into_iter().for_each(|brain| brain.struck_from(from));
    }
}
