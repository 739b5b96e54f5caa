//! Rigid transforms.

use std::ops::Mul;

use glam::{Quat, Vec3};

use super::{planar, yaw_rotation};

/// In metres. Within half of this, 32 bits hold a place to 0.004 mm.
const ORIGIN_SPACING: f32 = 128.0;

/// A level point near `place` that seldom changes, for fine work to be done from: 16 km out, a place in world space
/// is rounded to 1 mm. Taking it from a place nearby is exact.
pub fn origin_near(place: Vec3) -> Vec3 {
    (planar(place) / ORIGIN_SPACING + 0.5).floor() * ORIGIN_SPACING
}

/// A rotation followed by a translation in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    /// Of unit length.
    pub rotation: Quat,
    /// In the parent's space.
    pub translation: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { rotation: Quat::IDENTITY, translation: Vec3::ZERO };

    /// Upright at `position`, facing the heading `yaw`.
    pub fn upright(position: Vec3, yaw: f32) -> Self {
        Self { rotation: yaw_rotation(yaw), translation: position }
    }

    /// The same place, counted from `origin`.
    pub fn seen_from(self, origin: Vec3) -> Self {
        Self { translation: self.translation - origin, ..self }
    }

    /// Takes a point from this space to the parent's.
    #[inline]
    pub fn point(self, local: Vec3) -> Vec3 {
        self.translation + self.rotation * local
    }

    /// The transform that undoes this one.
    #[inline]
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
