//! Watches the hips and the trunk of the final pose: how they turn, dip and lean, and what of the body is in a wall.

use glam::{Quat, Vec3};

use crate::math::{atan2, damp, planar};
use crate::motion::rig::{self, CHEST, HEAD, HIPS, NECK, UPPER_CHEST};
use crate::pose::WorldPose;
use crate::trace::Side;
use crate::world::World;

/// Long enough to average the sway of each step out of the hips' velocity.
const STEADY_HALF_LIFE: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Trunk {
    hips: Option<(Vec3, Quat)>,
    /// The hips' velocity over the ground, smoothed.
    steady: Vec3,
    /// Every change of that velocity in m/s, and the same with each weighted by the trunk's tilt toward it.
    changed: f64,
    leaned: f64,
    /// The fastest turn, in degrees a second.
    pub spin: f32,
    /// The furthest below their height on straight legs, in metres.
    pub dip: f32,
}

impl Trunk {
    /// `standing` is the hips' height on straight legs.
    pub fn observe(&mut self, pose: &WorldPose, standing: f32, world: &World, dt: f32) {
        let (position, rotation) = (pose.position(HIPS), Quat::from_mat4(&pose.matrix(HIPS)));
        self.dip = self.dip.max(standing - (position.y - world.ground_below(position)));
        let Some((was_at, was_facing)) = self.hips.replace((position, rotation)) else { return };
        let turn = rotation * was_facing.conjugate();
        self.spin = self.spin.max(2.0 * atan2(turn.xyz().length(), turn.w.abs()) / dt);

        let velocity = (position - was_at) / dt;
        let change = damp(self.steady, planar(velocity), STEADY_HALF_LIFE, dt) - self.steady;
        self.steady += change;
        let trunk = pose.position(NECK) - position;
        let tilt = atan2(trunk.dot(change.normalize_or_zero()), trunk.y.abs());
        self.changed += f64::from(change.length());
        self.leaned += f64::from(change.length() * tilt);
    }

    /// The mean tilt into the acceleration, in degrees. A body that has hardly moved has none.
    pub fn lean(&self) -> f32 {
        (self.leaned / self.changed.max(1.0)) as f32
    }
}

/// How deep the body is in a wall, in metres. Each part is a ball about as thick as the mannequin is there.
pub fn depth_in_walls(pose: &WorldPose, end_site: impl Fn(usize) -> Vec3, world: &World) -> f32 {
    if world.is_open(pose.position(HIPS), 1.2) {
        return 0.0;
    }
    let depth = |(joint, along, radius): (usize, f32, f32)| {
        world.depth_in_wall(pose.matrix(joint).transform_point3(end_site(joint) * along), radius)
    };
    let trunk = [(HEAD, 0.45, 0.1), (UPPER_CHEST, 0.0, 0.11), (CHEST, 0.0, 0.1), (HIPS, 0.0, 0.11)];
    let limbs = Side::BOTH.map(rig::joints).into_iter().flat_map(|rig::Joints { arm, leg, toes, .. }| {
        [(arm.end, 0.0, 0.03), (arm.end, 1.0, 0.01), (leg.lower, 0.0, 0.05), (toes, 1.0, 0.005)]
    });
    trunk.into_iter().chain(limbs).map(depth).fold(0.0, f32::max)
}
