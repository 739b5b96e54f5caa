//! Two-bone IK, and the choice of where the knee points.

use glam::Vec3;

use super::figure::{LimbPose, THIGH};
use super::solid::Overlap;
use super::surroundings::Surroundings;
use crate::math::{cos, sin};

/// The least and the most that a limb spans, as shares of its length.
pub const FOLDED: f32 = 0.2;
pub const STRAIGHT: f32 = 0.995;
/// The room that a knee likes to have, in metres.
const ELBOW_ROOM: f32 = 0.09;

/// A limb with both ends fixed. Its knee is still free to swivel on a circle.
#[derive(Clone, Copy)]
pub struct Span {
    pub hip: Vec3,
    pub foot: Vec3,
    axis: Vec3,
    /// The circle's distance from the hip, and its radius.
    along: f32,
    radius: f32,
}

impl Span {
    /// The foot stops short of a target that the bones cannot reach, so they never stretch.
    pub fn new(hip: Vec3, target: Vec3, length: f32) -> Self {
        let (axis, wanted) = ((target - hip).normalize_or(Vec3::NEG_Y), target.distance(hip));
        let distance = wanted.clamp(FOLDED * length, length);
        let (thigh, shin) = (THIGH * length, (1.0 - THIGH) * length);
        // The law of cosines.
        let along = (distance * distance + thigh * thigh - shin * shin) / (2.0 * distance);
        let foot = if distance == wanted { target } else { hip + axis * distance };
        Self { hip, foot, axis, along, radius: (thigh * thigh - along * along).max(0.0).sqrt() }
    }

    /// The unit direction of the knee that is nearest to `pole`.
    pub fn bend(&self, pole: Vec3) -> Vec3 {
        pole.reject_from_normalized(self.axis).try_normalize().unwrap_or_else(|| self.axis.any_orthonormal_vector())
    }

    pub fn pose(&self, pole: Vec3) -> LimbPose {
        let knee = self.hip + self.axis * self.along + self.bend(pole) * self.radius;
        LimbPose { hip: self.hip, knee, foot: self.foot }
    }

    pub fn overlap(&self, pole: Vec3, padding: f32, around: Surroundings) -> Overlap {
        let [thigh, shin] = self.pose(pole).bones(padding).map(|[from, to]| around.overlap(from, to));
        thigh.deeper(shin)
    }

    /// Swivels the knee away from `natural` only as far as it must to have room, and keeps to the side of `present`.
    pub fn roomiest_bend(&self, natural: Vec3, present: Vec3, around: Surroundings) -> Vec3 {
        let (natural, present) = (self.bend(natural), self.bend(present));
        let (mut best, mut least) = (natural, f32::MAX);
        for degrees in [0.0, 15.0, 30.0, 45.0, 60.0, 75.0, 90.0, 110.0, 130.0] {
            for side in [1.0, -1.0] {
                let bend = natural * cos(degrees) + self.axis.cross(natural) * side * sin(degrees);
                let awkward = 0.025 * bend.distance(natural) + 0.015 * bend.distance(present);
                if awkward >= least {
                    continue;
                }
                let cost = awkward + self.overlap(bend, ELBOW_ROOM, around).depth.max(0.0);
                if cost < least {
                    (best, least) = (bend, cost);
                }
            }
        }
        best
    }
}
