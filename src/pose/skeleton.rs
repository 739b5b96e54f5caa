//! The joint hierarchy, and the walk down it from local transforms to world matrices.

use glam::{Mat4, Quat, Vec3};
use wide::f32x4;

use super::Pose;
use super::lane::{Quatx4, WIDTH};
use crate::math::Transform;

/// Joints in a flat list, parents before children.
#[derive(Clone, Debug)]
pub struct Skeleton {
    names: Vec<String>,
    parents: Vec<Option<usize>>,
    bind: Pose,
}

/// Each joint's matrix in world space, column-major.
#[derive(Clone, Debug)]
pub struct WorldPose {
    matrices: Vec<[f32x4; 4]>,
}

impl Skeleton {
    /// Takes each joint's name, parent and bind transform in that parent's space.
    pub fn new(joints: &[(&str, Option<usize>, Transform)]) -> Self {
        let mut bind = Pose::identity(joints.len());
        for (joint, &(name, parent, transform)) in joints.iter().enumerate() {
            assert!(parent.is_none_or(|parent| parent < joint), "{name} comes before its parent");
            bind.set(joint, transform);
        }
        Self {
            names: joints.iter().map(|joint| joint.0.to_owned()).collect(),
            parents: joints.iter().map(|joint| joint.1).collect(),
            bind,
        }
    }

    pub fn joint_count(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, joint: usize) -> &str {
        &self.names[joint]
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.parents[joint]
    }

    pub fn bind_pose(&self) -> &Pose {
        &self.bind
    }

    /// One joint in model space, the space that the pose's root is given in.
    pub fn model(&self, pose: &Pose, joint: usize) -> Transform {
        self.parents[joint].map_or_else(|| pose.get(joint), |parent| self.model(pose, parent) * pose.get(joint))
    }

    /// The model-space transform that a joint's local transform is relative to.
    pub fn parent_model(&self, pose: &Pose, joint: usize) -> Transform {
        self.parents[joint].map_or(Transform::IDENTITY, |parent| self.model(pose, parent))
    }

    /// Sets a joint's local rotation so that it has `rotation` in model space.
    pub fn set_model_rotation(&self, pose: &mut Pose, joint: usize, rotation: Quat) {
        let parent = self.parent_model(pose, joint).rotation;
        pose.set_rotation(joint, (parent.conjugate() * rotation).normalize());
    }

    /// Rewrites every rotation against the model instead of the joint's parent. Translations stay as they are.
    pub fn to_mesh_space(&self, pose: &mut Pose) {
        for (joint, parent) in self.parents.iter().enumerate() {
            if let Some(parent) = *parent {
                pose.set_rotation(joint, pose.get(parent).rotation * pose.get(joint).rotation);
            }
        }
    }

    /// Applies an additive whose rotations are in mesh space: each keeps its axis, however its parent has turned.
    pub fn add_in_mesh_space(&self, pose: &mut Pose, delta: &Pose, weight: f32) {
        self.to_mesh_space(pose);
        pose.add(delta, weight);
        // Children first, while their parents are still in mesh space.
        for (index, parents) in self.parents.chunks(WIDTH).enumerate().rev() {
            let of =
                |slot: usize| parents.get(slot).copied().flatten().map_or(Quat::IDENTITY, |it| pose.get(it).rotation);
            let (parents, lane) = (Quatx4::gather([of(0), of(1), of(2), of(3)]), &mut pose.lanes[index]);
            lane.rotation = parents.inverse().times(lane.rotation).normalized();
        }
    }

    /// Every joint's world matrix, for a model standing at `root`.
    pub fn to_world(&self, pose: &Pose, root: Transform, out: &mut WorldPose) {
        let root: [f32x4; 4] =
            bytemuck::cast(Mat4::from_rotation_translation(root.rotation, root.translation).to_cols_array());
        for (index, (lane, parents)) in pose.lanes.iter().zip(self.parents.chunks(WIDTH)).enumerate() {
            let local = lane.columns();
            for (slot, parent) in parents.iter().enumerate() {
                let parent = parent.map_or(&root, |parent| &out.matrices[parent]);
                let [x, y, z, origin] = &local;
                let origin = turned(parent, origin, slot) + parent[3];
                out.matrices[index * WIDTH + slot] =
                    [turned(parent, x, slot), turned(parent, y, slot), turned(parent, z, slot), origin];
            }
        }
    }
}

/// One joint's vector, out of four side by side, in the axes of `matrix`.
#[inline(always)]
fn turned(matrix: &[f32x4; 4], [x, y, z]: &[[f32; WIDTH]; 3], slot: usize) -> f32x4 {
    matrix[0] * f32x4::splat(x[slot]) + matrix[1] * f32x4::splat(y[slot]) + matrix[2] * f32x4::splat(z[slot])
}

impl WorldPose {
    /// The bind pose at the origin.
    pub fn new(skeleton: &Skeleton) -> Self {
        let mut world = Self { matrices: vec![[f32x4::ZERO; 4]; skeleton.joint_count()] };
        skeleton.to_world(skeleton.bind_pose(), Transform::IDENTITY, &mut world);
        world
    }

    pub fn matrix(&self, joint: usize) -> Mat4 {
        Mat4::from_cols_array(&bytemuck::cast(self.matrices[joint]))
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        Vec3::from_slice(self.matrices[joint][3].as_array())
    }

    /// Sixteen numbers for each joint.
    pub fn as_floats(&self) -> &[f32] {
        bytemuck::cast_slice(&self.matrices)
    }
}
