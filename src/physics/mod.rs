//! A driven ragdoll that flinches, stumbles, falls and gets up.
//!
//! No rigid body exists until a shove or a grab. Each one is built from the pose on screen and its velocity.

mod balls;
mod body;
mod convex;
mod drift;
mod drives;
mod engine;
mod fall;
mod floor;
mod get_up;
mod grab;
mod hand_over;
mod history;
mod legs;
mod overlap;
mod part;
mod reflex;
mod segments;
mod stagger;
mod steps;
mod stumble;
pub mod view;

pub use balls::Balls;
use body::Blow;
pub use body::between;
pub use engine::{FLESH, LOOK_AHEAD, Physics, SCENERY, STEP, groups, to_rapier};
use fall::Fall;
use get_up::GetUp;
use glam::Vec3;
use grab::Grab;
use history::History;
pub use history::{Shown, joint_frames};
pub use legs::{clearance, least_clearance, way_out_of_step};
pub use overlap::{Overlap, visit_overlaps};
use segments::BODY_MASS;
use stagger::Stagger;
use stumble::Stumble;
pub use view::PhysicsView;

use crate::gameplay::{Controller, MotionState};
use crate::input::Action;
use crate::math::Transform;
use crate::params::Params;
use crate::trace::{Event, Signal};
use crate::world::Tick;
use anim::Pose;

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

#[derive(Clone)]
pub struct Ragdoll {
    phase: Phase,
    /// Plays over locomotion or the get-up.
    stagger: Option<Box<Stagger>>,
    /// Plays over locomotion, under the stagger.
    stumble: Option<Box<Stumble>>,
    blows: Vec<Blow>,
    grab: Option<Grab>,
    /// Set on the tick in which a grab begins.
    seized: bool,
    /// Set when the ground is taken from under a get-up.
    lost_footing: bool,
    /// Fells the body, and keeps it from getting up.
    pub beaten: bool,
    history: History,
}

/// How physics has the body, while the player has no control of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Down {
    Limp,
    GettingUp,
}

impl Ragdoll {
    /// At rest. `pose` is any pose of its skeleton.
    pub fn new(pose: &Pose) -> Self {
        let (phase, stagger, stumble, blows, grab, seized, lost_footing, beaten) = Default::default();
        Self { phase, stagger, stumble, blows, grab, seized, lost_footing, beaten, history: History::new(pose) }
    }

    /// Takes note of an action, for this tick's `stumble` and `apply`.
    pub fn act(&mut self, action: Action, params: &Params) {
        match action {
            Action::Shove { joint, impulse } if params.stage.physics => self.blows.extend(Blow::new(joint, impulse)),
            Action::Grab { joint } if params.stage.physics => (self.grab, self.seized) = (Some(Grab::new(joint)), true),
            Action::Drag { to } => self.grab.iter_mut().for_each(|grab| grab.target = Some(to)),
            Action::Release => (self.grab, self.seized) = (None, false),
            _ => {}
        }
    }

    /// Runs once the capsule has moved and before any pose is made. A stumble moves the capsule further.
    pub fn stumble(&mut self, capsule: &mut Controller, tick: &mut Tick) {
        if self.state().is_none() && tick.params.ragdoll.weight > 0.0 {
            for blow in self.blows.iter().filter(|blow| !blow.fells(&tick.params.ragdoll)) {
                self.stumble.get_or_insert_default().strike(blow, tick.params);
            }
            if let Some((grab, stagger)) = self.grab.as_ref().zip(self.stagger.as_ref()) {
                self.stumble.get_or_insert_default().lead(grab.lead(&stagger.clip), tick);
            }
        }
        if let Some(stumble) = &mut self.stumble {
            stumble.carry(capsule, tick);
        }
        tick.trace.set(Signal::PhysicsStumble, self.stumble.as_deref().map_or(0.0, Stumble::speed));
    }

    /// How far the last `stumble` moved the capsule. The foot lock must go along, because the stumble places
    /// its own steps.
    pub fn pushed(&self) -> Vec3 {
        self.stumble.as_ref().map_or(Vec3::ZERO, |stumble| stumble.moved)
    }

    /// The oldest of the poses that it remembers, which the next `apply` overwrites.
    pub fn oldest_pose(&self) -> &Pose {
        &self.history.before().0.pose
    }

    /// Whether any of the body is in the physics world.
    pub fn is_simulated(&self) -> bool {
        self.stagger.is_some() || matches!(self.phase, Phase::Down(_))
    }

    /// Whether the feet are where a stumble or a get-up has them, and not the foot lock.
    pub fn places_feet(&self) -> bool {
        self.state().is_some() || self.stumble.is_some()
    }

    /// For the left and right arm and then the legs, from 0 to 1: how near a get-up is to putting weight on it.
    pub fn limbs_needed(&self) -> [f32; 4] {
        if let Phase::Rising(get_up) = &self.phase { get_up.limbs_needed() } else { [0.0; 4] }
    }

    /// Whether the last tick worked on a get-up's plan, which costs as much as several seconds of walking.
    pub fn was_planning(&self) -> bool {
        matches!(&self.phase, Phase::Rising(get_up) if get_up.was_planning())
    }

    pub fn has_begun_to_rise(&self) -> bool {
        matches!(&self.phase, Phase::Rising(get_up) if get_up.has_just_begun())
    }

    pub fn is_held(&self) -> bool {
        self.grab.is_some()
    }

    pub fn state(&self) -> Option<Down> {
        match self.phase {
            Phase::Standing => None,
            Phase::Down(_) => Some(Down::Limp),
            Phase::Rising(_) => Some(Down::GettingUp),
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

    /// Blends physics into `pose`, which stands at `root`, and has a foot `lifted` or both down. While physics owns the
    /// body it replaces the pose and returns the placement that the new pose is relative to, where the capsule then goes.
    pub fn apply(
        &mut self,
        pose: &mut Pose,
        root: Transform,
        lifted: bool,
        capsule: &MotionState,
        tick: &mut Tick,
    ) -> Option<Placement> {
        self.history.begin(pose, root);
        if let Some(grab) = &mut self.grab {
            grab.update(self.history.last(), tick.dt);
        }
        self.take_blows(root, capsule, tick);
        if let Some(stumble) = &mut self.stumble {
            stumble.react(capsule.roll().is_some(), tick.dt);
            stumble.apply(pose, root, root.translation - self.history.last().root.translation, lifted, tick);
        }
        self.stumble.take_if(|stumble| self.grab.is_none() && stumble.is_over());
        if let Phase::Down(fall) = &self.phase
            && self.grab.is_none()
            && !self.beaten
            && fall.is_over(&tick.params.get_up)
        {
            self.phase = Phase::Rising(Box::new(GetUp::new(self.history.last(), tick)));
        }
        let (placement, mut weight) = match &mut self.phase {
            Phase::Standing => (None, 0.0),
            Phase::Down(fall) => (Some(fall.apply(pose, self.grab.as_ref(), tick)), 1.0),
            Phase::Rising(get_up) => (Some(get_up.apply(pose, tick)), get_up.physics_weight()),
        };
        let root = placement.map_or(root, Placement::root);
        if let Some(stagger) = &mut self.stagger {
            stagger.tuck(capsule.roll().is_some(), tick.dt);
            weight = stagger.apply(pose, root, self.grab.as_ref(), tick).max(weight);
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

    /// Fells the body if anything calls for that, and otherwise has it flinch at a blow or a grab.
    fn take_blows(&mut self, root: Transform, capsule: &MotionState, tick: &mut Tick) {
        let (params, landed) = (tick.params, capsule.vertical.landed);
        if let Some(impulse) = self.felling_impulse(landed, params).filter(|_| !matches!(self.phase, Phase::Down(_))) {
            self.phase = Phase::Down(Box::new(Fall::new(&self.history, root, capsule, params)));
            (self.stagger, self.stumble, self.lost_footing) = (None, None, false);
            tick.trace.emit(Event::Ragdoll { impulse });
        }
        if let Phase::Down(fall) = &mut self.phase {
            self.blows.iter().for_each(|blow| fall.strike(blow, &params.ragdoll));
        } else if self.seized || (!self.blows.is_empty() && params.ragdoll.weight > 0.0) {
            let stagger = Stagger::new(&self.history, &self.blows, self.stagger.as_deref(), &params.ragdoll);
            self.stagger = Some(Box::new(stagger));
        }
        self.blows.clear();
        self.seized = false;
    }

    /// The N·s of the blow or the landing that fells the body on this tick; 0 for a pull or a loss of footing.
    fn felling_impulse(&self, landed: Option<f32>, params: &Params) -> Option<f32> {
        let blows = self.blows.iter().filter(|blow| blow.fells(&params.ragdoll)).map(|blow| blow.size);
        let landing = landed.filter(|&speed| params.stage.physics && speed >= params.fall.landing_speed);
        let rising = matches!(self.phase, Phase::Rising(_));
        let pulled = self.grab.as_ref().is_some_and(|grab| rising || grab.lag(self.history.last()) > params.fall.pull);
        blows
            .chain(landing.map(|speed| speed * BODY_MASS))
            .reduce(f32::max)
            .or((pulled || self.lost_footing || self.beaten).then_some(0.0))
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
        if let Some(stumble) = &self.stumble {
            stumble.hidden_state(visit);
        }
    }
}
