//! Finding somewhere to put a foot: the traces, and the scores of what they hit.

use glam::Vec3;

use super::footing::Foothold;
use super::ik::Span;
use super::solid::{Ball, Kind};
use super::step::{Lift, clear_lift};
use super::surroundings::{Hit, Surroundings};
use crate::math::ramp;
use crate::params::Params;

/// A foot keeps this far from anything else that moves, in metres.
pub const WARY: f32 = 0.14;
const MOST_TRACES: usize = 14;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// The trace hit nothing.
    #[default]
    Missed,
    /// Too far, too near, or the limb would go through something.
    Unusable,
    /// No arc to it is clear.
    Blocked,
    Outscored,
    Chosen,
}

/// One trace, and what became of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    pub from: Vec3,
    pub to: Vec3,
    pub verdict: Verdict,
    foothold: Foothold,
    score: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Candidates {
    list: [Candidate; MOST_TRACES],
    count: usize,
}

impl Candidates {
    pub fn all(&self) -> &[Candidate] {
        &self.list[..self.count]
    }

    pub fn were_only_blocked(&self) -> bool {
        let any = |verdict| self.all().iter().any(|candidate| candidate.verdict == verdict);
        any(Verdict::Blocked) && !any(Verdict::Chosen)
    }
}

/// One limb's search, with the body where it will be when the foot lands.
pub struct Search<'a> {
    pub hip: Vec3,
    pub up: Vec3,
    /// The predicted target, on the plane of the feet.
    pub target: Vec3,
    /// The unit direction from the hip to the body's side.
    pub side: Vec3,
    /// The unit direction of travel, or zero.
    pub way: Vec3,
    pub pole: Vec3,
    pub length: f32,
    /// The foothold that the foot is leaving.
    pub last: Foothold,
    /// What stands in the body's way, and so is worth climbing.
    pub obstacle: Option<Hit>,
    pub may_brace: bool,
    pub params: &'a Params,
    pub around: Surroundings<'a>,
}

impl Search<'_> {
    /// The best usable foothold that scores over `to_beat`, and the lift that its step needs.
    pub fn choose(&self, to_beat: f32, lift: f32, found: &mut Candidates) -> Option<(Foothold, Lift)> {
        found.count = 0;
        if !self.params.foothold.down {
            return Some((Foothold::in_air(self.target, self.up), Lift { height: lift, steep: 0.0 }));
        }
        self.trace_all(found);
        let found = &mut found.list[..found.count];
        loop {
            let open = found.iter_mut().filter(|it| it.verdict == Verdict::Outscored && it.score > to_beat);
            let best = open.max_by(|a, b| a.score.total_cmp(&b.score))?;
            if !self.fits(best.foothold) {
                best.verdict = Verdict::Unusable;
            } else if let Some(lift) = clear_lift(self.last, best.foothold, lift, self.around) {
                best.verdict = Verdict::Chosen;
                return Some((best.foothold, lift));
            } else {
                best.verdict = Verdict::Blocked;
            }
        }
    }

    /// Down from hip height above the target, then sideways for a wall. Shorter steps are there to fall back on.
    fn trace_all(&self, found: &mut Candidates) {
        let out = (self.target - self.hip).reject_from_normalized(self.up);
        let (outward, far) = (out.normalize_or(self.side), out.length());
        let wall = self.around.trace(self.hip, outward, far + 0.2);
        let above = self.hip + outward * wall.map_or(far, |wall| far.min(wall.distance - 0.25).max(0.0));
        let landed = self.trace(above, -self.up, self.length, found);
        if self.params.foothold.sideways {
            self.trace_sideways(outward, far, found);
        }
        if !landed && !self.grip(found) && self.params.foothold.sideways {
            // Back under the body, for the far side of an edge.
            let back = -self.way.try_normalize().filter(|way| way.dot(outward) > -0.2).unwrap_or(outward);
            for depth in [0.12, 0.35] {
                self.trace(self.target - self.up * depth, back, self.length, found);
            }
        }
        let (above_last, beside) = (self.last.point(self.around), self.hip + self.side * 0.3);
        let above_last = above_last + self.up * (self.hip - above_last).dot(self.up);
        for from in [above.lerp(above_last, 0.25), above.lerp(above_last, 0.5), above.lerp(beside, 0.5), beside] {
            self.trace(from, -self.up, self.length, found);
        }
    }

    /// For a wall beside it, a ceiling that is coming down, ground that falls away, and higher up whatever is in its way.
    fn trace_sideways(&self, outward: Vec3, far: f32, found: &mut Candidates) {
        self.trace(self.hip, (outward - 0.2 * self.up).normalize(), far + 0.35, found);
        let ceiling = self.around.trace(self.hip, self.up, 0.6 * self.length).filter(|hit| hit.distance > 0.4);
        if self.may_brace && ceiling.is_some_and(|hit| self.around.solid(hit.solid).moved.dot(hit.normal) > 0.0) {
            self.trace(self.hip, (outward + 1.2 * self.up).normalize(), 0.8 * self.length, found);
        }
        self.trace(self.hip, (outward - 1.4 * self.up).normalize(), self.length, found);
        if self.obstacle.is_some() {
            self.trace(self.hip, (outward + 0.5 * self.side + 0.6 * self.up).normalize(), self.length, found);
        }
    }

    /// Returns whether it hit anything.
    fn trace(&self, from: Vec3, direction: Vec3, length: f32, found: &mut Candidates) -> bool {
        let hit = self.around.trace(from, direction, length).filter(|hit| hit.distance > 0.0);
        let hit = hit.filter(|hit| self.params.foothold.grip || self.around.solid(hit.solid).kind != Kind::Bar);
        self.note(from, hit.ok_or(from + direction * length), found);
        hit.is_some()
    }

    /// Takes the nearest two bars by their tops, and the nearest edge. Returns whether a bar was close.
    fn grip(&self, found: &mut Candidates) -> bool {
        let nearest = |bars: bool, skip: Option<usize>| {
            let wanted =
                |hit: &Hit| (self.around.solid(hit.solid).kind == Kind::Bar) == bars && Some(hit.solid) != skip;
            let hits = self.around.nearest_points(self.target).filter(|hit| hit.distance > 0.0).filter(wanted);
            hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
        };
        let first = nearest(true, None).filter(|_| self.params.foothold.grip);
        let second = first.and_then(|first| nearest(true, Some(first.solid)));
        for hit in [first, second, nearest(false, None)].into_iter().flatten() {
            let from = hit.point + (self.up + self.hip - hit.point).normalize_or(self.up) * 0.25;
            let (distance, normal) = self.around.solid(hit.solid).distance(from);
            let top = Hit { point: from - normal * distance, normal, ..hit };
            let is_bar = self.around.solid(hit.solid).kind == Kind::Bar;
            self.note(self.target, Ok(if is_bar { top } else { hit }), found);
        }
        first.is_some_and(|bar| bar.distance < 0.4 * self.length)
    }

    /// Takes a hit, or the end of a trace that missed.
    fn note(&self, from: Vec3, outcome: Result<Hit, Vec3>, found: &mut Candidates) {
        found.list[found.count] = match outcome {
            Err(to) => Candidate { from, to, ..Candidate::default() },
            Ok(hit) => {
                let faces_in = hit.normal.dot(self.side) < -0.6 || hit.normal.dot(self.up) < -0.6;
                let beside = faces_in && (hit.point - self.target).dot(self.up) > 0.05;
                let foothold = Foothold::on(hit, self.around);
                let foothold = Foothold { brace: beside && !self.leads_on(foothold), ..foothold };
                Candidate { from, to: hit.point, verdict: Verdict::Outscored, foothold, score: self.score(foothold) }
            }
        };
        found.count += 1;
    }

    /// Reach times progress. A surface other than the last must win by a margin, so a corner causes no dithering.
    pub fn score(&self, foothold: Foothold) -> f32 {
        let point = foothold.point(self.around);
        let extension = point.distance(self.hip) / self.length;
        let reach = ramp(0.1, 0.45, extension) * (1.0 - 0.5 * ramp(0.85, 1.0, extension));

        let short = foothold.distance_along(self.target, self.up, self.around) / (0.3 * self.length);
        let progress = 1.0 / (1.0 + short * short);
        let is_wall = foothold.normal.dot(self.up) < 0.5;
        let worth = match foothold.brace {
            true => 1.5 * ramp(0.8, 0.7, extension),
            false if is_wall && self.leads_on(foothold) => 2.2,
            false if is_wall && self.is_over_the_edge(foothold) => 1.8,
            false => 1.0,
        };
        let is_new = foothold.normal.dot(self.last.normal) < 0.5;
        reach * progress * worth / if is_new { 1.0 + self.params.foothold.margin / 100.0 } else { 1.0 }
    }

    /// Whether it is on the surface that bars the way to the goal.
    fn leads_on(&self, foothold: Foothold) -> bool {
        self.obstacle.is_some_and(|obstacle| obstacle.normal.dot(foothold.normal) > 0.9)
    }

    /// Whether it is on the far side of a brink that the body is coming to.
    fn is_over_the_edge(&self, foothold: Foothold) -> bool {
        let is_below = (foothold.point(self.around) - self.target).dot(self.up) < -0.05;
        is_below && foothold.normal.dot(self.way) > 0.8
    }

    /// Whether the limb can hold it with something to spare.
    pub fn fits(&self, foothold: Foothold) -> bool {
        let point = foothold.point(self.around);
        let extension = point.distance(self.hip) / self.length;
        let allowed = if foothold.brace { self.may_brace } else { true };
        let climbs = foothold.normal.dot(self.up) < 0.35 && !self.params.foothold.sideways;
        if !allowed || climbs || !(0.3..self.params.step.reach / 100.0 - 0.015).contains(&extension) {
            return false;
        }
        let span = Span::new(self.hip, point, self.length);
        let pole = self.pole + 0.8 * foothold.normal;
        let bend = span.roomiest_bend(pole, pole, self.around);
        // A foot that is tucked against a riser could not get out again.
        let toe_room = Ball { centre: point + foothold.normal * 0.09, radius: 0.08 };
        let overlap = span.overlap(bend, 0.06, self.around).deeper(self.around.overlap(toe_room, toe_room));
        overlap.depth < 0.002 && !foothold.is_threatened(2.0 * WARY, self.around)
    }
}
