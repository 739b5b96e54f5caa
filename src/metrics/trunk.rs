//! Watches the hips and the trunk of the final pose: how they travel, turn, dip and lean, and what of the body is in a
//! wall.

use glam::{Quat, Vec3};

use super::Sighting;
use crate::math::{Recent, atan2, damp, planar};
use crate::rig::{self, CHEST, HEAD, HIPS, NECK, UPPER_CHEST};
use crate::trace::Side;
use crate::world::World;
use anim::WorldPose;

/// Long enough to average most of the sway of each step out of the hips' velocity.
const STEADY_HALF_LIFE: f32 = 0.1;
/// In m/s: more than the sway that is left. If it counted as acceleration, steady running would thin out the lean.
const SWAY: f32 = 0.2;

/// Lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hips {
    /// The last place, and the origin that it is counted from.
    last: Option<(Vec3, Vec3)>,
    rotations: Recent<Quat>,
    /// The largest turn in a frame, in degrees.
    pub spin: f32,
    /// The furthest below their height on straight legs.
    pub dip: f32,
    pub travel: f64,
    /// Their distance from the capsule, summed over time, and that time.
    strayed: f64,
    seconds: f64,
}

impl Hips {
    /// Returns their step over the ground, if they have been seen before. The pose is counted from `origin`, and
    /// `standing` is their height on straight legs.
    pub fn observe(&mut self, pose: &WorldPose, origin: Vec3, standing: f32, seen: &Sighting) -> Option<Vec3> {
        let position = pose.position(HIPS);
        self.dip = self.dip.max(standing - (position.y - seen.world.ground_below(origin + position)));
        self.rotations.push(Quat::from_mat4(&pose.matrix(HIPS)), seen.dt);
        self.spin = self.spin.max(self.rotations.turn());
        self.strayed += f64::from(planar(position - (seen.capsule - origin)).length() * seen.dt);
        self.seconds += f64::from(seen.dt);

        let (was_at, old_origin) = self.last.replace((position, origin))?;
        let step = planar(position - was_at + (origin - old_origin));
        self.travel += f64::from(step.length());
        Some(step)
    }

    /// Their height in the world.
    pub fn height(&self) -> Option<f32> {
        self.last.map(|(position, _)| position.y)
    }

    pub fn path_error(&self) -> f32 {
        if self.seconds > 0.0 { (self.strayed / self.seconds) as f32 } else { 0.0 }
    }
}

/// The trunk's tilt toward each change of the hips' velocity.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tilt {
    /// The velocity over the ground, smoothed; and the same dragged along on a slack of `SWAY`.
    velocities: Option<(Vec3, Vec3)>,
    /// Every change of the second in m/s, and the same with each weighted by the tilt toward it.
    changed: f64,
    leaned: f64,
}

impl Tilt {
    pub fn observe(&mut self, pose: &WorldPose, velocity: Vec3, dt: f32) {
        let (steady, settled) = self.velocities.get_or_insert((velocity, velocity));
        *steady = damp(*steady, velocity, STEADY_HALF_LIFE, dt);
        let change = steady.move_towards(*settled, SWAY) - *settled;
        *settled += change;
        let trunk = pose.position(NECK) - pose.position(HIPS);
        let tilt = atan2(trunk.dot(change.normalize_or_zero()), trunk.y.abs());
        self.changed += f64::from(change.length());
        self.leaned += f64::from(change.length() * tilt);
    }

    /// Forgets the velocity, for a body that is not holding itself up.
    pub fn pause(&mut self) {
        self.velocities = None;
    }

    /// The mean, in degrees. A body that has hardly moved has none.
    pub fn mean(&self) -> f32 {
        (self.leaned / self.changed.max(1.0)) as f32
    }
}

/// How deep the body is in a wall, in metres, and at which joint. Each part is a ball about as thick as the mannequin is there.
pub fn depth_in_walls(pose: &WorldPose, end_site: impl Fn(usize) -> Vec3, world: &World) -> (f32, usize) {
    if world.is_open(pose.position(HIPS), 1.2) {
        return (0.0, HIPS);
    }
    let depth = |(joint, along, radius): (usize, f32, f32)| {
        (world.depth_in_wall(pose.matrix(joint).transform_point3(end_site(joint) * along), radius), joint)
    };
    let trunk = [(HEAD, 0.45, 0.1), (UPPER_CHEST, 0.0, 0.11), (CHEST, 0.0, 0.1), (HIPS, 0.0, 0.11)];
    let limbs = Side::BOTH.map(rig::joints).into_iter().flat_map(|rig::Joints { arm, leg, toes, .. }| {
        [(arm.end, 0.0, 0.03), (arm.end, 1.0, 0.01), (leg.lower, 0.0, 0.05), (toes, 1.0, 0.005)]
    });
    trunk
        .into_iter()
        .chain(limbs)
        .map(depth)
        .fold((0.0, HIPS), |deepest, next| if next.0 > deepest.0 { next } else { deepest })
}
