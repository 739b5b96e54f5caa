//! How high foot IK holds one foot: on the ground while it is planted, and over every edge on its way while it swings.
//!
//! A sole here is heel, ball and tip over the world's plan, with their heights counted from the foot's own floor.

use glam::Vec3;

use crate::math::{Linear, Spring, ease, hermite, lerp, planar};
use crate::world::World;

/// Ground further than this above a foot's floor is a wall, and further below it a drop.
const RANGE: f32 = 0.32;
/// How far a swinging sole passes over an edge, and how far in front of it.
const CLEARANCE: f32 = 0.025;
const MARGIN: f32 = 0.03;
/// The most that a foot is accelerated to be in time, in m/s², and the fastest that it is lifted out of a step, in m/s.
const HURRY: f32 = 130.0;
const RESCUE: f32 = 3.0;
/// How many moments of a swing are checked against the ground.
const LOOKS: u8 = 12;

/// A foot's way from where it is to where it lands.
pub struct Swing {
    pub sole: [Vec3; 3],
    /// Over the ground.
    pub velocity: Vec3,
    pub landing: [Vec3; 3],
    /// The height of its floor there.
    pub height: f32,
    pub seconds: f32,
}

/// The lowest floor that keeps `sole` out of the ground. `level` is about where that is, to tell walls from ground.
pub fn lowest_floor(sole: [Vec3; 3], level: f32, margin: f32, world: &World) -> f32 {
    let [heel, ball, tip] = sole;
    let floors = [heel, heel.midpoint(ball), ball, tip].map(|point| (world.height_at(point, margin), point.y));
    floors.iter().filter(|(ground, _)| *ground < level + RANGE).map(|(ground, y)| ground - y).fold(f32::MIN, f32::max)
}

/// The floor at which `sole` is `clearance` over the ground. Over a drop or in a wall, it is `level`.
pub fn resting_floor(sole: [Vec3; 3], clearance: f32, level: f32, world: &World) -> f32 {
    let floor = lowest_floor(sole, level, 0.0, world) + clearance;
    if floor > level - RANGE { floor } else { level }
}

/// Where a floor is `dt` into the cubic that takes it to `goal` in `seconds`, or in longer if that would be a jolt.
pub fn toward(floor: Spring<f32>, goal: Spring<f32>, seconds: f32, dt: f32) -> Spring<f32> {
    arrive(floor, goal, seconds.max((6.0 * (goal.value - floor.value).abs() / HURRY).sqrt()), dt)
}

/// The state `dt` into the cubic from `from` to `goal`. Unlike a spring, it is there exactly when `seconds` are up.
pub fn arrive<T: Linear>(from: Spring<T>, goal: Spring<T>, seconds: f32, dt: f32) -> Spring<T> {
    if seconds <= dt {
        return goal;
    }
    let u = dt / seconds;
    Spring {
        value: hermite(from.value, from.velocity * seconds, goal.value, goal.velocity * seconds, u),
        velocity: (goal.value - from.value) * (6.0 * u * (1.0 - u) / seconds)
            + from.velocity * ((1.0 - u) * (1.0 - 3.0 * u))
            + goal.velocity * (u * (3.0 * u - 2.0)),
    }
}

/// Lifts a floor that has gone from `before` to under `least`.
pub fn rescue(floor: &mut Spring<f32>, before: f32, least: f32, dt: f32) {
    let value = least.min(before.max(floor.value) + RESCUE * dt);
    if value > floor.value {
        *floor = Spring { value, velocity: floor.velocity.max(0.0) };
    }
}

impl Swing {
    /// Heads for the landing by a cubic. Where that would cut a stair's edge, it heads for the edge first.
    pub fn advance(&self, floor: Spring<f32>, world: &World, dt: f32) -> Spring<f32> {
        let landed = Spring { value: self.height, velocity: 0.0 };
        let (low, high) = (floor.value.min(self.height), floor.value.max(self.height));
        let mut next = toward(floor, landed, self.seconds, dt);
        for look in 1..LOOKS {
            // The near future is looked at most closely.
            let share = f32::from(look) / f32::from(LOOKS);
            let u = share * lerp(0.3, 1.0, share);
            let (seconds, left) = (u * self.seconds, (1.0 - u) * self.seconds);
            let (sole, room) = (self.sole_at(u), ease(0.0, 0.12, left));
            let ground = lowest_floor(sole, high, MARGIN * room, world);
            let needed = ground + CLEARANCE * room * ease(-0.02, 0.03, ground - low) * ease(0.0, 0.05, high - low);
            if needed > toward(floor, landed, self.seconds, seconds).value {
                let edge = Spring { value: needed, velocity: ((self.height - needed) / left).clamp(-1.5, 2.0) };
                let over_it = toward(floor, edge, seconds.max(dt), dt);
                next = if over_it.value > next.value { over_it } else { next };
            }
        }
        next
    }

    /// The sole when the share `u` of the swing's time has passed.
    fn sole_at(&self, u: f32) -> [Vec3; 3] {
        [0, 1, 2].map(|point| {
            let (from, to) = (self.sole[point], self.landing[point]);
            hermite(planar(from), self.velocity * self.seconds, planar(to), Vec3::ZERO, u).with_y(lerp(from.y, to.y, u))
        })
    }
}
