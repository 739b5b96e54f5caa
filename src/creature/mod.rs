//! A creature with no clips. It finds every foothold by tracing its surroundings.

mod body;
mod course;
mod figure;
mod foothold;
mod footing;
mod gait;
mod ik;
mod limb;
mod pilot;
mod report;
mod solid;
mod space;
mod spine;
mod step;
mod surroundings;
mod walker;

pub use course::Course;
pub use figure::{Figure, HIP_RADIUS, KNEE_RADIUS, LimbPose, MAX_LIMBS, THIGH, VERTEBRAE};
pub use foothold::Verdict;
use glam::Vec3;
use pilot::Aim;
pub use pilot::Halt;
pub use solid::{Ball, Kind, Solid};
use space::Space;
pub use surroundings::{Hit, Surroundings};
pub use walker::Walker;

use crate::params::{CourseParams, Params};

/// The longest update. A step of 0.2 s needs several, so a slow tick is split.
const LONGEST_UPDATE: f32 = 1.0 / 59.0;

/// What the learner can ask of the creature's scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Heads for a point, or with none takes up the course again.
    Goal(Option<Vec3>),
    /// Pulls the body toward a point, or with none lets go.
    Drag(Option<Vec3>),
    MoveBox {
        index: usize,
        to: Vec3,
    },
}

/// What every limb reads during one update.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    params: &'a Params,
    around: Surroundings<'a>,
    space: Space,
    /// The unit direction in which it wants to go, or zero.
    way: Vec3,
    /// What stands squarely in the way.
    obstacle: Option<Hit>,
    length: f32,
    /// From 0 to 1, as the body falls short of the speed it wants.
    held_up: f32,
    spare_braces: usize,
    dt: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Guide {
    Course,
    Goal(Vec3),
    Stick,
}

/// The creature on its course.
#[derive(Clone, Debug)]
pub struct Creature {
    pub course: Course,
    pub walker: Walker,
    guide: Guide,
    /// As they were on the last tick.
    params: Params,
    seed: u32,
    /// Whether the last tick put it on the course afresh.
    pub teleported: bool,
}

impl Creature {
    pub fn new(seed: u32, params: &Params) -> Self {
        let course = Course::new(seed, &params.course);
        let walker = Walker::new(course.start(), seed, params, course.surroundings());
        Self { course, walker, guide: Guide::Course, params: *params, seed, teleported: true }
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Goal(goal) => self.guide = goal.map_or(Guide::Course, Guide::Goal),
            Order::Drag(hand) => self.walker.dragged = hand,
            Order::MoveBox { index, to } => self.course.send_crate(index, to),
        }
        self.walker.pilot.try_again();
    }

    /// `stick` is a level direction, at most 1 long. Moving it takes over from any goal.
    pub fn tick(&mut self, stick: Vec3, params: &Params, dt: f32) {
        self.teleported = false;
        self.retune(params);
        let steered = stick.length() > 0.01;
        if steered {
            self.guide = Guide::Stick;
        }
        let updates = (dt / LONGEST_UPDATE).ceil();
        for _ in 0..updates as u32 {
            self.course.advance(&self.walker.figure, dt / updates);
            self.walker.pilot.set_aim(match self.guide {
                Guide::Course => Aim::At { goal: self.course.goal().point, stop: self.course.stops_at_goal() },
                Guide::Goal(goal) => Aim::At { goal, stop: true },
                Guide::Stick if steered => Aim::Along(stick),
                Guide::Stick => Aim::Nowhere,
            });
            self.walker.update(params, self.course.surroundings(), dt / updates);
        }
    }

    /// A changed obstacle could appear around the creature, so it starts again in front of the last one it came to.
    fn retune(&mut self, params: &Params) {
        if params.course != self.params.course {
            let moved = params.course.start != self.params.course.start;
            let start = if moved { params.course.start } else { self.course.obstacle() };
            let mut there = *params;
            there.course = CourseParams { start, ..params.course };
            *self = Self::new(self.seed, &there);
        }
        if *params != self.params {
            self.params = *params;
            self.walker.pilot.try_again();
        }
    }

    /// The goal that the learner has given it, if that is what it follows.
    pub fn chosen_goal(&self) -> Option<Vec3> {
        if let Guide::Goal(goal) = self.guide { Some(goal) } else { None }
    }

    /// The point that it is heading for, if any.
    pub fn goal(&self) -> Option<Vec3> {
        if let Aim::At { goal, .. } = self.walker.pilot.aim { Some(goal) } else { None }
    }
}
