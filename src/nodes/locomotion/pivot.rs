//! The Pivot state: brake, plant, turn and set off again.

use glam::Vec3;

use super::distance_matching::Matched;
use super::root_yaw::RootYaw;
use super::stride_warp::{bounded, root_scale};
use super::{ClipPlayer, Steering};
use crate::clips::{GaitBlend, Motion};
use crate::gameplay::MotionState;
use crate::graph::{Context, Entry, Kind, Mix, Playhead, Question};
use crate::math::{forward, phase_gap};
use crate::trace::{Event, Side, Signal};

#[derive(Clone, Debug)]
pub struct Pivot {
    clip: Matched,
    /// The capsule's stopping distance against the clip's, and the wanted speed against the clip's.
    scale_in: f32,
    scale_out: f32,
    /// The direction of travel at entry, and the speed that the stick then asked for.
    came_along: Vec3,
    speed_out: f32,
    /// Whether the stick was held at entry. Only the naive test pivots without it.
    steered: bool,
    entered: bool,
}

impl ClipPlayer for Pivot {
    const KIND: Kind = Kind::source("pivot", "Brakes, plants a foot, turns and sets off again.")
        .drawn(&["entry", "seam"])
        .reading(&["pivot"]);

    /// The turn's side and the foot that is ahead pick a pair of clips, and the stride's phase picks between them.
    fn enter(entry: &Entry, cx: &mut Context) -> Self {
        let (foot_ahead, capsule, yaw, tick) = (cx.body.feet.foot_ahead(), cx.motion, &mut cx.body.yaw, &mut cx.tick);
        let params = &tick.params.pivot;
        let turn = yaw.turn_to(capsule, tick.params);
        let foot = if params.foot_test { foot_ahead } else { Side::Left };
        let gait = GaitBlend::at(capsule.speed().max(capsule.wanted.length()), tick.clips, tick.params).nearest();
        let [early, late] = [0, 1].map(|i| &gait.pivots[turn.side as usize][2 * foot as usize + i]);
        let gap = |motion: &Motion| phase_gap(entry.previous.phase(), motion.phase.at(motion.marker)).abs();
        let motion =
            if params.foot_test && entry.previous.is_stepping && gap(late) < gap(early) { late } else { early };
        // A capsule that will stop much sooner than the clip does skips the first of its braking steps.
        let distance = capsule.stopping_distance;
        let seconds = 2.0 * distance / capsule.speed().max(0.01);
        let braking = if capsule.root_motion { f32::MAX } else { 1.25 * seconds.max(0.15) };
        let plant = Playhead::new(motion, (motion.standstill - braking).max(motion.marker));
        let scale = if capsule.root_motion {
            root_scale(capsule, gait, tick.params)
        } else {
            distance / plant.distance_to_standstill()
        };
        let playhead = Playhead::new(motion, plant.time * params.entry);

        if params.capture_yaw {
            yaw.capture(turn.angle, playhead.turned());
        } else {
            *yaw = RootYaw::facing(capsule.heading);
        }
        tick.trace.emit(Event::Pivot { turn: turn.angle, side: turn.side, foot });
        Self {
            clip: Matched::new(playhead),
            scale_in: scale.max(0.01),
            scale_out: (capsule.wanted.length() / gait.speed).sqrt(),
            came_along: capsule.previous_velocity.normalize_or_zero(),
            speed_out: capsule.wanted.length(),
            steered: capsule.driving,
            entered: false,
        }
    }

    fn advance(&mut self, cx: &mut Context) -> Mix {
        let (capsule, yaw, tick) = (cx.motion, &cx.body.yaw, &cx.tick);
        let Playhead { motion, time } = &self.clip.playhead;
        let (running_in, braking) = (*time < motion.marker, *time < motion.standstill);
        let stride = bounded(if braking { self.scale_in } else { self.scale_out }, tick.params);
        let mut mix = Mix::new(stride);
        if !self.entered {
            // The first tick shows the entry time itself.
            self.entered = true;
            mix.root_step = capsule.velocity * tick.dt / tick.params.root_motion.travel;
        } else if capsule.root_motion {
            let onward = forward(yaw.body + yaw.remaining(self.clip.playhead.turned())) * stride;
            mix.root_step =
                self.clip.play_root(tick.dt) * if braking { self.came_along * self.scale_in } else { onward };
        } else if running_in || !self.steered {
            self.clip.play_on(tick.dt);
        } else if braking {
            let left = if capsule.reversing { capsule.stopping_distance } else { 0.0 };
            self.clip.brake(left / self.scale_in, tick);
        } else {
            self.clip.travel(capsule.travelled / stride, tick);
        }
        mix.add(self.clip.playhead.clone(), 1.0);
        (mix.is_stepping, mix.is_one_shot) = (true, true);
        cx.steer(Steering::Clip(mix.turned()));
        cx.tick.trace.set(Signal::PivotTurn, cx.body.yaw.share_made(self.clip.playhead.turned()));
        mix
    }

    fn answer(&self, question: Question, cx: &Context) -> Option<bool> {
        let capsule = cx.motion;
        match question {
            Question::Finished => Some(self.clip.playhead.time_left() <= cx.tick.params.pivot.exit_time),
            Question::Released => Some(self.steered && !capsule.driving),
            Question::Abandoned => Some(self.abandoned(capsule) || self.held_up(capsule)),
            _ => None,
        }
    }
}

impl Pivot {
    /// The player has changed their mind while the body is still travelling the old way.
    fn abandoned(&self, capsule: &MotionState) -> bool {
        capsule.wanted.normalize_or_zero().dot(self.came_along) > 0.3 && capsule.velocity.dot(self.came_along) > 0.0
    }

    /// On the way out a wall is in the way, or the stick has eased off.
    fn held_up(&self, capsule: &MotionState) -> bool {
        let Playhead { motion, time } = &self.clip.playhead;
        let has_eased = capsule.driving && capsule.wanted.length() < 0.75 * self.speed_out;
        *time > motion.standstill && self.clip.is_in_slow_motion() && (capsule.impact != Vec3::ZERO || has_eased)
    }
}
