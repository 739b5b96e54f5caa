//! The state machine's transitions, as a table. The first rule that holds wins.

use super::numbers::Number::{self, *};
use crate::trace::State::{
    self, Attack, Bash, Cycle, Dodge, Fall, Idle, Jump, Kick, Pivot, Recoil, Roll, Start, Stop, Strafe, Turn,
};

/// What the rules may ask about one tick.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub driving: bool,
    pub blocked: bool,
    /// At least 0.05 m/s.
    pub moving: bool,
    /// Over 0.6 m/s, so the legs are still mid-stride.
    pub striding: bool,
    pub launched: bool,
    pub in_air: bool,
    pub rolling: bool,
    /// A move has the capsule, and the one that began on this tick.
    pub committed: bool,
    pub began: Option<State>,
    /// Strafing, with somewhere to go.
    pub sidestepping: bool,
    /// The body faces its velocity closely enough for the forward cycles.
    pub facing_travel: bool,
    /// The wanted facing is far enough off for a turn in place.
    pub facing_off: bool,
    pub pulse: bool,
    pub pivot_clips: bool,
    pub reentry: bool,
    /// The alias that leads out of Pivot has not been emptied.
    pub pivot_exits: bool,
    pub stop_fits: bool,
    /// The state's own clip has run its course.
    pub finished: bool,
    /// The player has steered away from a start, or back out of a pivot.
    pub abandoned: bool,
    pub pivot_released: bool,
}

/// An alias: several states that share one transition.
type Alias = &'static [State];

const ANY: Alias = &[Idle, Start, Cycle, Stop, Pivot, Turn, Strafe, Jump, Fall];
const MOVES: Alias = &[Attack, Kick, Dodge, Bash, Recoil];
const MAY_FIGHT: Alias =
    &[Idle, Start, Cycle, Stop, Pivot, Turn, Strafe, Jump, Fall, Roll, Attack, Kick, Dodge, Bash, Recoil];
const ON_FOOT: Alias = &[Idle, Start, Cycle, Stop, Pivot, Turn, Strafe];
const AIRBORNE: Alias = &[Jump, Fall];
const MAY_PIVOT: Alias = &[Idle, Start, Cycle, Stop, Jump, Fall];
const MAY_STRAFE: Alias = &[Idle, Start, Cycle, Stop, Pivot, Turn, Jump, Fall];
const MAY_RESTART: Alias = &[Start, Cycle, Stop, Jump, Fall];
const STANDING: Alias = &[Idle, Stop, Turn];
const UNDER_WAY: Alias = &[Start, Cycle];

pub struct Rule {
    pub from: Alias,
    pub to: State,
    when: fn(&Facts) -> bool,
    /// The condition in words, and the numbers that it is about.
    pub why: &'static str,
    pub numbers: &'static [Number],
}

const fn rule(from: Alias, to: State, when: fn(&Facts) -> bool, why: &'static str, numbers: &'static [Number]) -> Rule {
    Rule { from, to, when, why, numbers }
}

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    rule(MAY_FIGHT,     Attack, |f| f.began == Some(Attack),      "attack requested, sword in hand", &[Speed]),
    rule(MAY_FIGHT,     Kick,  |f| f.began == Some(Kick),         "kick requested",                 &[Speed]),
    rule(MAY_FIGHT,     Dodge, |f| f.began == Some(Dodge),        "dodge requested",                &[Stick]),
    rule(MAY_FIGHT,     Bash,  |f| f.began == Some(Bash),         "bash requested, with a shield",  &[Speed]),
    rule(MAY_FIGHT,     Recoil, |f| f.began == Some(Recoil),      "blade met a wall, or knocked back", &[Speed]),
    rule(MOVES,         Roll,  |f| f.rolling,                     "roll pressed after the strike",  &[ClipLeft]),
    rule(MOVES,         Jump,  |f| f.launched,                    "jump pressed after the strike",  &[ClipLeft]),
    rule(MOVES,         Fall,  |f| !f.committed && f.in_air,      "move ended with nothing underfoot", &[Height]),
    rule(MOVES,         Strafe, |f| !f.committed && f.sidestepping, "moved off after the strike",   &[ClipLeft, Stick]),
    rule(MOVES,         Start, |f| !f.committed && f.driving,     "moved off after the strike",     &[ClipLeft, Stick]),
    rule(MOVES,         Idle,  |f| !f.committed,                  "clip ended",                     &[ClipLeft]),
    rule(ANY,           Roll,  |f| f.rolling,                     "roll pressed on the ground",     &[Speed]),
    rule(&[Roll],       Fall,  |f| !f.rolling && f.in_air,        "roll ended with nothing underfoot", &[Height]),
    rule(&[Roll],       Strafe, |f| !f.rolling && f.sidestepping, "roll ended while strafing",      &[Speed]),
    rule(&[Roll],       Cycle, |f| !f.rolling && f.moving,        "roll ended at 0.05 m/s or more", &[Speed]),
    rule(&[Roll],       Idle,  |f| !f.rolling,                    "roll ended below 0.05 m/s",      &[Speed]),
    rule(ANY,           Jump,  |f| f.launched,                    "jump pressed on the ground",     &[UpwardSpeed, Speed]),
    rule(ON_FOOT,       Fall,  |f| f.in_air,                      "nothing underfoot",              &[Height]),
    rule(&[Jump],       Fall,  |f| f.in_air && f.finished,        "falling past the take-off height", &[UpwardSpeed, Height]),
    rule(MAY_STRAFE,    Strafe, |f| !f.in_air && f.sidestepping,  "moving while strafing",          &[Stick, Speed]),
    rule(&[Strafe],     Cycle, |f| !f.sidestepping && f.driving && f.facing_travel, "facing the travel again", &[Heading, Speed]),
    rule(&[Strafe],     Idle,  |f| f.finished,                    "both feet landed at rest",       &[Speed]),
    rule(MAY_PIVOT,     Pivot, |f| f.pulse && f.pivot_clips,      "pulse: dot ≤ threshold",         &[Dot, Threshold, Speed]),
    rule(MAY_RESTART,   Idle,  |f| f.pulse,                       "pulse, with no pivot clips",     &[Dot, Threshold, Speed]),
    rule(AIRBORNE,      Cycle, |f| !f.in_air && f.moving,         "landed at 0.05 m/s or more",     &[Speed, FallSpeed]),
    rule(AIRBORNE,      Idle,  |f| !f.in_air,                     "landed below 0.05 m/s",          &[Speed, FallSpeed]),
    rule(&[Pivot],      Pivot, |f| f.pulse && f.reentry,          "another pulse: dot ≤ threshold", &[Dot, Threshold, Speed]),
    rule(&[Pivot],      Stop,  |f| f.pivot_exits && f.pivot_released, "released or blocked",        &[Stick, StopDelay, Speed]),
    rule(&[Pivot],      Cycle, |f| f.pivot_exits && f.finished,   "clip left ≤ exit blend",         &[ClipLeft, ExitTime]),
    rule(&[Pivot],      Cycle, |f| f.pivot_exits && f.abandoned,  "old direction resumed",          &[Dot, Speed]),
    rule(UNDER_WAY,     Stop,  |f| f.blocked && f.stop_fits,      "blocked by a wall",              &[Speed]),
    rule(UNDER_WAY,     Stop,  |f| !f.driving && f.stop_fits,     "released for the stop delay",    &[StopDelay, Speed, StoppingDistance]),
    rule(&[Start],      Cycle, |f| !f.driving,                    "released, too far off for a stop clip", &[Speed, StoppingDistance]),
    rule(&[Start],      Cycle, |f| f.finished,                    "clip ended",                     &[ClipLeft, Speed]),
    rule(&[Start],      Cycle, |f| f.abandoned,                   "steered away",                   &[Heading, ClipLeft]),
    rule(&[Stop],       Cycle, |f| f.driving && f.striding,       "input above 0.6 m/s",            &[Stick, Speed]),
    rule(STANDING,      Start, |f| f.driving,                     "input held for the start delay", &[Stick, StartDelay, Heading]),
    rule(&[Stop],       Idle,  |f| f.finished && !f.moving,       "clip ended below 0.05 m/s",      &[ClipLeft, Speed]),
    rule(&[Idle, Turn], Turn,  |f| f.facing_off,                  "wanted facing too far off",      &[Heading, TurnAngle]),
    rule(&[Turn],       Idle,  |f| f.finished,                    "clip ended",                     &[ClipLeft]),
];

pub fn next(state: State, facts: &Facts) -> Option<&'static Rule> {
    RULES.iter().find(|rule| rule.from.contains(&state) && (rule.when)(facts))
}
