//! All that animation may know of gameplay's movement on one tick. It can change none of it.

use glam::Vec3;

use super::vertical::Vertical;
use super::{Controller, Montage, Move, Roll};
use crate::input::Intent;
use crate::math::planar;
use crate::world::Tick;

/// Vectors are level and in world space, and headings are in degrees.
#[derive(Clone, Copy, Debug)]
pub struct MotionState<'a> {
    capsule: &'a Controller,
    pub intent: &'a Intent,
    /// The capsule's foot.
    pub position: Vec3,
    /// What the legs would make on the level, now and one tick ago.
    pub velocity: Vec3,
    pub previous_velocity: Vec3,
    /// What they make on the slope that they are on.
    pub ground_velocity: Vec3,
    pub acceleration: Vec3,
    /// The most that the controller allows in that direction, in m/s², and the gait's share of a run's.
    pub acceleration_limit: f32,
    pub pace: f32,
    /// Metres covered on this tick, and to a standstill under full braking.
    pub travelled: f32,
    pub stopping_distance: f32,
    /// The wanted facing, and the capsule's own.
    pub heading: f32,
    pub yaw: f32,
    /// The stick, at most 1 long, and the heading of the last one that was held.
    pub input: Vec3,
    pub input_heading: f32,
    /// The velocity that the debounced stick asks for.
    pub wanted: Vec3,
    /// Being steered somewhere that it can go.
    pub driving: bool,
    pub strafing: bool,
    pub began_sprinting: bool,
    /// Braking to a standstill before going the other way.
    pub reversing: bool,
    /// Pushing against a wall, and the velocity that one took away on this tick.
    pub blocked: bool,
    pub impact: Vec3,
    /// The m/s by which a wall or a foe keeps it from following a montage's root.
    pub held_back: f32,
    pub vertical: &'a Vertical,
    /// The capsule waits for the graph's root motion on this tick.
    pub root_motion: bool,
    pub montage: Option<&'a Montage>,
    /// From 0 to 100.
    pub exhaustion: f32,
    /// Limp, or getting up.
    pub down: bool,
}

impl<'a> MotionState<'a> {
    /// The capsule knows nothing of the last two.
    pub fn of(capsule: &'a Controller, intent: &'a Intent, exhaustion: f32, down: bool, tick: &Tick) -> Self {
        let acceleration = (capsule.velocity - capsule.previous_velocity) / tick.dt;
        let (acceleration_limit, pace) = capsule.limit(capsule.previous_velocity, acceleration, tick.params);
        Self {
            capsule,
            intent,
            position: capsule.position,
            velocity: capsule.velocity,
            previous_velocity: capsule.previous_velocity,
            ground_velocity: capsule.ground_velocity(),
            acceleration,
            acceleration_limit,
            pace,
            travelled: capsule.travelled,
            stopping_distance: capsule.stopping_distance(tick.params),
            heading: capsule.heading,
            yaw: capsule.yaw,
            input: capsule.input,
            input_heading: capsule.input_heading,
            wanted: capsule.wanted,
            driving: capsule.driving(),
            strafing: capsule.strafing,
            began_sprinting: capsule.began_sprinting,
            reversing: capsule.reversing,
            blocked: capsule.blocked,
            impact: capsule.impact,
            held_back: capsule.held_back,
            vertical: &capsule.vertical,
            root_motion: capsule.root_motion,
            montage: capsule.montage.as_ref(),
            exhaustion,
            down,
        }
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// The m/s that animation can show, while the stick asks for more.
    pub fn held_to(&self) -> Option<f32> {
        self.capsule.shortfall.map(|[_, shown]| shown)
    }

    /// How far the capsule will have gone at each of some rising times, if the stick stays as it is. A copy of the
    /// controller is run ahead, so this is right whatever its sliders say.
    pub fn path<const N: usize>(&self, times: [f32; N], tick: &mut Tick) -> [Vec3; N] {
        const STEPS: u8 = 4;
        let (mut capsule, mut gone, mut now) = (self.capsule.clone(), Vec3::ZERO, 0.0);
        times.map(|time| {
            let dt = (time - std::mem::replace(&mut now, time)) / f32::from(STEPS);
            let ahead = Tick { dt, trace: &mut *tick.trace, ..*tick };
            for _ in 0..STEPS {
                gone += ahead.world.walk_capsule(self.position + gone, capsule.accelerate(&ahead), 0.0);
            }
            planar(gone)
        })
    }

    pub fn roll(&self) -> Option<&'a Roll> {
        self.montage?.as_roll()
    }

    pub fn current_move(&self) -> Option<&'a Move> {
        self.montage?.as_move()
    }
}
