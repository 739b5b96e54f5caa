//! What a graph can know: facts about gameplay's motion, and questions to a state.

use super::Context;
use crate::gameplay::MoveKind;
use crate::math::{forward, right, wrap, yaw_of};
use crate::nodes::SETTLING_SPEED;

pub struct Fact {
    pub id: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    pub(super) read: fn(&Context) -> Option<f32>,
}

/// Each line is `name, unit, help, value;`. The value is a number or a `bool`, or an `Option` of one.
macro_rules! facts {
    (|$cx:ident, $motion:ident| $($name:ident, $unit:literal, $help:literal, $value:expr;)*) => {
        pub static FACTS: &[Fact] = &[$(Fact {
            id: concat!("motion.", stringify!($name)),
            unit: $unit,
            help: $help,
            read: |$cx| {
                #[allow(unused_variables, reason = "a few facts need only the context")]
                let $motion = $cx.motion;
                Outcome::number($value)
            },
        },)*];
    };
}

facts! { |cx, motion|
    speed, "m/s", "The capsule's speed, as it would be on the level.", motion.speed();
    previous_speed, "m/s", "The same one tick ago.", motion.previous_velocity.length();
    forward, "m/s", "The velocity along the way that the body faces.", motion.velocity.dot(forward(cx.body.yaw.body));
    right, "m/s", "The velocity to the body's right.", motion.velocity.dot(right(cx.body.yaw.body));
    stopping_distance, "m", "The distance to a standstill under full braking.", motion.stopping_distance;
    stick, "", "How far the stick is pushed, from 0 to 1.", motion.input.length();
    wanted_facing, "°", "The heading that the character is asked to face.", motion.heading;
    off_travel, "°", "How far the body faces from its velocity, or from the wanted facing if that is further.",
        off(cx, yaw_of(motion.velocity)).max(off(cx, motion.heading));
    start_delay, "s", "How long the stick must be held to count.", delay(cx, cx.tick.params.movement.start_delay);
    stop_delay, "s", "How long it must be let go to count.", delay(cx, cx.tick.params.movement.stop_delay);
    tick, "s", "The length of this tick.", cx.tick.dt;
    driving, "", "On while it is steered somewhere that it can go.", motion.driving;
    blocked, "", "On while it pushes against a wall.", motion.blocked;
    strafing, "", "On in strafe mode.", motion.strafing;
    sidestepping, "", "On while it strafes and has somewhere to go.",
        motion.strafing && (motion.driving || motion.speed() > SETTLING_SPEED);
    launched, "", "On for the tick in which a jump begins, unless `stage.jumps` is off.",
        motion.vertical.launched && cx.tick.params.stage.jumps;
    airborne, "", "On while nothing is underfoot, unless `stage.jumps` is off.",
        motion.vertical.in_air && cx.tick.params.stage.jumps;
    upward_speed, "m/s", "Negative in a fall.", motion.vertical.speed;
    fall_speed, "m/s", "Defined only on the tick of a landing.", motion.vertical.landed;
    height, "m", "The capsule's height over the ground.",
        motion.position.y - cx.tick.world.support_under(motion.position);
    near_blocks, "", "On while a wall, a stair or a slope may be within a stride.", motion.vertical.near_blocks;
    rolling, "", "On through a roll.", motion.roll().is_some();
    in_move, "", "On through an attack, a kick, a dodge, a bash or a recoil.", motion.current_move().is_some();
    move_began, "", "On for the first tick of such a move.", motion.current_move().is_some_and(|it| it.is_new());
    attacking, "", "On through an attack.", is_in(cx, MoveKind::Attack);
    kicking, "", "On through a kick.", is_in(cx, MoveKind::Kick);
    dodging, "", "On through a dodge.", is_in(cx, MoveKind::Dodge);
    bashing, "", "On through a shield bash.", is_in(cx, MoveKind::Bash);
    recoiling, "", "On while it reels from a wall or a bash.", is_in(cx, MoveKind::Recoil);
    down, "", "On while it is limp or getting up.", motion.down;
}

fn is_in(cx: &Context, kind: MoveKind) -> bool {
    cx.motion.current_move().is_some_and(|playing| playing.kind == kind)
}

fn off(cx: &Context, heading: f32) -> f32 {
    wrap(heading - cx.body.yaw.body).abs()
}

/// Root motion has one delay for both.
fn delay(cx: &Context, own: f32) -> f32 {
    if cx.tick.params.root_motion.enabled { cx.tick.params.root_motion.delay } else { own }
}

trait Outcome {
    fn number(self) -> Option<f32>;
}

impl Outcome for f32 {
    fn number(self) -> Option<f32> {
        Some(self)
    }
}

impl Outcome for bool {
    fn number(self) -> Option<f32> {
        Some(self.into())
    }
}

impl Outcome for Option<f32> {
    fn number(self) -> Option<f32> {
        self
    }
}

/// What a transition can ask of the state that it leaves, or of the one that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Time,
    ClipTime,
    ClipLeft,
    Period,
    Finished,
    Abandoned,
    Released,
    Joining,
    Ready,
}

pub const QUESTIONS: [Question; 9] = {
    use Question::*;
    [Time, ClipTime, ClipLeft, Period, Finished, Abandoned, Released, Joining, Ready]
};

impl Question {
    pub fn id(self) -> &'static str {
        self.declared().0
    }

    pub fn unit(self) -> &'static str {
        self.declared().1
    }

    pub fn help(self) -> &'static str {
        self.declared().2
    }

    fn declared(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Time => ("state.time", "s", "How long the state has been active."),
            Self::ClipTime => ("state.clip_time", "s", "The time in its heaviest clip."),
            Self::ClipLeft => ("state.clip_left", "s", "What is left of that clip."),
            Self::Period => ("state.period", "s", "The length of its stride, if it plays a cycle by time."),
            Self::Finished => ("state.finished", "", "On once it has run its course."),
            Self::Abandoned => {
                ("state.abandoned", "", "On once a start, a pivot or a turn has been steered away from, or held up.")
            }
            Self::Released => ("state.released", "", "On once the stick that began a pivot is let go."),
            Self::Joining => ("state.joining", "", "On while a cycle is fading out the clip that joined it."),
            Self::Ready => ("next.ready", "", "Off while a stop's clip would not fit, or a turn is not needed."),
        }
    }
}
