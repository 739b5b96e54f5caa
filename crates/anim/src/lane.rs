//! Four joints side by side, so that one instruction works on all four.
//!
//! Only exactly rounded operations appear here (no fused multiply-add, no approximate reciprocal),
//! so SSE, NEON and WebAssembly agree to the bit. glam's own SIMD types would not serve, since a deterministic physics
//! engine in the same build makes them scalar.

use glam::{Quat, Vec3};
use wide::f32x4;

pub const WIDTH: usize = 4;

pub type Vec3x4 = [f32x4; 3];

/// Four quaternions, as x, y, z and w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quatx4(pub [f32x4; 4]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    pub rotation: Quatx4,
    pub translation: Vec3x4,
}

#[inline(always)]
pub fn map3(each: impl Fn(usize) -> f32x4) -> Vec3x4 {
    [each(0), each(1), each(2)]
}

/// The share of the straight line between two rotations that turns `share` of the way. `cosine` is their dot product.
#[inline(always)]
fn evened(share: f32x4, cosine: f32x4) -> f32x4 {
    let apart = f32x4::ONE - cosine;
    let bend = apart * (f32x4::splat(0.655) + apart * f32x4::splat(0.26));
    // Past its ends the line lags instead, and the cubic would run away.
    let inside = share.max(f32x4::ZERO).min(f32x4::ONE);
    share + bend * (inside * (inside - f32x4::HALF) * (inside - f32x4::ONE))
}

impl Quatx4 {
    pub const IDENTITY: Self = Self([f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ONE]);

    #[inline(always)]
    pub fn gather([a, b, c, d]: [Quat; WIDTH]) -> Self {
        let columns = [[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z], [a.w, b.w, c.w, d.w]];
        Self(bytemuck::cast(columns))
    }

    #[inline(always)]
    fn map(each: impl Fn(usize) -> f32x4) -> Self {
        Self([each(0), each(1), each(2), each(3)])
    }

    #[inline(always)]
    fn dot(self, other: Self) -> f32x4 {
        let (a, b) = (self.0, other.0);
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    }

    #[inline(always)]
    pub fn normalized(self) -> Self {
        let scale = f32x4::ONE / self.dot(self).sqrt();
        Self::map(|i| self.0[i] * scale)
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([-x, -y, -z, w])
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let ([ax, ay, az, aw], [bx, by, bz, bw]) = (self.0, other.0);
        Self([
            aw * bx + ax * bw + ay * bz - az * by,
            aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw,
            aw * bw - ax * bx - ay * by - az * bz,
        ])
    }

    /// The same rotations, negated where that brings them nearer `other`, so that a blend goes the short way.
    #[inline(always)]
    pub fn nearest_to(self, other: Self) -> Self {
        let sign = self.dot(other) & f32x4::splat(-0.0);
        Self::map(|i| self.0[i] ^ sign)
    }

    /// A straight line between two rotations on the same side of the sphere. It cuts through the sphere, so the result
    /// has yet to be normalised.
    #[inline(always)]
    pub fn lerp(self, to: Self, share: f32x4) -> Self {
        Self::map(|i| self.0[i] + (to.0[i] - self.0[i]) * share)
    }

    /// Once normalised, a slerp: the short way at an even pace, but without trigonometry. A straight line hurries through its
    /// middle, so `share` is bent by a cubic first; the error stays under 0.1° for rotations up to 120° apart.
    #[inline(always)]
    pub fn lerp_evenly(self, to: Self, share: f32x4) -> Self {
        let cosine = self.dot(to);
        let share = evened(share, cosine.abs());
        Self::map(|i| self.0[i] * (f32x4::ONE - share) + to.0[i] * share.flipsign(cosine))
    }

    /// `IDENTITY.lerp_evenly(self, share)`, without the products that are zero.
    #[inline(always)]
    pub fn part(self, share: f32x4) -> Self {
        let [x, y, z, w] = self.0;
        let share = evened(share, w.abs());
        let signed = share.flipsign(w);
        Self([x * signed, y * signed, z * signed, f32x4::ONE - share + w * signed])
    }

    /// Axis times tan(angle / 4): a rotation as a vector that can be scaled and added, with no trigonometry.
    #[inline(always)]
    pub fn to_vector(self) -> Vec3x4 {
        let short = self.nearest_to(Self::IDENTITY).0;
        let scale = f32x4::ONE / (f32x4::ONE + short[3]);
        map3(|i| short[i] * scale)
    }

    #[inline(always)]
    pub fn from_vector(v: Vec3x4) -> Self {
        let square = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
        let scale = f32x4::splat(2.0) / (f32x4::ONE + square);
        Self([v[0] * scale, v[1] * scale, v[2] * scale, scale - f32x4::ONE])
    }
}

impl Lane {
    pub const IDENTITY: Self = Self { rotation: Quatx4::IDENTITY, translation: [f32x4::ZERO; 3] };

    #[inline(always)]
    pub fn rotation(&self, slot: usize) -> Quat {
        let part = |i: usize| self.rotation.0[i].as_array()[slot];
        Quat::from_xyzw(part(0), part(1), part(2), part(3))
    }

    #[inline(always)]
    pub fn translation(&self, slot: usize) -> Vec3 {
        let part = |i: usize| self.translation[i].as_array()[slot];
        Vec3::new(part(0), part(1), part(2))
    }

    #[inline(always)]
    pub fn set_rotation(&mut self, slot: usize, to: Quat) {
        let [x, y, z, w] = &mut self.rotation.0;
        (x.as_mut_array()[slot], y.as_mut_array()[slot]) = (to.x, to.y);
        (z.as_mut_array()[slot], w.as_mut_array()[slot]) = (to.z, to.w);
    }

    #[inline(always)]
    pub fn set_translation(&mut self, slot: usize, to: Vec3) {
        let [x, y, z] = &mut self.translation;
        (x.as_mut_array()[slot], y.as_mut_array()[slot], z.as_mut_array()[slot]) = (to.x, to.y, to.z);
    }

    #[inline(always)]
    pub fn translation_toward(&self, to: &Self, share: f32x4) -> Vec3x4 {
        map3(|i| self.translation[i] + (to.translation[i] - self.translation[i]) * share)
    }

    /// Its rotations have yet to be normalised.
    #[inline(always)]
    pub fn blend(&self, to: &Self, share: f32x4) -> Self {
        Self {
            rotation: self.rotation.lerp_evenly(to.rotation, share),
            translation: self.translation_toward(to, share),
        }
    }

    /// A share of an additive, which has yet to be normalised too.
    #[inline(always)]
    pub fn part(&self, share: f32x4) -> Self {
        Self { rotation: self.rotation.part(share), translation: map3(|i| self.translation[i] * share) }
    }

    /// The weights add up to 1, and the rotations are on the same side of the sphere.
    #[inline(always)]
    pub fn weighted_sum([a, b, c, d]: [&Self; 4], weights: [f32x4; 4]) -> Self {
        let sum = |part: &dyn Fn(&Self) -> f32x4| {
            part(a) * weights[0] + part(b) * weights[1] + part(c) * weights[2] + part(d) * weights[3]
        };
        Self {
            rotation: Quatx4::map(|i| sum(&|lane| lane.rotation.0[i])).normalized(),
            translation: map3(|i| sum(&|lane| lane.translation[i])),
        }
    }

    /// The change that takes `base` to this lane, in the parent's space.
    #[inline(always)]
    pub fn minus(&self, base: &Self) -> Self {
        Self {
            rotation: self.rotation.times(base.rotation.inverse()),
            translation: map3(|i| self.translation[i] - base.translation[i]),
        }
    }

    #[inline(always)]
    pub fn plus(&self, delta: &Self) -> Self {
        Self {
            rotation: delta.rotation.times(self.rotation),
            translation: map3(|i| self.translation[i] + delta.translation[i]),
        }
    }

    /// The three axes and the origin of each joint's matrix, indexed by column, row and slot.
    #[inline(always)]
    pub fn columns(&self) -> [[[f32; WIDTH]; 3]; 4] {
        let [x, y, z, w] = self.rotation.0;
        let (x2, y2, z2, one) = (x + x, y + y, z + z, f32x4::ONE);
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        bytemuck::cast([
            [one - yy - zz, xy + wz, xz - wy],
            [xy - wz, one - xx - zz, yz + wx],
            [xz + wy, yz - wx, one - xx - yy],
            self.translation,
        ])
    }
}
