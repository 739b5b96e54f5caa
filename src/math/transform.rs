//! Rigid transforms.

use std::ops::Mul;

use glam::{Quat, Vec3};

use super::yaw_rotation;

/// A rotation followed by a translation in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    pub rotation: Quat,
    pub translation: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { rotation: Quat::IDENTITY, translation: Vec3::ZERO };

    /// Upright at `position`, facing the heading `yaw`.
    pub fn upright(position: Vec3, yaw: f32) -> Self {
        Self { rotation: yaw_rotation(yaw), translation: position }
    }

    #[inline]
    pub fn point(self, local: Vec3) -> Vec3 {
        self.translation + self.rotation * local
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { rotation, translation: rotation * -self.translation }
    }
}

/// `parent * child` is the child in the parent's space.
impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self { rotation: self.rotation * child.rotation, translation: self.point(child.translation) }
    }
}
