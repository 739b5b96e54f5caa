//! The Pivot state: brake, plant, turn and set off again.

use glam::Vec3;

use super::Controller;
use super::blend_space::GaitBlend;
use super::matching::Matched;
use super::mix::{Mix, Playhead};
use super::root_yaw::RootYaw;
use super::stride_warp::{bounded, root_scale};
use crate::math::forward;
use crate::params::Params;
use crate::trace::{Event, Side};
use crate::world::Tick;

#[derive(Clone, Debug)]
pub struct Pivot {
    clip: Matched,
    /// The capsule's stopping distance against the clip's, and the wanted speed against the clip's.
    scale_in: f32,
    scale_out: f32,
    /// The direction of travel at entry.
    came_along: Vec3,
    /// Whether the stick was held at entry. Only the naive test pivots without it.
    steered: bool,
    entered: bool,
}

impl Pivot {
    /// The turn's side and the foot that is ahead pick one of four clips.
    pub fn enter(foot_ahead: Side, capsule: &Controller, yaw: &mut RootYaw, tick: &mut Tick) -> Self {
        let params = &tick.params.pivot;
        let turn = yaw.turn_to(capsule, tick.params);
        let foot = if params.foot_test { foot_ahead } else { Side::Left };
        let gait = GaitBlend::at(capsule.speed().max(capsule.wanted.length()), tick).nearest();
        let motion = &gait.pivots[turn.side as usize][foot as usize];
        // A capsule that will stop much sooner than the clip does skips the first of its braking steps.
        let distance = capsule.stopping_distance(tick.params);
        let seconds = 2.0 * distance / capsule.speed().max(0.01);
        let braking = if capsule.carried { f32::MAX } else { 1.25 * seconds.max(0.15) };
        let plant = Playhead::new(motion, (motion.standstill - braking).max(motion.marker));
        let scale = if capsule.carried {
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
            steered: capsule.driving(),
            entered: false,
        }
    }

    pub fn playhead(&self) -> &Playhead {
        &self.clip.playhead
    }

    pub fn released(&self, capsule: &Controller) -> bool {
        self.steered && !capsule.driving()
    }

    /// The player has changed their mind while the body is still travelling the old way.
    pub fn abandoned(&self, capsule: &Controller) -> bool {
        capsule.wanted.normalize_or_zero().dot(self.came_along) > 0.3 && capsule.velocity.dot(self.came_along) > 0.0
    }

    pub fn ending(&self, params: &Params) -> bool {
        self.playhead().time_left() <= params.pivot.exit_time
    }

    pub fn advance(&mut self, capsule: &Controller, yaw: &RootYaw, tick: &Tick) -> Mix {
        let Playhead { motion, time } = self.playhead();
        let (running_in, braking) = (*time < motion.marker, *time < motion.standstill);
        let stride = bounded(if braking { self.scale_in } else { self.scale_out }, tick.params);
        let mut mix = Mix::new(stride);
        if !self.entered {
            // The first tick shows the entry time itself.
            self.entered = true;
            mix.root_step = capsule.velocity * tick.dt / tick.params.root_motion.travel;
        } else if capsule.carried {
            let onward = forward(yaw.body + yaw.unpaid(self.playhead().turned())) * stride;
            mix.root_step =
                self.clip.play_root(tick.dt) * if braking { self.came_along * self.scale_in } else { onward };
        } else if running_in || !self.steered {
            self.clip.play_on(tick.dt);
        } else if braking {
            let left = if capsule.reversing { capsule.stopping_distance(tick.params) } else { 0.0 };
            self.clip.brake(left / self.scale_in, tick);
        } else {
            self.clip.travel(capsule.travelled / stride, tick);
        }
        mix.add(self.playhead().clone(), 1.0);
        mix
    }
}
