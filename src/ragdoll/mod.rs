//! The physics stage: a driven ragdoll that flinches, falls and gets up.

use glam::Vec3;

use crate::math::Transform;
use crate::pose::Pose;
use crate::trace::{Signal, State};
use crate::world::Tick;

#[derive(Clone, Default)]
pub struct Ragdoll {}

/// Where a body stands: the point on the ground under it, and its heading in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: Vec3,
    pub yaw: f32,
}

impl Ragdoll {
    /// Queues a blow for the next `apply`. The impulse is in world space, in N·s.
    pub fn shove(&mut self, _joint: usize, _impulse: Vec3) {}

    /// `Ragdoll` or `GetUp` while physics or the get-up owns the body, and the player has no control.
    pub fn state(&self) -> Option<State> {
        None
    }

    /// Forgets the body's velocity, after a teleport.
    pub fn teleported(&mut self, _by: Vec3) {}

    /// Blends physics into `pose`, which stands at `root`. While this stage owns the body it replaces the pose
    /// and returns the placement that the new pose is relative to, where the capsule then goes.
    pub fn apply(&mut self, _pose: &mut Pose, _root: Transform, tick: &mut Tick) -> Option<Placement> {
        tick.trace.set(Signal::PhysicsWeight, 0.0f32);
        None
    }
}
