//! One character: its controller, and its pose stages in order.

mod readout;
mod suspension;

use glam::Vec3;
pub use readout::Readout;
use suspension::Suspension;

use crate::input::{Action, Gait, Intent};
use crate::layers::{Breathing, FootLock, Footing, Landing, Lean};
use crate::locomotion::{Controller, Machine, Stamina};
use crate::math::Transform;
use crate::motion::{library, rig};
use crate::params::Params;
use crate::pose::{Inertializer, Pose, WorldPose};
use crate::ragdoll::{Placement, Ragdoll};
use crate::trace::{Event, Side, Signal, State};
use crate::world::Tick;

#[derive(Clone)]
pub struct Character {
    capsule: Controller,
    stamina: Stamina,
    machine: Machine,
    suspension: Suspension,
    inertializer: Inertializer,
    lean: Lean,
    landing: Landing,
    breathing: Breathing,
    foot_lock: FootLock,
    ragdoll: Ragdoll,
    foot_ahead: Side,
    pose: Pose,
    scratch: Pose,
    root: Transform,
    world_pose: WorldPose,
}

impl Character {
    /// Standing at the origin, facing +Z.
    pub fn new() -> Self {
        let mut pose = rig::skeleton().bind_pose().clone();
        library().idle.clip.sample(0.0, &mut pose);
        let mut world_pose = WorldPose::new(rig::skeleton());
        rig::skeleton().to_world(&pose, Transform::IDENTITY, &mut world_pose);
        Self {
            capsule: Controller::default(),
            stamina: Stamina::default(),
            machine: Machine::new(0.0),
            suspension: Suspension::default(),
            inertializer: Inertializer::new(&pose),
            lean: Lean::default(),
            landing: Landing::default(),
            breathing: Breathing::default(),
            foot_lock: FootLock::default(),
            ragdoll: Ragdoll::default(),
            foot_ahead: Side::Left,
            scratch: pose.clone(),
            pose,
            root: Transform::IDENTITY,
            world_pose,
        }
    }

    /// Runs one tick. The caller clears the trace first.
    pub fn tick(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        let before = self.state();
        self.play(intent, actions, tick);
        self.animate(tick);
        rig::skeleton().to_world(&self.pose, self.root, &mut self.world_pose);

        self.capsule.report(tick);
        tick.trace.set(Signal::State, self.state() as u8);
        if self.state() != before {
            tick.trace.emit(Event::State { from: before, to: self.state() });
        }
    }

    /// Gameplay: moves the capsule and spends stamina. It never reads the pose.
    fn play(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        let in_control = self.ragdoll.state().is_none();
        for action in actions {
            match *action {
                Action::Shove { joint, impulse } if tick.params.stage.physics => self.ragdoll.shove(joint, impulse),
                Action::Drop { height } => self.lift(height),
                Action::Shove { .. } | Action::Jump => {}
            }
        }
        if in_control {
            self.capsule.update(intent, actions.contains(&Action::Jump), tick);
        }
        self.stamina.update(intent.gait == Gait::Sprint && self.capsule.driving(), tick);
    }

    /// Animation: the pose stages, in order.
    fn animate(&mut self, tick: &mut Tick) {
        let (params, stage) = (tick.params, tick.params.stage);
        let cut = self.machine.update(&self.capsule, self.foot_ahead, tick);
        let body_yaw = self.machine.body_yaw();
        self.root =
            Transform::upright(self.capsule.position + self.suspension.update(&self.capsule, tick.dt), body_yaw);
        self.lean.update(&self.capsule, body_yaw, tick);
        self.landing.update(self.capsule.vertical.landed, tick);
        self.breathing.update(self.stamina.exhaustion(), tick);

        if stage.locomotion {
            self.machine.sample(&mut self.pose, &mut self.scratch);
        } else {
            library().idle.clip.sample(0.0, &mut self.pose);
        }
        if let Some(seconds) = cut {
            self.inertializer.transition(if stage.inertialization { seconds } else { 0.0 });
        }
        self.inertializer.apply(&mut self.pose, tick.dt);

        let footing = Footing::of(&self.pose, self.machine.contact(), &self.capsule);
        self.foot_ahead = footing.foot_ahead();
        if !stage.additives_last {
            self.add_layers(params);
        }
        if stage.foot_lock {
            self.foot_lock.apply(&mut self.pose, self.root, &footing, tick);
        } else {
            self.foot_lock = FootLock::default();
        }
        if stage.additives_last {
            self.add_layers(params);
        }
        if let Some(placement) = self.ragdoll.apply(&mut self.pose, self.root, tick) {
            self.stand_at(placement);
        }
    }

    fn add_layers(&mut self, params: &Params) {
        if params.stage.lean {
            self.lean.apply(&mut self.pose, &mut self.scratch, params);
        }
        if params.stage.landing {
            self.landing.apply(&mut self.pose, &mut self.scratch, params);
        }
        if params.stage.breathing {
            self.breathing.apply(&mut self.pose, &mut self.scratch, params);
        }
    }

    /// A teleport straight up. The velocity over the ground is kept.
    fn lift(&mut self, height: f32) {
        self.capsule.position.y += height;
        self.capsule.vertical.release();
        self.foot_lock = FootLock::default();
        self.ragdoll.teleported(Vec3::Y * height);
    }

    /// While physics owns the body, locomotion waits in Idle wherever the body is.
    fn stand_at(&mut self, Placement { position, yaw }: Placement) {
        self.capsule = Controller::at(position, yaw);
        self.machine = Machine::new(yaw);
        self.inertializer.transition(0.0);
        (self.suspension, self.foot_lock) = Default::default();
        self.root = Transform::upright(position, yaw);
    }

    pub fn state(&self) -> State {
        self.ragdoll.state().unwrap_or(self.machine.state())
    }

    /// The final pose, and where in the world its model space stands.
    pub fn pose(&self) -> (&Pose, Transform) {
        (&self.pose, self.root)
    }

    pub fn world_pose(&self) -> &WorldPose {
        &self.world_pose
    }
}
