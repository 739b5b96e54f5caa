//! The obstacle course. It gives the creature solids to trace and goals to head for, and nothing else.

use glam::{Quat, Vec3, vec3};

use super::figure::Figure;
use super::solid::{Kind, Solid};
use super::surroundings::Surroundings;
use crate::math::{Random, atan2, cos, lerp, planar, yaw_rotation};
use crate::params::CourseParams;

/// How near the body must come to a goal, in metres.
const PASSED: f32 = 1.0;
const CRATE_SPEED: f32 = 2.0;
const PANE: f32 = 0.16;

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub point: Vec3,
    /// Seconds to stay there.
    pub stay: f32,
}

/// A solid that swings between two places.
#[derive(Clone, Copy, Debug)]
struct Swing {
    solid: usize,
    ends: [Vec3; 2],
    period: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Course {
    solids: Vec<Solid>,
    swings: Vec<Swing>,
    /// Each crate's solid, and where its centre is heading.
    crates: Vec<(usize, Vec3)>,
    goals: Vec<Goal>,
    /// The goal in front of each obstacle.
    entrances: Vec<usize>,
    /// The goal at which the run began, and the next to reach.
    first: usize,
    next: usize,
    stayed: f32,
    time: f64,
}

impl Course {
    pub const CRATES: usize = 3;

    /// The obstacles follow each other along +Z. Each takes the middle of its entrance, and returns that of its exit.
    pub fn new(seed: u32, params: &CourseParams) -> Self {
        let (mut course, random) = (Self::default(), &mut Random::new(seed, 0));
        course.add(Kind::Ground, vec3(-1e5, -8.0, -1e5), vec3(1e5, 0.0, 1e5));
        let at = course.open_ground(Vec3::ZERO, random);
        let at = course.stairs(at, random);
        let at = course.gym(at, params.bars, random);
        let at = course.tunnel(at + vec3(random.between(-1.0, 1.0), 0.0, 2.5), params.tunnel, random);
        let at = course.room(at + vec3(random.between(-1.0, 1.0), 0.0, 2.5), params.room, random);
        course.wall(at + vec3(random.between(-1.0, 1.0), 0.0, 2.0), random);
        course.first = course.entrances[params.start as usize];
        course.next = course.first + 1;
        course
    }

    fn open_ground(&mut self, at: Vec3, random: &mut Random) -> Vec3 {
        self.enter(at);
        for (x, z, height) in [(2.4, 3.0, 0.35), (-2.4, 4.5, 0.7), (2.6, 6.0, 1.1)] {
            let half = vec3(0.55, height / 2.0, 0.55) * random.between(0.9, 1.1);
            let centre = at + vec3(x, half.y, z);
            let solid = self.add(Kind::Crate, centre - half, centre + half);
            self.crates.push((solid, centre));
        }
        at + Vec3::Z * 7.5
    }

    /// A kerb, then stairs up to a landing.
    fn stairs(&mut self, at: Vec3, random: &mut Random) -> Vec3 {
        self.enter(at);
        let kerb = random.between(0.5, 1.0);
        self.add(Kind::Block, at + vec3(-1.8, 0.0, 2.0), at + vec3(1.8, 0.2, 2.0 + kerb));
        let (rise, tread) = (random.between(0.17, 0.21), random.between(0.32, 0.42));
        let mut edge = at + Vec3::Z * (4.0 + kerb);
        for step in 1..=7 {
            let depth = if step == 7 { 2.4 } else { tread };
            self.add(Kind::Block, edge.with_y(0.0) - Vec3::X * 1.5, edge + vec3(1.5, rise, depth));
            edge += vec3(0.0, rise, depth);
        }
        edge
    }

    /// An arch of rungs from one landing to another, then a ramp down.
    fn gym(&mut self, at: Vec3, spacing: f32, random: &mut Random) -> Vec3 {
        self.enter(at - Vec3::Z * 1.2);
        let (gaps, hump) = ((random.between(4.0, 5.5) / spacing).round(), random.between(0.1, 0.4));
        let (side, span) = (Vec3::X * 1.35, Vec3::Z * gaps * spacing);
        let (end, top) = (at + span, at + span / 2.0 + Vec3::Y * hump);
        for rung in 1..gaps as u32 {
            let share = 2.0 * rung as f32 / gaps;
            let middle = if share < 1.0 { at.lerp(top, share) } else { top.lerp(end, share - 1.0) };
            self.solids.push(Solid::bar(middle - side, middle + side, 0.03));
        }
        for side in [side, -side] {
            self.solids.extend([at, end, top.with_y(0.0)].map(|from| Solid::bar(from + side, top + side, 0.04)));
        }
        self.add(Kind::Block, end.with_y(0.0) - Vec3::X * 1.5, end + vec3(1.5, 0.0, 1.8));
        self.goals.push(Goal { point: end + Vec3::Z, stay: 0.0 });

        let slope = vec3(0.0, -at.y, random.between(2.6, 3.6));
        let (rotation, brink) = (Quat::from_rotation_x(atan2(at.y, slope.z).to_radians()), end + Vec3::Z * 1.8);
        let half = vec3(1.499, 0.7, slope.length() / 2.0);
        let centre = brink + slope / 2.0 - rotation * Vec3::Y * half.y;
        self.solids.push(Solid { rotation, ..Solid::between(Kind::Block, centre - half, centre + half) });
        brink + slope
    }

    fn tunnel(&mut self, at: Vec3, height: f32, random: &mut Random) -> Vec3 {
        self.enter(at);
        let (half, length) = (random.between(0.95, 1.2), random.between(2.5, 4.0));
        let mouth = at + Vec3::Z * 2.5;
        for side in [1.0, -1.0] {
            self.add(Kind::Pane, mouth + Vec3::X * side * half, mouth + vec3(side * (half + PANE), height, length));
        }
        self.add(Kind::Pane, mouth + vec3(-half - PANE, height, 0.0), mouth + vec3(half + PANE, height + 0.3, length));
        self.goals.push(Goal { point: mouth + Vec3::Z * length / 2.0, stay: 0.0 });
        self.goals.push(Goal { point: mouth + Vec3::Z * (length + 1.8), stay: 0.0 });
        mouth + Vec3::Z * (length + 1.0)
    }

    /// Two walls that close in and open again, and a ceiling that comes down between them.
    fn room(&mut self, at: Vec3, narrowest: f32, random: &mut Random) -> Vec3 {
        self.enter(at);
        let (length, period) = (random.between(3.6, 4.6), random.between(7.0, 9.0));
        let (door, half, high) = (at + Vec3::Z * 2.5, 1.55, 1.9);
        let mut swing = |low: Vec3, high: Vec3, travel: Vec3| {
            let solid = self.add(Kind::Pane, door + low, door + high);
            let centre = self.solids[solid].centre;
            self.swings.push(Swing { solid, ends: [centre, centre + travel], period });
        };
        for side in [Vec3::X, Vec3::NEG_X] {
            swing(side * half, side * (half + PANE) + vec3(0.0, high, length), side * (narrowest / 2.0 - half));
        }
        let (eaves, lowest) = (half + 2.0 * PANE, random.between(0.9, 1.1));
        swing(vec3(-eaves, high, -0.02), vec3(eaves, high + PANE, length + 0.02), Vec3::Y * (lowest - high));
        self.goals.push(Goal { point: door + Vec3::Z * (length / 2.0 + 0.5), stay: period });
        self.goals.push(Goal { point: door + Vec3::Z * (length + 1.8), stay: 0.0 });
        door + Vec3::Z * (length + 1.0)
    }

    fn wall(&mut self, at: Vec3, random: &mut Random) {
        self.enter(at);
        let half = vec3(3.0, random.between(1.1, 1.6), random.between(0.4, 0.9));
        let (centre, rotation) = (at + vec3(0.0, half.y, 3.0 + half.z), yaw_rotation(10.0 * random.between(-1.0, 1.0)));
        self.solids.push(Solid { rotation, ..Solid::between(Kind::Block, centre - half, centre + half) });
        self.goals.push(Goal { point: at + Vec3::Z * (6.5 + 2.0 * half.z), stay: 0.0 });
    }

    fn enter(&mut self, point: Vec3) {
        self.entrances.push(self.goals.len());
        self.goals.push(Goal { point, stay: 0.0 });
    }

    fn add(&mut self, kind: Kind, low: Vec3, high: Vec3) -> usize {
        self.solids.push(Solid::between(kind, low, high));
        self.solids.len() - 1
    }

    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings::new(&self.solids)
    }

    /// The place on the ground at which the run begins.
    pub fn start(&self) -> Vec3 {
        self.goals[self.first].point
    }

    /// The last obstacle whose entrance was reached.
    pub fn obstacle(&self) -> u32 {
        self.entrances.iter().filter(|&&goal| goal < self.next).count() as u32 - 1
    }

    /// The next goal, or the last once all are reached.
    pub fn goal(&self) -> Goal {
        self.goals[self.next.min(self.goals.len() - 1)]
    }

    pub fn stops_at_goal(&self) -> bool {
        self.goal().stay > 0.0 || self.next + 1 >= self.goals.len()
    }

    /// The share of the goals that have been reached, in order.
    pub fn done(&self) -> f32 {
        (self.next - self.first - 1) as f32 / (self.goals.len() - self.first - 1) as f32
    }

    /// The solid and the destination of each crate.
    pub fn crates(&self) -> &[(usize, Vec3)] {
        &self.crates
    }

    /// Sends a crate sliding toward a place on the ground.
    pub fn send_crate(&mut self, index: usize, to: Vec3) {
        let destination = &mut self.crates[index].1;
        *destination = to.with_y(destination.y);
    }

    /// Moves what moves, and ticks off the goal if the figure is at it.
    pub fn advance(&mut self, figure: &Figure, dt: f32) {
        self.time += f64::from(dt);
        for &Swing { solid, ends, period } in &self.swings {
            let closed = 0.5 - 0.5 * cos(360.0 * (self.time / f64::from(period)).fract() as f32);
            let (solid, centre) = (&mut self.solids[solid], lerp(ends[0], ends[1], closed));
            (solid.moved, solid.centre) = (centre - solid.centre, centre);
        }
        for index in 0..self.crates.len() {
            self.slide_crate(index, figure, dt);
        }
        let goal = self.goal();
        if self.next < self.goals.len() && figure.centre().distance(goal.point) < PASSED {
            self.stayed += dt;
            if self.stayed > goal.stay {
                (self.next, self.stayed) = (self.next + 1, 0.0);
            }
        }
    }

    /// A crate stops at whatever is in its way, the creature included.
    fn slide_crate(&mut self, index: usize, figure: &Figure, dt: f32) {
        let (at, destination) = self.crates[index];
        let old = self.solids[at];
        let step = planar(destination - old.centre).clamp_length_max(CRATE_SPEED * dt);
        self.solids[at].moved = Vec3::ZERO;
        if step.length() < 1e-5 {
            return;
        }
        let new = Solid { centre: old.centre + step, moved: step, ..old };
        let bumps = |(other, solid): (usize, &Solid)| {
            let [before, after] = [old, new].map(|it| solid.distance(it.centre).0);
            other != at && solid.kind != Kind::Ground && after < before.min(1.42 * old.half_size.x)
        };
        let carries = figure.limbs().iter().filter(|limb| old.distance(limb.foot).0 < 0.002).count() >= 2;
        let squeezes = figure.bones().any(|[from, to]| {
            let depth = new.overlap(from, to).depth;
            depth > if carries { 0.005 } else { -0.03 } && depth > old.overlap(from, to).depth + 1e-4
        });
        if !squeezes && !self.solids.iter().enumerate().any(bumps) {
            self.solids[at] = new;
        }
    }
}
