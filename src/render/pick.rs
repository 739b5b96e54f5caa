//! Finds what lies under the pointer.

use glam::{Mat4, Vec2, Vec3};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::{Capsule, Cuboid};

use super::Camera;
use super::camera::FAR;
use crate::rig;
use crate::world::Block;

#[derive(Clone, Copy, Debug)]
pub struct Pick {
    /// The joint that moves the bone, and the place where the line of sight meets it.
    pub joint: usize,
    pub point: Vec3,
    /// The unit vector from the eye through the pointer.
    pub direction: Vec3,
}

/// The line from the eye through the pointer.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub eye: Vec3,
    pub direction: Vec3,
}

impl Sight {
    /// `pointer` is measured from the top left corner of a picture of this `size`, in the same unit.
    pub fn new(camera: &Camera, pointer: Vec2, size: Vec2) -> Option<Self> {
        let clip = (pointer / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let through = camera.view_projection(size.x / size.y).inverse().project_point3(clip.extend(0.99));
        Some(Self { eye: camera.eye(), direction: (through - camera.eye()).try_normalize()? })
    }

    pub fn at(self, distance: f32) -> Vec3 {
        self.eye + self.direction * distance
    }

    /// The point under the pointer, in the plane through `anchor` that faces the camera.
    pub fn level_with(anchor: Vec3, camera: &Camera, pointer: Vec2, size: Vec2) -> Option<Vec3> {
        let (sight, ahead) = (Self::new(camera, pointer, size)?, Self::new(camera, size / 2.0, size)?.direction);
        Some(sight.at((anchor - sight.eye).dot(ahead) / sight.direction.dot(ahead)))
    }

    /// How far the line runs before it meets the scene, if it does.
    pub fn to_scene(self, blocks: &[Block]) -> Option<f32> {
        first_hit(self.eye, self.direction, blocks)
    }
}

/// Takes the pointer as [`Sight::new`] does.
pub fn pick_joint(camera: &Camera, joints: &[Mat4], pointer: Vec2, size: Vec2) -> Option<Pick> {
    let sight = Sight::new(camera, pointer, size)?;
    let ray = Ray::new(sight.eye, sight.direction);
    let hits = bones(joints).filter_map(|(joint, from, to)| {
        // A little fatter than the mesh, because the figure is a moving target.
        let radius = if joint < rig::NECK { 0.14 } else { 0.09 };
        Some((joint, Capsule::new(from, to, radius).cast_local_ray(&ray, FAR, true)?))
    });
    let (joint, distance) = hits.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Pick { joint, point: sight.at(distance), direction: sight.direction })
}

/// Where a point of the world is in a picture of this `size`, from its top left corner, if it is in it.
pub fn in_picture(camera: &Camera, point: Vec3, size: Vec2) -> Option<Vec2> {
    projected(camera, point, size).filter(|spot| spot.cmpgt(Vec2::ZERO).all() && spot.cmplt(size).all())
}

/// The same for any point in front of the camera, though it be past the picture's edge.
pub fn projected(camera: &Camera, point: Vec3, size: Vec2) -> Option<Vec2> {
    let clip = camera.view_projection(size.x / size.y) * point.extend(1.0);
    (clip.w > 0.0).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size)
}

/// The distance along a unit vector to the ground plane or the nearest block.
pub(super) fn first_hit(from: Vec3, direction: Vec3, blocks: &[Block]) -> Option<f32> {
    let ray = Ray::new(from, direction);
    let ground = (direction.y < 0.0).then(|| from.y / -direction.y);
    let solids =
        blocks.iter().filter_map(|block| Cuboid::new(block.half_size).cast_ray(&block.pose(), &ray, FAR, true));
    solids.chain(ground).reduce(f32::min)
}

/// Each bone as the joint that moves it and its two ends, in world space.
pub fn bones(joints: &[Mat4]) -> impl Iterator<Item = (usize, Vec3, Vec3)> {
    let at = |joint: usize| joints[joint].w_axis.truncate();
    let links = (0..rig::JOINTS).filter_map(move |child| Some((rig::skeleton().parent(child)?, at(child))));
    let ends = (0..rig::JOINTS)
        .filter(|&joint| rig::end_site(joint) != Vec3::ZERO)
        .map(|joint| (joint, joints[joint].transform_point3(rig::end_site(joint))));
    links.chain(ends).map(move |(joint, end)| (joint, at(joint), end))
}
