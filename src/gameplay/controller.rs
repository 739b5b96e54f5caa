//! The capsule, and its two movement modes: the stick accelerates it, or a clip's root motion moves it.

use glam::Vec3;

use super::mover::{Mover, RootMotion};
use super::roll::Roll;
use super::vertical::Vertical;
use super::walls::{LAST_BRAKING, TALL};
use super::{Montage, Move};
use crate::authoring::pace_scale;
use crate::clips::database::Paces;
use crate::input::{Action, Intent};
use crate::math::{lerp, planar};
use crate::params::Params;
use crate::trace::Signal;
use crate::world::Tick;

/// Input that opposes the velocity this much brakes along it before setting off, as a person does, and not in an arc.
/// An arc would drift sideways at over 2 m/s, under a foot that is meant to be braced.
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
    /// Whether it waits for the graph's root motion on this tick.
    pub(super) root_motion: bool,
    /// This tick's stick, at most 1 long.
    pub input: Vec3,
    /// The heading of the last stick that was held.
    pub input_heading: f32,
    /// The velocity that the debounced stick asks for.
    pub wanted: Vec3,
    /// The speeds that animation can show, if it cannot show all.
    pub paces: Option<Paces>,
    /// While the stick asks for another: its m/s, and the next below that can be shown.
    pub shortfall: Option<[f32; 2]>,
    /// Metres covered this tick.
    pub travelled: f32,
    /// Braking to a standstill before going the other way.
    pub reversing: bool,
    /// Pushing against a wall.
    pub blocked: bool,
    /// The velocity that a wall took away this tick.
    pub impact: Vec3,
    pub vertical: Vertical,
    /// Moves the capsule while it lasts.
    pub(super) montage: Option<Montage>,
    /// The speeds that scale acceleration and braking. Walk, jog and run then take equally long to start and stop, so
    /// one clip's timing fits any speed between them.
    pub(super) accelerating_to: f32,
    braking_from: f32,
    /// Seconds for which the stick has disagreed with `wanted` about moving at all.
    pub pending: f32,
    /// A clip's velocity that a wall was already taking away on the last tick.
    hindered: Vec3,
    /// The velocity that another character has taken away since the last tick.
    bumped: Vec3,
    /// The m/s by which it falls short of a montage's root.
    pub(super) held_back: f32,
    /// The travel that braking for a wall has so far kept from that root.
    withheld: Vec3,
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
    pub(super) fn limit(&self, velocity: Vec3, change: Vec3, params: &Params) -> (f32, f32) {
        let along = velocity.try_normalize().map_or(1.0, |v| v.dot(change.normalize_or_zero()));
        let speeding_up = (along + 1.0) / 2.0;
        let scales = (pace_scale(self.braking_from), pace_scale(self.accelerating_to));
        let limit = lerp(params.movement.braking * scales.0, params.movement.acceleration * scales.1, speeding_up);
        (limit, lerp(scales.0, scales.1, speeding_up))
    }

    pub fn update(&mut self, intent: &Intent, actions: &[Action], tick: &Tick) {
        let bumped = self.bumped;
        (self.previous_velocity, self.held_back) = (self.velocity + bumped, 0.0);
        self.read_stick(intent, tick);
        let [rolls, jumps] = [Action::Roll, Action::Jump].map(|action| actions.contains(&action));
        let moves_off = self.driving() || rolls || jumps;
        let is_over = |playing: &Move| playing.time >= playing.clip.motion.duration() || playing.is_free() && moves_off;
        self.montage.take_if(|montage| montage.as_move().is_some_and(is_over));
        if self.montage.is_none() || self.current_move().is_some_and(|playing| playing.time == 0.0) {
            self.withheld = Vec3::ZERO;
        }
        if rolls && self.montage.is_none() {
            self.montage = Roll::begin(&self.mover(), tick.clips).map(Montage::Roll);
        }
        let jumps = jumps && self.montage.is_none();
        let on_foot = !jumps && !self.vertical.in_air && self.montage.is_none();
        self.root_motion = tick.params.root_motion.enabled && on_foot;
        if !tick.params.root_motion.enabled {
            self.yaw = self.heading;
        }

        if self.root_motion {
            // It moves once the graph has been updated: see `take_root_motion`.
            (self.vertical.launched, self.vertical.landed, self.reversing) = (false, None, self.opposes(self.wanted));
        } else if let Some(root) = self.play_montage(tick) {
            (self.heading, self.reversing) = (root.yaw, false);
            let velocity = self.braked_for_walls(root.velocity, tick);
            self.move_by_clip(RootMotion { velocity, ..root }, tick);
            self.held_back = root.velocity.distance(self.velocity).max(bumped.length());
        } else {
            let step = self.accelerate(tick);
            // A jumper may yet clear a low wall.
            let height = if self.vertical.in_air || jumps { TALL } else { 0.0 };
            let eased = self.mover().eased_toward_walls(self.velocity, height, tick) - self.velocity;
            self.velocity += eased;
            self.travel(step + eased * tick.dt, tick);
            self.vertical.update(&mut self.position, jumps, tick);
        }
    }

    /// Takes the level `step` that the root of the graph's clips has made, and the way that it now faces.
    pub fn take_root_motion(&mut self, step: Vec3, yaw: f32, tick: &mut Tick) {
        self.yaw = yaw;
        if self.root_motion {
            tick.trace.set(Signal::RootSpeed, step.length() / tick.dt);
            let velocity = self.mover().eased_toward_walls(step * tick.params.root_motion.travel / tick.dt, 0.0, tick);
            self.move_by_clip(RootMotion { velocity, yaw }, tick);
        }
    }

    /// The movement mode of the roll, of a fight's moves, and of locomotion in root motion.
    fn move_by_clip(&mut self, root: RootMotion, tick: &Tick) {
        (self.velocity, self.yaw) = (root.velocity, root.yaw);
        self.braking_from = self.speed();
        self.travel(root.velocity * tick.dt, tick);
        self.feel_wall_once();
        self.vertical.update(&mut self.position, false, tick);
    }

    fn play_montage(&mut self, tick: &Tick) -> Option<RootMotion> {
        let mut montage = self.montage.take()?;
        let root = montage.advance(&self.mover(), tick)?;
        self.montage = Some(montage);
        Some(root)
    }

    /// A montage brakes before a wall, and keeps going when its clip slows until it has made that up.
    fn braked_for_walls(&mut self, clips: Vec3, tick: &Tick) -> Vec3 {
        let (way, metres) = (self.withheld.normalize_or_zero(), self.withheld.length());
        // It goes on braking, or a hop that has cleared the wall's end would land and skate.
        let kept = ((self.velocity - clips).dot(way) - LAST_BRAKING * tick.dt).clamp(0.0, metres / tick.dt);
        let velocity = self.mover().eased_toward_walls(clips + way * kept, 0.0, tick);
        self.withheld += (clips - velocity) * tick.dt;
        velocity
    }

    /// A clip pushes into a wall again on every tick, but the body runs into it only once.
    fn feel_wall_once(&mut self) {
        let felt = std::mem::replace(&mut self.hindered, self.impact);
        self.impact = self.impact.move_towards(Vec3::ZERO, felt.length());
    }

    pub fn roll(&self) -> Option<&Roll> {
        self.montage.as_ref()?.as_roll()
    }

    pub fn current_move(&self) -> Option<&Move> {
        self.montage.as_ref()?.as_move()
    }

    /// Starts a move, which cuts short any other montage. A shift goes its own distance and no further.
    pub fn play(&mut self, next: Move) {
        let coasts = next.shift.by == Vec3::ZERO && self.current_move().is_none();
        self.montage = Some(Montage::Move(Move { momentum: if coasts { self.velocity } else { Vec3::ZERO }, ..next }));
    }

    /// The velocity that the capsule really has. `velocity` and `travelled` are what its legs would make on the level.
    pub fn ground_velocity(&self) -> Vec3 {
        self.velocity * self.vertical.climb.stride()
    }

    /// Moves the capsule along walls by a level displacement that is not its own doing, so it leaves no velocity.
    pub fn nudge(&mut self, displacement: Vec3, tick: &Tick) {
        self.position += self.mover().moved_by(displacement, 0.0, tick);
    }

    /// Is pushed out of another character, who is moving at `theirs`, and stops closing on them.
    pub fn bump(&mut self, displacement: Vec3, theirs: Vec3, tick: &Tick) {
        self.nudge(displacement, tick);
        let out = displacement.normalize_or_zero();
        let lost = out * (self.velocity.dot(out) - theirs.dot(out).min(0.0)).min(0.0);
        (self.velocity, self.bumped) = (self.velocity - lost, self.bumped + lost);
    }

    /// Takes the level `step` that the velocity has made this tick.
    fn travel(&mut self, step: Vec3, tick: &Tick) {
        if !self.vertical.in_air {
            self.vertical.climb.update(self.position, self.velocity, self.wanted, self.roll().is_some(), tick);
        }
        let is_open = |seconds: f32| tick.world.is_open(self.position + self.velocity * seconds, 1.2);
        self.vertical.near_blocks = !(is_open(0.0) && is_open(0.4));
        let stride = self.vertical.climb.stride();
        let moved = self.mover().moved_by(step * stride, tick.dt, tick);
        let (unhindered, push) = (self.velocity, planar(moved) - step * stride);
        // Less than this is rounding.
        if let Some(normal) = push.try_normalize().filter(|_| push.length() > 1e-5) {
            self.velocity -= normal * self.velocity.dot(normal).min(0.0);
        }
        self.impact = (unhindered - self.velocity) * stride + std::mem::take(&mut self.bumped);
        (self.position, self.vertical.stepped) = (self.position + moved, moved.y);
        self.travelled = (planar(moved).length() / stride).min(step.length());
        // In the air the stick keeps pushing, so that a jump against a ledge carries over its top.
        let braking = (self.stopping_distance(tick.params) + self.speed() * tick.dt) * stride;
        self.blocked =
            !self.reversing && !self.vertical.in_air && self.mover().faces_a_wall(braking, self.blocked, tick);
    }

    fn mover(&self) -> Mover {
        let Self { position, velocity, wanted, impact, yaw, .. } = *self;
        Mover { position, velocity, wanted, impact, yaw, in_air: self.vertical.in_air }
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

    pub(super) fn opposes(&self, direction: Vec3) -> bool {
        direction.normalize_or_zero().dot(self.velocity.normalize_or_zero()) <= REVERSAL_DOT
    }

    /// Changes the velocity, and returns the step that it makes. A change can end part-way through a tick; counting
    /// that exactly keeps the path the same at any tick rate.
    pub(super) fn accelerate(&mut self, tick: &Tick) -> Vec3 {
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
