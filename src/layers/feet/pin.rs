//! One foot of the foot lock, in level space. It is either on the ground and still, or clear of it and moving.

use glam::Vec3;

use super::height::arrive;
use crate::math::{Spring, ease, planar, sin, wrap, yaw_rotation};
use crate::motion::Foot;
use crate::params::FootLockParams;

/// A sole lower than this touches the ground, and may not move over it.
const TOUCHING: f32 = 0.006;
/// The least height of a moving sole.
const CLEARANCE: f32 = 0.015;
/// How fast a sole crosses the gap between the two, in m/s.
const VERTICAL_SPEED: f32 = 0.55;
/// A clip's contact is believed once its foot is this near the ground. After a cut it may still be on its way.
const NEAR_GROUND: f32 = 0.05;
/// How hard a landing foot is stopped, in m/s². One too fast to stop in a 60th of a second stays in the air.
const BRAKING: f32 = 120.0;
/// How hard a swinging foot is steered to its foothold, in m/s².
const STEERING: f32 = 50.0;
const STEP_SECONDS: f32 = 0.26;
const STEP_HEIGHT: f32 = 0.05;

/// What the clips ask of a foot on one tick.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub foot: Foot,
    /// Seconds to the nearest landing or lift; positive while the foot is down.
    pub contact: f32,
    /// The level offset that a free foot settles on, to clear the other leg or to find a foothold.
    pub detour: Vec3,
    /// Seconds in which the foot must be there, if it has a foothold to hit.
    pub deadline: Option<f32>,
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
    /// The ball's, over the ground.
    velocity: Vec3,
}

fn heights(foot: &Foot) -> [f32; 3] {
    foot.sole().map(|point| point.y)
}

fn least(values: [f32; 3]) -> f32 {
    values[0].min(values[1]).min(values[2])
}

impl FootPin {
    /// How many degrees the shown foot is turned from the clip's.
    pub fn twist(&self) -> f32 {
        self.twist.value.abs()
    }

    /// Where the offset from the clip's foot is heading, `seconds` from now.
    pub fn offset_in(&self, seconds: f32) -> Vec3 {
        self.offset.value + planar(self.offset.velocity) * seconds
    }

    /// The offset after `seconds` of settling on `detour`: by a spring, or by a cubic if there is a deadline.
    pub fn settled(&self, detour: Vec3, deadline: Option<f32>, params: &FootLockParams, seconds: f32) -> Spring<Vec3> {
        let mut sprung = self.offset;
        sprung.step(detour, params.half_life, seconds);
        let Some(deadline) = deadline else { return sprung };
        let soonest = (6.0 * planar(detour - self.offset.value).length() / STEERING).sqrt().max(0.03);
        let aimed = arrive(self.offset, Spring { value: detour, velocity: Vec3::ZERO }, deadline.max(soonest), seconds);
        Spring { value: aimed.value.with_y(sprung.value.y), velocity: aimed.velocity.with_y(sprung.velocity.y) }
    }

    pub fn shown(&self) -> Option<&Foot> {
        self.last.as_ref().map(|last| &last.foot)
    }

    pub fn step_left(&self) -> f32 {
        self.step.map_or(0.0, |time| STEP_SECONDS - time)
    }

    pub fn carry(&mut self, by: Vec3) {
        if let Some(last) = &mut self.last {
            last.foot.ankle.translation += by;
        }
    }

    /// Lets go by lifting the foot, never by sliding it.
    pub fn take_step(&mut self) {
        self.steps_begun += u8::from(self.step.is_none());
        self.step.get_or_insert(0.0);
    }

    /// Where the foot should be this tick, and its sole's height.
    pub fn place(&mut self, request: &Request, params: &FootLockParams, dt: f32) -> (Foot, f32) {
        let animated = heights(&request.foot);
        let Some(last) = self.last else { return (request.foot, least(animated)) };
        let (offset_before, twist_before) = (self.offset.value, self.twist.value);
        self.step = self.step.map(|time| time + dt).filter(|&time| time < STEP_SECONDS);
        self.offset = self.settled(request.detour, request.deadline, params, dt);
        self.twist.step(0.0, params.half_life, dt);

        let (last_sole, last_height) = (last.foot.sole(), last.foot.lowest());
        let near = least(animated) < NEAR_GROUND;
        let down = request.contact >= 0.0 && near && self.step.is_none();
        let height = self.next_height(request, &last, down, dt);
        self.pinned = height < TOUCHING && last_height < TOUCHING;

        let mut foot = request.foot;
        if self.pinned {
            // A flat foot keeps its heading. One up on its ball may spin, as the clip has it do.
            let flat = ease(0.03, 0.01, animated[0] - least(animated));
            self.twist.value = twist_before + flat * wrap(last.foot.yaw() - foot.yaw() - twist_before);
            self.twist.velocity = (self.twist.value - twist_before) / dt;
        }
        foot.ankle.rotation = yaw_rotation(self.twist.value) * foot.ankle.rotation;
        if self.pinned || down {
            // The point to hold is the one that has been lowest on both ticks; on a flat foot, the ball.
            let rise = |point: usize| (animated[point] - least(animated)).max(last_sole[point].y - last_height);
            let point = [1, 0, 2].into_iter().min_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(1);
            let drift = if self.pinned { Vec3::ZERO } else { last.velocity.move_towards(Vec3::ZERO, BRAKING * dt) };
            let held = planar(last_sole[point] + drift * dt - foot.sole()[point]);
            self.offset.value = held.with_y(self.offset.value.y);
            self.offset.velocity = planar(held - offset_before) / dt;
        }
        if down {
            self.offset.value.y = height - least(animated);
            self.offset.velocity.y = if self.pinned { (self.offset.value.y - offset_before.y) / dt } else { 0.0 };
        }
        foot.ankle.translation += self.offset.value.with_y(height - least(animated));
        (foot, height)
    }

    /// Records where the leg really put the foot.
    pub fn shown_at(&mut self, foot: &Foot, dt: f32) {
        let velocity = self.last.map_or(Vec3::ZERO, |last| planar(foot.sole()[1] - last.foot.sole()[1]) / dt);
        self.last = Some(Shown { foot: *foot, velocity });
    }

    fn next_height(&self, request: &Request, last: &Shown, down: bool, dt: f32) -> f32 {
        let last_height = last.foot.lowest();
        let too_fast = last_height >= TOUCHING && last.velocity.length() > BRAKING / 60.0;
        if down {
            let sinking = VERTICAL_SPEED.max(last_height * 30.0);
            return (last_height - sinking * dt).max(if too_fast {
                CLEARANCE.min(last_height + VERTICAL_SPEED * dt)
            } else {
                0.0
            });
        }
        let floor = match self.step {
            Some(time) => STEP_HEIGHT * sin(180.0 * time / STEP_SECONDS),
            None if too_fast => CLEARANCE,
            None => CLEARANCE.min(VERTICAL_SPEED * request.contact.abs()),
        };
        let free = request.foot.lowest() + self.offset.value.y;
        let most = 2.0 * VERTICAL_SPEED * dt;
        free.max(floor.clamp(last_height.min(CLEARANCE) - most, last_height.max(0.0) + most))
    }
}
