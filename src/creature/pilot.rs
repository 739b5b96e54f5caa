//! Where the creature wants to go, and why it has stopped.

use glam::Vec3;

use super::body::Body;
use super::space::{Gap, LOWEST, NARROWEST, Space};
use super::surroundings::Surroundings;
use crate::math::{planar, ramp};

/// It has arrived within this many metres of a goal, along the surface.
const ARRIVED: f32 = 0.25;
/// It gives up after this many seconds on one spot, or this many without coming nearer to its goal.
const PATIENCE: [f32; 2] = [2.5, 15.0];

/// Why it is not getting anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    TooLow(Gap),
    TooNarrow(Gap),
    /// It is as near as it can get, and the goal is still this many metres away.
    GoalOutOfReach(f32),
    /// A limb is straight, and may not step.
    OutOfReach,
    /// Something is in the way, and no limb has taken hold of it.
    Wall,
    NoFoothold,
    /// It keeps moving without coming nearer.
    NoWay,
}

impl Halt {
    /// A sentence for the learner.
    pub fn explain(self) -> String {
        match self {
            Self::TooLow(gap) => format!("The gap is {:.2} m high, and it needs {LOWEST} m.", gap.size()),
            Self::TooNarrow(gap) => format!("The gap is {:.2} m wide, and it needs {NARROWEST} m.", gap.size()),
            Self::GoalOutOfReach(left) => format!("The goal is {left:.1} m from the nearest place it can stand."),
            Self::OutOfReach => "Its limbs are at full reach, and stepping is off.".into(),
            Self::Wall => "Something is in the way, and no limb has taken hold of it.".into(),
            Self::NoFoothold => "Its traces find no foothold within reach.".into(),
            Self::NoWay => "Heading straight for the goal brings it no nearer.".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    #[default]
    Nowhere,
    /// A level direction, at most 1 long.
    Along(Vec3),
    /// A point on a surface. It slows down for one that it will `stop` at.
    At { goal: Vec3, stop: bool },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pilot {
    pub aim: Aim,
    pub halt: Option<Halt>,
    /// Where it last was when it had made headway, and how near it has come to the goal; and the seconds since each.
    mark: Vec3,
    nearest: f32,
    waited: [f32; 2],
}

impl Pilot {
    pub fn set_aim(&mut self, aim: Aim) {
        let same = match (self.aim, aim) {
            // A stick is never quite still.
            (Aim::Along(old), Aim::Along(new)) => self.halt.is_none() || old.normalize().dot(new.normalize()) > 0.95,
            (old, new) => old == new,
        };
        if !same {
            self.try_again();
        }
        if !same || self.halt.is_none() {
            self.aim = aim;
        }
    }

    /// Something has changed, so what stopped it may have gone.
    pub fn try_again(&mut self) {
        (self.halt, self.nearest, self.waited) = (None, f32::MAX, [0.0; 2]);
    }

    /// The way to go along the surface, as a share of full speed.
    pub fn wish(&self, body: &Body, around: Surroundings) -> Vec3 {
        let (goal, stop) = match self.aim {
            Aim::Nowhere => return Vec3::ZERO,
            Aim::Along(direction) => return body.tilt() * direction,
            Aim::At { goal, stop } => (goal, stop),
        };
        // A goal on this surface is walked to directly. Any other lies over whatever is in between.
        let on_this_surface = (-0.15..1.0).contains(&(goal - body.floor()).dot(body.up()));
        let to_goal = goal - body.position;
        let way =
            if on_this_surface { to_goal.reject_from_normalized(body.up()) } else { body.tilt() * planar(to_goal) };
        let ahead = body.frame().rotation * Vec3::Z * 0.7;
        let sees =
            |sight: Vec3| around.trace(goal - sight, sight.normalize_or(Vec3::Y), sight.length() - 0.1).is_none();
        let is_below = !on_this_surface && to_goal.y < -body.height && planar(to_goal).length() < 0.7;
        if is_below && (sees(to_goal) || sees(to_goal - ahead)) {
            // It is leaning over a brink, with the goal straight below.
            return ahead;
        }
        let left = if body.up().y > 0.9 { way.length() } else { goal.distance(body.floor()) };
        let pace = if stop { 0.2 + 0.8 * ramp(ARRIVED, 1.0, left) } else { 1.0 };
        if left < ARRIVED { Vec3::ZERO } else { way.normalize_or_zero() * pace }
    }

    /// Stops at a gap that is too small, or when it gets nowhere. `obstacle` is the reason to give if it is stuck.
    /// There is no `wish` while it is not trying to get anywhere.
    pub fn watch(&mut self, body: &Body, space: &Space, wish: Option<Vec3>, obstacle: Halt, dt: f32) {
        let trying = wish.is_some_and(|wish| wish != Vec3::ZERO);
        // A gap must open a little further than it closed, or the creature would dither at its limit.
        let at_gap = matches!(self.halt, Some(Halt::TooLow(_) | Halt::TooNarrow(_)));
        let under = |least: f32| move |gap: &Gap| gap.size() < least + if at_gap { 0.03 } else { -0.001 };
        let low = space.headroom_ahead.filter(under(LOWEST)).map(Halt::TooLow);
        let gap = low.or(space.width_ahead.filter(under(NARROWEST)).map(Halt::TooNarrow)).filter(|_| trying);
        if at_gap || self.halt.is_none() {
            self.halt = gap;
        }
        let left = if let Aim::At { goal, .. } = self.aim { goal.distance(body.floor()) } else { 0.0 };
        if !trying || gap.is_some() || body.position.distance(self.mark) > 0.2 {
            (self.mark, self.waited[0]) = (body.position, 0.0);
        }
        if !trying || gap.is_some() || left == 0.0 || left < self.nearest - 0.2 {
            (self.nearest, self.waited[1]) = (if trying { left } else { f32::MAX }, 0.0);
        }
        self.waited = self.waited.map(|seconds| seconds + dt);
        let beyond_reach = left > 3.0 * ARRIVED && wish == Some(Vec3::ZERO);
        self.halt = (self.halt.or(beyond_reach.then_some(Halt::GoalOutOfReach(left))))
            .or((self.waited[0] > PATIENCE[0]).then_some(obstacle))
            .or((self.waited[1] > PATIENCE[1]).then_some(Halt::NoWay));
    }
}
