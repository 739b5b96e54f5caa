//! Who comes into the arena, and when.

use std::sync::LazyLock;

use glam::{Vec3, Vec3Swizzles};

use super::{Actor, FULL_HEALTH, Fight, Mind, PLAYER};
use crate::character::Character;
use crate::combat::{Arms, Sword};
use crate::enemy::{Brain, NavMesh};
use crate::math::{Random, yaw_of};
use crate::params::Params;
use crate::trace::Event;
use crate::world::{ARENA_ENTRANCES, ARENA_FLOOR, Scene, Tick, World};

static MESH: LazyLock<NavMesh> = LazyLock::new(|| NavMesh::new(ARENA_FLOOR, World::new(Scene::Arena).blocks()));

const NAMES: [&str; 3] = ["enemy", "enemy2", "enemy3"];
/// Seconds from the fall of one wave to the coming of the next.
const LULL: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Waves {
    seed: u32,
    /// The size of the first wave, how many have come, and how many are still to.
    first: u32,
    come: u32,
    left: u32,
    lull: f32,
}

impl Waves {
    pub fn new(seed: u32, params: &Params) -> Self {
        Self { seed, first: params.enemy.count, come: 0, left: params.enemy.waves, lull: 0.0 }
    }

    /// Each wave is one stronger than the last. It enters far from the player, and sets out toward them.
    pub fn next(&mut self, player: Vec3, params: &Params) -> Vec<Actor> {
        let mut entrances = ARENA_ENTRANCES;
        entrances.sort_by(|a, b| b.distance(player).total_cmp(&a.distance(player)));
        let enemy = |(index, (name, position)): (u32, (&'static str, Vec3))| {
            let stream = 1 + 2 * (NAMES.len() as u32 * self.come + index);
            let mut arms = Arms::new(Sword::worn(true), Random::new(self.seed, stream));
            arms.shielded = true;
            let mut path = Vec::new();
            MESH.find_path(position, player, &mut path);
            let facing = yaw_of(path[0] - position);
            let brain = Brain::new(&MESH, facing, player, Random::new(self.seed, stream + 1), params);
            Actor::new(name, Character::placed(position, facing, arms), Mind::Enemy(Box::new(brain)))
        };
        let wave = (0..self.first + self.come).zip(NAMES.into_iter().zip(entrances)).map(enemy).collect();
        (self.come, self.left, self.lull) = (self.come + 1, self.left.saturating_sub(1), 0.0);
        wave
    }
}

impl Fight {
    /// Whether every foe is beaten, and no more will come.
    pub fn is_won(&self) -> bool {
        self.waves.is_some_and(|waves| waves.left == 0) && self.foes().iter().all(Actor::is_beaten)
    }

    /// Brings on the next wave after a lull, and heals the player for it. Moving `enemy.count` starts the waves again.
    pub(super) fn send_waves(&mut self, tick: &mut Tick) {
        let Some(mut waves) = self.waves else { return };
        self.disqualify(tick);
        let restart = waves.first != tick.params.enemy.count;
        if restart {
            waves = Waves::new(waves.seed, tick.params);
        }
        waves.left = tick.params.enemy.waves.saturating_sub(waves.come);
        if self.foes().iter().all(Actor::is_beaten) && !self.actors[PLAYER].is_beaten() {
            waves.lull += tick.dt;
        }
        if restart || (waves.lull >= LULL && waves.left > 0) {
            let wave = waves.next(self.actors[PLAYER].position(), tick.params);
            self.actors.splice(PLAYER + 1.., wave);
            (self.actors[PLAYER].health, self.lock) = (FULL_HEALTH, None);
        }
        self.waves = Some(waves);
    }

    /// An enemy that is thrown over the fence has no way back, and so has lost.
    fn disqualify(&mut self, tick: &mut Tick) {
        for index in PLAYER + 1..self.actors.len() {
            let (place, [low, high]) = (self.actors[index].position().xz(), ARENA_FLOOR);
            if place.clamp(low - 0.4, high + 0.4) != place && !self.actors[index].is_beaten() {
                self.actors[index].health = 0.0;
                self.emit(index, Event::Defeat, tick);
            }
        }
    }
}
