//! One box or bar, and the queries against it.

use glam::{Quat, Vec3};

use crate::math::lerp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ground,
    Block,
    /// A roof or a wall that the creature goes inside of, and that is drawn as glass.
    Pane,
    /// A box that the learner can move.
    Crate,
    /// A round bar along its own X axis.
    Bar,
}

/// A box grown by `radius`. A bar is a box with no height or depth.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub kind: Kind,
    pub centre: Vec3,
    pub half_size: Vec3,
    pub rotation: Quat,
    pub radius: f32,
    /// How far it moved in the last update.
    pub moved: Vec3,
}

/// A ball, or one end of a tapered bone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

/// Where a bone is deepest in a solid.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// Negative if they are apart.
    pub depth: f32,
    /// The way out.
    pub normal: Vec3,
}

impl Overlap {
    pub const NONE: Self = Self { depth: f32::MIN, normal: Vec3::Y };

    pub fn deeper(self, other: Self) -> Self {
        if other.depth > self.depth { other } else { self }
    }
}

impl Solid {
    /// An upright box between two corners.
    pub fn between(kind: Kind, low: Vec3, high: Vec3) -> Self {
        let (centre, half_size) = (low.midpoint(high), (high - low).abs() / 2.0);
        Self { kind, centre, half_size, rotation: Quat::IDENTITY, radius: 0.0, moved: Vec3::ZERO }
    }

    pub fn bar(from: Vec3, to: Vec3, radius: f32) -> Self {
        let (axis, length) = (to - from).normalize_and_length();
        let (half_size, rotation) = (Vec3::X * length / 2.0, Quat::from_rotation_arc(Vec3::X, axis));
        Self { half_size, rotation, radius, ..Self::between(Kind::Bar, from, to) }
    }

    fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.centre)
    }

    /// The distance from the surface, negative inside, and the unit direction in which it grows.
    pub fn distance(&self, point: Vec3) -> (f32, Vec3) {
        let (distance, away) = self.local_distance(self.local(point));
        (distance, self.rotation * away)
    }

    fn local_distance(&self, point: Vec3) -> (f32, Vec3) {
        let outside = point - point.clamp(-self.half_size, self.half_size);
        let length = outside.length();
        if length > 1e-6 {
            return (length - self.radius, outside / length);
        }
        let beyond = point.abs() - self.half_size;
        let face = beyond.max_position();
        (beyond[face] - self.radius, Vec3::AXES[face] * point[face].signum())
    }

    /// How far a ray goes along the unit vector `direction` to the surface, and the normal there.
    /// A ray that starts inside hits at once.
    pub fn ray(&self, from: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let (from, direction) = (self.local(from), self.rotation.conjugate() * direction);
        let hit =
            if self.kind == Kind::Bar { self.ray_to_bar(from, direction) } else { self.ray_to_box(from, direction) };
        hit.map(|(distance, normal)| (distance, self.rotation * normal))
    }

    fn ray_to_box(&self, from: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let (mut enters, mut leaves, mut normal) = (0.0, f32::MAX, -direction);
        for axis in 0..3 {
            let (start, speed, half) = (from[axis], direction[axis], self.half_size[axis]);
            if speed.abs() < 1e-7 {
                if start.abs() > half {
                    return None;
                }
                continue;
            }
            let near = (-half * speed.signum() - start) / speed;
            if near > enters {
                (enters, normal) = (near, Vec3::AXES[axis] * -speed.signum());
            }
            leaves = leaves.min((half * speed.signum() - start) / speed);
        }
        (enters <= leaves).then_some((enters, normal))
    }

    fn ray_to_bar(&self, from: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let (start, across) = (from.with_x(0.0), direction.with_x(0.0));
        let (a, b, c) =
            (across.length_squared(), start.dot(across), start.length_squared() - self.radius * self.radius);
        let root = b * b - a * c;
        if root < 0.0 || a < 1e-7 || (b > 0.0 && c > 0.0) {
            return None;
        }
        let distance = ((-b - root.sqrt()) / a).max(0.0);
        let point = from + direction * distance;
        (point.x.abs() <= self.half_size.x).then(|| (distance, point.with_x(0.0).normalize_or(-direction)))
    }

    /// The distance to a convex solid has one minimum along a line, so halving on its slope finds the deepest point.
    pub fn overlap(&self, from: Ball, to: Ball) -> Overlap {
        let (start, end) = (self.local(from.centre), self.local(to.centre));
        let at = |along: f32| {
            let (distance, normal) = self.local_distance(start.lerp(end, along));
            Overlap { depth: lerp(from.radius, to.radius, along) - distance, normal }
        };
        let deepens = |overlap: Overlap| to.radius - from.radius > overlap.normal.dot(end - start);
        let (first, last) = (at(0.0), at(1.0));
        let mut deepest = first.deeper(last);
        if deepens(first) && !deepens(last) {
            let mut span = [0.0, 1.0];
            for _ in 0..9 {
                let middle = f32::midpoint(span[0], span[1]);
                let here = at(middle);
                span[usize::from(!deepens(here))] = middle;
                deepest = deepest.deeper(here);
            }
        }
        Overlap { normal: self.rotation * deepest.normal, ..deepest }
    }
}
