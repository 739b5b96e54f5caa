//! The walk down the hierarchy: from each joint's own space to the model's, and on to the world's.

use glam::{Mat4, Quat, Vec3};
use wide::f32x4;

use crate::lane::{Quatx4, WIDTH};
use crate::{Pose, Skeleton, Transform};

/// Each joint's matrix in world space, column-major.
#[derive(Clone, Debug, Default)]
pub struct WorldPose {
    matrices: Vec<[f32x4; 4]>,
}

impl Pose {
    /// One joint in model space, the space that the pose's root is given in.
    pub fn model(&self, joint: usize) -> Transform {
        self.parents[joint].map_or_else(|| self.get(joint), |parent| self.model(parent) * self.get(joint))
    }

    /// The same for its rotation alone, which is a third of the work.
    pub fn model_rotation(&self, joint: usize) -> Quat {
        let own = self.get(joint).rotation;
        self.parents[joint].map_or(own, |parent| self.model_rotation(parent) * own)
    }

    /// The model-space transform that a joint's local transform is relative to.
    pub fn parent_model(&self, joint: usize) -> Transform {
        self.parents[joint].map_or(Transform::IDENTITY, |parent| self.model(parent))
    }

    /// Sets a joint's local rotation so that it has `rotation` in model space.
    pub fn set_model_rotation(&mut self, joint: usize, rotation: Quat) {
        let parent = self.parents[joint].map_or(Quat::IDENTITY, |parent| self.model_rotation(parent));
        self.set_rotation(joint, (parent.conjugate() * rotation).normalize());
    }

    /// Rewrites every rotation against the model instead of the joint's parent. Translations stay as they are.
    pub fn put_in_mesh_space(&mut self) {
        for joint in 0..self.parents.len() {
            if let Some(parent) = self.parents[joint] {
                self.set_rotation(joint, self.get(parent).rotation * self.get(joint).rotation);
            }
        }
    }

    /// Applies an additive whose rotations are in mesh space: each keeps its axis, however its parent has turned.
    pub fn add_in_mesh_space(&mut self, delta: &Self, weight: f32) {
        self.put_in_mesh_space();
        self.add(delta, weight);
        // Children first, while their parents are still in mesh space.
        for (index, parents) in self.parents.chunks(WIDTH).enumerate().rev() {
            let of =
                |slot: usize| parents.get(slot).copied().flatten().map_or(Quat::IDENTITY, |it| self.get(it).rotation);
            let (parents, lane) = (Quatx4::gather([of(0), of(1), of(2), of(3)]), &mut self.lanes[index]);
            lane.rotation = parents.inverse().times(lane.rotation).normalized();
        }
    }

    /// Every joint's world matrix, for a model standing at `root`.
    pub fn to_world(&self, root: Transform, out: &mut WorldPose) {
        let root: [f32x4; 4] =
            bytemuck::cast(Mat4::from_rotation_translation(root.rotation, root.translation).to_cols_array());
        let mut last = root;
        for (index, lane) in self.lanes.iter().enumerate() {
            let [x, y, z, origin] = &lane.columns();
            for slot in 0..WIDTH {
                let joint = index * WIDTH + slot;
                let parent = match self.parents.get(joint) {
                    None => return,
                    Some(None) => root,
                    // Most joints follow their parent, whose matrix is then still in the processor's registers.
                    Some(&Some(parent)) if parent + 1 == joint => last,
                    Some(&Some(parent)) => out.matrices[parent],
                };
                let origin = turned(&parent, origin, slot) + parent[3];
                last = [turned(&parent, x, slot), turned(&parent, y, slot), turned(&parent, z, slot), origin];
                out.matrices[joint] = last;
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
        skeleton.bind_pose().to_world(Transform::IDENTITY, &mut world);
        world
    }

    /// One joint's matrix.
    pub fn matrix(&self, joint: usize) -> Mat4 {
        Mat4::from_cols_array(&bytemuck::cast(self.matrices[joint]))
    }

    /// Where some points that a joint carries are.
    #[inline]
    pub fn points<const N: usize>(&self, joint: usize, local: [Vec3; N]) -> [Vec3; N] {
        let ([x, y, z, origin], splat) = (self.matrices[joint], f32x4::splat);
        local.map(|it| Vec3::from_slice((x * splat(it.x) + y * splat(it.y) + z * splat(it.z) + origin).as_array()))
    }

    /// Where a joint is.
    #[inline]
    pub fn position(&self, joint: usize) -> Vec3 {
        Vec3::from_slice(self.matrices[joint][3].as_array())
    }

    /// Sixteen numbers for each joint.
    pub fn as_floats(&self) -> &[f32] {
        bytemuck::cast_slice(&self.matrices)
    }
}
