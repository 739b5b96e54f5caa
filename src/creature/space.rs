//! Overhead, side and forward traces, which fit the body and the stance to the space.

use glam::Vec3;

use super::body::Body;
use super::surroundings::{Hit, Surroundings};
use crate::params::Params;

/// The smallest gap that the body goes into, in metres.
pub const LOWEST: f32 = 0.46;
pub const NARROWEST: f32 = 0.8;
/// The feelers run this far above the plane of the feet, to get under a low roof.
const FEELER_HEIGHT: f32 = 0.24;
/// Where it measures, in metres along the way. Those behind keep it low until its tail is out.
const STATIONS: [f32; 6] = [-0.9, -0.4, 0.0, 0.5, 1.0, 1.5];
const RANGE: f32 = 1.8;

/// The two ends of a measured gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap(pub [Vec3; 2]);

impl Gap {
    pub fn size(self) -> f32 {
        self.0[0].distance(self.0[1])
    }

    fn keep_smaller(self, kept: &mut Option<Self>) {
        *kept = Some(kept.filter(|kept| kept.size() <= self.size()).unwrap_or(self));
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    /// The tightest gaps from floor to ceiling and from wall to wall, around the body and ahead of it.
    pub headroom: Option<Gap>,
    pub width: Option<Gap>,
    /// The same, counting only what lies ahead.
    pub headroom_ahead: Option<Gap>,
    pub width_ahead: Option<Gap>,
    /// From the body's line to the nearest wall on its left and on its right.
    pub sides: [f32; 2],
    /// Whether each of those walls is coming nearer.
    pub closing: [bool; 2],
    /// The ride height that fits.
    pub height: f32,
    /// What the body will meet at that height, if it carries on.
    pub obstacle: Option<Hit>,
}

impl Space {
    /// `way` is the unit direction of travel.
    pub fn feel(body: &Body, way: Vec3, params: &Params, around: Surroundings) -> Self {
        let height = params.creature.height.min(0.6 * params.creature.limb_length);
        let mut space = Self { sides: [RANGE; 2], height, ..Self::default() };
        let (up, floor) = (body.up(), body.floor());
        let origin = floor + up * FEELER_HEIGHT.min(body.height);
        let [behind, ahead] = [-way, way].map(|way| around.trace(origin, way, RANGE).map_or(RANGE, |hit| hit.distance));
        for along in STATIONS.into_iter().filter(|along| params.creature.fit && (-behind..ahead).contains(along)) {
            space.measure(origin + way * along, along > 0.0, body, around);
        }
        space.height = space.headroom.map_or(height, |gap| height.min(0.46 * gap.size().max(LOWEST)));
        space.obstacle = around.trace(floor + up * space.height, way, RANGE).filter(|hit| hit.distance > 0.0);
        space
    }

    fn measure(&mut self, from: Vec3, ahead: bool, body: &Body, around: Surroundings) {
        // A surface that is met at a glancing angle is a corner to climb, and no gap.
        let facing = |way: Vec3| around.trace(from, way, RANGE).filter(|hit| hit.normal.dot(way) < -0.85);
        let gap = |a: Option<Hit>, b: Option<Hit>| Some(Gap([a?.point, b?.point]));
        if let Some(gap) = gap(facing(-body.up()), facing(body.up())) {
            gap.keep_smaller(&mut self.headroom);
            if ahead {
                gap.keep_smaller(&mut self.headroom_ahead);
            }
        }
        let left = body.frame().rotation * Vec3::X;
        let walls = [left, -left].map(facing);
        for (side, wall) in self.sides.iter_mut().zip(walls) {
            *side = wall.map_or(*side, |wall| side.min((wall.point - body.position).dot(left).abs()));
        }
        for (closing, wall) in self.closing.iter_mut().zip(walls) {
            *closing |= wall.is_some_and(|wall| around.solid(wall.solid).moved.dot(wall.normal) > 1e-6);
        }
        if let Some(gap) = gap(walls[0], walls[1]) {
            gap.keep_smaller(&mut self.width);
            if ahead {
                gap.keep_smaller(&mut self.width_ahead);
            }
        }
    }
}
