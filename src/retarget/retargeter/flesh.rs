//! A character's flesh, which may be much thicker than the mannequin's.

use glam::Vec3;

use super::standing::Balls;
use crate::math::Transform;
use crate::retarget::humanoid::{Humanoid, SIDES};
use crate::rig::flesh::balls;
use crate::rig::{self, JOINTS};

/// Half of the width of the mannequin's foot.
const FOOT: f32 = 0.06;

/// For each joint, balls in its space that reach as far as its flesh does.
pub struct Flesh([Vec<(Vec3, f32)>; JOINTS]);

impl Flesh {
    /// A mesh's outermost vertices. A bare skeleton is given the mannequin's flesh, along its own bones.
    pub fn new(humanoid: &Humanoid, scale: f32) -> Self {
        let has_mesh = !humanoid.hulls[SIDES[0].leg.lower].is_empty();
        Self(std::array::from_fn(|joint| {
            if has_mesh {
                return humanoid.hulls[joint].iter().map(|&point| (point * scale, 0.0)).collect();
            }
            let along = Vec3::new(1.0, stretch(joint, |next| humanoid.offsets[next] * scale), 1.0);
            balls().iter().filter(|ball| ball.joint == joint).map(|ball| (ball.centre * along, ball.radius)).collect()
        }))
    }

    /// How far a joint's flesh reaches along a unit vector of its space.
    pub fn reach(&self, joint: usize, way: Vec3) -> Option<f32> {
        self.0[joint].iter().map(|(centre, radius)| centre.dot(way) + radius).reduce(f32::max)
    }

    /// Half of the thickness of a bone of an arm or a leg, from side to side.
    pub fn girth(&self, joint: usize) -> f32 {
        [Vec3::X, Vec3::NEG_X].into_iter().filter_map(|way| self.reach(joint, way)).sum::<f32>() / 2.0
    }

    /// A joint's flesh, when the joint is at `place`.
    pub fn at(&self, joint: usize, place: Transform) -> impl Balls {
        self.0[joint].iter().map(move |&(centre, radius)| (place.point(centre), radius))
    }

    /// How far to the left a wide foot must swing to pass the other.
    pub fn foot_room(&self, side: usize) -> f32 {
        let outward = [1.0, -1.0][side];
        let inner = self.reach(SIDES[side].leg.end, Vec3::NEG_X * outward);
        inner.map_or(0.0, |inner| outward * (inner - FOOT).max(0.0))
    }
}

/// How many times as long as ours the bone of an arm or a leg is. For any other joint it is 1.
pub(super) fn stretch(joint: usize, offset: impl Fn(usize) -> Vec3) -> f32 {
    let mut limbs = SIDES.iter().flat_map(|side| [side.arm, side.leg]);
    match limbs.any(|limb| limb.upper == joint || limb.lower == joint) {
        true => offset(joint + 1).y / rig::skeleton().bind_pose().get(joint + 1).translation.y,
        false => 1.0,
    }
}
