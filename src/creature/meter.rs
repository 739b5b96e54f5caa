//! Measures the creature from its final pose and the solids alone, so that the foot lock cannot grade itself.

use glam::Vec3;

use super::figure::{Figure, MAX_LIMBS, THIGH};
use super::surroundings::Surroundings;
use crate::trace::{Signal, Trace};

/// A foot within this many metres of a surface is on it.
const CONTACT: f32 = 0.005;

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
    /// The last two figures, the latest first.
    earlier: [Option<Figure>; 2],
    pub plants: u32,
    /// Travel of a foot against the surface that it is on: over all plants, and in the worst.
    pub slide: f32,
    pub worst_slide: f32,
    /// The deepest that a foot has been in anything.
    pub sink: f32,
    /// The highest that a foot has hung still.
    pub float: f32,
    /// The same as `sink`, for any part of the trunk or of a limb.
    pub inside: f32,
    /// The most that a bone has differed from its length.
    pub stretch: f32,
    /// The furthest that a joint has landed from where its last two ticks were carrying it, scaled to 60 Hz.
    pub pop: f32,
    /// The feet's mean place ahead of the body along its travel, weighted by that travel; and the travel.
    ahead: f32,
    travel: f32,
    /// On the last tick: the trunk's distance from the nearest solid, and the first foot's.
    clearance: f32,
    lifted: f32,
    /// Seconds since the first foot landed, and between its last two landings.
    since_landing: Option<f32>,
    interval: Option<f32>,
}

impl Meter {
    pub fn observe(&mut self, figure: &Figure, around: Surroundings, dt: f32) {
        let around = around.around(figure.centre(), figure.limb_length + 1.0);
        if !self.earlier[0].is_some_and(|earlier| figure.follows(&earlier)) {
            (self.contacts, self.earlier) = Default::default();
        }
        let was_down = self.touches(0) || self.earlier[0].is_none();
        for (index, limb) in figure.limbs().iter().enumerate() {
            self.observe_foot(index, limb.foot, around);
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
            self.inside = self.inside.max(depth);
            if index + 1 < figure.spine.len() {
                self.clearance = self.clearance.min(-depth);
            }
        }
        if let [Some(last), Some(before)] = &self.earlier {
            for ((now, last), before) in joints(figure).zip(joints(last)).zip(joints(before)) {
                self.pop = self.pop.max((now - last).distance(last - before) / (60.0 * dt * 60.0 * dt));
            }
            let moved = figure.centre() - last.centre();
            let feet = figure.limbs().iter().map(|limb| limb.foot - figure.centre()).sum::<Vec3>();
            self.ahead += feet.dot(moved) / figure.limbs().len() as f32;
            self.travel += moved.length();
        }
        self.earlier = [Some(*figure), self.earlier[0]];
    }

    fn observe_foot(&mut self, index: usize, foot: Vec3, around: Surroundings) {
        let nearest = around.nearest(foot);
        let height = nearest.map_or(1.0, |hit| hit.distance);
        self.sink = self.sink.max(-height);
        if index == 0 {
            self.lifted = height;
        }
        if self.earlier.iter().all(|figure| figure.is_some_and(|figure| figure.limbs()[index].foot == foot)) {
            self.float = self.float.max(height);
        }
        let last = self.contacts[index];
        self.contacts[index] = nearest.filter(|_| height < CONTACT).map(|hit| {
            let slid = last.map_or(0.0, |last| {
                let moved = foot - around.solid(last.solid).centre - last.offset;
                moved.reject_from_normalized(hit.normal).length()
            });
            self.plants += u32::from(last.is_none());
            self.slide += slid;
            let slid = slid + last.map_or(0.0, |last| last.slid);
            self.worst_slide = self.worst_slide.max(slid);
            Contact { solid: hit.solid, offset: foot - around.solid(hit.solid).centre, slid }
        });
    }

    pub fn report(&self, trace: &mut Trace) {
        let Some(figure) = &self.earlier[0] else { return };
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
        -self.ahead / self.travel.max(1.0) + 0.0
    }
}

fn joints(figure: &Figure) -> impl Iterator<Item = Vec3> {
    let limbs = figure.limbs().iter().flat_map(|limb| [limb.hip, limb.knee, limb.foot]);
    figure.spine.iter().map(|ball| ball.centre).chain(limbs)
}
