//! The forward roll: its clips carry the capsule, and a root offset keeps the body near it.

mod fit;

pub use fit::RollFit;
use glam::Vec3;

use super::Controller;
use super::mix::{Mix, Playhead};
use crate::math::{Transform, ease, forward, lerp, planar, ramp, yaw_of};
use crate::motion::rig::HIPS;
use crate::motion::{Motion, library};
use crate::params::Params;
use crate::pose::Pose;
use crate::trace::{Side, Signal};
use crate::world::{STEP_HEIGHT, Tick};

/// The capsule makes up a lack of speed over the first seconds, and loses an excess by the time the feet land.
const SPEEDS_UP_BY: f32 = 0.2;
const SLOWS_DOWN_BY: f32 = 0.55;
const HANDS_DOWN_AT: f32 = 0.25;
/// The two endings are alike until this time, so the stick may choose between them until then.
const ENDING_CHOSEN_AT: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    time: f32,
    /// Where the capsule goes, and where the body turns to.
    pub heading: f32,
    /// The capsule's velocity at the start, less the clips'.
    excess: Vec3,
    /// From 0, to end standing, to 1, to end running.
    runs_out: f32,
    hit_a_wall: bool,
}

/// The clips that end running and standing, for a dive off this foot.
fn clips(foot: Side) -> [&'static Motion; 2] {
    [0, 2].map(|ending| &library().rolls[ending + foot as usize])
}

fn duration() -> f32 {
    library().rolls[0].duration()
}

/// The speed at which the clips tumble, in m/s.
fn clip_speed() -> f32 {
    library().rolls[0].distance.at(duration()) / duration()
}

/// The foot that has just landed at this phase of a gait, or else the next to land.
fn diving_foot(phase: f32) -> Side {
    if (0.17..0.67).contains(&phase) { Side::Right } else { Side::Left }
}

/// From 1 down to 0.15 on stairs, where the long first stride would trip. The body lands on both feet there.
fn room_to_run(capsule: &Controller, ahead: Vec3, tick: &Tick) -> f32 {
    let on_stairs = [0.6, 1.4].map(|metres| capsule.position + ahead * metres).into_iter().any(|at| {
        let ground = at.with_y(tick.world.height_reached(capsule.position, at, STEP_HEIGHT));
        tick.world.incline(ground).rise.is_some()
    });
    if on_stairs { 0.15 } else { 1.0 }
}

impl Roll {
    /// `None` if the capsule cannot roll now.
    pub(super) fn begin(capsule: &Controller, _: &Params) -> Option<Self> {
        let heading = if capsule.wanted == Vec3::ZERO { capsule.yaw } else { yaw_of(capsule.wanted) };
        let excess = capsule.velocity - forward(heading) * clip_speed();
        (!capsule.vertical.in_air).then_some(Self { time: 0.0, heading, excess, runs_out: 0.0, hit_a_wall: false })
    }

    /// The capsule's level velocity for this tick, or `None` once the roll is over.
    pub(super) fn advance(&mut self, capsule: &Controller, tick: &mut Tick) -> Option<Vec3> {
        let (before, ahead) = (self.time, forward(self.heading));
        if before > duration() - tick.dt / 2.0 {
            return None;
        }
        self.time += tick.dt;
        tick.trace.set(Signal::RollOffset, self.offset(tick.params));
        if before < ENDING_CHOSEN_AT {
            self.runs_out = ramp(0.0, clip_speed(), capsule.wanted.dot(ahead)) * room_to_run(capsule, ahead, tick);
        } else if capsule.vertical.in_air {
            // There is nothing to brake against.
            return Some(capsule.velocity);
        }
        let until = self.time.min(duration());
        let [running, standing] = clips(Side::Left).map(|clip| clip.distance.at(until) - clip.distance.at(before));
        let velocity =
            ahead * lerp(standing, running, self.runs_out) / (until - before) + self.excess_at(before + tick.dt / 2.0);

        // A wall is struck once. After that the capsule only slides along it.
        self.hit_a_wall |= capsule.impact != Vec3::ZERO;
        let slid = || planar(tick.world.slide_capsule(capsule.position, velocity * tick.dt, 0.0)) / tick.dt;
        Some(if self.hit_a_wall { slid() } else { velocity })
    }

    /// The capsule's velocity, less the clips'.
    fn excess_at(&self, time: f32) -> Vec3 {
        let is_faster = self.excess.dot(forward(self.heading)) > 0.0;
        self.excess * ease(if is_faster { SLOWS_DOWN_BY } else { SPEEDS_UP_BY }, 0.0, time)
    }

    /// How far that excess has carried the hands from where they bear weight.
    fn slip(&self) -> Vec3 {
        self.excess_at(HANDS_DOWN_AT) * (self.time - HANDS_DOWN_AT)
    }

    /// `phase` is the gait's at the start of the roll.
    pub(super) fn mix(&self, phase: f32, _: &Controller) -> Mix {
        let mut mix = Mix::new(1.0);
        for (motion, weight) in clips(diving_foot(phase)).into_iter().zip([self.runs_out, 1.0 - self.runs_out]) {
            mix.add(Playhead::new(motion, self.time), weight);
        }
        mix
    }

    /// The phase at which the cycle takes over: the diving foot has just pushed off again.
    pub(super) fn exit_phase(phase: f32) -> f32 {
        0.38 + 0.5 * diving_foot(phase) as usize as f32
    }

    /// Shifts the root bone back, and with it the whole body. The capsule knows nothing of this.
    pub fn shift_root(&self, pose: &mut Pose, params: &Params) {
        pose.set(HIPS, Transform::upright(Vec3::NEG_Z * self.offset(params), 0.0) * pose.get(HIPS));
    }

    /// How far back the root bone is, in metres: out and home again, each in a straight line.
    fn offset(&self, params: &Params) -> f32 {
        let going_back = ramp(0.0, params.roll.offset_time, self.time);
        let returning = ramp(duration(), params.roll.offset_time, self.time);
        params.roll.offset * going_back.min(returning)
    }
}
