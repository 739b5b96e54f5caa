//! One character: its controller, and its pose stages in order.

mod angles;
mod fighting;
mod graph;
mod readout;
mod stage;
mod suspension;

pub use angles::report as report_angles;
use glam::Vec3;
pub use graph::edges;
pub use readout::Readout;
pub use stage::Contribution;
use stage::{Stage, StageLog};
use suspension::Suspension;

use crate::combat::{Arms, Sword};
use crate::input::{Action, Gait, Intent};
use crate::layers::{Aim, Breathing, Chains, Feet, Footing, Landing, Lean, Overlays, Slots};
use crate::locomotion::{Controller, Machine, RollFit, Stamina};
use crate::math::{Random, Transform};
use crate::motion::{SharedMotion, library, rig};
use crate::params::Params;
use crate::pose::{Inertializer, Pose, WorldPose};
use crate::ragdoll::{Placement, Ragdoll};
use crate::trace::{Signal, State};
use crate::world::Tick;

#[derive(Clone)]
pub struct Character {
    capsule: Controller,
    stamina: Stamina,
    /// The chest injury that a fight has done, in percent.
    pub wounds: f32,
    pub arms: Arms,
    machine: Machine,
    suspension: Suspension,
    inertializer: Inertializer,
    aim: Aim,
    slots: Slots,
    pub overlays: Overlays,
    lean: Lean,
    landing: Landing,
    breathing: Breathing,
    feet: Feet,
    roll_fit: RollFit,
    ragdoll: Ragdoll,
    /// Only the player has hair and a cape, which tells it from the rest.
    chains: Option<Chains>,
    /// The feet as the clips last had them.
    footing: Footing,
    /// Seconds for which physics has been in its present state.
    physics_time: f32,
    on_top: bool,
    /// Whether the last tick put it somewhere else, without its travelling there.
    teleported: bool,
    /// Only the player is looked into, by the Why tab and the plots of joint angles.
    log: Option<Box<StageLog>>,
    pose: Pose,
    scratch: Pose,
    root: Transform,
    world_pose: WorldPose,
}

impl Character {
    /// Standing at the origin, facing +Z.
    pub fn new() -> Self {
        let pose = library().standing.clone();
        let mut world_pose = WorldPose::new(rig::skeleton());
        rig::skeleton().to_world(&pose, Transform::IDENTITY, &mut world_pose);
        Self {
            capsule: Controller::default(),
            stamina: Stamina::default(),
            wounds: 0.0,
            arms: Arms::new(Sword::default(), Random::default()),
            machine: Machine::new(&library().idle, 0.0),
            suspension: Suspension::default(),
            inertializer: Inertializer::new(&pose),
            aim: Aim::default(),
            slots: Slots::default(),
            overlays: Overlays::default(),
            lean: Lean::default(),
            landing: Landing::default(),
            breathing: Breathing::default(),
            feet: Feet::default(),
            roll_fit: RollFit::default(),
            chains: Some(Chains::default()),
            ragdoll: Ragdoll::default(),
            footing: Footing::of(&pose, [1.0; 2], &Controller::default()),
            physics_time: 0.0,
            on_top: false,
            teleported: false,
            log: Some(StageLog::new(&pose).into()),
            scratch: pose.clone(),
            pose,
            root: Transform::IDENTITY,
            world_pose,
        }
    }

    /// Runs one tick. The caller clears the trace first.
    pub fn tick(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        self.tick_pose(intent, actions, tick);
        self.arms.sword.meet_socket(&mut self.pose, tick.params);
        self.arms.sword.keep_clear(&mut self.pose, self.root, tick);
        rig::skeleton().to_world(&self.pose, self.root, &mut self.world_pose);
        self.arms.sword.report(&self.world_pose, tick);
        self.arms.trail.update(&self.capsule, &self.world_pose, tick.dt);
        self.chains.iter_mut().for_each(|chains| chains.update(&self.world_pose, tick));

        self.on_top = self.state() == State::Roll && tick.params.roll.draw_on_top;
        self.capsule.report(tick);
        tick.trace.set(Signal::State, self.state() as u8);
        if self.log.is_some() {
            angles::report(&self.world_pose, self.machine.body_yaw(), self.state(), tick.trace);
        }
    }

    /// As much of a tick as makes the pose. It is enough for someone unarmed whose joints nothing measures or hits.
    pub fn tick_pose(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        self.play(intent, actions, tick);
        self.animate(intent, tick);
    }

    /// Trades its working space for another. A crowd that shares one finds it in the processor's cache.
    pub fn swap_scratch(&mut self, other: &mut Pose) {
        std::mem::swap(&mut self.scratch, other);
    }

    /// Gameplay: moves the capsule and spends stamina. It never reads the pose.
    fn play(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        let in_control = self.ragdoll.state().is_none();
        self.teleported = false;
        for action in actions {
            match *action {
                Action::Gesture(index) => self.slots.gesture(index, tick.params),
                Action::Drop { height } => self.lift(height),
                other => self.ragdoll.act(other, tick.params),
            }
        }
        let facing = in_control.then_some(self.machine.body_yaw());
        self.arms.play(intent, actions, facing, &mut self.capsule, &mut self.stamina, tick);
        if in_control {
            self.capsule.update(intent, actions, tick);
        }
        self.ragdoll.stumble(&mut self.capsule, tick);
        self.feet.carry(self.ragdoll.carried());
        self.stamina.update(intent.gait == Gait::Sprint && self.capsule.driving(), self.wounds, tick);
        self.arms.sweep.update(&self.capsule, &mut self.scratch, tick);
    }

    /// Animation: reads what gameplay did, then runs the pose stages in order.
    fn animate(&mut self, intent: &Intent, tick: &mut Tick) {
        if let Some(seconds) = self.machine.update(&self.capsule, self.footing.foot_ahead(), tick) {
            self.inertializer.transition(seconds);
        }
        if tick.params.root_motion.enabled && self.ragdoll.state().is_none() {
            self.capsule.carry(self.machine.root_step(), self.machine.body_yaw(), tick);
        }
        let offset = self.suspension.update(&self.capsule, self.feet.mean_nudge(tick.params), tick);
        let body_yaw = self.machine.body_yaw();
        self.root =
            Transform::upright(self.capsule.position + offset - Vec3::Y * self.machine.take_off_lag(), body_yaw);
        let state = self.state();
        self.arms.update(intent, &self.capsule, &self.machine, state, &mut self.slots, tick);
        self.aim.update(intent, &self.capsule, body_yaw, state, tick);
        self.slots.update(state, tick);
        self.overlays.update(tick);
        self.lean.update(&self.capsule, body_yaw, tick);
        self.landing.update(self.capsule.vertical.landed, tick);
        self.breathing.update(self.stamina.exhaustion(), tick);

        self.pose.copy_from(&library().standing);
        for (position, stage) in Stage::order(tick.params).into_iter().enumerate() {
            self.run(stage, tick);
            self.log.iter_mut().for_each(|log| log.record(position, stage, &self.pose, self.root));
        }
    }

    fn run(&mut self, stage: Stage, tick: &mut Tick) {
        let (params, on) = (tick.params, &tick.params.stage);
        let (pose, scratch) = (&mut self.pose, &mut self.scratch);
        let airborne = matches!(self.machine.state(), State::Jump | State::Fall);
        match stage {
            Stage::Locomotion if on.locomotion && !airborne => self.sample_clips(on.locomotion_weight, params),
            Stage::Jumps if on.jumps && airborne => self.sample_clips(on.jumps_weight, params),
            Stage::Inertialization => {
                self.inertialize(f32::from(on.inertialization) * on.inertialization_weight, tick.dt)
            }
            Stage::Aim if on.aim => self.aim.apply(pose, scratch, params),
            Stage::Slots => self.play_slots(tick),
            Stage::Lean if on.lean => self.lean.apply(pose, scratch, params),
            Stage::Landing if on.landing => self.landing.apply(pose, scratch, params),
            Stage::Breathing if on.breathing => self.breathing.apply(pose, scratch, params),
            Stage::FootLock => self.feet.lock(pose, self.root, &self.footing, &self.capsule, tick),
            Stage::FootIk => self.feet.fit(pose, self.root, &self.footing, &self.capsule, tick),
            // Its switch stops new shoves. A body that is already down still has to get up.
            Stage::Physics => self.simulate(tick),
            _ => {}
        }
    }

    fn sample_clips(&mut self, weight: f32, params: &Params) {
        self.machine.sample(&mut self.pose, &mut self.scratch);
        self.arms.stance.apply(&mut self.pose, &mut self.scratch, &self.capsule, self.machine.state());
        if let Some(roll) = self.capsule.roll {
            roll.shift_root(&mut self.pose, params);
        }
        if weight < 1.0 {
            self.pose.blend(&library().standing, 1.0 - weight);
        }
    }

    /// It runs even at weight 0, because it must know the pose's velocity when the next cut comes.
    fn inertialize(&mut self, weight: f32, dt: f32) {
        self.scratch.copy_from(&self.pose);
        self.inertializer.apply(&mut self.pose, dt);
        if weight < 1.0 {
            self.pose.blend(&self.scratch, 1.0 - weight);
        }
    }

    /// The last stage that may move the feet. The additives move the body over them.
    fn play_slots(&mut self, tick: &Tick) {
        let (params, mut contact) = (tick.params, self.machine.contact());
        if params.stage.slots {
            self.slots.apply(&mut self.pose, &mut self.scratch, params);
            self.arms.reaction.apply(&mut self.pose, &mut self.scratch, params.combat.reaction);
            contact = self.slots.contact(contact, params);
        }
        self.footing = Footing::of(&self.pose, contact, &self.capsule);
        self.footing.foresee(&self.machine, &self.capsule, &mut self.scratch);
        if params.stage.slots {
            self.overlays.apply(&mut self.pose, &mut self.scratch, tick);
        }
    }

    fn simulate(&mut self, tick: &mut Tick) {
        self.roll_fit.apply(&mut self.pose, self.root, &self.capsule, tick);
        let before = self.state();
        if let Some(placement) = self.ragdoll.apply(&mut self.pose, self.root, tick) {
            self.stand_at(placement, tick.clips.idle());
        }
        self.physics_time += tick.dt;
        if self.state() != before {
            let seconds = std::mem::take(&mut self.physics_time);
            tick.trace.emit(graph::physics_transition(before, self.state(), seconds, tick.trace.events(), tick.params));
        }
    }

    /// A teleport straight up. The velocity over the ground is kept.
    fn lift(&mut self, height: f32) {
        self.teleported |= height > 0.0;
        self.capsule.position.y += height;
        self.capsule.vertical.release();
        (self.feet, self.roll_fit) = Default::default();
        self.chains.iter_mut().for_each(|chains| chains.teleported(Vec3::Y * height));
        self.ragdoll.teleported(Vec3::Y * height);
    }

    /// While physics owns the body, locomotion waits in Idle wherever the body is.
    fn stand_at(&mut self, Placement { position, yaw }: Placement, idle: &SharedMotion) {
        self.capsule = Controller::at(position, yaw);
        // It has not moved yet, so it has not looked.
        self.capsule.vertical.near_blocks = true;
        self.machine = Machine::new(idle, yaw);
        self.inertializer.transition(0.0);
        (self.suspension, self.feet, self.roll_fit) = Default::default();
        self.root = Transform::upright(position, yaw);
    }

    pub fn state(&self) -> State {
        self.ragdoll.state().unwrap_or(self.machine.state())
    }

    pub fn was_teleported(&self) -> bool {
        self.teleported
    }

    /// The final pose, and where in the world its model space stands.
    pub fn pose(&self) -> (&Pose, Transform) {
        (&self.pose, self.root)
    }

    pub fn world_pose(&self) -> &WorldPose {
        &self.world_pose
    }
}
