//! Our side of the benchmark: the sandbox's own pose code, run for a crowd. Only the `bench` feature builds it.

use glam::{Mat4, Quat, Vec3};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::math::Transform;
use crate::web::Sandbox;
use anim::{Clip, Pose, Skeleton, WorldPose};

/// A joint's key: a quaternion, then a translation.
const KEY: usize = 7;

struct Member {
    time: f32,
    root: Transform,
    world: WorldPose,
}

#[wasm_bindgen]
pub struct Crowd {
    skeleton: Skeleton,
    /// The two that are blended, then the additive.
    clips: Vec<Clip>,
    members: Vec<Member>,
    scratch: [Pose; 2],
}

#[wasm_bindgen]
impl Crowd {
    /// A parent of -1 marks the root. `keys` holds three clips of `seconds` each: key by key, then joint by joint.
    #[wasm_bindgen(constructor)]
    pub fn new(parents: &[i32], keys: &[f32], seconds: f32) -> Self {
        let joints = parents.iter().map(|&parent| ("", usize::try_from(parent).ok(), Transform::IDENTITY));
        let skeleton = Skeleton::new(&joints.collect::<Vec<_>>());
        let poses: Vec<Pose> = keys.chunks(KEY * parents.len()).map(|keys| read_pose(&skeleton, keys)).collect();
        Self {
            clips: poses.chunks(poses.len() / 3).map(|poses| Clip::new(seconds, poses)).collect(),
            members: Vec::new(),
            scratch: [0, 1].map(|_| skeleton.bind_pose().clone()),
            skeleton,
        }
    }

    pub fn add(&mut self, time: f32, x: f32, z: f32) {
        let root = Transform::upright(Vec3::new(x, 0.0, z), 0.0);
        self.members.push(Member { time, root, world: WorldPose::new(&self.skeleton) });
    }

    pub fn update(&mut self, dt: f32, blend: f32, additive: f32) {
        let [pose, other] = &mut self.scratch;
        let seconds = self.clips[0].duration();
        for member in &mut self.members {
            member.time += dt;
            member.time -= seconds * (member.time / seconds).floor();
            self.clips[0].sample(member.time, pose);
            self.clips[1].sample(member.time, other);
            pose.blend(other, blend);
            self.clips[2].sample(member.time, other);
            pose.add(other, additive);
            pose.to_world(member.root, &mut member.world);
        }
    }

    /// Sixteen numbers for each joint of one character.
    pub fn matrices(&self, member: usize) -> Vec<f32> {
        let world = &self.members[member].world;
        (0..self.skeleton.joint_count()).flat_map(|joint| world.matrix(joint).to_cols_array()).collect()
    }
}

fn read_pose(skeleton: &Skeleton, keys: &[f32]) -> Pose {
    let mut pose = skeleton.bind_pose().clone();
    for (joint, key) in keys.chunks(KEY).enumerate() {
        pose.set(joint, Transform { rotation: Quat::from_slice(key), translation: Vec3::from_slice(&key[4..]) });
    }
    pose
}

/// Makes the world matrices of the crowd's members, as a picture would need them. Returns how many there are.
#[wasm_bindgen]
pub fn pose_members(sandbox: &Sandbox) -> usize {
    let matrix = |joint: Transform| Mat4::from_rotation_translation(joint.rotation, joint.translation);
    sandbox.playback.crowd().map(|joints| std::hint::black_box(joints.map(matrix)).len()).sum()
}
