//! The ragdoll's anatomy: which joints are simulated, and their masses, shapes, ranges and strengths.

use std::sync::LazyLock;

use glam::{Quat, Vec3, vec3};

use crate::math::Transform;
use crate::math::atan2;
use crate::rig::{self, CHEST, HEAD, HIPS, NECK, SPINE, UPPER_CHEST};
use crate::trace::Side;

pub const SEGMENTS: usize = 16;
/// The index of the segment that all others hang from.
pub const PELVIS: usize = 0;
/// Kilograms.
pub const BODY_MASS: f32 = 70.0;

/// Each segment's transform in the physics world.
pub type Frames = [Transform; SEGMENTS];

/// A capsule in the space of `joint`.
pub struct Flesh {
    pub joint: usize,
    pub ends: [Vec3; 2],
    pub radius: f32,
}

/// The parts of the body that share a blend weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Hips,
    Trunk,
    Head,
    Arm(Side),
    Leg(Side),
}

/// One rigid body. It also carries the joints below its own that are not simulated, such as the toes.
pub struct Segment {
    pub joint: usize,
    /// Kilograms.
    pub mass: f32,
    pub flesh: Vec<Flesh>,
    /// The least and greatest turn from the bind pose, in degrees about X, Y and Z. An axis with no range is locked.
    pub range: [Vec3; 2],
    /// Where the joint settles when nothing but muscle tone moves it, in the same terms.
    pub relaxed: Vec3,
    /// The share of the drives' stiffness and damping that the joint gets.
    pub strength: f32,
    pub region: Region,
}

/// A joint's rotation is measured from the middle of its range, where the three axes disturb each other least.
impl Segment {
    pub fn middle(&self) -> Quat {
        turn((self.range[0] + self.range[1]) / 2.0)
    }

    /// Degrees either way from the middle.
    pub fn half_range(&self) -> Vec3 {
        (self.range[1] - self.range[0]) / 2.0
    }

    /// The degrees by which a rotation from the middle is outside the range, on its worst axis.
    pub fn past_limit(&self, rotation: Quat) -> f32 {
        (limit_angles(rotation).abs() - self.half_range()).max_element().max(0.0)
    }
}

/// The rotation with this vector, whose length is in degrees.
pub fn turn(degrees: Vec3) -> Quat {
    Quat::from_scaled_axis(degrees.map(f32::to_radians))
}

/// A rotation's degrees about each axis, as rapier's limits measure them.
pub fn limit_angles(rotation: Quat) -> Vec3 {
    (rotation.xyz() * rotation.w.signum()).map(|part| 2.0 * atan2(part, rotation.w.abs()))
}

/// The inverse of `limit_angles`.
pub fn from_limit_angles(degrees: Vec3) -> Quat {
    Quat::from_vec4(degrees.map(|angle| libm::tanf(angle.to_radians() / 2.0)).extend(1.0)).normalize()
}

/// A rotation vector written for the left side, as it is on `side`.
pub fn mirrored(degrees: Vec3, side: Side) -> Vec3 {
    degrees * vec3(1.0, -side.sign(), -side.sign())
}

/// Parents come before children.
pub fn segments() -> &'static [Segment] {
    static TABLE: LazyLock<Vec<Segment>> =
        LazyLock::new(|| trunk().into_iter().chain(Side::BOTH.into_iter().flat_map(limbs)).collect());
    &TABLE
}

/// The segment that carries a joint.
pub fn segment_of(joint: usize) -> usize {
    let own = segments().iter().position(|segment| segment.joint == joint);
    own.unwrap_or_else(|| rig::skeleton().parent(joint).map_or(PELVIS, segment_of))
}

pub fn parent_of(segment: usize) -> Option<usize> {
    rig::skeleton().parent(segments()[segment].joint).map(segment_of)
}

/// How many joints lie between two segments.
pub fn joints_between(a: usize, b: usize) -> u32 {
    match parent_of(a.max(b)) {
        Some(parent) if a != b => 1 + joints_between(a.min(b), parent),
        _ => 0,
    }
}

/// Masses are Zatsiorsky's percentages for a man.
fn segment(joint: usize, percent: f32, strength: f32, range: [Vec3; 2], flesh: Vec<Flesh>) -> Segment {
    let mass = BODY_MASS * percent / 100.0;
    Segment { joint, mass, flesh, range, relaxed: Vec3::ZERO, strength, region: Region::Trunk }
}

fn trunk() -> [Segment; 4] {
    let across = |joint, y, x: f32, radius| Flesh { joint, ends: [vec3(-x, y, 0.0), vec3(x, y, 0.0)], radius };
    let skull = Flesh { joint: HEAD, ends: [vec3(0.0, 0.04, 0.01), vec3(0.0, 0.085, 0.01)], radius: 0.095 };
    // The spine's range is shared between two joints.
    let back = [vec3(-15.0, -20.0, -17.5), vec3(37.5, 20.0, 17.5)];
    let neck = vec3(45.0, 70.0, 45.0);
    let seat = vec![across(HIPS, -0.03, 0.06, 0.11)];
    let ribs = vec![across(CHEST, 0.07, 0.045, 0.11), across(UPPER_CHEST, 0.05, 0.07, 0.11)];
    [
        Segment { region: Region::Hips, ..segment(HIPS, 11.2, 1.0, [Vec3::ZERO; 2], seat) },
        segment(SPINE, 16.3, 1.0, back, vec![across(SPINE, 0.06, 0.035, 0.1)]),
        segment(CHEST, 16.0, 1.0, back, ribs),
        Segment {
            relaxed: vec3(5.0, -25.0, 0.0),
            region: Region::Head,
            ..segment(NECK, 6.9, 0.15, [-neck, neck], vec![skull])
        },
    ]
}

/// Written for the left. About X, a positive turn swings a hanging limb back; about Z, outward.
fn limbs(side: Side) -> [Segment; 6] {
    let rig::Joints { arm, leg, toes, .. } = rig::joints(side);
    let down = |joint, from: f32, to: f32, radius| Flesh { joint, ends: [Vec3::Y * -from, Vec3::Y * -to], radius };
    let ahead = |joint, y, z: [f32; 2], radius| Flesh { joint, ends: z.map(|z| vec3(0.0, y, z)), radius };
    let foot = vec![ahead(leg.end, -0.045, [-0.04, 0.12], 0.035), ahead(toes, 0.02, [0.0, 0.05], 0.02)];

    let shoulder = [vec3(-140.0, -45.0, -10.0), vec3(55.0, 45.0, 120.0)];
    let hip = [vec3(-120.0, -45.0, -25.0), vec3(20.0, 45.0, 45.0)];
    // The forearm's twist is given to the wrist.
    let wrist = [vec3(-25.0, -80.0, -70.0), vec3(25.0, 60.0, 75.0)];
    let ankle = [vec3(-20.0, -15.0, -15.0), vec3(50.0, 15.0, 15.0)];
    let upper_arm = segment(arm.upper, 2.7, 0.2, shoulder, vec![down(arm.upper, 0.02, 0.27, 0.048)]);
    let lower_arm =
        segment(arm.lower, 1.6, 0.1, [Vec3::X * -150.0, Vec3::ZERO], vec![down(arm.lower, 0.01, 0.25, 0.04)]);
    let hand = segment(arm.end, 0.6, 0.04, wrist, vec![down(arm.end, 0.03, 0.145, 0.025)]);
    let thigh = segment(leg.upper, 14.2, 1.0, hip, vec![down(leg.upper, 0.07, 0.38, 0.072)]);
    let shank = segment(leg.lower, 4.3, 0.5, [Vec3::ZERO, Vec3::X * 140.0], vec![down(leg.lower, 0.01, 0.41, 0.052)]);
    // One side curls more than the other, or a square blow would fell the body like a plank.
    let curl = if side == Side::Left { 1.0 } else { 0.5 };
    let left = [
        (upper_arm, Region::Arm(side), vec3(-55.0 * curl, 0.0, 45.0)),
        (lower_arm, Region::Arm(side), Vec3::X * -80.0 * curl),
        (hand, Region::Arm(side), Vec3::ZERO),
        (thigh, Region::Leg(side), vec3(-40.0 * curl, 8.0, 12.0)),
        (shank, Region::Leg(side), Vec3::X * 60.0 * curl),
        (segment(leg.end, 1.4, 0.08, ankle, foot), Region::Leg(side), Vec3::X * 20.0),
    ];
    left.map(|(segment, region, relaxed)| {
        let [a, b] = segment.range.map(|end| mirrored(end, side));
        Segment { range: [a.min(b), a.max(b)], relaxed: mirrored(relaxed, side), region, ..segment }
    })
}
