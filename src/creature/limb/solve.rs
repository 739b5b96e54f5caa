//! Posing a limb so that it reaches its foot and goes through nothing.

use glam::Vec3;

use super::Limb;
use crate::creature::Moment;
use crate::creature::body::Body;
use crate::creature::figure::LimbPose;
use crate::creature::footing::Foothold;
use crate::creature::ik::{FOLDED, STRAIGHT, Span};
use crate::creature::solid::{Ball, Overlap};
use crate::creature::step::{Quirk, Step};
use crate::creature::surroundings::Surroundings;
use crate::math::{damp, ease, ramp, sin};

/// A limb may be this deep in something, in metres.
const TOUCHING: f32 = 0.004;
/// In m/s.
const FASTEST_DODGE: f32 = 9.0;
/// A swinging foot passes its hip at no less than this share of the limb's length.
const PASSING: f32 = 0.42;
const SWIVEL_HALF_LIFE: f32 = 0.035;

/// A limb solved for a body that may yet be taken back.
#[derive(Clone, Copy, Default)]
pub struct Solved {
    pose: LimbPose,
    bend: Vec3,
    swivel: Vec3,
    dodge: Vec3,
    pub depth: f32,
    /// A move of the hip that would free it.
    pub shove: Vec3,
    cramped: bool,
}

impl Solved {
    /// A creature that is being held up squeezes past.
    pub fn is_clear(&self, now: &Moment) -> bool {
        self.depth <= TOUCHING * (1.0 + 2.0 * now.held_up)
    }
}

impl Limb {
    /// Solves the limb for this body. A foot in the air gives way to whatever the limb would hit.
    pub fn solve(&self, body: &Body, now: &Moment) -> Solved {
        let hip = self.hip(body);
        let around = now.around.around(hip, now.length + 0.15);
        let Some(step) = self.step else {
            let foothold = self.foothold.point(around);
            let solved = self.hold_knee(hip, foothold, body, around, now);
            // Pulling a foot off its surface is as bad as going through something.
            return if solved.pose.foot == foothold { solved } else { Solved { depth: f32::MAX, ..solved } };
        };
        let on_arc = step.arc(step.progress, around) + self.bow(step, body, now);
        let mut foot = on_arc + self.dodge * ramp(1.0, 0.6, step.progress).min(damp(1.0, 0.0, 0.05, now.dt));
        // A foot that dodges must not be dragged along the floor instead.
        let radius = now.params.step.lift.min(0.02) * (4.0 * sin(180.0 * step.progress)).clamp(0.35, 1.0);
        let aloft = |centre| {
            if step.progress < 1.0 && radius > 0.0 && now.params.foothold.down {
                around.push_out(Ball { centre, radius })
            } else {
                centre
            }
        };
        foot = aloft(Span::new(hip, foot, STRAIGHT * now.length).foot);
        let mut solved = self.hold_knee(hip, foot, body, around, now);
        for _ in 0..5 {
            if solved.is_clear(now) {
                break;
            }
            let overlap = Span::new(hip, foot, now.length).overlap(solved.bend, 0.0, around);
            // Straightening the limb draws its knee in.
            let away = overlap.normal + 0.7 * (foot - hip).normalize_or_zero();
            foot = aloft(solved.pose.foot + away * (1.5 * overlap.depth + 0.015));
            solved = self.hold_knee(hip, foot, body, around, now);
        }
        // A way out that is further than a foot can go in one update is no way out.
        if solved.pose.foot.distance(on_arc + self.dodge) > FASTEST_DODGE * now.dt {
            return Solved { depth: f32::MAX, ..self.solve_in_place(body, now) };
        }
        Solved { dodge: solved.pose.foot - on_arc, ..solved }
    }

    /// A foot that passed close by its hip would whirl the knee round, so its arc is bowed outward by this much.
    fn bow(&self, step: Step, body: &Body, now: &Moment) -> Vec3 {
        let [from, to] = [step.from, step.to].map(|foothold| foothold.point(now.around) - self.hip(body));
        let (line, metres) = (to - from).normalize_and_length();
        let nearest = (step.arc(0.5, now.around) - self.hip(body)).reject_from_normalized(line);
        let passes = ease(0.0, 0.25, (-from.dot(line)).min(metres + from.dot(line)));
        let outward = (body.frame().rotation * self.outward()).reject_from_normalized(line);
        let side = (nearest + 0.4 * outward).normalize_or_zero();
        side * (PASSING * now.length - nearest.length()).max(0.0) * passes * sin(180.0 * step.progress)
    }

    /// Solves it with the foot kept where it was, for when the step cannot go on.
    pub fn solve_in_place(&self, body: &Body, now: &Moment) -> Solved {
        self.hold_knee(self.hip(body), self.pose.foot, body, now.around, now)
    }

    /// The knee swivels smoothly toward where it has most room, and faster if it would otherwise touch.
    fn hold_knee(&self, hip: Vec3, foot: Vec3, body: &Body, around: Surroundings, now: &Moment) -> Solved {
        let span = Span::new(hip, foot, now.length);
        let normal =
            self.step.map_or(self.foothold.normal, |step| step.from.normal.lerp(step.to.normal, step.progress));
        let natural = self.pole(body) + 0.8 * normal;
        let (present, usual) = (span.bend(self.bend), damp(0.0, 1.0, 0.04, now.dt));
        if !now.params.foothold.down {
            let bend = span.bend(present.lerp(span.bend(natural), usual));
            return Solved { pose: span.pose(bend), bend, ..Solved::default() };
        }
        let wanted = (span.roomiest_bend(natural, present, around) - present).clamp_length_max(0.6);
        let mut best = Solved { depth: f32::MAX, ..Solved::default() };
        // It first tries to go on much as it was going, since the roomiest side can change from one update to the next.
        let eased = damp(self.swivel * now.dt / usual, wanted, SWIVEL_HALF_LIFE, now.dt);
        let ways = [eased, eased.midpoint(wanted), wanted, 2.0 * wanted, Vec3::ZERO].map(|way| (way, 0.0));
        for (way, aside) in ways.into_iter().chain([(Vec3::ZERO, 1.0)]) {
            let bend = span.bend(present + (way + best.shove.normalize_or_zero() * aside) * usual);
            let Overlap { depth, normal } = span.overlap(bend, 0.0, around);
            if depth < best.depth {
                best = Solved {
                    pose: span.pose(bend),
                    bend,
                    swivel: (bend - present) / now.dt,
                    depth,
                    shove: normal * 2.0 * (depth - 0.002).max(0.0),
                    ..best
                };
            }
            if best.is_clear(now) {
                break;
            }
        }
        Solved { cramped: span.overlap(best.bend, 0.035, around).depth > TOUCHING, ..best }
    }

    /// Takes a solution, and plants the foot if its step is over. `snagged` says that it could not follow its arc.
    pub fn adopt(&mut self, solved: Solved, snagged: bool, body: &Body, now: &Moment) {
        Solved {
            pose: self.pose,
            bend: self.bend,
            swivel: self.swivel,
            dodge: self.dodge,
            cramped: self.cramped,
            ..
        } = solved;
        let is_on = |foothold: Foothold| foothold.point(now.around).distance(solved.pose.foot) < 1e-4;
        match self.step {
            Some(_) if snagged => {
                (self.snagged, self.quirk) = (true, Quirk::draw(&mut self.random));
                self.step_again(body, now);
            }
            Some(step) if step.progress < 1.0 => {}
            Some(step) if is_on(step.to) && (step.to.solid.is_some() || !now.params.foothold.down) => {
                (self.foothold, self.step, self.quirk) = (step.to, None, Quirk::draw(&mut self.random));
            }
            None if is_on(self.foothold) && (self.foothold.solid.is_some() || !now.params.foothold.down) => {}
            // It fell short, or its surface has carried the foothold out of reach.
            _ => self.step_again(body, now),
        }
    }

    /// How far the hip must move for a planted foot to stay within reach.
    pub fn tug(&self, body: &Body, now: &Moment) -> Vec3 {
        let to_foot = self.foothold.point(now.around) - self.hip(body);
        let (way, distance) = (to_foot.normalize_or_zero(), to_foot.length());
        let allowed = distance.clamp((FOLDED + 0.02) * now.length, (STRAIGHT - 0.005) * now.length);
        if self.step.is_none() { way * (distance - allowed) } else { Vec3::ZERO }
    }
}
