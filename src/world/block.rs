//! The one kind of obstacle, and the parry queries against it.

use glam::{Mat3, Quat, Vec3};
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
    /// Half of the size of the upright box that holds it, which rules out most queries at once.
    pub(super) extent: Vec3,
}

/// How far a ball of radius `margin` gets along the unit vector `direction` before any of the blocks is in its way.
pub fn clear_distance(blocks: &[Block], from: Vec3, direction: Vec3, margin: f32) -> f32 {
    blocks.iter().filter_map(|block| block.distance_along(from, direction, margin)).fold(f32::MAX, f32::min)
}

impl Block {
    pub fn new(centre: Vec3, half_size: Vec3, rotation: Quat) -> Self {
        Self { centre, half_size, rotation, extent: Mat3::from_quat(rotation).abs() * half_size }
    }

    /// A level block covering the spans `x` and `z`.
    pub fn ledge(x: [f32; 2], z: [f32; 2], height: f32) -> Self {
        let (low, high) = (Vec3::new(x[0], 0.0, z[0]), Vec3::new(x[1], height, z[1]));
        Self::new((low + high) / 2.0, (high - low) / 2.0, Quat::IDENTITY)
    }

    /// A slope across the span `x`, from the ground at `z[0]` up to `height` at `z[1]`.
    pub fn ramp(x: [f32; 2], z: [f32; 2], height: f32) -> Self {
        let run = z[1] - z[0];
        let rotation = Quat::from_rotation_x(-atan2(height * run.signum(), run.abs()).to_radians());
        let length = (run * run + height * height).sqrt();
        // Thick enough to leave no hollow under its high end.
        let half_size = Vec3::new(x[1] - x[0], height * length / run.abs(), length) / 2.0;
        Self::under(Vec3::new(x[0] + x[1], height, z[0] + z[1]) / 2.0, half_size, rotation)
    }

    /// A block with the middle of its top at `top`.
    pub fn under(top: Vec3, half_size: Vec3, rotation: Quat) -> Self {
        Self::new(top - rotation * Vec3::Y * half_size.y, half_size, rotation)
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.centre, self.rotation)
    }

    /// The upward normal of its top.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Most blocks are not turned at all, and their queries need no rotation.
    #[inline]
    fn is_square(&self) -> bool {
        self.rotation == Quat::IDENTITY
    }

    /// The height of the block's top on the vertical line through `point`, with its edges grown by `margin`.
    #[inline(always)]
    pub(super) fn top_at(&self, point: Vec3, margin: f32) -> Option<f32> {
        let across = planar(point - self.centre);
        // At a corner that is turned, the margin reaches √2 times as far.
        if self.is_further(across, 1.5 * margin) { None } else { self.top_across(across, margin) }
    }

    /// A quick test of an offset from its centre, which is never wrong when it says yes.
    #[inline(always)]
    fn is_further(&self, offset: Vec3, metres: f32) -> bool {
        offset.abs().cmpgt(self.extent + (metres + 1e-3)).any()
    }

    fn top_across(&self, across: Vec3, margin: f32) -> Option<f32> {
        // The tenth of a millimetre closes the crack that rounding leaves between neighbours.
        let within = |local: Vec3| (local.abs() - self.half_size).with_y(0.0).max_element() <= margin + 1e-4;
        // A character on a level top must read the very same height everywhere.
        if self.is_square() {
            return within(across).then_some(self.centre.y + self.half_size.y);
        }
        let up = self.up();
        if up.y == 1.0 {
            return within(self.rotation.conjugate() * across).then_some(self.centre.y + self.half_size.y);
        }
        let local = self.rotation.conjugate() * across.with_y((self.half_size.y - up.dot(across)) / up.y);
        within(local).then(|| self.centre.y + (self.rotation * local.clamp(-self.half_size, self.half_size)).y)
    }

    /// How far a ray goes along the unit vector `direction` before it comes within about `margin` of the block.
    pub fn distance_along(&self, from: Vec3, direction: Vec3, margin: f32) -> Option<f32> {
        Cuboid::new(self.half_size + margin).cast_ray(&self.pose(), &Ray::new(from, direction), f32::MAX, true)
    }

    /// The point of the block's top that is nearest to `point`.
    fn nearest_on_top(&self, point: Vec3) -> Vec3 {
        let local = self.pose().inverse_transform_point(point).clamp(-self.half_size, self.half_size);
        self.pose().transform_point(local.with_y(self.half_size.y))
    }

    /// The point of the block's top that is nearest to `point` on the plan, however far above or below that is.
    pub(super) fn top_near(&self, point: Vec3) -> Vec3 {
        let up = self.up();
        self.nearest_on_top(point + Vec3::Y * (self.half_size.y - up.dot(point - self.centre)) / up.y)
    }

    /// The level direction that frees a ball from the block, and how far it must go: zero or less if it is free.
    #[inline(always)]
    pub(super) fn way_out(&self, centre: Vec3, radius: f32) -> (Vec3, f32) {
        if self.is_further(centre - self.centre, radius) {
            (Vec3::ZERO, 0.0)
        } else {
            self.way_out_from_near(centre, radius)
        }
    }

    fn way_out_from_near(&self, centre: Vec3, radius: f32) -> (Vec3, f32) {
        let nearest = Cuboid::new(self.half_size).project_point(&self.pose(), centre, true);
        let gap = centre - nearest.point;
        if gap.length() >= radius {
            return (Vec3::ZERO, 0.0);
        }
        if let Some(out) = planar(gap).try_normalize().filter(|_| !nearest.is_inside && planar(gap).length() > 1e-4) {
            return (out, (radius * radius - gap.y * gap.y).sqrt() - planar(gap).length());
        }
        // The centre is in the block or straight above it, so it leaves by the nearest side.
        let [across, along] = self.ways_through_sides(centre, radius);
        if across.1 < along.1 { across } else { along }
    }

    /// The same as `way_out`, through the nearer of its left and right, and of its front and back.
    pub(super) fn ways_through_sides(&self, centre: Vec3, radius: f32) -> [(Vec3, f32); 2] {
        let local = self.pose().inverse_transform_point(centre);
        let inset = self.half_size - local.abs();
        [Vec3::X, Vec3::Z]
            .map(|side| (planar(self.rotation * (side * local.signum())).normalize_or_zero(), inset.dot(side) + radius))
    }
}
