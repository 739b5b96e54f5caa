//! One limb: where it joins the body, where it rests, and what it does for the body.

mod plan;
mod solve;

use glam::{Vec2, Vec3, vec3};
pub use solve::Solved;

use super::Moment;
use super::body::{Body, CHEST_HALF_LENGTH, Support};
use super::figure::LimbPose;
use super::foothold::Candidates;
use super::footing::Foothold;
use super::ik::Span;
use super::step::{Lift, Quirk, Step, vary};
use super::surroundings::Surroundings;
use crate::math::{Random, cos, ramp, sin};

#[derive(Clone, Copy, Debug)]
pub struct Limb {
    /// +1 on the left and -1 on the right; +1 at the front and -1 at the back.
    pub place: Vec2,
    /// Where the foot is planted, or last was.
    pub foothold: Foothold,
    pub step: Option<Step>,
    pub pose: LimbPose,
    /// For the overlays: the rest point, the predicted target, and the last search with its age in seconds.
    pub rest: Vec3,
    pub target: Vec3,
    pub candidates: Candidates,
    pub searched: f32,
    /// It wants to step, and its last search found nowhere.
    pub at_a_loss: bool,
    /// It is against something, or about to be.
    pub cramped: bool,
    /// Which way the knee points, and that direction's change each second.
    bend: Vec3,
    swivel: Vec3,
    /// How far things in the way have pushed the foot off its arc, and whether they have stopped it.
    dodge: Vec3,
    snagged: bool,
    random: Random,
    quirk: Quirk,
}

impl Limb {
    /// Limb `index` of `count`, planted if there is anything to stand on.
    pub fn new(index: usize, count: usize, seed: u32, body: &Body, now: &Moment) -> Self {
        let place = Vec2::new([1.0, -1.0][index % 2], 1.0 - 2.0 * (index / 2) as f32 / (count / 2 - 1) as f32);
        let mut random = Random::new(seed, 10 + index as u32);
        let mut limb = Self {
            place,
            foothold: Foothold::default(),
            step: None,
            pose: LimbPose::default(),
            rest: Vec3::ZERO,
            target: Vec3::ZERO,
            candidates: Candidates::default(),
            searched: 1.0,
            at_a_loss: false,
            cramped: false,
            bend: body.up(),
            swivel: Vec3::ZERO,
            dodge: Vec3::ZERO,
            snagged: false,
            quirk: Quirk::draw(&mut random),
            random,
        };
        limb.rest = limb.rest_point(body, now);
        limb.pose.foot = limb.rest;
        limb.foothold = limb.tucked(body, now);
        limb.pose.foot = limb.foothold.point(now.around);
        limb.step_again(body, now);
        if let Some(step) = limb.step.take_if(|step| step.to.solid.is_some() || !now.params.foothold.down) {
            limb.foothold = step.to;
        }
        let span = Span::new(limb.hip(body), limb.foothold.point(now.around), now.length);
        limb.bend = span.roomiest_bend(limb.pole(body), limb.pole(body), now.around);
        limb.pose = span.pose(limb.bend);
        limb
    }

    pub fn hip(&self, body: &Body) -> Vec3 {
        body.chest().point(vec3(0.115 * self.place.x, 0.0, CHEST_HALF_LENGTH * self.place.y))
    }

    /// The direction in which the limb fans out, in the body's space.
    fn outward(&self) -> Vec3 {
        let fan = 40.0 * self.place.y;
        vec3(self.place.x * cos(fan), 0.0, sin(fan))
    }

    /// Where the knee likes to point: up and out, and swept toward the body's middle when it crawls.
    fn pole(&self, body: &Body) -> Vec3 {
        let sweep = Vec3::Z * ramp(0.5, 0.28, body.height) * if self.place.y < -0.5 { 1.0 } else { -1.0 };
        body.frame().rotation * (0.7 * Vec3::Y + 0.4 * self.outward() + sweep)
    }

    /// Where the foot would stand if the body stood still. A low body spreads its feet, and a wall tucks them in.
    fn rest_point(&self, body: &Body, now: &Moment) -> Vec3 {
        let spread = now.length * (0.5 + 0.14 * ramp(0.5, 0.22, body.height / now.length));
        let mut rest = vec3(0.115 * self.place.x, -body.height, CHEST_HALF_LENGTH * self.place.y);
        rest += self.outward() * spread;
        let room = (now.space.sides[usize::from(self.place.x < 0.0)] - 0.3).max(0.22);
        body.frame().point(rest.with_x(rest.x.clamp(-room, room)))
    }

    pub fn is_bracing(&self) -> bool {
        self.step.map_or(self.foothold, |step| step.to).brace
    }

    /// The distance from hip to foot, as a share of the limb's length.
    pub fn extension(&self, length: f32) -> f32 {
        self.pose.foot.distance(self.pose.hip) / length
    }

    /// A foot in the air counts between its two footholds, so that the plane never jumps.
    pub fn support(&self, body: &Body, around: Surroundings) -> Option<Support> {
        let step = self.step.unwrap_or(Step::new(self.foothold, self.foothold, Lift::default(), 0.0));
        let away = |it: Foothold| it.solid.map_or(Vec3::Y, |solid| around.solid(solid).distance(body.position).1);
        let is_floor = |it: Foothold| !it.brace && (it.solid.is_some() || self.step.is_none());
        let point = match (is_floor(step.from), is_floor(step.to)) {
            (true, true) => step.track(step.progress, around),
            (true, false) => step.from.point(around),
            (false, true) => step.to.point(around),
            (false, false) => return None,
        };
        Some(Support { point, away: away(if is_floor(step.to) { step.to } else { step.from }) })
    }

    /// The roll and the twist that its step gives the body.
    pub fn sway(&self, percent: f32) -> Vec2 {
        let lifted = self.step.map_or(0.0, |step| sin(180.0 * step.progress));
        Vec2::new(self.place.x, 0.5 * self.place.x * (1.0 + self.place.y)) * vary(lifted, self.quirk.sway, percent)
    }
}
