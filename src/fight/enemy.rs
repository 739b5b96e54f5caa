//! Between an enemy's brain and the fight: what it is told, what its charge does, and what it reports.

use super::blow::Blow;
use super::hits::land;
use super::{Actor, Fight, PLAYER};
use crate::combat::Contact;
use crate::enemy::{Brain, Sighting, Situation};
use crate::input::{Action, Intent};
use crate::math::{planar, wrap};
use crate::rig;
use crate::trace::{Signal, Task};
use crate::world::Tick;

/// A charge lands on a player this far ahead and this far to the side, in metres, if it has this speed in m/s.
const CHARGE_REACH: f32 = 0.9;
const CHARGE_WIDTH: f32 = 0.65;
const CHARGE_SPEED: f32 = 2.0;

/// Lets the enemy with this index think.
pub(super) fn command_enemy(fight: &mut Fight, index: usize, tick: &Tick) -> (Intent, Option<Action>) {
    let (enemy, player) = (&fight.actors[index], &fight.actors[PLAYER]);
    let attacks = |brain: &Brain| matches!(brain.task(), Task::Brace | Task::Charge | Task::Swing);
    let mut allies = fight.actors.iter().filter(|other| other.name != enemy.name).filter_map(Actor::brain);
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
    fight.actors[index].character.arms.moves.wind_up_rate = tick.params.enemy.wind_up;
    fight.actors[index].brain_mut().map_or_else(Default::default, |brain| brain.think(&now, tick))
}

/// A charge has no clip to cast from: the body itself is the weapon.
pub(super) fn settle_charge(fight: &mut Fight, index: usize, tick: &mut Tick) {
    let (enemy, player) = (&fight.actors[index], &fight.actors[PLAYER]);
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
        fight.actors[index].brain_mut().into_iter().for_each(Brain::charge_landed);
        fight.actors[index].character.recoil(tick);
        land(fight, index, PLAYER, blow, Contact { time: 0.0, point, direction, joint: rig::CHEST }, tick);
    }
}

pub(super) fn report_enemy(fight: &Fight, tick: &mut Tick) {
    let Some((enemy, brain)) = fight.watched_enemy() else { return };
    let position = enemy.position();
    tick.trace.set(Signal::EnemySpeed, enemy.character.capsule().speed());
    tick.trace.set(Signal::EnemyDistance, position.distance(fight.actors[PLAYER].position()));
    tick.trace.set(Signal::EnemyX, position.x);
    tick.trace.set(Signal::EnemyZ, position.z);
    tick.trace.set(Signal::EnemyYaw, wrap(enemy.character.facing()));
    brain.report(position, tick);
}
