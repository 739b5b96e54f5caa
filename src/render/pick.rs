//! Finds the part of the body under the pointer.

use glam::{Mat4, Vec2, Vec3};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::Capsule;

use super::Camera;
use super::camera::FAR;
use crate::motion::rig;

#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub joint: usize,
    /// The unit vector from the eye through the pointer.
    pub direction: Vec3,
}

/// `pointer` is measured from the top left corner of a picture of this `size`, in the same unit.
pub fn pick_joint(camera: &Camera, joints: &[Mat4], pointer: Vec2, size: Vec2) -> Option<Pick> {
    let clip = (pointer / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
    let eye = camera.eye();
    let through = camera.view_projection(size.x / size.y).inverse().project_point3(clip.extend(0.99));
    let ray = Ray::new(eye, (through - eye).try_normalize()?);
    let hits = bones(joints).filter_map(|(joint, from, to)| {
        // A little fatter than the mesh, because the figure is a moving target.
        let radius = if joint < rig::NECK { 0.14 } else { 0.09 };
        Some((joint, Capsule::new(from, to, radius).cast_local_ray(&ray, FAR, true)?))
    });
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(joint, _)| Pick { joint, direction: ray.dir })
}

/// Each bone as the joint that moves it and its two ends, in world space.
pub(super) fn bones(joints: &[Mat4]) -> impl Iterator<Item = (usize, Vec3, Vec3)> {
    let at = |joint: usize| joints[joint].w_axis.truncate();
    let links = (0..rig::JOINTS).filter_map(move |child| Some((rig::skeleton().parent(child)?, at(child))));
    let ends = (0..rig::JOINTS)
        .filter(|&joint| rig::end_site(joint) != Vec3::ZERO)
        .map(|joint| (joint, joints[joint].transform_point3(rig::end_site(joint))));
    links.chain(ends).map(move |(joint, end)| (joint, at(joint), end))
}
