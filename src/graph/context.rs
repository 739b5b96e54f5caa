//! All that a node is handed for one tick.

use anim::{Pose, Skeleton, WorldPose};

use super::Blackboard;
use crate::combat::Arms;
use crate::gameplay::{MotionState, Request};
use crate::nodes::Steering;
use crate::physics::Ragdoll;
use crate::world::Tick;

pub struct Context<'a> {
    /// The time step, the parameters, the world, the animation set with its rig, and where signals go.
    pub tick: Tick<'a>,
    /// Gameplay's side, which a node can only read.
    pub motion: &'a MotionState<'a>,
    pub arms: &'a Arms,
    pub requests: &'a [Request],
    /// The character's body in the physics world, for the node that drives it.
    pub ragdoll: &'a mut Ragdoll,
    pub body: &'a mut Blackboard,
    pub poses: &'a mut PosePool,
}

impl Context<'_> {
    /// Turns the body. Only the first node to ask on a tick does, which in a cross-fade is the incoming state.
    pub fn steer(&mut self, steering: Steering) {
        if !std::mem::replace(&mut self.body.is_steered, true) {
            self.body.yaw.update(self.motion, steering, &mut self.tick);
        }
    }
}

/// Working space. Nothing in it lasts from one tick to the next, so a crowd shares one.
#[derive(Clone)]
pub struct PosePool {
    /// For use between calls to inputs, which use it too.
    pub scratch: Pose,
    pub world: WorldPose,
    spare: Vec<Pose>,
}

impl PosePool {
    /// With as many spare poses as a graph holds at once.
    pub fn new(rig: &Skeleton, spare: usize) -> Self {
        let pose = rig.bind_pose();
        Self { scratch: pose.clone(), world: WorldPose::new(rig), spare: vec![pose.clone(); spare] }
    }

    /// A pose to hold while other inputs are evaluated. Give it back.
    pub fn take(&mut self) -> Pose {
        self.spare.pop().expect("compiling counts the poses that are held at once")
    }

    pub fn give_back(&mut self, pose: Pose) {
        self.spare.push(pose);
    }
}
