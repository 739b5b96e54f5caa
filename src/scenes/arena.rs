//! The arena: a walled square with pillars and walls to hide behind, and enemies who come in waves.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Actors, Description, Feature, Script};
use crate::clips::AnimationSet;
use crate::combat::{Arms, Sword};
use crate::enemy::{Brain, NavMesh};
use crate::fight::{Actor, FULL_HEALTH, Fight, Mind, PLAYER};
use crate::math::{Random, yaw_of};
use crate::params::Params;
use crate::physics::Placement;
use crate::trace::Event;
use crate::world::{Block, Layout, Tick};

pub const SCENE: Description = Description {
    layout,
    // The enemy must be in the picture as it comes round the wall ahead.
    camera: Some([5.0, 14.0, 7.0]),
    features: &[Feature::Walls, Feature::Foes, Feature::Enemies],
    begin: |start| {
        let mut waves = Waves::new(start.seed, start.params);
        let first = waves.next(Vec3::ZERO, start.params, start.clips);
        (Box::new(waves), first)
    },
};

/// The low and the high corner of the floor inside the walls, as `(x, z)`.
pub const FLOOR: [Vec2; 2] = [Vec2::new(-11.0, -8.0), Vec2::new(11.0, 14.0)];
/// Where enemies come in. Each is hidden from the origin, and the furthest from it is behind the wall ahead.
const ENTRANCES: [Vec3; 4] =
    [Vec3::new(5.3, 0.0, 9.2), Vec3::new(-7.6, 0.0, 6.75), Vec3::new(9.3, 0.0, 3.1), Vec3::new(-8.6, 0.0, -4.0)];

/// Too high to jump on, and low enough for the camera to look over.
const FENCE_HEIGHT: f32 = 1.5;
/// Just over a head.
const COVER_HEIGHT: f32 = 1.95;
const PILLAR_HEIGHT: f32 = 2.3;
const THICKNESS: f32 = 0.4;

fn layout() -> Layout {
    let [low, high] = FLOOR;
    let across = [low.x - THICKNESS, high.x + THICKNESS];
    let pillar = |x: f32, z: f32| Block::ledge([x - 0.65, x + 0.65], [z - 0.65, z + 0.65], PILLAR_HEIGHT);
    let blocks = vec![
        Block::ledge(across, [low.y - THICKNESS, low.y], FENCE_HEIGHT),
        Block::ledge(across, [high.y, high.y + THICKNESS], FENCE_HEIGHT),
        Block::ledge([low.x - THICKNESS, low.x], [low.y, high.y], FENCE_HEIGHT),
        Block::ledge([high.x, high.x + THICKNESS], [low.y, high.y], FENCE_HEIGHT),
        Block::ledge([1.5, 6.5], [7.4, 7.4 + THICKNESS], COVER_HEIGHT),
        Block::ledge([-6.5 - THICKNESS, -6.5], [-4.5, -0.5], COVER_HEIGHT),
        pillar(-4.5, 4.0),
        pillar(-5.0, 10.0),
        pillar(6.0, 2.0),
        pillar(5.5, -4.0),
    ];
    Layout { blocks, ..Layout::default() }
}

static MESH: LazyLock<NavMesh> = LazyLock::new(|| NavMesh::new(FLOOR, &layout().blocks));

const NAMES: [&str; 3] = ["enemy", "enemy2", "enemy3"];
/// Seconds from the fall of one wave to the coming of the next.
const LULL: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
struct Waves {
    seed: u32,
    /// The size of the first wave, how many have come, and how many are still to.
    first: u32,
    come: u32,
    left: u32,
    lull: f32,
}

impl Waves {
    fn new(seed: u32, params: &Params) -> Self {
        Self { seed, first: params.enemy.count, come: 0, left: params.enemy.waves, lull: 0.0 }
    }

    /// Each wave is one stronger than the last. It enters far from the player, and sets out toward them.
    fn next(&mut self, player: Vec3, params: &Params, clips: &AnimationSet) -> Vec<Actor> {
        let mut entrances = ENTRANCES;
        entrances.sort_by(|a, b| b.distance(player).total_cmp(&a.distance(player)));
        let enemy = |(index, (name, position)): (u32, (&'static str, Vec3))| {
            let stream = 1 + 2 * (NAMES.len() as u32 * self.come + index);
            let mut arms = Arms::new(Sword::worn(true), Random::new(self.seed, stream));
            arms.shielded = true;
            let mut path = Vec::new();
            MESH.find_path(position, player, &mut path);
            let facing = yaw_of(path[0] - position);
            let brain = Brain::new(&MESH, facing, player, Random::new(self.seed, stream + 1), params);
            Actor::foe(
                name,
                Placement { position, yaw: facing },
                arms,
                Mind::Enemy(brain.into()),
                clips,
                self.seed.wrapping_add(stream),
            )
        };
        let wave = (0..self.first + self.come).zip(NAMES.into_iter().zip(entrances)).map(enemy).collect();
        (self.come, self.left, self.lull) = (self.come + 1, self.left.saturating_sub(1), 0.0);
        wave
    }
}

impl Script for Waves {
    /// Brings on the next wave after a lull, and heals the player for it. Moving `enemy.count` starts the waves again.
    fn tick(&mut self, actors: Actors, tick: &mut Tick) {
        let fight = &mut *actors.fight;
        disqualify(fight, tick);
        let restart = self.first != tick.params.enemy.count;
        if restart {
            *self = Self::new(self.seed, tick.params);
        }
        self.left = tick.params.enemy.waves.saturating_sub(self.come);
        if fight.foes().iter().all(Actor::is_beaten) && !fight.actors[PLAYER].is_beaten() {
            self.lull += tick.dt;
        }
        if restart || (self.lull >= LULL && self.left > 0) {
            let wave = self.next(fight.actors[PLAYER].position(), tick.params, tick.clips);
            fight.actors.splice(PLAYER + 1.., wave);
            (fight.actors[PLAYER].health, fight.lock) = (FULL_HEALTH, None);
        }
        actors.tick(tick);
    }

    fn is_won(&self, fight: &Fight) -> bool {
        self.left == 0 && fight.foes().iter().all(Actor::is_beaten)
    }
}

/// An enemy that is thrown over the fence has no way back, and so has lost.
fn disqualify(fight: &mut Fight, tick: &mut Tick) {
    for index in PLAYER + 1..fight.actors.len() {
        let (place, [low, high]) = (fight.actors[index].position().xz(), FLOOR);
        if place.clamp(low - 0.4, high + 0.4) != place && !fight.actors[index].is_beaten() {
            fight.actors[index].health = 0.0;
            fight.emit(index, Event::Defeat, tick);
        }
    }
}
