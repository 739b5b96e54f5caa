//! Watches one sole against the ground: when it is down, how far it slides, and the marks it leaves.
//!
//! A foot is down while its heel, ball or tip is within `CONTACT` of the ground. It slides by what its stillest
//! such point moves, so rolling from heel to toe and spinning on the ball cost nothing.

use std::collections::VecDeque;

use glam::Vec3;

use super::Peak;
use crate::math::{planar, yaw_of};
use crate::rig;
use crate::trace::Side;
use crate::world::{STEP_HEIGHT, World};
use anim::WorldPose;

const CONTACT: f32 = 0.005;
/// A sole under this height, in metres, has not been swung clear of the ground.
pub const LOW: f32 = 0.06;
/// A sole that keeps up with the hips to within this share of their step is being carried, and not swung,
/// once it has done so for this many seconds. Every swing does so for an instant, as it turns back.
const CARRIED: (f32, f32) = (0.15, 0.12);
/// A sole that has moved over the ground slower than this, in m/s, for this many seconds, is meant to be on it.
const STILL: (f32, f32) = (0.02, 0.06);
/// A plant that has slid this far, in metres, draws a skid mark.
const SKID_LENGTH: f32 = 0.01;
const MAX_FOOTPRINTS: usize = 64;
const MAX_SKIDS: usize = 512;

#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub side: Side,
    /// The middle of the sole, on the ground.
    pub position: Vec3,
    pub yaw: f32,
    pub time: f64,
}

/// A stretch of ground that a planted foot slid over.
#[derive(Clone, Copy, Debug)]
pub struct Skid {
    pub from: Vec3,
    pub to: Vec3,
    pub time: f64,
}

/// The latest marks on the ground, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub footprints: VecDeque<Footprint>,
    pub skids: VecDeque<Skid>,
}

/// Running totals over both feet, in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub plants: u32,
    pub slide: f64,
    pub worst_slide: Peak,
    pub worst_skim: f32,
    pub sink: Peak,
    pub float: f32,
}

/// Heel, ball and tip, counted from a point nearby, and how high each is above the ground under it.
#[derive(Clone, Copy, Debug)]
pub struct Sole {
    side: Side,
    origin: Vec3,
    points: [Vec3; 3],
    heights: [f32; 3],
}

impl Sole {
    /// The pose is counted from `origin`, and `tip` is in the space of the toes.
    pub fn of(side: Side, pose: &WorldPose, origin: Vec3, tip: Vec3, world: &World) -> Self {
        let joints = rig::joints(side);
        let tip = pose.matrix(joints.toes).transform_point3(tip);
        let points = [pose.position(joints.heel), pose.position(joints.toes), tip];
        // Looking down from a little above finds the surface that a point has sunk through.
        let heights = points.map(|point| point.y - world.ground_below(origin + point + Vec3::Y * STEP_HEIGHT));
        Self { side, origin, points, heights }
    }

    pub fn joint(&self) -> &'static str {
        rig::name(rig::joints(self.side).leg.end)
    }

    pub fn lowest(&self) -> f32 {
        self.heights.into_iter().fold(f32::INFINITY, f32::min)
    }

    /// How far each point has come over the ground.
    fn steps_since(&self, last: &Self) -> [Vec3; 3] {
        [0, 1, 2].map(|i| planar(self.points[i] - last.points[i] + (self.origin - last.origin)))
    }

    /// Just above contact height, where travel is slide in disguise.
    fn hovering(&self) -> bool {
        (CONTACT..2.0 * CONTACT).contains(&self.lowest())
    }

    fn on_ground(&self, point: usize) -> Vec3 {
        self.origin + self.points[point] - Vec3::Y * self.heights[point]
    }

    /// Where the sole would lie if it rolled flat about `point`.
    fn print(&self, point: usize, time: f64) -> Footprint {
        let ahead = planar(self.points[1] - self.points[0]).normalize_or(Vec3::Z);
        let [heel, ball, tip] = self.points;
        let along = [0.0, heel.distance(ball), heel.distance(ball) + ball.distance(tip)];
        let position = self.on_ground(point) + ahead * (along[2] / 2.0 - along[point]);
        Footprint { side: self.side, position, yaw: yaw_of(ahead), time }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Foot {
    last: Option<Sole>,
    /// How far the present plant has slid; `None` in the air.
    slid: Option<f32>,
    skimmed: f32,
    still_for: f32,
    /// The metres and seconds for which the hips have been carrying it.
    carried: (f32, f32),
}

impl Foot {
    pub fn is_down(&self) -> bool {
        self.last.is_some_and(|sole| sole.lowest() < CONTACT)
    }

    /// How high the sole hangs while it is still. Call it before `observe`.
    pub fn floating(&mut self, sole: &Sole, dt: f32) -> f32 {
        let rests = |last: Sole| sole.steps_since(&last).iter().any(|step| step.length() < STILL.0 * dt);
        self.still_for = if self.last.is_some_and(rests) { self.still_for + dt } else { 0.0 };
        // The lower of two ticks, since a foot may leave the ground straight up.
        self.last.filter(|_| self.still_for > STILL.1).map_or(0.0, |last| last.lowest().min(sole.lowest()))
    }

    /// Takes the sole of a body that is not standing on it, so that it has no plants.
    pub fn pass_over(&mut self, sole: Sole) {
        *self = Self { last: Some(sole), ..Self::default() };
    }

    /// How far the sole has been carried along just above the ground, as a statue's is. `hips` is their step over the
    /// ground. Call it before `observe`.
    pub fn carried(&mut self, sole: &Sole, hips: Vec3, dt: f32) -> f32 {
        let keeps_up =
            |last| sole.steps_since(&last).iter().all(|step| step.distance(hips) < CARRIED.0 * hips.length());
        let goes_on = (CONTACT..LOW).contains(&sole.lowest()) && self.last.is_some_and(keeps_up);
        self.carried = if goes_on { (self.carried.0 + hips.length(), self.carried.1 + dt) } else { (0.0, 0.0) };
        if self.carried.1 > CARRIED.1 { self.carried.0 } else { 0.0 }
    }

    pub fn observe(&mut self, sole: Sole, time: f64, totals: &mut Totals, marks: &mut Marks) {
        let Some(last) = self.last.replace(sole) else { return };
        let travel = sole.steps_since(&last).map(Vec3::length);

        let least = travel.into_iter().fold(f32::INFINITY, f32::min);
        self.skimmed = if sole.hovering() && last.hovering() { self.skimmed + least } else { 0.0 };
        totals.worst_skim = totals.worst_skim.max(self.skimmed);

        let down = (0..3).filter(|&i| sole.heights[i] < CONTACT && last.heights[i] < CONTACT);
        let Some(stillest) = down.min_by(|&a, &b| travel[a].total_cmp(&travel[b])) else {
            self.slid = None;
            return;
        };
        if self.slid.is_none() {
            totals.plants += 1;
            remember(&mut marks.footprints, last.print(stillest, time), MAX_FOOTPRINTS);
        }
        let slid = self.slid.unwrap_or(0.0) + travel[stillest];
        self.slid = Some(slid);
        totals.slide += f64::from(travel[stillest]);
        totals.worst_slide.note(slid, time, sole.joint());
        if slid > SKID_LENGTH && travel[stillest] > SKID_LENGTH / 10.0 {
            let skid = Skid { from: last.on_ground(stillest), to: sole.on_ground(stillest), time };
            remember(&mut marks.skids, skid, MAX_SKIDS);
        }
    }
}

fn remember<T>(history: &mut VecDeque<T>, item: T, limit: usize) {
    if history.len() == limit {
        history.pop_front();
    }
    // Taking all the room at once keeps later ticks from allocating.
    history.reserve_exact(limit - history.len());
    history.push_back(item);
}
