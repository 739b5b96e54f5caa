//! What drives a member of the crowd: it goes from place to place near its home, and sometimes rests.

use glam::{Vec2, Vec3};

use crate::input::{Gait, Intent};
use crate::math::{Random, forward, planar, right};

/// Metres from home, and how near to a goal counts as there.
const RANGE: f32 = 6.0;
const ARRIVED: f32 = 1.0;
const GAITS: [Gait; 6] = [Gait::Walk, Gait::Walk, Gait::Walk, Gait::Jog, Gait::Jog, Gait::Run];

#[derive(Clone)]
pub struct Wander {
    random: Random,
    home: Vec3,
    goal: Vec3,
    gait: Gait,
    /// Seconds until it sets off, and until it gives up on its goal.
    rest: f32,
    patience: f32,
}

impl Wander {
    pub fn new(home: Vec3, mut random: Random) -> Self {
        let rest = random.between(0.0, 0.6);
        Self { random, home, goal: home, gait: Gait::Walk, rest, patience: 0.0 }
    }

    /// The same controls that a player holds. It looks the way it faces, and its stick is relative to `camera`.
    pub fn steer(&mut self, position: Vec3, facing: f32, camera: f32, dt: f32) -> Intent {
        let idle = Intent { look: facing, ..Intent::default() };
        self.rest -= dt;
        if self.rest > 0.0 {
            return idle;
        }
        self.patience -= dt;
        if self.patience < 0.0 || planar(self.goal - position).length() < ARRIVED {
            self.choose_goal();
        }
        let way = planar(self.goal - position).normalize_or_zero();
        Intent { stick: Vec2::new(way.dot(right(camera)), way.dot(forward(camera))), gait: self.gait, ..idle }
    }

    fn choose_goal(&mut self) {
        let (random, has_arrived) = (&mut self.random, self.patience > 0.0);
        self.goal = self.home + forward(random.between(0.0, 360.0)) * random.between(0.5 * RANGE, RANGE);
        self.gait = GAITS[random.below(GAITS.len())];
        self.rest = if has_arrived && random.below(4) == 0 { random.between(0.8, 2.5) } else { 0.0 };
        self.patience = 12.0;
    }
}
