//! A pose: each joint's transform in its parent's space.

use std::sync::Arc;

use glam::{Quat, Vec3};
use wide::f32x4;

use crate::lane::{Lane, WIDTH};
use crate::math::Transform;

/// Each joint's transform in its parent's space. A pose knows its skeleton's hierarchy, and two poses that are used
/// together must be of the same one.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub(crate) lanes: Vec<Lane>,
    pub(crate) parents: Arc<[Option<usize>]>,
}

/// A 0..1 weight for each joint.
#[derive(Clone, Debug)]
pub struct Mask {
    weights: Vec<f32x4>,
}

impl Mask {
    /// Zero for every joint.
    pub fn empty(joints: usize) -> Self {
        Self { weights: vec![f32x4::ZERO; joints.div_ceil(WIDTH)] }
    }

    /// Asks for each joint's weight.
    pub fn from_fn(joints: usize, weight: impl Fn(usize) -> f32) -> Self {
        let mut mask = Self::empty(joints);
        (0..joints).for_each(|joint| mask.set(joint, weight(joint)));
        mask
    }

    /// A joint's weight.
    pub fn get(&self, joint: usize) -> f32 {
        self.weights[joint / WIDTH].as_array()[joint % WIDTH]
    }

    /// Changes a joint's weight.
    #[inline]
    pub fn set(&mut self, joint: usize, weight: f32) {
        self.weights[joint / WIDTH].as_mut_array()[joint % WIDTH] = weight;
    }
}

impl Pose {
    /// `None` for a root.
    #[inline]
    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.parents[joint]
    }

    /// A joint in its parent's space.
    #[inline]
    pub fn get(&self, joint: usize) -> Transform {
        let lane = &self.lanes[joint / WIDTH];
        Transform { rotation: lane.rotation(joint % WIDTH), translation: lane.translation(joint % WIDTH) }
    }

    /// Places a joint in its parent's space.
    #[inline]
    pub fn set(&mut self, joint: usize, transform: Transform) {
        self.set_rotation(joint, transform.rotation);
        self.lanes[joint / WIDTH].set_translation(joint % WIDTH, transform.translation);
    }

    /// Turns a joint in its parent's space.
    #[inline]
    pub fn set_rotation(&mut self, joint: usize, rotation: Quat) {
        self.lanes[joint / WIDTH].set_rotation(joint % WIDTH, rotation);
    }

    /// Moves a joint in its parent's space.
    #[inline]
    pub fn translate(&mut self, joint: usize, by: Vec3) {
        let lane = &mut self.lanes[joint / WIDTH];
        lane.set_translation(joint % WIDTH, lane.translation(joint % WIDTH) + by);
    }

    /// Its numbers, in the order that they lie in memory.
    #[inline]
    pub fn memory(&self) -> &[impl Sized] {
        &self.lanes
    }

    /// Overwrites this pose without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.lanes.copy_from_slice(&other.lanes);
    }

    /// Moves `share` of the way to `other`.
    pub fn blend(&mut self, other: &Self, share: f32) {
        let share = f32x4::splat(share);
        for (lane, to) in self.lanes.iter_mut().zip(&other.lanes) {
            *lane = lane.blend(to, share);
        }
        self.normalize();
    }

    /// Moves each joint toward `other` by its weight in the mask.
    pub fn blend_masked(&mut self, other: &Self, mask: &Mask) {
        self.blend_through(other, mask, 1.0);
    }

    /// Moves each joint toward `other` by `weight` times its weight in the mask.
    pub fn blend_through(&mut self, other: &Self, mask: &Mask, weight: f32) {
        for ((lane, to), share) in self.lanes.iter_mut().zip(&other.lanes).zip(&mask.weights) {
            *lane = lane.blend(to, *share * f32x4::splat(weight));
        }
        self.normalize();
    }

    /// Scales what an additive does to the joints in the mask, down to `share` of it.
    pub fn weaken(&mut self, mask: &Mask, share: f32) {
        for (lane, masked) in self.lanes.iter_mut().zip(&mask.weights) {
            *lane = lane.blend(&Lane::IDENTITY, *masked * f32x4::splat(1.0 - share));
        }
        self.normalize();
    }

    /// Turns this pose into an additive: `delta = pose * inverse(base)`.
    pub fn subtract(&mut self, base: &Self) {
        for (lane, base) in self.lanes.iter_mut().zip(&base.lanes) {
            *lane = lane.minus(base);
        }
    }

    /// Applies an additive: `slerp(identity, delta, weight) * pose`. A weight above 1 exaggerates it.
    pub fn add(&mut self, delta: &Self, weight: f32) {
        let whole = weight.floor();
        let rest = f32x4::splat(weight - whole);
        if weight != whole {
            for (lane, delta) in self.lanes.iter_mut().zip(&delta.lanes) {
                *lane = lane.plus(&delta.part(rest));
            }
            self.normalize();
        }
        for _ in 0..whole as u32 {
            for (lane, delta) in self.lanes.iter_mut().zip(&delta.lanes) {
                *lane = lane.plus(delta);
            }
        }
    }

    /// Brings each rotation back to unit length. A square root is slow to arrive, and in a short loop of its own the
    /// processor has several on the way at once.
    #[inline]
    pub(crate) fn normalize(&mut self) {
        for lane in &mut self.lanes {
            lane.rotation = lane.rotation.normalized();
        }
    }
}
