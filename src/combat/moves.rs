//! From a request to the move that the capsule plays.

use glam::Vec3;

use super::aiming::{Heading, LONGEST_SHIFT, long_weight};
use super::combo::Combo;
use crate::clips::{AnimationSet, DODGES};
use crate::gameplay::{Controller, Move, MoveKind, Shift, Stamina};
use crate::input::{Action, Intent, Mode};
use crate::math::{Random, forward, lerp, planar, ramp, wrap, yaw_of};
use crate::trace::{Event, Signal};
use crate::world::Tick;

/// The hop's own time in the air, in seconds.
const HOP: f32 = 0.35;
/// A cut steps no nearer to its target than this, in metres, and a kick or a bash no nearer than that.
const SWORD_ROOM: f32 = 1.2;
const CLOSE_ROOM: f32 = 0.9;
/// The metres that a kick needs between the capsule and a wall.
const KICK_ROOM: f32 = 0.35;

#[derive(Clone, Debug)]
pub struct Moves {
    pub combo: Combo,
    /// The play rate of an attack until its strike.
    pub wind_up_rate: f32,
}

/// Who is asking for a move.
pub struct Fighter<'a> {
    pub intent: &'a Intent,
    pub capsule: &'a Controller,
    /// This tick's stick in world space, which the capsule has yet to read.
    pub stick: Vec3,
    /// The visible body's heading, which is what a bearing is measured from.
    pub facing: f32,
    pub armed: bool,
    pub in_control: bool,
}

impl Fighter<'_> {
    /// Over the ground.
    fn to_target(&self) -> Option<Vec3> {
        self.intent.target.map(|target| planar(target - self.capsule.position))
    }

    fn range(&self) -> Option<f32> {
        self.to_target().map(Vec3::length)
    }

    /// The target's. With none, a move goes along the stick, or straight ahead.
    fn bearing(&self) -> f32 {
        let steered = (self.intent.mode == Mode::Orient).then_some(self.stick);
        let heading = self.to_target().or(steered).filter(|line| line.length() > 0.05).map_or(self.facing, yaw_of);
        wrap(heading - self.facing)
    }
}

impl Moves {
    pub fn new(random: Random) -> Self {
        Self { combo: Combo::new(random), wind_up_rate: 1.0 }
    }

    /// The move that begins on this tick, if any.
    pub fn choose(
        &mut self,
        actions: &[Action],
        fighter: &Fighter,
        stamina: &mut Stamina,
        tick: &mut Tick,
    ) -> Option<Move> {
        let is_move = |action: &&Action| {
            matches!(action, Action::Attack | Action::LongAttack | Action::Kick | Action::Dodge | Action::Bash)
        };
        let playing = fighter.capsule.current_move();
        let ready = fighter.in_control && fighter.capsule.roll().is_none() && playing.is_none_or(|held| held.is_free());
        let attacking = playing.is_some_and(|held| held.kind == MoveKind::Attack);
        let request = self.combo.update(actions.iter().rfind(is_move).copied(), ready, attacking, tick);

        let (grounded, cost) = (!fighter.capsule.vertical.in_air, tick.params.combat.stamina_cost);
        let chosen = match request {
            Some(Action::Attack) if fighter.armed => Some(self.attack(fighter, tick)),
            Some(Action::LongAttack) if fighter.armed && grounded && stamina.spend(cost) => {
                Some(self.long_attack(fighter, tick))
            }
            Some(Action::Kick) if grounded && stamina.spend(cost) => Some(kick(fighter, tick)),
            Some(Action::Dodge) if grounded && stamina.spend(cost) => Some(dodge(fighter, tick)),
            Some(Action::Bash) => Some(aimed(MoveKind::Bash, "bash", fighter, tick).0),
            _ => None,
        };
        self.report(fighter, chosen.as_ref().or(playing), tick);
        chosen
    }

    fn attack(&mut self, fighter: &Fighter, tick: &mut Tick) -> Move {
        let (part, clip) = self.combo.next();
        let (attack, Heading { index, correction }) = aimed(MoveKind::Attack, clip, fighter, tick);
        tick.trace.emit(Event::Attack { part, clip, index, correction });
        Move { wind_up_rate: self.wind_up_rate, ..attack }
    }

    /// A normal attack, with a shift added over its wind-up that closes the distance.
    fn long_attack(&mut self, fighter: &Fighter, tick: &mut Tick) -> Move {
        let attack = self.attack(fighter, tick);
        let weight = fighter.range().map_or(1.0, long_weight) * tick.params.combat.long_weight;
        let by = forward(attack.from_yaw + attack.turn) * LONGEST_SHIFT * weight;
        let shift = Shift { by, during: [0.04, attack.clip.strike[0] + 0.04] };
        Move { shift, wind_up_rate: lerp(1.0, 0.62, weight.min(1.0)), ..attack }
    }

    fn report(&self, fighter: &Fighter, playing: Option<&Move>, tick: &mut Tick) {
        self.combo.report(tick);
        if let Some(distance) = fighter.range() {
            tick.trace.set(Signal::AttackError, fighter.bearing());
            tick.trace.set(Signal::AttackRange, distance);
        }
        if let Some(attack) = playing.filter(|held| held.kind == MoveKind::Attack) {
            tick.trace.set(Signal::AttackShift, attack.shift.by.length() / LONGEST_SHIFT);
        }
    }
}

/// The clip that turns nearest to the target, with the rest of the turn added to its wind-up.
fn aimed(kind: MoveKind, name: &str, fighter: &Fighter, tick: &Tick) -> (Move, Heading) {
    let heading = Heading::toward(fighter.bearing(), &tick.params.combat);
    let clip = tick.clips.fighting_move(name, heading.index);
    let room = if kind == MoveKind::Attack { SWORD_ROOM } else { CLOSE_ROOM };
    let step = fighter.range().map_or(1.0, |distance| ramp(room, room + clip.motion.length(), distance));
    (Move { step, ..Move::new(kind, clip, fighter.facing, heading.turn()) }, heading)
}

/// With a wall in the way, the body first backs off to make room for the leg.
fn kick(fighter: &Fighter, tick: &Tick) -> Move {
    let kick = aimed(MoveKind::Kick, "kick", fighter, tick).0;
    let room = forward(kick.from_yaw + kick.turn) * KICK_ROOM;
    let by = planar(tick.world.slide_capsule(fighter.capsule.position, room, 0.0) - room);
    Move { shift: Shift { by, during: [0.0, kick.clip.strike[0]] }, ..kick }
}

/// Only the stick's direction counts, so a diagonal goes no further.
fn dodge(fighter: &Fighter, tick: &Tick) -> Move {
    let (params, stick) = (&tick.params.combat, fighter.stick);
    let direction = if stick.length() > 0.05 { stick.normalize() } else { -forward(fighter.facing) };
    let hop = hop(MoveKind::Dodge, direction * params.dodge_distance, fighter.facing, tick.clips);
    Move { wind_up_rate: HOP / params.dodge_time, ..hop }
}

/// The two hops either side of a direction, blended, and carried along it by a shift.
fn hop(kind: MoveKind, by: Vec3, facing: f32, set: &AnimationSet) -> Move {
    let quarters = wrap(yaw_of(by) - facing) / 90.0;
    let clip = |quarter: f32| set.fighting_move(DODGES[(quarter as i32).rem_euclid(4) as usize], 0);
    Move {
        blended: Some((clip(quarters.floor() + 1.0).clone(), quarters - quarters.floor())),
        shift: Shift { by, during: [0.0, HOP] },
        ..Move::new(kind, clip(quarters.floor()), facing, 0.0)
    }
}

/// Thrown `by` this far, and landing on its feet.
pub fn knocked_back(by: Vec3, facing: f32, set: &AnimationSet) -> Move {
    hop(MoveKind::Recoil, by, facing, set)
}

/// The stagger of an attacker whose blade has met a wall.
pub fn recoil(facing: f32, set: &AnimationSet) -> Move {
    Move::new(MoveKind::Recoil, set.fighting_move("recoil", 0), facing, 0.0)
}
