//! The spheres and planes that keep the chains out of the body and the ground.

use glam::{Mat4, Vec3};

use super::link::Link;
use super::strand::Strand;
use crate::rig::{self, CHEST, HEAD, HIPS, UPPER_CHEST};
use crate::trace::Side;
use crate::world::Block;

const LEFT: rig::Joints = rig::joints(Side::Left);
const RIGHT: rig::Joints = rig::joints(Side::Right);

/// Each sphere's joint, its centre in that joint's space, and its radius. Where two disagree, the later one wins.
const SPHERES: [(usize, Vec3, f32); 11] = [
    (LEFT.arm.upper, Vec3::new(0.0, -0.13, 0.0), 0.06),
    (RIGHT.arm.upper, Vec3::new(0.0, -0.13, 0.0), 0.06),
    (LEFT.arm.lower, Vec3::new(0.0, 0.02, 0.0), 0.06),
    (RIGHT.arm.lower, Vec3::new(0.0, 0.02, 0.0), 0.06),
    (HIPS, Vec3::new(0.0, 0.01, 0.015), 0.135),
    (rig::SPINE, Vec3::new(0.0, 0.03, 0.03), 0.125),
    (CHEST, Vec3::new(0.0, 0.04, 0.025), 0.135),
    (UPPER_CHEST, Vec3::new(0.07, 0.05, 0.0), 0.11),
    (UPPER_CHEST, Vec3::new(-0.07, 0.05, 0.0), 0.11),
    (rig::NECK, Vec3::new(0.0, 0.03, 0.0), 0.06),
    (HEAD, Vec3::new(0.0, 0.085, 0.008), 0.098),
];
/// The first of the spheres that are the trunk and the head.
const TRUNK: usize = 4;
/// How far behind the upper chest the cape's plane lies. Unlike a sphere, it cannot be slipped round.
/// It runs down toward the hips, so that the cape follows a bent back.
const BACK: f32 = 0.104;

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub point: Vec3,
    /// A unit vector, toward the free side.
    pub normal: Vec3,
}

/// The body's, in world space.
#[derive(Clone, Copy, Debug)]
pub struct Colliders {
    /// Each centre and radius.
    pub spheres: [(Vec3, f32); SPHERES.len()],
    pub back: Plane,
}

impl Colliders {
    /// Takes the world matrix of each joint.
    pub fn on(joint: impl Fn(usize) -> Mat4) -> Self {
        let chest = joint(UPPER_CHEST);
        let (behind, spine) = (-chest.z_axis.truncate(), (chest.w_axis - joint(HIPS).w_axis).truncate());
        Self {
            spheres: SPHERES.map(|(carrier, centre, radius)| (joint(carrier).transform_point3(centre), radius)),
            back: Plane {
                point: chest.transform_point3(Vec3::NEG_Z * BACK),
                normal: behind.reject_from(spine).normalize_or(behind),
            },
        }
    }

    /// Swings a link that hangs from `pivot` out of the body.
    pub(super) fn push_out(&self, link: &mut Link, pivot: Vec3, strand: &Strand) {
        // Leaving one sphere can enter the next.
        for _ in 0..3 {
            let before = link.direction;
            for (centre, radius) in &self.spheres {
                link.keep_outside(centre - pivot, radius + strand.radius, strand.link);
            }
            if strand.is_cloth() {
                self.back.push_out(link, pivot, strand);
            }
            if link.direction.distance_squared(before) < 0.01 {
                return;
            }
        }
    }

    /// How deep a point is in the trunk or the head, in metres.
    pub(super) fn depth(&self, point: Vec3) -> f32 {
        self.spheres[TRUNK..].iter().map(|(centre, radius)| radius - point.distance(*centre)).fold(0.0, f32::max)
    }
}

impl Plane {
    pub(super) const FLOOR: Self = Self { point: Vec3::ZERO, normal: Vec3::Y };

    /// The plane that touches a block where it is nearest to `point`, or `None` from inside it.
    pub(super) fn touching(block: &Block, point: Vec3) -> Option<Self> {
        let local = block.rotation.conjugate() * (point - block.centre);
        let gap = block.rotation * (local - local.clamp(-block.half_size, block.half_size));
        Some(Self { point: point - gap, normal: gap.try_normalize()? })
    }

    pub(super) fn height_of(&self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }

    pub(super) fn push_out(&self, link: &mut Link, pivot: Vec3, strand: &Strand) {
        link.keep_within(self.normal, (strand.radius - self.height_of(pivot)) / strand.link);
    }
}
