//! The creature's final pose, in world space: all that the metrics and the renderer read.

use glam::{Quat, Vec3};

use super::solid::Ball;
use crate::math::lerp;

pub const MAX_LIMBS: usize = 8;
/// From the head to the tip of the tail.
pub const VERTEBRAE: usize = 8;
/// The vertebra at the body's centre.
const MIDDLE: usize = 3;

/// The upper bone's share of a limb.
pub const THIGH: f32 = 0.44;
pub const HIP_RADIUS: f32 = 0.045;
pub const KNEE_RADIUS: f32 = 0.034;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LimbPose {
    pub hip: Vec3,
    pub knee: Vec3,
    pub foot: Vec3,
}

impl LimbPose {
    /// The two bones, which taper to a point. `padding` thickens the knee.
    pub fn bones(&self, padding: f32) -> [[Ball; 2]; 2] {
        let knee = Ball { centre: self.knee, radius: KNEE_RADIUS + padding };
        [[Ball { centre: self.hip, radius: HIP_RADIUS }, knee], [knee, Ball { centre: self.foot, radius: 0.0 }]]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub spine: [Ball; VERTEBRAE],
    /// Of the chest and of the head. Each faces its own +Z.
    pub rotation: Quat,
    pub head: Quat,
    /// Left and right in turn, from the front. Only the first `limb_count` exist.
    pub(super) limbs: [LimbPose; MAX_LIMBS],
    pub(super) limb_count: usize,
    /// What both bones of a limb should add up to.
    pub limb_length: f32,
}

impl Figure {
    pub fn limbs(&self) -> &[LimbPose] {
        &self.limbs[..self.limb_count]
    }

    pub fn centre(&self) -> Vec3 {
        self.spine[MIDDLE].centre
    }

    /// What answers to a humanoid joint's name: its hands are the front feet, and its feet the hind ones.
    pub fn stand_in(&self, joint: &str) -> Vec3 {
        let hind = self.limb_count - 2;
        match joint {
            "head" => self.spine[0].centre,
            "leftHand" => self.limbs[0].foot,
            "rightHand" => self.limbs[1].foot,
            "leftFoot" => self.limbs[hind].foot,
            "rightFoot" => self.limbs[hind + 1].foot,
            _ => self.centre(),
        }
    }

    /// Every tapered piece of the trunk and of the limbs.
    pub fn bones(&self) -> impl Iterator<Item = [Ball; 2]> {
        let trunk = self.spine.windows(2).map(|pair| [pair[0], pair[1]]);
        trunk.chain(self.limbs().iter().flat_map(|limb| limb.bones(0.0)))
    }

    /// Whether it got here from `earlier` by moving, and not by being placed afresh.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.limb_count == earlier.limb_count && self.centre().distance(earlier.centre()) < 0.6
    }

    /// The pose `share` of the way here from `earlier`.
    pub fn since(&self, earlier: &Self, share: f32) -> Self {
        let mut between = *self;
        if !self.follows(earlier) {
            return between;
        }
        for (ball, from) in between.spine.iter_mut().zip(earlier.spine) {
            *ball =
                Ball { centre: from.centre.lerp(ball.centre, share), radius: lerp(from.radius, ball.radius, share) };
        }
        for (limb, from) in between.limbs.iter_mut().zip(earlier.limbs) {
            let (hip, knee) = (from.hip.lerp(limb.hip, share), from.knee.lerp(limb.knee, share));
            *limb = LimbPose { hip, knee, foot: from.foot.lerp(limb.foot, share) };
        }
        Self {
            rotation: earlier.rotation.lerp(self.rotation, share),
            head: earlier.head.lerp(self.head, share),
            ..between
        }
    }
}
