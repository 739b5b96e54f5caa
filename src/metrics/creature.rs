//! Measures the creature from its final pose and the solids alone, so that the foot lock cannot grade itself.

use glam::Vec3;

use super::Peak;
use crate::creature::{Creature, Figure, MAX_LIMBS, Surroundings, THIGH, VERTEBRAE};
use crate::math::Recent;
use crate::trace::{Signal, Trace};

/// A foot within this many metres of a surface is on it.
const CONTACT: f32 = 0.005;
/// A foot that has not moved for this many seconds is meant to be on a surface.
const STILL_SECONDS: f32 = 0.033;
/// The vertebrae, and each limb's hip, knee and foot.
const JOINTS: usize = VERTEBRAE + 3 * MAX_LIMBS;

#[derive(Clone, Copy, Debug)]
struct Contact {
    solid: usize,
    /// From the solid's centre.
    offset: Vec3,
    slid: f32,
}

/// Lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    contacts: [Option<Contact>; MAX_LIMBS],
    last: Option<Figure>,
    joints: Recent<[Vec3; JOINTS]>,
    /// Seconds since each foot moved.
    still_for: [f32; MAX_LIMBS],
    pub plants: u32,
    /// Travel of a foot against the surface that it is on: over all plants, and in the worst.
    pub slide: f64,
    pub worst_slide: Peak,
    /// The deepest that a foot has been in anything.
    pub sink: Peak,
    /// The highest that a foot has hung still.
    pub float: f32,
    /// The same as `sink`, for any part of the trunk or of a limb.
    pub inside: Peak,
    /// The most that a bone has differed from its length.
    pub stretch: f32,
    /// The furthest that a joint has landed from where its last two frames were carrying it.
    pub pop: Peak,
    /// The feet's mean place ahead of the body along its travel, weighted by that travel; and the travel.
    ahead: f64,
    pub travel: f64,
    /// On the last tick: the trunk's distance from the nearest solid, and the first foot's.
    clearance: f32,
    lifted: f32,
    /// Seconds since the first foot landed, and between its last two landings.
    since_landing: Option<f32>,
    interval: Option<f32>,
}

impl Meter {
    pub fn observe(&mut self, creature: &Creature, time: f64, dt: f32) {
        let figure = &creature.walker.figure;
        let around = creature.course.surroundings().around(figure.centre(), figure.limb_length + 1.0);
        if creature.teleported || self.last.is_some_and(|last| last.limbs().len() != figure.limbs().len()) {
            (self.contacts, self.last, self.joints) = Default::default();
        }
        let was_down = self.touches(0) || self.last.is_none();
        for (index, limb) in figure.limbs().iter().enumerate() {
            self.observe_foot(index, limb.foot, around, time, dt);
            let bones = [(limb.hip.distance(limb.knee), THIGH), (limb.knee.distance(limb.foot), 1.0 - THIGH)];
            for (length, share) in bones {
                self.stretch = self.stretch.max((length - share * figure.limb_length).abs());
            }
        }
        self.since_landing = self.since_landing.map(|seconds| seconds + dt);
        if self.touches(0) && !was_down {
            self.interval = self.since_landing.replace(0.0);
        }
        self.clearance = figure.limb_length;
        for (index, [from, to]) in figure.bones().enumerate() {
            let depth = around.overlap(from, to).depth;
            let is_spine = index + 1 < figure.spine.len();
            self.inside.note(depth, time, if is_spine { "spine" } else { "knee" });
            if is_spine {
                self.clearance = self.clearance.min(-depth);
            }
        }
        self.joints.push(joints(figure), dt);
        for (joint, pop) in self.joints.pops().into_iter().enumerate() {
            self.pop.note(
                pop,
                time,
                joint.checked_sub(VERTEBRAE).map_or("spine", |it| ["hip", "knee", "foot"][it % 3]),
            );
        }
        if let Some(last) = self.last.replace(*figure) {
            let moved = figure.centre() - last.centre();
            let feet = figure.limbs().iter().map(|limb| limb.foot - figure.centre()).sum::<Vec3>();
            self.ahead += f64::from(feet.dot(moved) / figure.limbs().len() as f32);
            self.travel += f64::from(moved.length());
        }
    }

    fn observe_foot(&mut self, index: usize, foot: Vec3, around: Surroundings, time: f64, dt: f32) {
        let nearest = around.nearest(foot);
        let height = nearest.map_or(1.0, |hit| hit.distance);
        self.sink.note(-height, time, "foot");
        if index == 0 {
            self.lifted = height;
        }
        let is_still = self.last.is_some_and(|last| last.limbs()[index].foot == foot);
        self.still_for[index] = if is_still { self.still_for[index] + dt } else { 0.0 };
        if self.still_for[index] > STILL_SECONDS {
            self.float = self.float.max(height);
        }
        let last = self.contacts[index];
        self.contacts[index] = nearest.filter(|_| height < CONTACT).map(|hit| {
            let slid = last.map_or(0.0, |last| {
                let moved = foot - around.solid(last.solid).centre - last.offset;
                moved.reject_from_normalized(hit.normal).length()
            });
            self.plants += u32::from(last.is_none());
            self.slide += f64::from(slid);
            let slid = slid + last.map_or(0.0, |last| last.slid);
            self.worst_slide.note(slid, time, "foot");
            Contact { solid: hit.solid, offset: foot - around.solid(hit.solid).centre, slid }
        });
    }

    pub fn report(&self, trace: &mut Trace) {
        let Some(figure) = &self.last else { return };
        let straightest = figure.limbs().iter().map(|limb| limb.foot.distance(limb.hip)).fold(0.0, f32::max);
        trace.set(Signal::CreatureReach, 100.0 * straightest / figure.limb_length);
        trace.set(Signal::CreatureClearance, 100.0 * self.clearance);
        trace.set(Signal::CreatureLift, 100.0 * self.lifted);
        trace.set(Signal::CreaturePlanted, self.contacts.iter().flatten().count() as f32);
        for (limb, signal) in Signal::CREATURE_FEET.into_iter().enumerate().take(figure.limbs().len()) {
            trace.set(signal, self.touches(limb));
        }
        if let Some(interval) = self.interval {
            trace.set(Signal::CreatureInterval, interval);
        }
    }

    /// Whether this limb's foot is on a surface.
    pub fn touches(&self, limb: usize) -> bool {
        self.contacts[limb].is_some()
    }

    /// How far the feet have trailed behind the body, on average.
    pub fn trail(&self) -> f32 {
        (-self.ahead / self.travel.max(1.0)) as f32 + 0.0
    }
}

/// Those of limbs that it lacks stay at the origin.
fn joints(figure: &Figure) -> [Vec3; JOINTS] {
    let limbs = figure.limbs().iter().flat_map(|limb| [limb.hip, limb.knee, limb.foot]);
    let mut joints = figure.spine.iter().map(|ball| ball.centre).chain(limbs);
    std::array::from_fn(|_| joints.next().unwrap_or_default())
}
