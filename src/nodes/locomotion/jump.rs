//! The Jump state.

use super::{ClipPlayer, Steering};
use crate::gameplay::MotionState;
use crate::graph::{Context, Entry, Kind, Mix, Playhead, Question};
use crate::math::{ease, forward};
use crate::trace::Side;

/// The most of the clip that is played in a second. A tiny hop would fling the body through all of it.
const FASTEST: f32 = 3.0;

#[derive(Clone, Debug)]
pub struct Jump {
    /// The foot that reaches out to land.
    lead: Side,
    /// 0 for a standing jump, 1 for a running leap.
    leap: f32,
    launch_speed: f32,
    /// The progress that is shown. It holds once the capsule has landed, while a cross-fade still plays this state.
    shown: f32,
}

impl ClipPlayer for Jump {
    const KIND: Kind =
        Kind::source("jump", "A standing jump or a running leap, played by the upward speed.").reading(&["jump"]);

    /// The foot that last struck pushes off, and the other leads.
    fn enter(entry: &Entry, cx: &mut Context) -> Self {
        let lead = if (0.45..0.95).contains(&entry.phase.unwrap_or(0.0)) { Side::Left } else { Side::Right };
        let (leap, launch_speed) = (Self::leap(cx.motion, cx.body.yaw.body), cx.tick.params.jump.speed);
        Self { lead, leap, launch_speed, shown: 0.0 }
    }

    fn advance(&mut self, cx: &mut Context) -> Mix {
        cx.steer(if cx.motion.strafing { Steering::Facing } else { Steering::Travel });
        if cx.motion.vertical.in_air {
            self.shown = self.progress(cx.motion).min(self.shown + FASTEST * cx.tick.dt);
        }
        let (clips, mut mix) = (cx.tick.clips.built_in(), Mix::EMPTY);
        for (motion, weight) in [(&clips.jump, 1.0 - self.leap), (&clips.leaps[self.lead as usize], self.leap)] {
            let time = self.shown * motion.duration();
            mix.add(Playhead::new(cx.tick.clips.playing(motion), time), weight);
        }
        // Out of the air, the stride picks up as the leading foot strikes.
        (mix.exit_phase, mix.is_one_shot) = (Some(0.5 * f32::from(self.lead as u8)), true);
        mix
    }

    fn answer(&self, question: Question, cx: &Context) -> Option<bool> {
        (question == Question::Finished).then(|| self.progress(cx.motion) > 1.1)
    }
}

impl Jump {
    pub fn leap(capsule: &MotionState, body_yaw: f32) -> f32 {
        ease(0.6, 3.2, capsule.velocity.dot(forward(body_yaw)))
    }

    /// 0 at take-off and 1 back at the same height. Playing by speed keeps the clip in step under any gravity.
    fn progress(&self, capsule: &MotionState) -> f32 {
        (1.0 - capsule.vertical.speed / self.launch_speed) / 2.0
    }
}
