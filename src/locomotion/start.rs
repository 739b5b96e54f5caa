//! The Start state: the first three steps, in any direction.

use super::Controller;
use super::blend_space::GaitBlend;
use super::matching::Matched;
use super::mix::{Mix, Playhead};
use super::root_yaw::RootYaw;
use crate::math::{Spring, forward, wrap};
use crate::trace::Signal;
use crate::world::Tick;

#[derive(Clone, Debug)]
pub struct Start {
    /// The clip's turn in steps of 45°, from -4 to 4.
    bin: i32,
    /// The heaviest gait's clip. Its neighbour follows by phase.
    leader: Matched,
    /// The speed that picks the gaits.
    speed: Spring<f32>,
    /// The capsule's heading at entry.
    heading: f32,
}

impl Start {
    pub fn enter(capsule: &Controller, yaw: &mut RootYaw, tick: &Tick) -> Self {
        let turn = yaw.turn_to(capsule, tick.params);
        let (bin, speed) = (turn.bin(), capsule.wanted.length());
        let motion = &GaitBlend::at(speed, tick).nearest().starts[(bin + 4) as usize];
        yaw.capture(turn.angle, 0.0);
        Self {
            bin,
            leader: Matched::new(Playhead::new(motion, 0.0)),
            speed: Spring { value: speed, velocity: 0.0 },
            heading: capsule.heading,
        }
    }

    /// Over before the next tick would run off the clip's end.
    pub fn finished(&self, dt: f32) -> bool {
        self.leader.playhead.time_left() <= 2.0 * dt
    }

    /// The player has steered away from where the start was going. The turn itself can absorb more of that.
    pub fn abandoned(&self, capsule: &Controller) -> bool {
        let turning = self.leader.playhead.turned() < 1.0;
        // In root motion the clip is what turns the capsule, so it has to finish that first.
        !(turning && capsule.carried) && wrap(capsule.heading - self.heading).abs() > if turning { 50.0 } else { 15.0 }
    }

    pub fn advance(&mut self, capsule: &Controller, yaw: &RootYaw, tick: &mut Tick) -> Mix {
        if !tick.params.transition.latch_start {
            self.bin = yaw.turn_to(capsule, tick.params).bin();
        }
        self.speed.step(capsule.wanted.length(), 0.1, tick.dt);
        let gaits = GaitBlend::at(self.speed.value, tick);
        let stride = gaits.stride_for(self.speed.value, tick.params);
        let heaviest = self.in_step(gaits.heaviest(), tick);
        if !heaviest.same_clip(&self.leader.playhead) {
            self.leader = Matched::new(heaviest);
        }
        let leader_share = gaits.nearest().speed / gaits.mean(|gait| gait.speed);
        let mut mix = Mix::new(stride);
        if capsule.carried {
            let along = yaw.body + yaw.unpaid(self.leader.playhead.turned());
            mix.root_step = forward(along) * self.leader.play_root(tick.dt) * stride / leader_share;
        } else if capsule.reversing {
            // Standing in for a pivot, it has no track for the braking.
            self.leader.play_on(tick.dt * 0.6);
        } else {
            self.leader.travel(capsule.travelled * leader_share / stride, tick);
        }
        gaits.weights().into_iter().for_each(|(gait, weight)| mix.add(self.in_step(gait, tick), weight));
        tick.trace.set(Signal::StartAngle, 45.0 * self.bin as f32);
        mix
    }

    /// A gait's clip, as many steps in as the leader is.
    fn in_step(&self, gait: usize, tick: &Tick) -> Playhead {
        let (leader, motion) = (&self.leader.playhead, &tick.clips.gaits()[gait].starts[(self.bin + 4) as usize]);
        let strides_left = leader.motion.phase.at(leader.motion.duration()) - leader.phase();
        let follower = Playhead::new(motion, motion.phase.time_of(motion.phase.at(motion.duration()) - strides_left));
        if follower.same_clip(leader) { leader.clone() } else { follower }
    }
}
