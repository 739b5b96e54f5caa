//! The capsule's height: following the ground, jumping, falling and landing.

use glam::Vec3;

use crate::clips::GaitBlend;
use crate::math::{Spring, damp, ease};
use crate::world::{Incline, STEP_HEIGHT, Tick};

/// Steps start to shorten this many seconds before the slope.
const FORESIGHT: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub struct Vertical {
    /// Upward, in m/s.
    pub speed: f32,
    /// Set by physics, while nothing is underfoot.
    pub in_air: bool,
    /// Set by the jump input. Walking off a ledge leaves it clear.
    pub in_jump: bool,
    /// Whether this tick began a jump.
    pub launched: bool,
    /// The fall speed at contact, on the tick of a landing.
    pub landed: Option<f32>,
    /// How far the capsule was lifted this tick, by a stair as it left the ground, or by a ledge too low to clear.
    pub stepped: f32,
    pub climb: Climb,
    /// Whether a block may be within a stride. If not, the feet need not look at the ground.
    pub near_blocks: bool,
}

/// What a slope does to the steps. A walker's 74 cm would take stairs two and a half at a time, so steps shorten and
/// the capsule slows with them, at the same cadence.
#[derive(Clone, Debug, Default)]
pub struct Climb {
    /// The level unit vector of the latest travel, or zero before any.
    pub heading: Vec3,
    /// The line along which steps are shortened. It follows the heading, which a wall can turn in one tick.
    pub line: Vec3,
    /// The ground's gradient, with stairs taken as a ramp. It is smoothed, and fades at a standstill.
    pub effort: Spring<Vec3>,
    /// The share of a level step's length that is given up.
    shortened: Spring<f32>,
}

impl Climb {
    /// A step's length against the same step's on the level.
    pub fn stride(&self) -> f32 {
        (1.0 - self.shortened.value).clamp(0.1, 1.0)
    }

    /// From 0 on the level or uphill to 1 on the way down stairs.
    pub fn descent(&self) -> f32 {
        ease(0.1, 0.5, -self.effort.value.dot(self.heading)) * ease(1.0, 0.6, self.stride())
    }

    /// `velocity` and `wanted` are as they would be on the level. A roll takes no steps, and minds the slope itself.
    pub(super) fn update(&mut self, foot: Vec3, velocity: Vec3, wanted: Vec3, rolling: bool, tick: &Tick) {
        self.heading = velocity.normalize_or(self.heading);
        let line = self.line * self.line.dot(self.heading).signum();
        self.line = damp(line, self.heading, 0.04, tick.dt).normalize_or(self.heading);
        let ahead = foot + velocity * self.stride() * FORESIGHT;
        let ahead = ahead.with_y(tick.world.height_reached(foot, ahead, STEP_HEIGHT));
        let inclines = [foot, ahead].map(|point| if rolling { Incline::default() } else { tick.world.incline(point) });
        let grades = inclines.map(|incline| incline.gradient.dot(self.heading).abs());
        let (incline, grade) = (inclines[usize::from(grades[1] > grades[0])], grades[0].max(grades[1]));
        let mut limit = tick.params.ground.climb;
        if let Some(rise) = incline.rise.filter(|_| grade > limit) {
            // A whole number of stairs to each step, or the climber limps.
            let gaits = GaitBlend::at(wanted.length().max(velocity.length()), tick.clips, tick.params);
            let step = gaits.mean(|gait| gait.speed * gait.period()) / 2.0;
            limit = (step * limit / rise).round().max(1.0) * rise / step;
        }
        let shortened = if grade > limit { 1.0 - limit / grade } else { 0.0 };
        self.shortened.step(shortened, if shortened > self.shortened.value { 0.13 } else { 0.22 }, tick.dt);
        self.effort.step(inclines[0].gradient * velocity.length().min(1.0), 0.15, tick.dt);
    }
}

impl Vertical {
    /// Lets go from rest, as after being lifted.
    pub fn release(&mut self) {
        *self = Self { in_air: true, climb: self.climb.clone(), ..Self::default() };
    }

    pub(super) fn update(&mut self, position: &mut Vec3, jump: bool, tick: &Tick) {
        (self.landed, self.launched) = (None, jump && !self.in_air);
        if self.launched {
            (self.in_air, self.in_jump, self.speed) = (true, true, tick.params.jump.speed);
        }
        let ground = tick.world.support_under(*position);
        if !self.in_air && position.y - ground <= STEP_HEIGHT {
            position.y = ground;
            return;
        }
        self.in_air = true;
        let gravity = tick.params.jump.gravity;
        let height = position.y + (self.speed - gravity * tick.dt / 2.0) * tick.dt;
        if height > ground {
            position.y = height;
            self.speed -= gravity * tick.dt;
            return;
        }
        // Contact comes part-way through the tick; energy gives the speed at that instant.
        let at_contact = (self.speed * self.speed + 2.0 * gravity * (position.y - ground).max(0.0)).sqrt();
        let rising = self.speed > gravity * tick.dt;
        if !rising {
            (self.in_air, self.in_jump, self.speed, self.landed) = (false, false, 0.0, Some(at_contact));
        }
        self.stepped += (ground - position.y).max(0.0);
        position.y = ground;
    }
}
