//! The one kind of obstacle, and the parry queries against it.

use glam::{Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::query::{PointQuery, Ray, RayCast};
use rapier3d::parry::shape::Cuboid;

use crate::math::{atan2, planar};

/// A solid box standing on the ground plane, y = 0. A ramp is a tilted one, partly buried.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre: Vec3,
    pub half_size: Vec3,
    pub rotation: Quat,
}

impl Block {
    /// A level block covering the spans `x` and `z`.
    pub(super) fn ledge(x: [f32; 2], z: [f32; 2], height: f32) -> Self {
        let (low, high) = (Vec3::new(x[0], 0.0, z[0]), Vec3::new(x[1], height, z[1]));
        Self { centre: (low + high) / 2.0, half_size: (high - low) / 2.0, rotation: Quat::IDENTITY }
    }

    /// A slope covering the spans `x` and `z`, which climbs toward +Z.
    pub(super) fn ramp(x: [f32; 2], z: [f32; 2], height: f32) -> Self {
        let Self { centre, half_size, .. } = Self::ledge(x, z, height);
        let rotation = Quat::from_rotation_x(-atan2(half_size.y, half_size.z).to_radians());
        let half_size = half_size.with_z(half_size.with_x(0.0).length());
        Self { centre: centre - rotation * Vec3::Y * half_size.y, half_size, rotation }
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.centre, self.rotation)
    }

    /// A quick test that is never wrong when it says no: may the block lie within `reach` of `point`, in plan?
    pub(super) fn is_near(&self, point: Vec3, reach: f32) -> bool {
        planar(point - self.centre).length() <= self.half_size.length() + reach
    }

    /// The height of the block's top on the vertical line through `point`. A level top is grown by `margin`.
    pub(super) fn top_at(&self, point: Vec3, margin: f32) -> Option<f32> {
        if !self.is_near(point, 2.0 * margin) {
            return None;
        }
        let level = (self.rotation * Vec3::Y).y == 1.0;
        let grown = if level { Vec3::new(margin, 0.0, margin) } else { Vec3::ZERO };
        let above = self.centre.y + self.half_size.length() + 1.0;
        let ray = Ray::new(point.with_y(above), Vec3::NEG_Y);
        let drop = Cuboid::new(self.half_size + grown).cast_ray(&self.pose(), &ray, above, true)?;
        // The cast rounds, and a character that stands still must read the very same height everywhere.
        Some(if level { self.centre.y + self.half_size.y } else { above - drop })
    }

    /// The point of the block's top that is nearest to `point`.
    pub(super) fn nearest_on_top(&self, point: Vec3) -> Vec3 {
        let local = self.pose().inverse_transform_point(point).clamp(-self.half_size, self.half_size);
        self.pose().transform_point(local.with_y(self.half_size.y))
    }

    /// The level direction that frees a ball from the block, and how far it must go: zero or less if it is free.
    pub(super) fn way_out(&self, centre: Vec3, radius: f32) -> (Vec3, f32) {
        let nearest = Cuboid::new(self.half_size).project_point(&self.pose(), centre, true);
        let gap = centre - nearest.point;
        if gap.length() >= radius {
            return (Vec3::ZERO, 0.0);
        }
        if let Some(out) = planar(gap).try_normalize().filter(|_| !nearest.is_inside && planar(gap).length() > 1e-4) {
            return (out, (radius * radius - gap.y * gap.y).sqrt() - planar(gap).length());
        }
        // The centre is in the block or straight above it, so it leaves by the nearest side.
        let local = self.pose().inverse_transform_point(centre);
        let inset = self.half_size - local.abs();
        let (side, depth) = if inset.x < inset.z { (Vec3::X, inset.x) } else { (Vec3::Z, inset.z) };
        (planar(self.rotation * (side * local.signum())).normalize_or_zero(), depth + radius)
    }
}
