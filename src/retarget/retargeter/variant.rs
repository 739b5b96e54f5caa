//! Our own mannequin as if it came from a file: rigged in another pose, or with other limbs.

use footwork_files::{Model, Node, Trs};
use glam::{Mat4, Quat, Vec3};

use super::flesh;
use crate::math::Transform;
use crate::params::RetargetParams;
use crate::retarget::humanoid::SIDES;
use crate::rig::{self, HIPS, JOINTS, LEG_BONE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    /// In degrees.
    pub rest_arms: f32,
    pub bone_roll: f32,
    /// As multiples of ours.
    pub legs: f32,
    pub arms: f32,
}

impl Variant {
    pub const PLAIN: Self = Self { rest_arms: 0.0, bone_roll: 0.0, legs: 1.0, arms: 1.0 };

    pub fn of(params: &RetargetParams) -> Self {
        Self { rest_arms: params.rest_arms, bone_roll: params.bone_roll, legs: params.legs, arms: params.arms }
    }

    /// Its skeleton, with a node for each of our joints. As in a VRM, no node is turned at rest unless it is rolled.
    pub fn model(self) -> Model {
        let (skeleton, joints) = (rig::skeleton(), self.rest_joints());
        let placed: [Transform; JOINTS] = std::array::from_fn(|joint| {
            let in_arm = SIDES.iter().any(|side| (side.arm.upper..=side.arm.end).contains(&joint));
            let roll = Quat::from_axis_angle(joints[joint].rotation * Vec3::Y, self.bone_roll.to_radians());
            Transform { rotation: if in_arm { roll } else { Quat::IDENTITY }, ..joints[joint] }
        });
        let node = |joint: usize| {
            let (parent, place) = (skeleton.parent(joint), placed[joint]);
            let Transform { translation, rotation } = parent.map_or(place, |parent| placed[parent].inverse() * place);
            let tip = place.rotation.conjugate() * joints[joint].rotation * rig::end_site(joint);
            Node {
                name: skeleton.name(joint).to_owned(),
                parent,
                rest: Trs { translation, rotation, ..Trs::default() },
                tip: (tip != Vec3::ZERO).then_some(tip),
                ..Node::default()
            }
        };
        Model { nodes: (0..JOINTS).map(node).collect(), order: (0..JOINTS).collect(), ..Model::default() }
    }

    /// For each joint, the matrix that takes a part of the mannequin from that joint's space to where this one rests.
    pub fn parts(self) -> [Mat4; JOINTS] {
        let joints = self.rest_joints();
        std::array::from_fn(|joint| {
            let scale = Vec3::new(1.0, flesh::stretch(joint, |next| self.offset(next)), 1.0);
            Mat4::from_scale_rotation_translation(scale, joints[joint].rotation, joints[joint].translation)
        })
    }

    fn offset(self, joint: usize) -> Vec3 {
        let ours = rig::skeleton().bind_pose().get(joint).translation;
        let mut limbs = SIDES.iter().flat_map(|side| [(side.arm, self.arms), (side.leg, self.legs)]);
        match limbs.find(|(limb, _)| limb.lower == joint || limb.end == joint) {
            Some((_, times)) => ours * times,
            None if joint == HIPS => ours + Vec3::Y * 2.0 * LEG_BONE * (self.legs - 1.0),
            None => ours,
        }
    }

    fn rest_joints(self) -> [Transform; JOINTS] {
        let mut joints = [Transform::IDENTITY; JOINTS];
        for joint in 0..JOINTS {
            let outward = f32::from(joint == SIDES[0].arm.upper) - f32::from(joint == SIDES[1].arm.upper);
            let rotation = Quat::from_rotation_z((outward * self.rest_arms).to_radians());
            let parent = rig::skeleton().parent(joint).map_or(Transform::IDENTITY, |parent| joints[parent]);
            joints[joint] = parent * Transform { rotation, translation: self.offset(joint) };
        }
        joints
    }
}
