//! The capsule: gameplay's idea of the character. It knows nothing of animation but, in root motion, the root's step.

use glam::Vec3;

use super::commitment::Commitment;
use super::roll::Roll;
use super::vertical::Vertical;
use crate::input::{Action, Intent};
use crate::math::{lerp, wrap};
use crate::motion::pace_scale;
use crate::params::Params;
use crate::trace::Signal;
use crate::world::Tick;

/// Input that opposes the velocity this much brakes along it before setting off, as a person does, and not in an arc.
const REVERSAL_DOT: f32 = -0.499;

/// Vectors are level and in world space.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    /// The capsule's foot.
    pub position: Vec3,
    pub velocity: Vec3,
    /// The velocity one tick ago.
    pub previous_velocity: Vec3,
    /// The wanted facing: the input's, held while there is none, or the camera's when strafing.
    pub heading: f32,
    /// Takes the wanted facing at once, except in root motion.
    pub yaw: f32,
    pub strafing: bool,
    /// Degrees between the stick and the facing, which cost speed.
    pub(super) strafe_angle: f32,
    pub sprinting: bool,
    /// Whether this tick's input asked for a sprint from a slower gait.
    pub began_sprinting: bool,
    /// Whether the clips' root moves the capsule this tick.
    pub carried: bool,
    /// This tick's stick, at most 1 long.
    pub input: Vec3,
    /// The heading of the last stick that was held.
    pub input_heading: f32,
    /// The velocity that the debounced stick asks for.
    pub wanted: Vec3,
    /// Metres covered this tick.
    pub travelled: f32,
    /// Braking to a standstill before going the other way.
    pub reversing: bool,
    /// Pushing against a wall.
    pub blocked: bool,
    /// The velocity that a wall took away this tick.
    pub impact: Vec3,
    pub vertical: Vertical,
    /// Carries the capsule while it lasts.
    pub roll: Option<Roll>,
    /// So does this.
    pub commitment: Option<Commitment>,
    /// The speeds that scale acceleration and braking.
    pub(super) accelerating_to: f32,
    braking_from: f32,
    /// Seconds for which the stick has disagreed with `wanted` about moving at all.
    pub(super) pending: f32,
    /// A clip's velocity that a wall was already taking away on the last tick.
    hindered: Vec3,
}

impl Controller {
    /// At rest on the ground.
    pub fn at(position: Vec3, yaw: f32) -> Self {
        Self { position, yaw, heading: yaw, input_heading: yaw, ..Self::default() }
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// Whether the character is being steered somewhere it can go.
    pub fn driving(&self) -> bool {
        self.wanted != Vec3::ZERO && !self.blocked
    }

    /// Metres to a standstill under full braking.
    pub fn stopping_distance(&self, params: &Params) -> f32 {
        self.velocity.length_squared() / (2.0 * params.movement.braking * pace_scale(self.braking_from))
    }

    /// The most that `velocity` may change in the direction of `change`, in m/s², and the gait's share in that.
    pub fn limit(&self, velocity: Vec3, change: Vec3, params: &Params) -> (f32, f32) {
        let along = velocity.try_normalize().map_or(1.0, |v| v.dot(change.normalize_or_zero()));
        let speeding_up = (along + 1.0) / 2.0;
        let scales = (pace_scale(self.braking_from), pace_scale(self.accelerating_to));
        let limit = lerp(params.movement.braking * scales.0, params.movement.acceleration * scales.1, speeding_up);
        (limit, lerp(scales.0, scales.1, speeding_up))
    }

    pub fn update(&mut self, intent: &Intent, actions: &[Action], tick: &mut Tick) {
        self.previous_velocity = self.velocity;
        self.read_stick(intent, tick);
        let moves_off = self.driving() || actions.contains(&Action::Roll) || actions.contains(&Action::Jump);
        self.commitment.take_if(|held| held.time >= held.clip.motion.duration() || (held.is_free() && moves_off));
        if !self.is_busy() && actions.contains(&Action::Roll) {
            self.roll = Roll::begin(self, tick.params);
        }
        let jump = !self.is_busy() && actions.contains(&Action::Jump);
        let on_foot = !jump && !self.vertical.in_air && !self.is_busy();
        self.carried = tick.params.root_motion.enabled && on_foot;
        if !tick.params.root_motion.enabled {
            self.yaw = self.heading;
        }
        if self.carried {
            // The capsule waits for the clips: see `carry`.
            (self.vertical.launched, self.vertical.landed, self.reversing) = (false, None, self.opposes(self.wanted));
            return;
        }
        let step = self.roll_on(tick).or_else(|| self.follow_through(tick)).unwrap_or_else(|| self.accelerate(tick));
        self.travel(step, tick);
        if self.commitment.is_some() {
            self.feel_wall_once();
        }
        self.vertical.update(&mut self.position, jump, tick);
    }

    /// Root motion: takes the level `step` that the clips' root has made, and the way that it now faces.
    pub fn carry(&mut self, step: Vec3, yaw: f32, tick: &mut Tick) {
        self.yaw = yaw;
        if !self.carried {
            return;
        }
        tick.trace.set(Signal::RootSpeed, step.length() / tick.dt);
        let step = step * tick.params.root_motion.travel;
        self.velocity = step / tick.dt;
        self.braking_from = self.speed();
        self.travel(step, tick);
        self.feel_wall_once();
        self.vertical.update(&mut self.position, false, tick);
    }

    /// A clip pushes into a wall again on every tick, but the body runs into it only once.
    fn feel_wall_once(&mut self) {
        let felt = std::mem::replace(&mut self.hindered, self.impact);
        self.impact = self.impact.move_towards(Vec3::ZERO, felt.length());
    }

    /// The move that has the capsule.
    pub fn held(&self) -> Option<&Commitment> {
        self.commitment.as_ref()
    }

    /// Whether a roll or a move has the capsule.
    pub fn is_busy(&self) -> bool {
        self.roll.is_some() || self.commitment.is_some()
    }

    /// Hands the capsule to a move, which cuts short any other. A shift goes its own distance and no further.
    pub fn commit(&mut self, commitment: Commitment) {
        let coasts = commitment.shift.by == Vec3::ZERO && self.commitment.is_none();
        self.commitment = Some(Commitment { momentum: if coasts { self.velocity } else { Vec3::ZERO }, ..commitment });
        self.roll = None;
    }

    /// The step of a move that is still going. In the air there is nothing to push against.
    fn follow_through(&mut self, tick: &Tick) -> Option<Vec3> {
        let commitment = self.commitment.as_mut()?;
        let step = commitment.advance(tick.dt);
        (self.yaw, self.reversing) = (wrap(commitment.yaw(commitment.time)), false);
        self.heading = self.yaw;
        if !self.vertical.in_air {
            self.velocity = step / tick.dt;
        }
        self.braking_from = self.speed();
        Some(self.velocity * tick.dt)
    }

    pub fn report(&self, tick: &mut Tick) {
        tick.trace.set(Signal::Speed, self.ground_velocity().length());
        tick.trace.set(Signal::PositionX, self.position.x);
        tick.trace.set(Signal::PositionY, self.position.y);
        tick.trace.set(Signal::PositionZ, self.position.z);
        tick.trace.set(Signal::YawCapsule, self.yaw);
        tick.trace.set(Signal::InAir, self.vertical.in_air);
        tick.trace.set(Signal::InJump, self.vertical.in_jump);
    }

    /// The step of a roll that is still going.
    fn roll_on(&mut self, tick: &mut Tick) -> Option<Vec3> {
        let mut roll = self.roll.take()?;
        self.velocity = roll.advance(self, tick)?;
        (self.roll, self.heading, self.yaw, self.reversing) = (Some(roll), roll.heading, roll.heading, false);
        self.braking_from = self.speed();
        Some(self.velocity * tick.dt)
    }

    pub(super) fn opposes(&self, direction: Vec3) -> bool {
        direction.normalize_or_zero().dot(self.velocity.normalize_or_zero()) <= REVERSAL_DOT
    }

    /// Changes the velocity, and returns the step that it makes. A change can end part-way through a tick; counting
    /// that exactly keeps the path the same at any tick rate.
    fn accelerate(&mut self, tick: &Tick) -> Vec3 {
        let grip = match (self.vertical.in_air, self.wanted == Vec3::ZERO) {
            (false, _) => 1.0,
            (true, false) => tick.params.jump.air_control,
            (true, true) => 0.0,
        };
        let (mut step, mut time_left) = (Vec3::ZERO, tick.dt);
        self.reversing = self.opposes(self.wanted) && !self.vertical.in_air;
        let goal = if self.driving() { self.wanted } else { Vec3::ZERO };
        let targets: &[Vec3] = if self.reversing { &[Vec3::ZERO, goal] } else { &[goal] };
        for &target in targets {
            let (from, change) = (self.velocity, target - self.velocity);
            // Braking keeps the scale of the speed it began at, or it would only ever approach zero.
            self.braking_from =
                if from.dot(change) >= 0.0 { from.length() } else { self.braking_from.max(from.length()) };
            let limit = grip * self.limit(from, change, tick.params).0;
            let arrives = change.length() < limit * time_left;
            let time = if arrives { change.length() / limit } else { time_left };
            self.velocity = from.move_towards(target, limit * time_left);
            step += (from + self.velocity) * (time / 2.0);
            time_left -= time;
            if !arrives {
                break;
            }
            self.reversing = false;
        }
        step + self.velocity * time_left
    }
}
