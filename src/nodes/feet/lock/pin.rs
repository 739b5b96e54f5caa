//! One foot of the foot lock, in level space. It is either on the ground and still, or clear of it and moving, so
//! nothing can slide or skim whatever the clips do.

use glam::Vec3;

use super::foothold::Foothold;
use crate::math::{Spring, ease, planar, sin, wrap, yaw_rotation};
use crate::nodes::feet::height::arrive;
use crate::nodes::feet::strike::Strike;
use crate::rig::{Foot, lowest_of};

/// A sole lower than this touches the ground, and may not move over it. A moving one is at least that high. In metres.
pub const TOUCHING: f32 = 0.006;
const CLEARANCE: f32 = 0.015;
/// How fast a sole crosses the gap between the two, in m/s.
const VERTICAL_SPEED: f32 = 0.55;
/// From higher up, a landing sole closes its gap to the ground at this rate, each second.
const CLOSING_RATE: f32 = 30.0;
/// A clip's contact is believed once its foot is this near the ground. After a cut it may still be on its way.
const NEAR_GROUND: f32 = 0.05;
/// A heel this many metres above the lowest point of its sole is fully up, and that many fully down.
const HEEL_UP: f32 = 0.03;
const HEEL_DOWN: f32 = 0.01;
/// How hard a landing foot is stopped, in m/s². One too fast to stop in a 60th of a second stays in the air.
const BRAKING: f32 = 120.0;
const FASTEST_LANDING: f32 = BRAKING / 60.0;
/// How hard a falling foot is slowed, in m/s². After a long drop the knee has to give before the sole touches.
const CUSHIONING: f32 = 220.0;
/// How hard a swinging foot is steered to its foothold, in m/s², and the fewest seconds that it takes over that.
const STEERING: f32 = 50.0;
const QUICKEST_ARRIVAL: f32 = 0.03;
/// The seconds and the height of a step that the lock itself takes.
const STEP_SECONDS: f32 = 0.26;
const STEP_HEIGHT: f32 = 0.05;

/// The ball is held until it is this many metres above the tip. A worn character shares our ball, and not our tip.
const BALL_BIAS: f32 = 0.004;

/// The points of `Foot::sole`.
const HEEL: usize = 0;
const BALL: usize = 1;
const TIP: usize = 2;

/// What is asked of a foot on one tick.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub foot: Foot,
    /// Seconds to the nearest landing or lift; positive while the foot is down.
    pub contact: f32,
    /// The level offset that a free foot settles on, to clear the other leg or to find a foothold.
    pub detour: Vec3,
    /// Seconds in which the foot must be there, if it has a foothold to hit.
    pub deadline: Option<f32>,
    /// Whether it stands across an edge, on its heel or its toes.
    pub is_perched: bool,
}

#[derive(Clone, Debug, Default)]
pub struct FootPin {
    /// From the clip's foot to the shown one, and the same for heading.
    offset: Spring<Vec3>,
    twist: Spring<f32>,
    /// The foot as it was last shown.
    last: Option<Shown>,
    /// Seconds into a step that the lock itself is taking.
    step: Option<f32>,
    /// Such steps since the lock last reported them.
    pub steps_begun: u8,
    pub pinned: bool,
}

#[derive(Clone, Copy, Debug)]
struct Shown {
    foot: Foot,
    /// The foot's, from its ankle. Most of what a pin asks is about these.
    spread: [Vec3; 3],
    /// The ball's, over the ground.
    velocity: Vec3,
}

impl FootPin {
    /// Where the foot should be on this tick, and its sole's height.
    pub fn place(&mut self, wish: &Wish, half_life: f32, dt: f32) -> (Foot, f32) {
        let (mut foot, clip_sole) = (wish.foot, wish.foot.sole());
        let (clip_height, clip_rises) = (lowest_of(clip_sole), rises(clip_sole));
        let Some(last) = self.last else { return (foot, clip_height) };
        let (offset_before, twist_before) = (self.offset.value, self.twist.value);

        // A free foot goes back to the clip.
        self.offset = settled(self.offset, wish.detour, wish.deadline, half_life, dt);
        self.twist.step(0.0, half_life, dt);

        self.step = self.step.map(|time| time + dt).filter(|&time| time < STEP_SECONDS);
        let down = wish.contact >= 0.0 && clip_height < NEAR_GROUND && self.step.is_none();
        let height = if down { landing_height(&last, dt) } else { self.swinging_height(wish, clip_height, &last, dt) };
        self.pinned = height < TOUCHING && last.lowest() < TOUCHING;

        // A planted one stays as it was instead.
        if self.pinned {
            self.keep_heading(wish, clip_rises[HEEL], &last, twist_before, dt);
        }
        foot.ankle.rotation = yaw_rotation(self.twist.value) * foot.ankle.rotation;
        if self.pinned || down {
            self.keep_place(clip_rises, &foot, &last, offset_before, dt);
        }
        if down {
            self.offset.value.y = height - clip_height;
            self.offset.velocity.y = if self.pinned { (self.offset.value.y - offset_before.y) / dt } else { 0.0 };
        }
        foot.ankle.translation += self.offset.value.with_y(height - clip_height);
        (foot, height)
    }

    /// Makes the offset whatever holds the foot still. One that is still coming down is braked to a stop.
    ///
    /// A foot rolls from heel to toe, so the point to hold is the one that has been lowest on both ticks. On a flat foot
    /// that is the ball. `now` is the rise of each in the clip.
    fn keep_place(&mut self, now: [f32; 3], turned: &Foot, last: &Shown, offset_before: Vec3, dt: f32) {
        let before = rises(last.sole());
        let rise = |point: usize| now[point].max(before[point]) - if point == BALL { BALL_BIAS } else { 0.0 };
        let point = [BALL, HEEL, TIP].into_iter().min_by(|&a, &b| rise(a).total_cmp(&rise(b)));
        let point = point.unwrap_or(BALL);
        let drift = if self.pinned { Vec3::ZERO } else { last.velocity.move_towards(Vec3::ZERO, BRAKING * dt) };
        let held = planar(last.sole()[point] + drift * dt - turned.sole()[point]);
        self.offset.value = held.with_y(self.offset.value.y);
        self.offset.velocity = planar(held - offset_before) / dt;
    }

    /// A flat foot keeps its heading. One up on its ball may spin, as the clip has it do, if the ball is what bears it.
    fn keep_heading(&mut self, wish: &Wish, heel: f32, last: &Shown, twist_before: f32, dt: f32) {
        let flat = if wish.is_perched { 1.0 } else { ease(HEEL_UP, HEEL_DOWN, heel) };
        self.twist.value = twist_before + flat * wrap(last.foot.yaw() - wish.foot.yaw() - twist_before);
        self.twist.velocity = (self.twist.value - twist_before) / dt;
    }

    /// The clip's height, but never so low that a moving sole would drag.
    fn swinging_height(&self, wish: &Wish, clip_height: f32, last: &Shown, dt: f32) -> f32 {
        let floor = match self.step {
            Some(time) => STEP_HEIGHT * sin(180.0 * time / STEP_SECONDS),
            None if last.is_too_fast_to_land() => CLEARANCE,
            None => CLEARANCE.min(VERTICAL_SPEED * wish.contact.abs()),
        };
        let (free, before, most) = (clip_height + self.offset.value.y, last.lowest(), 2.0 * VERTICAL_SPEED * dt);
        free.max(floor.clamp(before.min(CLEARANCE) - most, before.max(0.0) + most)).max(cushioned(before, dt))
    }

    /// Lets go by lifting the foot, never by sliding it.
    pub fn take_step(&mut self) {
        self.steps_begun += u8::from(self.step.is_none());
        self.step.get_or_insert(0.0);
    }

    /// Seconds left of such a step.
    pub fn step_left(&self) -> f32 {
        self.step.map_or(0.0, |time| STEP_SECONDS - time)
    }

    /// Records where the leg really put the foot.
    pub fn shown_at(&mut self, foot: &Foot, dt: f32) {
        let shown = Shown { foot: *foot, spread: foot.spread(), velocity: Vec3::ZERO };
        let velocity = self.last.map_or(Vec3::ZERO, |last| planar(shown.sole()[BALL] - last.sole()[BALL]) / dt);
        self.last = Some(Shown { velocity, ..shown });
    }

    pub fn shown(&self) -> Option<&Foot> {
        self.last.as_ref().map(|last| &last.foot)
    }

    /// How many degrees the shown foot is turned from the clip's.
    pub fn twist(&self) -> f32 {
        self.twist.value.abs()
    }

    /// Where the offset from the clip's foot is heading, `seconds` from now.
    pub fn offset_in(&self, seconds: f32) -> Vec3 {
        self.offset.value + planar(self.offset.velocity) * seconds
    }

    /// Takes over a move that a later node gave the foot, so that it lands where it was shown.
    pub fn give_way(&mut self, by: Vec3) {
        self.offset.value += by;
        self.offset.velocity -= by.normalize_or_zero() * self.offset.velocity.dot(by.normalize_or_zero()).min(0.0);
        self.shift(by);
    }

    /// Moves what it remembers.
    pub fn shift(&mut self, by: Vec3) {
        self.last.iter_mut().for_each(|last| last.foot.ankle.translation += by);
    }

    pub fn detour(&self, hold: &Foothold, half_life: f32, weight: f32) -> Detour {
        let (offset, step_left) = (self.offset, self.step_left());
        Detour { offset, to: hold.nudge, is_chosen: hold.is_chosen(), step_left, half_life, weight }
    }
}

impl Shown {
    #[inline]
    fn sole(&self) -> [Vec3; 3] {
        self.spread.map(|point| self.foot.ankle.translation + point)
    }

    fn lowest(&self) -> f32 {
        lowest_of(self.sole())
    }

    fn is_too_fast_to_land(&self) -> bool {
        self.lowest() >= TOUCHING && self.velocity.length() > FASTEST_LANDING
    }
}

/// How far each point of a sole is above its lowest.
fn rises(sole: [Vec3; 3]) -> [f32; 3] {
    let lowest = lowest_of(sole);
    sole.map(|point| point.y - lowest)
}

/// On the way down to the ground, unless it has yet to slow down.
fn landing_height(last: &Shown, dt: f32) -> f32 {
    let before = last.lowest();
    let floor = if last.is_too_fast_to_land() { CLEARANCE.min(before + VERTICAL_SPEED * dt) } else { 0.0 };
    (before - VERTICAL_SPEED.max(before * CLOSING_RATE) * dt).max(floor)
}

/// The lowest that a sole at a `height` may be a tick later, and still stop in time.
fn cushioned(height: f32, dt: f32) -> f32 {
    let (gap, slowing) = (height - CLEARANCE, CUSHIONING * dt * dt);
    if gap > slowing { height + slowing / 2.0 - (slowing * (2.0 * gap + slowing / 4.0)).sqrt() } else { 0.0 }
}

/// An offset after `seconds` of settling on `detour`: by a spring, or by a cubic if there is a deadline.
fn settled(offset: Spring<Vec3>, detour: Vec3, deadline: Option<f32>, half_life: f32, seconds: f32) -> Spring<Vec3> {
    let mut sprung = offset;
    sprung.step(detour, half_life, seconds);
    let Some(deadline) = deadline else { return sprung };
    // A cubic from rest to rest peaks at 6 times its distance over its time squared.
    let soonest = (6.0 * planar(detour - offset.value).length() / STEERING).sqrt().max(QUICKEST_ARRIVAL);
    let aimed = arrive(offset, Spring { value: detour, velocity: Vec3::ZERO }, deadline.max(soonest), seconds);
    Spring { value: aimed.value.with_y(sprung.value.y), velocity: aimed.velocity.with_y(sprung.velocity.y) }
}

/// Where the lock is taking a foot, so that foot IK can find the ground there and not under the clip's strike.
#[derive(Clone, Copy, Debug)]
pub struct Detour {
    offset: Spring<Vec3>,
    to: Vec3,
    is_chosen: bool,
    step_left: f32,
    half_life: f32,
    weight: f32,
}

impl Detour {
    /// The level offset in some `seconds`, less what a foothold asks for.
    pub fn strain(&self, seconds: f32) -> Vec3 {
        planar(self.offset.value + self.offset.velocity * seconds - self.to) * self.weight
    }

    pub fn applied_to(&self, Strike { mut foot, seconds }: Strike) -> Strike {
        let seconds = seconds.max(self.step_left);
        let offset = settled(self.offset, self.to, self.is_chosen.then_some(seconds), self.half_life, seconds);
        foot.ankle.translation += planar(offset.value) * self.weight;
        Strike { foot, seconds }
    }
}
