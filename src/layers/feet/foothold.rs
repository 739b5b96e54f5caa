//! Choosing where a foot lands, so that its ball is on a tread and its toes are not in the next riser.

use glam::Vec3;

use crate::locomotion::Controller;
use crate::math::{forward, planar, right};
use crate::motion::Foot;
use crate::trace::Side;
use crate::world::{STEP_HEIGHT, Tick, World};

/// Places are tried this far apart, and this many of them to the front and to the back.
const SPACING: f32 = 0.02;
const TRIES: i8 = 13;
/// A place must be this much better before the foot changes its mind. A metre of detour costs 1.
const RESOLVE: f32 = 0.12;
/// The cost of a place that the foot cannot stand on.
const UNFIT: f32 = 1.0;
/// Ground that is further than this from the sole's plane is in the way, or missing.
const TOLERANCE: f32 = 0.015;

/// Points about the ball: metres ahead, metres to the right, and the costs of ground that is too high and too low.
const PROBES: [(f32, f32, f32, f32); 11] = [
    (0.13, 0.0, 0.06, 0.0),
    (0.09, 0.0, UNFIT, 0.0),
    (0.035, 0.0, 0.0, 0.05),
    (0.015, 0.0, 0.0, UNFIT),
    (-0.04, 0.0, 0.0, UNFIT),
    (-0.11, 0.0, 0.0, 0.15),
    (-0.215, 0.0, UNFIT, 0.01),
    (-0.235, 0.0, 0.05, 0.0),
    (-0.27, 0.0, 0.03, 0.0),
    (0.0, 0.055, 0.4, 0.2),
    (0.0, -0.055, 0.4, 0.2),
];

#[derive(Clone, Debug, Default)]
pub struct Foothold {
    /// Where the ball is to land, if not where the clips put it.
    place: Option<Vec3>,
    /// The level way from the clips' place to that one.
    pub nudge: Vec3,
    /// The height at which a walker would arrive there, if the place is fit to stand on.
    level: Option<f32>,
}

impl Foothold {
    /// `strike` is the foot as the clips will land it, over the world's plan.
    pub fn choose(&mut self, strike: &Foot, side: Side, capsule: &Controller, tick: &Tick) {
        let kept = std::mem::take(self).place;
        let (ball, yaw) = (planar(strike.print()), strike.yaw());
        let on_foot = !capsule.vertical.in_air && capsule.roll.is_none();
        if !(tick.params.foot_lock.footholds && on_foot && capsule.vertical.near_blocks) {
            return;
        }
        let level = tick.world.height_reached(capsule.position, ball, STEP_HEIGHT);
        // A step aside looks odder than a long or a short one.
        let detour = |place: Vec3| place.distance(ball) + (place - ball).dot(right(yaw)).abs();
        let cost_at = |place: Vec3| detour(place) + fault(place, yaw, level, tick.world);
        let mut best = (cost_at(ball), None);
        let reach = f32::from(TRIES + 3) * SPACING;
        if let Some(place) = kept.filter(|place| place.distance(ball) < reach && best.0 > 0.0) {
            let cost = cost_at(place) - RESOLVE;
            best = if cost < best.0 { (cost, Some(place)) } else { best };
        }
        // Inward there is the other leg.
        let across = [1, -1, 2, -2, 3, 4, 5, 6].map(|tries| right(yaw) * side.sign() * tries as f32);
        let along = (1..=TRIES).flat_map(|tries| [tries, -tries]).map(|tries| forward(yaw) * f32::from(tries));
        for place in along.chain(across).map(|way| ball + way * SPACING) {
            if detour(place) < best.0 && cost_at(place) < best.0 {
                best = (cost_at(place), Some(place));
            }
        }
        let nudge = best.1.map_or(Vec3::ZERO, |place| place - ball);
        *self = Self { place: best.1, nudge, level: (best.0 < 0.8 * UNFIT).then_some(level) };
    }

    pub fn is_chosen(&self) -> bool {
        self.place.is_some()
    }

    pub fn carry(&mut self, by: Vec3) {
        self.place = self.place.map(|place| place + by);
    }

    /// Whether `foot` has come down somewhere unfit, with a better place at hand.
    pub fn is_missed_by(&self, foot: &Foot, world: &World) -> bool {
        let missed = |place: Vec3| place.distance(planar(foot.print())) > 1.5 * SPACING;
        let unfit = |level: f32| fault(planar(foot.print()), foot.yaw(), level, world) >= UNFIT;
        self.place.is_none_or(missed) && self.level.is_some_and(unfit)
    }
}

/// How bad a place is for the ball of a foot. Level ground costs nothing.
fn fault(ball: Vec3, yaw: f32, level: f32, world: &World) -> f32 {
    let ball = ball.with_y(world.height_at(ball, 0.0));
    if (ball.y - level).abs() > STEP_HEIGHT + 0.05 {
        return 3.0 * UNFIT;
    }
    let (gradient, axes) = (world.gradient(ball), (forward(yaw), right(yaw)));
    let costs = PROBES.map(|(ahead, aside, too_high, too_low)| {
        let way = axes.0 * ahead + axes.1 * aside;
        let error = world.height_at(ball + way, 0.0) - ball.y - gradient.dot(way);
        f32::from(error > TOLERANCE) * too_high + f32::from(error < -TOLERANCE) * too_low
    });
    costs.iter().sum()
}
