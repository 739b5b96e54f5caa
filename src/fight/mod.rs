//! Everyone in a scene: the player, and any foes. Each is the same `Character`, with a different source of input.

mod actor;
mod blow;
mod dummy;
mod enemy;
mod hits;
mod potions;
mod shields;

use glam::Vec3;

use crate::character::Character;
use crate::clips::AnimationSet;
use crate::combat::{Arms, Inventory, Sword, soft_lock};
use crate::enemy::{Brain, Insight, Outline};
use crate::graph::{Setup, SharedGraph};
use crate::input::{Action, Intent};
use crate::math::{Random, planar, yaw_of};
use crate::script::Runner;
use crate::trace::{Event, Signal, Trace};
use crate::world::{CAPSULE_HEIGHT, Tick, World};
pub use actor::{Actor, FULL_HEALTH, Mind};
pub use dummy::Dummy;

/// The player's place among the actors.
pub const PLAYER: usize = 0;
/// Two characters stand no closer than this, in metres.
const PERSONAL_SPACE: f32 = 0.75;
/// Further apart than this, their trunks cannot meet.
const LEANING_RANGE: f32 = 1.8;

#[derive(Clone)]
pub struct Fight {
    pub actors: Vec<Actor>,
    /// The foe that the player's soft lock has marked.
    pub lock: Option<usize>,
    /// Only a scene with foes has one.
    pub inventory: Option<Inventory>,
    /// This tick's events that are not the player's own, with who they are about.
    pub events: Vec<(&'static str, Event)>,
    /// Takes the foes' reports, so that they do not overwrite the player's.
    foe_trace: Trace,
}

impl Fight {
    pub fn new(graph: &SharedGraph, clips: &AnimationSet, foes: Vec<Actor>, seed: u32, world: &World) -> Self {
        let arms = Arms::new(if foes.is_empty() { Sword::default() } else { Sword::worn(false) }, Random::new(seed, 0));
        let player = Character::new(graph, &Setup { clips, is_player: true, seed }, arms);
        let inventory = (!foes.is_empty()).then(|| Inventory::new(world));
        let actors = [Actor::new("player", player, Mind::Player, clips)].into_iter().chain(foes).collect();
        Self { actors, lock: None, inventory, events: Vec::new(), foe_trace: Trace::default() }
    }

    pub fn player(&self) -> &Character {
        &self.actors[PLAYER].character
    }

    pub fn foes(&self) -> &[Actor] {
        &self.actors[PLAYER + 1..]
    }

    /// Everyone moves, and then the blows are settled, so nobody gains from going first.
    pub fn tick(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        potions::handle_items(self, actions, tick);
        self.mark_target(intent, tick);
        self.find_neighbours(tick.dt);
        let target = self.lock.map(|foe| self.actors[foe].position());
        self.actors[PLAYER].tick(&Intent { target, ..*intent }, actions, tick);
        for foe in PLAYER + 1..self.actors.len() {
            self.tick_foe(foe, tick);
            enemy::settle_charge(self, foe, tick);
        }
        self.keep_apart(tick);
        for attacker in 0..self.actors.len() {
            hits::settle_blows(self, attacker, tick);
        }
        shields::report_shields(self, tick);
        if let Some(foe) = self.foes().first() {
            tick.trace.set(Signal::Health, self.actors[PLAYER].health);
            tick.trace.set(Signal::FoeHealth, foe.health);
            let head = foe.character.world_pose().position(crate::rig::HEAD) - foe.character.capsule().position;
            tick.trace.set(Signal::FoeHead, 100.0 * crate::math::planar(head).length());
        }
        enemy::report_enemy(self, tick);
    }

    /// The lock holds through a move, so the foe that is marked is the one attacked.
    fn mark_target(&mut self, intent: &Intent, tick: &Tick) {
        let (player, params) = (self.player(), tick.params);
        if player.capsule().current_move().is_some_and(|held| !held.is_free()) {
            return;
        }
        let stick = intent.world_direction(params.movement.camera_relative);
        let toward = if stick.length() > 0.05 { yaw_of(stick) } else { player.facing() };
        let standing = self.actors.iter().enumerate().skip(PLAYER + 1).filter(|(_, foe)| !foe.is_beaten());
        let foes = standing.map(|(index, foe)| (index, foe.position()));
        self.lock = soft_lock(player.capsule().position, toward, foes, params.combat.lock_range, tick.world);
    }

    fn tick_foe(&mut self, index: usize, tick: &mut Tick) {
        let foe = &mut self.actors[index];
        let (intent, action) = match foe.mind {
            Mind::Dummy(dummy) => (dummy.think(&foe.character), None),
            Mind::Enemy(_) => enemy::command_enemy(self, index, tick),
            Mind::Player => return,
        };
        let foe = &mut self.actors[index];
        self.foe_trace.clear();
        foe.tick(
            &intent,
            action.as_slice(),
            &mut Tick { scripts: Runner::none(), trace: &mut self.foe_trace, ..*tick },
        );
        let notable =
            |event: &&Event| matches!(event, Event::Attack { .. } | Event::Ragdoll { .. } | Event::GetUp { .. });
        self.events.extend(self.foe_trace.events().iter().filter(notable).map(|event| (foe.name, event.clone())));
    }

    /// Tells each body of the nearest other.
    fn find_neighbours(&mut self, dt: f32) {
        for index in 0..self.actors.len() {
            let distance = |other: &Actor| other.position().distance(self.actors[index].position());
            let others = self.actors.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, other)| other);
            let near = others.filter(|other| distance(other) < LEANING_RANGE);
            let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let neighbour = nearest.map(|other| other.character.as_neighbour(dt));
            self.actors[index].character.stand_by(neighbour);
        }
    }

    /// Capsules that overlap push each other out. A dummy does not budge.
    fn keep_apart(&mut self, tick: &Tick) {
        for second in 1..self.actors.len() {
            for first in 0..second {
                let Ok([a, b]) = self.actors.get_disjoint_mut([first, second]) else { continue };
                let gap = b.position() - a.position();
                let overlap = PERSONAL_SPACE - planar(gap).length();
                if overlap > 0.0
                    && gap.y.abs() < 0.8 * CAPSULE_HEIGHT
                    && !a.character.is_down()
                    && !b.character.is_down()
                {
                    // Someone who gets up inside another is eased out, not thrown.
                    let speed = 1.5 + a.character.capsule().speed() + b.character.capsule().speed();
                    let push = planar(gap).normalize_or(Vec3::Z) * overlap.min(speed * tick.dt);
                    let share = if matches!(b.mind, Mind::Dummy(_)) { 0.0 } else { 0.5 };
                    let [first, second] = [&a, &b].map(|actor| actor.character.capsule().velocity);
                    a.character.give_way(-push * (1.0 - share), second, tick);
                    b.character.give_way(push * share, first, tick);
                }
            }
        }
    }

    pub fn emit(&mut self, actor: usize, event: Event, tick: &mut Tick) {
        if actor == PLAYER { tick.trace.emit(event) } else { self.events.push((self.actors[actor].name, event)) }
    }

    /// Visits every actor's pose and state, for the digest.
    pub fn visit_state(&self, visit: &mut dyn FnMut(f32)) {
        for actor in &self.actors {
            actor.character.world_pose().as_floats().iter().copied().for_each(&mut *visit);
            actor.character.hidden_state(visit);
            visit(actor.health);
            actor.shield.iter().for_each(|shield| shield.hidden_state(visit));
        }
        self.inventory.iter().for_each(|inventory| inventory.hidden_state(visit));
    }

    /// The enemy that the signals and the page's tree follow: the first one standing.
    fn watched_enemy(&self) -> Option<(&Actor, &Brain)> {
        let enemy = self.foes().iter().min_by_key(|foe| foe.is_beaten())?;
        Some((enemy, enemy.brain()?))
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
}
