//! The root yaw offset: the capsule turns at once, and the visible body pays the difference back.

use super::Controller;
use crate::math::{Spring, ease, lerp, ramp, wrap, yaw_of};
use crate::params::Params;
use crate::trace::Side;
use crate::world::Tick;

/// The spring feels no more than this many degrees of a gap, which caps how fast the body spins.
const LARGEST_PULL: f32 = 60.0;

/// A turn that a clip is about to play.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// From the displayed body to the capsule, in degrees.
    pub angle: f32,
    /// The side whose clip plays.
    pub side: Side,
}

#[derive(Clone, Debug, Default)]
pub struct RootYaw {
    /// The displayed heading, in degrees.
    pub body: f32,
    /// Degrees a second.
    turn_rate: f32,
    /// Follows the capsule, so that steering during a clip's turn is smooth too.
    heading: Spring<f32>,
    /// The turn that a clip is paying back, and its yaw curve's value at entry.
    owed: f32,
    curve_at_entry: f32,
}

impl RootYaw {
    pub fn facing(yaw: f32) -> Self {
        Self { body: yaw, heading: Spring { value: yaw, velocity: 0.0 }, ..Self::default() }
    }

    /// A half turn could go either way. The side is decided once, here, for both the clip and the rotation.
    pub fn turn_to(&self, capsule: &Controller, params: &Params) -> Turn {
        let angle = wrap(capsule.yaw - self.body);
        let angle = if angle < -179.999 { 179.0 } else { angle.clamp(-179.0, 179.0) };
        let to_the_right = if params.pivot.naive_seam {
            // The clip takes its own look at the input, against the velocity if there is any.
            let travel = capsule.previous_velocity.try_normalize().map_or(self.body, yaw_of);
            wrap(travel - capsule.yaw) < 0.0
        } else {
            angle >= 0.0
        };
        Turn { angle, side: if to_the_right { Side::Right } else { Side::Left } }
    }

    /// Hands `angle` to a clip whose yaw curve now reads `curve`.
    pub fn capture(&mut self, angle: f32, curve: f32) {
        self.heading = Spring { value: self.body + angle, velocity: self.turn_rate };
        (self.owed, self.curve_at_entry) = (angle, curve);
    }

    /// Takes back whatever a clip has left unpaid.
    pub fn release(&mut self) {
        self.capture(0.0, 0.0);
    }

    /// The share of the captured turn that is paid when the clip's yaw curve reads `curve`.
    pub fn paid(&self, curve: f32) -> f32 {
        ramp(self.curve_at_entry, 1.0, curve)
    }

    /// `curve` is the yaw curve of the turning clip, while one plays.
    pub fn update(&mut self, capsule: &Controller, curve: Option<f32>, tick: &Tick) {
        let params = &tick.params.yaw;
        if !params.offset {
            *self = Self::facing(capsule.yaw);
            return;
        }
        let goal = if curve.is_some() { capsule.yaw } else { Self::goal(capsule, tick) };
        let gap = wrap(goal - self.heading.value);
        let pull = if params.half_life < 0.02 { gap } else { gap.clamp(-LARGEST_PULL, LARGEST_PULL) };
        self.heading.step(self.heading.value + pull, params.half_life, tick.dt);
        self.heading.value = wrap(self.heading.value);

        let body = wrap(self.heading.value - self.owed * (1.0 - curve.map_or(1.0, |curve| self.paid(curve))));
        self.turn_rate = wrap(body - self.body) / tick.dt;
        self.body = body;
    }

    /// The capsule's heading, held back so that a moving body never gets far ahead of its velocity.
    fn goal(capsule: &Controller, tick: &Tick) -> f32 {
        let (params, travel) = (&tick.params.yaw, yaw_of(capsule.velocity));
        let moving = ease(0.3, 1.0, capsule.speed().min(capsule.previous_velocity.length()));
        if moving == 0.0 {
            return capsule.yaw;
        }
        // A spring trails a turning target by 1.2 half-lives. Aiming that far ahead keeps the body on a steady curve.
        let curving = wrap(travel - yaw_of(capsule.previous_velocity)) / tick.dt * 1.2 * params.half_life * moving;
        let to_capsule = wrap(capsule.yaw - travel);
        let lead = if curving * to_capsule >= 0.0 && curving.abs() > to_capsule.abs() { curving } else { to_capsule };
        let most = lerp(180.0, params.max_lead, moving);
        travel + lead.clamp(-most, most)
    }
}
