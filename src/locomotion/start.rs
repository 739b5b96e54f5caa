//! The Start state: the first three steps, in any direction.

use super::Controller;
use super::blend_space::GaitBlend;
use super::matching::Matched;
use super::mix::{Mix, Playhead};
use super::root_yaw::{RootYaw, Turn};
use crate::math::{damp, wrap};
use crate::motion::library;
use crate::trace::Signal;
use crate::world::Tick;

#[derive(Clone, Debug)]
pub struct Start {
    /// The clip's turn in steps of 45°, from -4 to 4.
    bin: i32,
    /// The heaviest gait's clip. Its neighbour follows by phase.
    leader: Matched,
    /// The speed that picks the gaits.
    speed: f32,
    /// The capsule's heading at entry.
    heading: f32,
}

/// The nearest of the nine directions. Ties go away from zero, and a half turn keeps to its side.
fn bin_of(turn: Turn) -> i32 {
    // The nudge keeps a tie such as 22.5° from falling either way on rounding.
    ((turn.angle.abs() / 45.0 + 1e-4).round() * turn.side.sign()) as i32
}

impl Start {
    pub fn enter(capsule: &Controller, yaw: &mut RootYaw, tick: &Tick) -> Self {
        let turn = yaw.turn_to(capsule, tick.params);
        let (bin, speed) = (bin_of(turn), capsule.wanted.length());
        let motion = &GaitBlend::at(speed, tick.params).nearest().starts[(bin + 4) as usize];
        yaw.capture(turn.angle, 0.0);
        Self { bin, leader: Matched::new(Playhead { motion, time: 0.0 }), speed, heading: capsule.yaw }
    }

    /// Over before the next tick would run off the clip's end.
    pub fn finished(&self, dt: f32) -> bool {
        self.leader.playhead.time_left() <= 2.0 * dt
    }

    /// The player has steered away from where the start was going. The turn itself can absorb more of that.
    pub fn abandoned(&self, capsule: &Controller) -> bool {
        wrap(capsule.yaw - self.heading).abs() > if self.leader.playhead.turned() < 1.0 { 50.0 } else { 15.0 }
    }

    pub fn advance(&mut self, capsule: &Controller, yaw: &RootYaw, tick: &mut Tick) -> Mix {
        if !tick.params.transition.latch_start {
            self.bin = bin_of(yaw.turn_to(capsule, tick.params));
        }
        self.speed = damp(self.speed, capsule.wanted.length(), 0.1, tick.dt);
        let gaits = GaitBlend::at(self.speed, tick.params);
        let stride = gaits.stride_for(self.speed, tick.params);
        let heaviest = self.in_step(gaits.heaviest());
        if !heaviest.same_clip(self.leader.playhead) {
            self.leader = Matched::new(heaviest);
        }
        let leader_share = gaits.nearest().speed / gaits.mean(|gait| gait.speed);
        self.leader.travel(capsule.travelled * leader_share / stride, tick);

        let mut mix = Mix::new(stride);
        gaits.weights().into_iter().for_each(|(gait, weight)| mix.add(self.in_step(gait), weight));
        tick.trace.set(Signal::StartAngle, 45.0 * self.bin as f32);
        mix
    }

    /// A gait's clip, as many steps in as the leader is.
    fn in_step(&self, gait: usize) -> Playhead {
        let (leader, motion) = (self.leader.playhead, &library().gaits[gait].starts[(self.bin + 4) as usize]);
        let strides_left = leader.motion.phase.at(leader.motion.duration()) - leader.phase();
        let follower =
            Playhead { motion, time: motion.phase.time_of(motion.phase.at(motion.duration()) - strides_left) };
        if follower.same_clip(leader) { leader } else { follower }
    }
}
