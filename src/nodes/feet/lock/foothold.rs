//! A refinement of the foot lock: choosing where a foot lands, so that its ball is on a tread and its toes are not in the next riser.

use glam::Vec3;

use crate::gameplay::MotionState;
use crate::math::{forward, planar, right};
use crate::rig::Foot;
use crate::trace::Side;
use crate::world::{STEP_HEIGHT, Tick, World};

/// Places are tried this far apart, and this many of them to the front and to the back.
const SPACING: f32 = 0.02;
const TRIES: i8 = 13;
/// A chosen place is given up once it is this far from the clips'.
const FURTHEST: f32 = 0.6;
/// Outward it tries at most this many, and inward, where the other leg is, a third as far.
const TRIES_ACROSS: i8 = 6;
/// At the side of a ledge the only ground is further in, up to this many tries, and this far ahead of or behind the other foot.
const TRIES_INWARD: i8 = 24;
const STAGGERS: [f32; 5] = [0.0, 0.14, -0.14, 0.28, -0.28];
/// Two feet need this many metres between their balls: side by side, or in line.
const ROOM: [f32; 2] = [0.11, 0.26];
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
    /// Whether the foot is pinned across an edge.
    pub is_perched: bool,
}

impl Foothold {
    /// `strike` is the foot as the clips will land it, over the world's plan, and `taken` is where the other foot's ball is.
    pub fn choose(&mut self, strike: &Foot, side: Side, taken: Vec3, capsule: &MotionState, tick: &Tick) {
        let kept = self.place;
        let (ball, yaw) = (planar(strike.print()), strike.yaw());
        let aside = right(yaw);
        let level = tick.world.height_reached(capsule.position, ball, STEP_HEIGHT);
        // A step aside looks odder than a long or a short one.
        let detour = |place: Vec3| place.distance(ball) + (place - ball).dot(aside).abs();
        let cost_at = |place: Vec3| detour(place) + fault(place, yaw, level, tick.world);
        let (mut least, mut best) = (cost_at(ball), ball);
        if let Some(place) = kept.filter(|place| place.distance(ball) < FURTHEST && least > 0.0) {
            let cost = cost_at(place) - RESOLVE;
            if cost < least {
                (least, best) = (cost, place);
            }
        }
        let (ahead, outward) = (forward(yaw) * SPACING, aside * side.sign() * SPACING);
        for tries in 1..=if least > 0.0 { TRIES } else { 0 } {
            let across = outward * f32::from(tries.min(TRIES_ACROSS));
            for way in [ahead * f32::from(tries), -ahead * f32::from(tries), across, -across / 3.0] {
                let cost = if detour(ball + way) < least { cost_at(ball + way) } else { f32::MAX };
                if cost < least {
                    (least, best) = (cost, ball + way);
                }
            }
        }
        for tries in
            1..=if least > UNFIT && tick.world.height_at(ball, 0.0) < level - STEP_HEIGHT { TRIES_INWARD } else { 0 }
        {
            for way in STAGGERS.map(|along| forward(yaw) * along - outward * f32::from(tries)) {
                let apart = ball + way - taken;
                let has_room = apart.dot(aside) * side.sign() > ROOM[0] || apart.dot(forward(yaw)).abs() > ROOM[1];
                let cost = if has_room && detour(ball + way) < least { cost_at(ball + way) } else { f32::MAX };
                if cost < least {
                    (least, best) = (cost, ball + way);
                }
            }
        }
        let is_fit = best != ball && fault(best, yaw, level, tick.world) < 0.8 * UNFIT || least < 0.8 * UNFIT;
        let (place, level) = ((best != ball).then_some(best), is_fit.then_some(level));
        *self = Self { place, nudge: best - ball, level, is_perched: false };
    }

    /// Takes the foot that is `pinned`, over the world's plan.
    pub fn feel_under(&mut self, pinned: &Foot, world: &World) {
        let ball = planar(pinned.print());
        self.is_perched = fault(ball, pinned.yaw(), world.height_at(ball, 0.0), world) >= UNFIT;
    }

    pub fn is_chosen(&self) -> bool {
        self.place.is_some()
    }

    pub fn shift(&mut self, by: Vec3) {
        self.place = self.place.map(|place| place + by);
    }

    /// Whether `foot` is over a drop, with a better place at hand.
    pub fn has_nothing_under(&self, foot: &Foot, world: &World) -> bool {
        let is_over_a_drop =
            |level: f32| foot.sole().iter().all(|&point| world.height_at(point, 0.0) < level - STEP_HEIGHT - 0.05);
        self.is_chosen() && self.level.is_some_and(is_over_a_drop)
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
    if world.is_open(ball, 0.3) {
        return 0.0;
    }
    let (gradient, axes) = (world.gradient(ball), (forward(yaw), right(yaw)));
    let costs = PROBES.map(|(ahead, aside, too_high, too_low)| {
        let way = axes.0 * ahead + axes.1 * aside;
        let error = world.height_at(ball + way, 0.0) - ball.y - gradient.dot(way);
        f32::from(error > TOLERANCE) * too_high + f32::from(error < -TOLERANCE) * too_low
    });
    costs.iter().sum()
}
