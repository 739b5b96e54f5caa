//! Where a planned get-up takes one part of the body through another, and the way round.
//!
//! Pushing two parts straight apart would slow a limb on its way in and hurry it on its way out, and it would still go
//! through. Over a whole passage those two cancel, and what is left of the pushes is the way round.

use glam::Vec3;

use super::markers::{self, LIMBS, Markers, WAIST};
use crate::math::lerp;
use crate::physics::Overlap;

/// Flesh may press into flesh by these metres.
const PRESSED: f32 = 0.02;

/// A point that is `share` of the way from one marker to another.
#[derive(Clone, Copy)]
pub struct Carrier {
    pub between: [usize; 2],
    pub share: f32,
}

/// At one moment, the first carrier must be `least` metres beyond the second, along `normal`.
#[derive(Clone, Copy)]
pub struct Parting {
    pub carriers: [Carrier; 2],
    /// Each one's share of the push. An arm gives way to a leg, and both to the trunk.
    pub yields: [f32; 2],
    pub normal: Vec3,
    least: f32,
}

impl Carrier {
    /// For a point of the flesh on a joint.
    fn of(joint: usize, point: Vec3, at: &Markers) -> Self {
        let Some(limb) = limb_of(joint) else { return Self { between: [WAIST; 2], share: 0.0 } };
        let [root, hinge, end] = markers::of_limb(limb);
        let between = if joint == LIMBS[limb].upper { [root, hinge] } else { [hinge, end] };
        let bone = at[between[1]] - at[between[0]];
        let along = (point - at[between[0]]).dot(bone) / bone.length_squared();
        Self { between, share: if joint >= LIMBS[limb].end { 1.0 } else { along.clamp(0.0, 1.0) } }
    }

    fn place(self, at: &Markers) -> Vec3 {
        lerp(at[self.between[0]], at[self.between[1]], self.share)
    }
}

impl Parting {
    fn new(Overlap { joints, depth, points }: &Overlap, normal: Vec3, at: &Markers) -> Self {
        let carriers = [0, 1].map(|i| Carrier::of(joints[i], points[i], at));
        let [first, second] = joints.map(|joint| limb_of(joint).map_or(2, |limb| limb / 2));
        let yields = if first == second { [0.5; 2] } else { [first < second, second < first].map(f32::from) };
        // The ground may leave a limb under the trunk nowhere to go.
        let lifts =
            [(first, normal.y), (second, -normal.y)].map(|(firmness, up)| up.max(0.0) * f32::from(firmness == 2));
        let yields = [0, 1].map(|i| yields[i] + lifts[i]);
        let apart = points[0] - points[1];
        let lacking = apart.length() + depth - PRESSED - apart.dot(normal);
        Self { carriers, yields, normal, least: (carriers[0].place(at) - carriers[1].place(at)).dot(normal) + lacking }
    }

    /// The metres by which it is not met.
    pub fn lacking(&self, at: &Markers) -> f32 {
        self.least - (self.carriers[0].place(at) - self.carriers[1].place(at)).dot(self.normal)
    }
}

/// What would part the `overlaps` of the moment `now`, whose markers are `at`. There is a list for each moment.
pub fn partings(overlaps: &[Vec<Overlap>], now: usize, at: &Markers) -> Vec<Parting> {
    let parts = |overlap: &Overlap| overlap.joints.map(limb_of);
    let outward = |overlap: &Overlap| (overlap.points[0] - overlap.points[1]).normalize_or_zero();
    let parting = |overlap: &Overlap| {
        let push = |found: &Vec<Overlap>| {
            let same = found.iter().filter(|other| parts(other) == parts(overlap));
            same.map(|other| outward(other) * other.depth).reduce(|a, b| a + b)
        };
        let passage = overlaps[..now].iter().rev().map_while(push).chain(overlaps[now..].iter().map_while(push));
        let round = passage.sum::<Vec3>().normalize_or_zero();
        Parting::new(overlap, (outward(overlap) + round).normalize_or_zero(), at)
    };
    overlaps[now].iter().filter(|overlap| parts(overlap)[0] != parts(overlap)[1]).map(parting).collect()
}

/// The place in `LIMBS` of the limb that a joint is in, toes included.
fn limb_of(joint: usize) -> Option<usize> {
    let last = |limb: usize| LIMBS[limb].end + limb / 2;
    (0..LIMBS.len()).find(|&limb| (LIMBS[limb].upper..=last(limb)).contains(&joint))
}
