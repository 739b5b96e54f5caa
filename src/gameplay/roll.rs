//! The forward roll's montage: its clips move the capsule, from any speed and into a run or a stand.

use glam::Vec3;

use super::mover::{Mover, RootMotion};
use crate::clips::{AnimationSet, Motion};
use crate::math::{ease, forward, lerp, planar, ramp, yaw_of};
use crate::trace::Side;
use crate::world::{STEP_HEIGHT, Tick};

/// The capsule makes up a lack of speed over the first seconds, and loses an excess by the time the feet land.
const SPEEDS_UP_BY: f32 = 0.2;
const SLOWS_DOWN_BY: f32 = 0.55;
const HANDS_DOWN_AT: f32 = 0.25;
/// The two endings are alike until this time, so the stick may choose between them until then.
const ENDING_CHOSEN_AT: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    /// Seconds: so far, and in all.
    pub time: f32,
    pub duration: f32,
    /// Where the capsule goes, and where the body turns to.
    pub heading: f32,
    /// From 0, to end standing, to 1, to end running.
    pub runs_out: f32,
    /// The speed at which the clips tumble, in m/s.
    speed: f32,
    /// The capsule's velocity at the start, less the clips'.
    excess: Vec3,
    hit_a_wall: bool,
}

/// From 1 down to 0.15 on stairs, where the long first stride would trip. The body lands on both feet there.
fn room_to_run(capsule: &Mover, ahead: Vec3, tick: &Tick) -> f32 {
    let on_stairs = [0.6, 1.4].map(|metres| capsule.position + ahead * metres).into_iter().any(|at| {
        let ground = at.with_y(tick.world.height_reached(capsule.position, at, STEP_HEIGHT));
        tick.world.incline(ground).rise.is_some()
    });
    if on_stairs { 0.15 } else { 1.0 }
}

impl Roll {
    /// The clips that end running and standing, for a dive off this foot.
    pub fn clips(foot: Side, set: &AnimationSet) -> [&'static Motion; 2] {
        [0, 2].map(|ending| &set.built_in().rolls[ending + foot as usize])
    }

    /// `None` if the capsule cannot roll now.
    pub(super) fn begin(capsule: &Mover, set: &AnimationSet) -> Option<Self> {
        let heading = if capsule.wanted == Vec3::ZERO { capsule.yaw } else { yaw_of(capsule.wanted) };
        let [running, _] = Self::clips(Side::Left, set);
        let (duration, speed) = (running.duration(), running.speed());
        let excess = capsule.velocity - forward(heading) * speed;
        (!capsule.in_air).then_some(Self {
            time: 0.0,
            duration,
            heading,
            runs_out: 0.0,
            speed,
            excess,
            hit_a_wall: false,
        })
    }

    /// Plays on, or returns `None` once it is over.
    pub(super) fn advance(&mut self, capsule: &Mover, tick: &Tick) -> Option<RootMotion> {
        let (before, ahead) = (self.time, forward(self.heading));
        if before > self.duration - tick.dt / 2.0 {
            return None;
        }
        self.time += tick.dt;
        if before < ENDING_CHOSEN_AT {
            self.runs_out = ramp(0.0, self.speed, capsule.wanted.dot(ahead)) * room_to_run(capsule, ahead, tick);
        } else if capsule.in_air {
            // There is nothing to brake against.
            return Some(RootMotion { velocity: capsule.velocity, yaw: self.heading });
        }
        let until = self.time.min(self.duration);
        let step = |clip: &Motion| clip.root.distance().at(until) - clip.root.distance().at(before);
        let [running, standing] = Self::clips(Side::Left, tick.clips).map(step);
        let velocity =
            ahead * lerp(standing, running, self.runs_out) / (until - before) + self.excess_at(before + tick.dt / 2.0);

        // After a wall it asks only to slide along it, so that the legs come out of the roll at the speed that is left.
        self.hit_a_wall |= capsule.impact != Vec3::ZERO;
        let slid = || planar(tick.world.slide_capsule(capsule.position, velocity * tick.dt, 0.0)) / tick.dt;
        Some(RootMotion { velocity: if self.hit_a_wall { slid() } else { velocity }, yaw: self.heading })
    }

    /// The capsule's velocity, less the clips'.
    fn excess_at(&self, time: f32) -> Vec3 {
        let is_faster = self.excess.dot(forward(self.heading)) > 0.0;
        self.excess * ease(if is_faster { SLOWS_DOWN_BY } else { SPEEDS_UP_BY }, 0.0, time)
    }

    /// How far that excess has carried the hands from where they bear weight.
    pub fn slip(&self) -> Vec3 {
        self.excess_at(HANDS_DOWN_AT) * (self.time - HANDS_DOWN_AT)
    }
}
