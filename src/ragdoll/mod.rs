//! The physics stage: a driven ragdoll that flinches, falls and gets up.
//!
//! No rigid body exists until a shove. Each one is built from the pose on screen and its velocity.

mod body;
mod drives;
mod fall;
mod floor;
mod get_up;
mod hand_over;
mod history;
mod physics;
mod segments;
mod stagger;

use body::Blow;
use fall::Fall;
use get_up::GetUp;
use glam::Vec3;
use history::History;
use stagger::Stagger;

use crate::input::Action;
use crate::locomotion::Controller;
use crate::math::Transform;
use crate::params::Params;
use crate::pose::Pose;
use crate::trace::{Event, Signal, State};
use crate::world::Tick;

/// What the viewer draws of the physics.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsView {}

/// Where a body stands: the point on the ground under it, and its heading in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: Vec3,
    pub yaw: f32,
}

impl Placement {
    fn root(self) -> Transform {
        Transform::upright(self.position, self.yaw)
    }
}

#[derive(Clone, Default)]
enum Phase {
    #[default]
    Standing,
    Down(Box<Fall>),
    Rising(Box<GetUp>),
}

#[derive(Clone, Default)]
pub struct Ragdoll {
    phase: Phase,
    /// Plays over locomotion or the get-up.
    stagger: Option<Box<Stagger>>,
    blows: Vec<Blow>,
    /// Set when the ground is taken from under a get-up.
    lost_footing: bool,
    history: History,
}

impl Ragdoll {
    /// Queues an action for the next `apply`.
    pub fn act(&mut self, action: Action, params: &Params) {
        if let Action::Shove { joint, impulse } = action
            && params.stage.physics
        {
            self.blows.extend(Blow::new(joint, impulse));
        }
    }

    /// Runs once the capsule has moved and before any pose is made. A stumble may move the capsule further.
    pub fn stumble(&mut self, _capsule: &mut Controller, _: &mut Tick) {}

    /// How far the last `stumble` moved the capsule. The foot lock must be carried along, because the stumble places
    /// its own steps.
    pub fn carried(&self) -> Vec3 {
        Vec3::ZERO
    }

    pub fn view(&self) -> PhysicsView {
        PhysicsView {}
    }

    /// `Ragdoll` or `GetUp` while physics or the get-up owns the body, and the player has no control.
    pub fn state(&self) -> Option<State> {
        match self.phase {
            Phase::Standing => None,
            Phase::Down(_) => Some(State::Ragdoll),
            Phase::Rising(_) => Some(State::GetUp),
        }
    }

    /// Carries the body along with a teleport, so that the jump is not taken for velocity.
    pub fn teleported(&mut self, by: Vec3) {
        self.history.shift(by);
        if let Some(stagger) = &mut self.stagger {
            stagger.shift(by);
        }
        match &mut self.phase {
            Phase::Standing => {}
            Phase::Down(fall) => fall.shift(by),
            Phase::Rising(_) => self.lost_footing = true,
        }
    }

    /// Blends physics into `pose`, which stands at `root`. While this stage owns the body it replaces the pose
    /// and returns the placement that the new pose is relative to, where the capsule then goes.
    pub fn apply(&mut self, pose: &mut Pose, root: Transform, tick: &mut Tick) -> Option<Placement> {
        self.history.begin(pose, root);
        self.take_blows(root, tick);
        if let Phase::Down(fall) = &self.phase
            && fall.is_over(&tick.params.get_up)
        {
            self.phase = Phase::Rising(Box::new(GetUp::new(self.history.last(), tick)));
        }
        let (placement, mut weight) = match &mut self.phase {
            Phase::Standing => (None, 0.0),
            Phase::Down(fall) => (Some(fall.apply(pose, tick)), 1.0),
            Phase::Rising(get_up) => (Some(get_up.apply(pose, tick)), get_up.physics_weight()),
        };
        let root = placement.map_or(root, Placement::root);
        if let Some(stagger) = &mut self.stagger {
            weight = stagger.apply(pose, root, tick).max(weight);
        }
        self.stagger.take_if(|stagger| stagger.has_faded());
        if let Phase::Rising(get_up) = &self.phase {
            get_up.keep_above_ground(pose, tick.world);
            if get_up.is_over() {
                self.phase = Phase::Standing;
            }
        }
        tick.trace.set(Signal::PhysicsWeight, weight);
        self.history.record(pose, root, tick.dt);
        placement
    }

    /// A blow at the threshold fells the body, and a lighter one staggers it.
    fn take_blows(&mut self, root: Transform, tick: &mut Tick) {
        let hardest = self.blows.iter().map(|blow| blow.size).fold(0.0, f32::max);
        // The allowance is for an impulse of exactly the threshold, whose length may round down.
        let felled = hardest >= tick.params.ragdoll.threshold - 1e-3 || std::mem::take(&mut self.lost_footing);
        if felled && !matches!(self.phase, Phase::Down(_)) {
            self.phase = Phase::Down(Box::new(Fall::new(&self.history, root, tick.world)));
            (self.stagger, self.lost_footing) = (None, false);
            tick.trace.emit(Event::Ragdoll { impulse: hardest });
        }
        if let Phase::Down(fall) = &mut self.phase {
            self.blows.iter().for_each(|blow| fall.strike(blow, &tick.params.ragdoll));
        } else if !self.blows.is_empty() && tick.params.ragdoll.weight > 0.0 {
            self.stagger = Some(Box::new(Stagger::new(&self.history, &self.blows, self.stagger.as_deref(), tick)));
        }
        self.blows.clear();
    }

    /// Visits the state that the pose does not show, for the digest.
    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        match &self.phase {
            Phase::Standing => {}
            Phase::Down(fall) => fall.hidden_state(visit),
            Phase::Rising(get_up) => get_up.hidden_state(visit),
        }
        if let Some(stagger) = &self.stagger {
            stagger.hidden_state(visit);
        }
    }
}
