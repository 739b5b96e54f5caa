//! A capsule can change speed in one tick: at a wall or a step. A body has mass, so it hangs on springs.

use glam::Vec3;

use crate::gameplay::MotionState;
use crate::graph::{Context, Inputs, Kind, Notice, PoseNode, Setup};
use crate::math::Spring;
use crate::world::{STEP_HEIGHT, Tick};
use anim::Pose;

const JOLT_HALF_LIFE: f32 = 0.09;
/// In m/s. Any more, as in a dodge, would carry the hips out of the capsule and into the wall.
const FASTEST_JOLT: f32 = 6.5;
/// The share of the way from the capsule to its footholds that the body goes, and the most in metres.
const FOLLOWED: f32 = 0.75;
const FURTHEST_STRAY: f32 = 0.15;
/// A spring trails a steady climb by this many half-lives: 2 / 1.678.
const LAG: f32 = 1.192;
/// How many heights are read to each side of the middle, to find the ground's mean.
const READINGS: u8 = 4;

settings! { SuspensionNode {} }

impl PoseNode for SuspensionNode {
    const KIND: Kind =
        Kind::layer("suspension", "Hangs the body on springs from the capsule, over steps and against walls.")
            .drawn(&["suspension"])
            .reading(&["ground"]);

    type State = Suspension;

    fn start(&self, _: &Setup) -> Self::State {
        Default::default()
    }

    fn evaluate(&self, suspension: &mut Self::State, _: &mut Inputs, cx: &mut Context, _: &mut Pose) {
        cx.body.root.translation += suspension.update(cx.motion, cx.body.nudge, &cx.tick);
    }

    fn notice(suspension: &mut Self::State, notice: Notice) {
        if let Notice::Placed = notice {
            *suspension = Suspension::default();
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Suspension {
    /// What walls leave.
    jolt: Spring<Vec3>,
    /// The level way from the capsule to over the footholds.
    stray: Spring<Vec3>,
    /// The body's height over the capsule's foot. On the ground, its velocity is the body's own.
    glide: Spring<f32>,
    /// The capsule's height on the last tick, if it was on the ground.
    stood_at: Option<f32>,
}

impl Suspension {
    /// The body's offset from the capsule, in world space. `nudge` is how far the feet are from under the body.
    fn update(&mut self, capsule: &MotionState, nudge: Vec3, tick: &Tick) -> Vec3 {
        self.jolt.velocity = (self.jolt.velocity + capsule.impact).clamp_length_max(FASTEST_JOLT);
        self.jolt.step(Vec3::ZERO, JOLT_HALF_LIFE, tick.dt);
        // Treads can put every step ahead of the clip's, or behind it, and the body must go with its feet.
        self.stray.step((FOLLOWED * (self.stray.value + nudge)).clamp_length_max(FURTHEST_STRAY), 0.15, tick.dt);
        self.glide(capsule, tick);
        self.jolt.value + self.stray.value + Vec3::Y * self.glide.value
    }

    /// Takes back each step of the capsule, then springs toward the mean height of the ground around it.
    fn glide(&mut self, capsule: &MotionState, tick: &Tick) {
        let (half_life, height) = (tick.params.ground.smoothing, capsule.position.y);
        let stands_at = (!capsule.vertical.in_air).then_some(height);
        self.glide.value -= self.stood_at.zip(stands_at).map_or(capsule.vertical.stepped, |(then, now)| now - then);
        self.stood_at = stands_at;
        // Reading the ground as far ahead as the spring trails cancels its lag.
        let lead = capsule.ground_velocity * LAG * (half_life - tick.dt / 2.0).max(0.0) + self.stray.value;
        let target = stands_at.map_or(0.0, |_| mean_ground(capsule, lead, tick) - height);
        self.glide.step(target, half_life, tick.dt);
        // The legs cannot make up for more.
        self.glide.value = self.glide.value.clamp(-2.0 * STEP_HEIGHT, 2.0 * STEP_HEIGHT);
    }
}

/// The mean height of the ground along the line of travel, about the point `lead` from the capsule. Walls and drops
/// count as level.
fn mean_ground(capsule: &MotionState, lead: Vec3, tick: &Tick) -> f32 {
    let (foot, span) = (capsule.position, tick.params.ground.span);
    if tick.world.is_open(foot, lead.length() + span / 2.0) {
        return foot.y;
    }
    let walk = |from: Vec3, by: Vec3| (from + by).with_y(tick.world.height_reached(from, from + by, STEP_HEIGHT));
    let (middle, gap) = (walk(foot, lead), capsule.vertical.climb.heading * span / f32::from(2 * READINGS));
    let mut sum = 0.0;
    for gap in [gap, -gap] {
        let mut point = walk(middle, gap / 2.0);
        for _ in 0..READINGS {
            sum += point.y - foot.y;
            point = walk(point, gap);
        }
    }
    foot.y + sum / f32::from(2 * READINGS)
}
