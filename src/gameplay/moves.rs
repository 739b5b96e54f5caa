//! A fight's montage: an attack, a kick, a dodge. Its root motion is warped to turn and reach where it is aimed.

use glam::Vec3;

use super::mover::{Mover, RootMotion};
use crate::authoring::MoveClip;
use crate::math::{damp, ease, forward, ramp, wrap};

/// The velocity that the capsule had before the move dies away with this half-life, in seconds.
const MOMENTUM: f32 = 0.05;
/// The m/s that a hop keeps when there is no ground to land on.
const FLIGHT: f32 = 3.0;

/// A displacement added over a clip, between two of its times. The feet are off the ground for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    pub by: Vec3,
    pub during: [f32; 2],
}

impl Shift {
    pub fn made_by(&self, time: f32) -> Vec3 {
        self.by * ease(self.during[0], self.during[1], time)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Attack,
    Kick,
    Dodge,
    Bash,
    Recoil,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub kind: MoveKind,
    pub clip: MoveClip,
    /// A second clip of the same length, and its weight.
    pub blended: Option<(MoveClip, f32)>,
    /// The clip's time, now and on the tick before.
    pub time: f32,
    pub previous_time: f32,
    /// The facing at the start, and the whole turn from it, in degrees.
    pub from_yaw: f32,
    pub turn: f32,
    /// The share of the clip's own travel that is taken.
    pub step: f32,
    pub shift: Shift,
    /// The play rate until the strike.
    pub wind_up_rate: f32,
    /// What is left of the velocity that the capsule had.
    pub momentum: Vec3,
}

impl Move {
    pub fn new(kind: MoveKind, clip: &MoveClip, from_yaw: f32, turn: f32) -> Self {
        let (shift, momentum) = Default::default();
        Self {
            kind,
            clip: clip.clone(),
            blended: None,
            time: 0.0,
            previous_time: 0.0,
            from_yaw,
            turn,
            step: 1.0,
            shift,
            wind_up_rate: 1.0,
            momentum,
        }
    }

    /// The facing at a time of the clip.
    pub fn yaw(&self, time: f32) -> f32 {
        self.from_yaw + self.turn * self.clip.motion.turned(time)
    }

    /// Where the move has taken the root by a time of the clip, if nothing is in the way.
    pub fn travelled(&self, time: f32) -> Vec3 {
        // A shift takes the place of the clip's own step, so that it is the whole distance.
        let own = self.step * ramp(self.clip.motion.length().abs().max(0.01), 0.0, self.shift.by.length());
        forward(self.from_yaw + self.turn) * self.clip.motion.root.distance().at(time) * own + self.shift.made_by(time)
    }

    /// Whether a blade is cutting on this tick.
    pub fn is_striking(&self) -> bool {
        let [from, to] = self.clip.strike;
        self.clip.swings && self.time > from && self.previous_time < to
    }

    /// Whether a wall stopped its blade on the last tick. A recoil from a blow, unlike that one, has a shift.
    pub fn is_struck_back(&self) -> bool {
        self.kind == MoveKind::Recoil && self.is_new() && self.shift.by == Vec3::ZERO
    }

    pub fn is_free(&self) -> bool {
        self.time >= self.clip.free
    }

    /// Whether playback passed this time of the clip on the last tick, however long that tick was.
    pub fn crossed(&self, time: f32) -> bool {
        self.previous_time < time && time <= self.time
    }

    /// From 0 to 1: how far a long attack's shift has taken the body off the ground.
    pub fn leap(&self) -> f32 {
        if self.kind == MoveKind::Attack { ease(0.1, 0.9, self.shift.by.length()) } else { 0.0 }
    }

    /// Whether this is its first tick.
    pub fn is_new(&self) -> bool {
        self.previous_time == 0.0
    }

    /// Plays on. In the air there is nothing to push against, and the capsule keeps its velocity.
    pub(super) fn advance(&mut self, capsule: &Mover, dt: f32) -> RootMotion {
        let winding_up = ((self.clip.strike[0] - self.time) / self.wind_up_rate).clamp(0.0, dt);
        self.previous_time = self.time;
        self.time += winding_up * self.wind_up_rate + dt - winding_up;
        // The damper's exact integral, so that the distance is the same at any tick rate.
        let before = self.momentum;
        self.momentum = damp(before, Vec3::ZERO, MOMENTUM, dt);
        let coasted = (before - self.momentum) * MOMENTUM / std::f32::consts::LN_2;
        let step = self.travelled(self.time) - self.travelled(self.previous_time) + coasted;
        // A hop is far faster in its middle than any run, so over a drop it still slows down.
        let fastest = if self.shift.by == Vec3::ZERO { f32::INFINITY } else { (step.length() / dt).max(FLIGHT) };
        let velocity = if capsule.in_air { capsule.velocity.clamp_length_max(fastest) } else { step / dt };
        RootMotion { velocity, yaw: wrap(self.yaw(self.time)) }
    }
}
