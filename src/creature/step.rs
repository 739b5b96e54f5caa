//! A foot's way through the air.

use glam::{Vec2, Vec3};

use super::footing::Foothold;
use super::solid::Ball;
use super::surroundings::Surroundings;
use crate::math::{Random, ease, sin};

/// What makes one step unlike the next. Each number is drawn from -1..1, before the step is traced.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quirk {
    pub placement: Vec2,
    pub trigger: f32,
    pub duration: f32,
    pub lift: f32,
    pub sway: f32,
}

impl Quirk {
    pub fn draw(random: &mut Random) -> Self {
        let [x, y, trigger, duration, lift, sway] = std::array::from_fn(|_| random.between(-1.0, 1.0));
        Self { placement: Vec2::new(x, y), trigger, duration, lift, sway }
    }
}

/// `value`, changed by up to `percent` either way.
pub fn vary(value: f32, quirk: f32, percent: f32) -> f32 {
    value * (1.0 + quirk * percent / 100.0)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lift {
    pub height: f32,
    /// The share of the step, at each end, in which the foot only rises or sinks.
    pub steep: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: Foothold,
    pub to: Foothold,
    pub lift: Lift,
    pub duration: f32,
    /// From 0 to 1.
    pub progress: f32,
}

impl Step {
    /// A step that has to be raised takes longer.
    pub fn new(from: Foothold, to: Foothold, lift: Lift, duration: f32) -> Self {
        Self { from, to, lift, duration: duration / (1.0 - 1.5 * lift.steep), progress: 0.0 }
    }

    /// The foot eases from one foothold to the other, and lifts along their normals on half a sine wave.
    pub fn arc(&self, t: f32, around: Surroundings) -> Vec3 {
        let normal = (self.from.normal + self.to.normal).normalize_or(self.to.normal);
        self.track(t, around) + normal * self.lift.height * sin(180.0 * t).max(0.0)
    }

    /// The same without the lift.
    pub fn track(&self, t: f32, around: Surroundings) -> Vec3 {
        self.from.point(around).lerp(self.to.point(around), ease(self.lift.steep, 1.0 - self.lift.steep, t))
    }

    /// Lands on a tick, so that the foot never spends one a hair above its surface.
    pub fn advance(&mut self, dt: f32) {
        let stride = 1.0 / (self.duration / dt).round().max(2.0);
        self.progress = if self.progress + 1.5 * stride > 1.0 { 1.0 } else { self.progress + stride };
    }
}

/// The least lift, from `lift` up, with which a step clears everything. `None` leaves a shorter step to be tried.
pub fn clear_lift(from: Foothold, to: Foothold, lift: f32, around: Surroundings) -> Option<Lift> {
    const PIECES: u8 = 8;
    let clears = |&raised: &Lift| {
        let step = Step::new(from, to, raised, 0.0);
        let ball = |piece: u8| {
            let t = f32::from(piece) / f32::from(PIECES);
            Ball { centre: step.arc(t, around), radius: (0.3 * raised.height).min(0.04) * sin(180.0 * t) }
        };
        (0..PIECES).all(|piece| around.overlap(ball(piece), ball(piece + 1)).depth < 0.002)
    };
    let raises = [(0.0, 0.0), (0.08, 0.0), (0.12, 0.12), (0.22, 0.18), (0.36, 0.22)];
    raises.into_iter().map(|(extra, steep)| Lift { height: lift + extra, steep }).find(clears)
}
