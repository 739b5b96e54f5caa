//! What the physics shows of itself to the overlays, as plain data in world space.

use glam::{Mat4, Quat, Vec3};

use super::engine::Contact;
use super::history::{Shown, joint_frames};
use super::segments::{BODY_MASS, Region, Segment, from_limit_angles, segments};
use super::{Phase, Ragdoll};
use crate::math::Transform;
use crate::rig::{self, JOINTS};

#[derive(Clone, Debug, Default)]
pub struct PhysicsView {
    /// The joints of the simulated body, and of the pose that its drives pull toward, while there is one.
    pub simulated: Option<[Mat4; JOINTS]>,
    pub target: Option<[Mat4; JOINTS]>,
    pub contacts: Vec<Contact>,
    /// The joint that is grabbed, and where the hand that drags it is.
    pub grab: Option<(usize, Vec3)>,
    /// Each ball's place and radius.
    pub balls: Vec<(Transform, f32)>,
}

/// One of a segment's collision shapes.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub ends: [Vec3; 2],
    pub radius: f32,
    pub(super) segment: usize,
}

/// The directions that one bone may take.
pub struct Limit {
    pub joint: Vec3,
    /// Unit vectors: round the edge of the range, and along the bone as it is.
    pub edge: Vec<Vec3>,
    pub bone: Vec3,
    /// The degrees by which the joint is outside its range.
    pub past: f32,
}

impl Capsule {
    pub fn centre(&self) -> Vec3 {
        self.ends[0].midpoint(self.ends[1])
    }
}

impl Ragdoll {
    /// The figure is drawn between two ticks, so the bodies are moved by `shift` to stay with it.
    pub fn view(&self, shift: Vec3) -> PhysicsView {
        let matrices = |shown: &Shown| {
            let frames = joint_frames(&shown.pose, shown.root);
            frames.map(|frame| Mat4::from_rotation_translation(frame.rotation, frame.translation + shift))
        };
        let mut view =
            PhysicsView { grab: self.grab.as_ref().map(|grab| (grab.joint, grab.hand().value)), ..Default::default() };
        let (body, target) = match (&self.phase, &self.stagger) {
            (Phase::Down(fall), _) => (&fall.body, &fall.target),
            (_, Some(stagger)) => (&stagger.body, &stagger.clip),
            _ => return view,
        };
        let mut simulated = self.history.last().clone();
        body.write(&mut simulated.pose, simulated.root);
        (view.simulated, view.target) = (Some(matrices(&simulated)), Some(matrices(target)));
        view.contacts = body.physics.contacts().collect();
        view
    }
}

/// The collision shapes of a figure, given each joint's world matrix.
pub fn capsules(joints: &[Mat4]) -> impl Iterator<Item = Capsule> {
    segments().iter().enumerate().flat_map(move |(segment, anatomy)| {
        anatomy.flesh.iter().map(move |flesh| {
            let ends = flesh.ends.map(|end| joints[flesh.joint].transform_point3(end));
            Capsule { ends, radius: flesh.radius, segment }
        })
    })
}

pub fn centre_of_mass(joints: &[Mat4]) -> Vec3 {
    let hips = joints[rig::HIPS].w_axis.truncate();
    let moment = |capsule: Capsule| {
        let segment = &segments()[capsule.segment];
        (capsule.centre() - hips) * segment.mass / segment.flesh.len() as f32
    };
    hips + capsules(joints).map(moment).sum::<Vec3>() / BODY_MASS
}

/// The range of each simulated joint of a figure.
pub fn limits(joints: &[Mat4]) -> impl Iterator<Item = Limit> {
    let rotation = |joint: usize| Quat::from_mat4(&joints[joint]).normalize();
    segments().iter().filter_map(move |segment| {
        let middle = rotation(rig::skeleton().parent(segment.joint)?) * segment.middle();
        let (own, along) = (rotation(segment.joint), bone_axis(segment));
        Some(Limit {
            joint: joints[segment.joint].w_axis.truncate(),
            edge: edge_of_swing(segment, along).map(|swing| middle * swing * along).collect(),
            bone: own * along,
            past: segment.past_limit(middle.conjugate() * own),
        })
    })
}

/// The way that a segment points, in its own space.
fn bone_axis(segment: &Segment) -> Vec3 {
    match segment.region {
        Region::Leg(side) if segment.joint == rig::joints(side).leg.end => Vec3::Z,
        Region::Arm(_) | Region::Leg(_) => Vec3::NEG_Y,
        _ => Vec3::Y,
    }
}

/// The rotations round the limits of the two axes that swing the bone. The third only twists it.
fn edge_of_swing(segment: &Segment, along: Vec3) -> impl Iterator<Item = Quat> {
    const POINTS_A_SIDE: usize = 8;
    let half = segment.half_range() * (Vec3::ONE - along.abs());
    let (first, second) = (half * Vec3::X, half.with_x(0.0));
    let corners = [first + second, second - first, -first - second, first - second];
    (0..=4 * POINTS_A_SIDE).map(move |point| {
        let (side, share) = (point / POINTS_A_SIDE, (point % POINTS_A_SIDE) as f32 / POINTS_A_SIDE as f32);
        from_limit_angles(corners[side % 4].lerp(corners[(side + 1) % 4], share))
    })
}
