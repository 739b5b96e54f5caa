//! One character: its controller and its pose stages, in order.

use glam::Vec3;

use crate::input::{Action, Intent};
use crate::math::{Transform, yaw_of};
use crate::motion::rig;
use crate::pose::{Pose, WorldPose};
use crate::ragdoll::Ragdoll;
use crate::trace::{Signal, State};
use crate::world::Tick;

/// What the debug overlays draw, all from one tick. Vectors are in world space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readout {
    /// The capsule's foot.
    pub position: Vec3,
    /// Headings in degrees.
    pub capsule_yaw: f32,
    pub body_yaw: f32,
    /// At most 1 long.
    pub input: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
}

#[derive(Clone)]
pub struct Character {
    readout: Readout,
    ragdoll: Ragdoll,
    pose: Pose,
    root: Transform,
    world_pose: WorldPose,
}

impl Character {
    /// Standing at the origin, facing +Z.
    pub fn new() -> Self {
        Self {
            readout: Readout::default(),
            ragdoll: Ragdoll::default(),
            pose: rig::skeleton().bind_pose().clone(),
            root: Transform::IDENTITY,
            world_pose: WorldPose::new(rig::skeleton()),
        }
    }

    /// Runs one tick. The caller clears the trace first.
    pub fn tick(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        for action in actions {
            if let Action::Shove { joint, impulse } = *action {
                self.ragdoll.shove(joint, impulse);
            }
        }
        let r = &mut self.readout;
        r.input = intent.world_direction(true);
        r.velocity = r.input * 2.8;
        r.position += r.velocity * tick.dt;
        if r.input != Vec3::ZERO {
            r.body_yaw = yaw_of(r.input);
        }
        self.pose.copy_from(rig::skeleton().bind_pose());
        if let Some(at) = self.ragdoll.apply(&mut self.pose, Transform::upright(r.position, r.body_yaw), tick) {
            (r.position, r.body_yaw) = (at.position, at.yaw);
        }
        self.root = Transform::upright(r.position, r.body_yaw);
        tick.trace.set(Signal::Speed, r.velocity.length());
        tick.trace.set(Signal::State, self.state() as u8);
        rig::skeleton().to_world(&self.pose, self.root, &mut self.world_pose);
    }

    pub fn state(&self) -> State {
        self.ragdoll.state().unwrap_or_default()
    }

    /// The final pose, and where in the world its model space stands.
    pub fn pose(&self) -> (&Pose, Transform) {
        (&self.pose, self.root)
    }

    pub fn world_pose(&self) -> &WorldPose {
        &self.world_pose
    }

    pub fn readout(&self) -> Readout {
        self.readout
    }

    /// Visits the state that the pose does not show, for the digest.
    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        self.readout.velocity.to_array().into_iter().for_each(visit);
    }
}
