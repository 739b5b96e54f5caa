//! The Start state: the first three steps, in any direction.

use glam::Vec3;

use super::distance_matching::Matched;
use super::{ClipPlayer, Steering};
use crate::clips::GaitBlend;
use crate::gameplay::MotionState;
use crate::graph::{Context, Entry, Kind, Mix, Playhead, Question};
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

impl ClipPlayer for Start {
    const KIND: Kind = Kind::source("start", "The first three steps, in any direction.").reading(&["transition"]);

    fn enter(_: &Entry, cx: &mut Context) -> Self {
        let (capsule, yaw, tick) = (cx.motion, &mut cx.body.yaw, &cx.tick);
        let turn = yaw.turn_to(capsule, tick.params);
        let (bin, speed) = (turn.bin(), capsule.wanted.length());
        let motion = &GaitBlend::at(speed, tick.clips, tick.params).nearest().starts[(bin + 4) as usize];
        yaw.capture(turn.angle, 0.0);
        Self {
            bin,
            leader: Matched::new(Playhead::new(motion, 0.0)),
            speed: Spring { value: speed, velocity: 0.0 },
            heading: capsule.heading,
        }
    }

    /// All starts have three steps, so neighbouring gaits blend at equal phase.
    fn advance(&mut self, cx: &mut Context) -> Mix {
        let (capsule, yaw, tick) = (cx.motion, &cx.body.yaw, &mut cx.tick);
        if !tick.params.transition.latch_start {
            self.bin = yaw.turn_to(capsule, tick.params).bin();
        }
        self.speed.step(capsule.wanted.length(), 0.1, tick.dt);
        let gaits = GaitBlend::at(self.speed.value, tick.clips, tick.params);
        let stride = gaits.stride_for(self.speed.value, tick.params);
        let heaviest = self.in_step(gaits.heaviest(), tick);
        if !heaviest.same_clip(&self.leader.playhead) {
            self.leader = Matched::new(heaviest);
        }
        let leader_share = gaits.nearest().speed / gaits.mean(|gait| gait.speed);
        let mut mix = Mix::new(stride);
        if capsule.root_motion {
            let along = yaw.body + yaw.remaining(self.leader.playhead.turned());
            mix.root_step = forward(along) * self.leader.play_root(tick.dt) * stride / leader_share;
        } else if capsule.reversing {
            // Standing in for a pivot, it has no track for the braking.
            self.leader.play_on(tick.dt * 0.6);
        } else {
            self.leader.travel(capsule.travelled * leader_share / stride, tick);
        }
        gaits.weights().into_iter().for_each(|(gait, weight)| mix.add(self.in_step(gait, tick), weight));
        tick.trace.set(Signal::StartAngle, 45.0 * self.bin as f32);
        (mix.is_stepping, mix.is_one_shot) = (true, true);
        cx.steer(Steering::Clip(mix.turned()));
        mix
    }

    fn answer(&self, question: Question, cx: &Context) -> Option<bool> {
        match question {
            // Over before the next tick would run off the clip's end.
            Question::Finished => Some(self.leader.playhead.time_left() <= 2.0 * cx.tick.dt),
            Question::Abandoned => Some(self.abandoned(cx.motion) || self.held_up(cx.motion)),
            _ => None,
        }
    }
}

impl Start {
    /// The player has steered away from where the start was going. The turn itself can absorb more of that.
    fn abandoned(&self, capsule: &MotionState) -> bool {
        let turning = self.leader.playhead.turned() < 1.0;
        // In root motion the clip is what turns the capsule, so it has to finish that first.
        !(turning && capsule.root_motion)
            && wrap(capsule.heading - self.heading).abs() > if turning { 50.0 } else { 15.0 }
    }

    /// A wall or a foe keeps the capsule from the speed that the stick asks for.
    fn held_up(&self, capsule: &MotionState) -> bool {
        capsule.impact != Vec3::ZERO && self.leader.is_in_slow_motion()
    }

    /// A gait's clip, as many steps in as the leader is.
    fn in_step(&self, gait: usize, tick: &Tick) -> Playhead {
        let (leader, motion) = (&self.leader.playhead, &tick.clips.gaits()[gait].starts[(self.bin + 4) as usize]);
        let strides_left = leader.motion.phase.at(leader.motion.duration()) - leader.phase();
        let follower = Playhead::new(motion, motion.phase.time_of(motion.phase.at(motion.duration()) - strides_left));
        if follower.same_clip(leader) { leader.clone() } else { follower }
    }
}
