//! The whole state graph: locomotion's rules, and the transitions that physics makes over them.

use crate::locomotion::RULES;
use crate::params::Params;
use crate::trace::State::{self, GetUp, Idle, Ragdoll};
use crate::trace::{Event, Reading, Readings};

/// A transition as `(from, to, why)`.
pub type Edge = (State, State, &'static str);

const FELLED: &str = "impulse ≥ threshold, a hard landing or pull, or the ground taken away";
const RESTED: &str = "at rest for the rest time, or down for the timeout";
const RISEN: &str = "clip ended";

pub fn edges() -> impl Iterator<Item = Edge> {
    let own = RULES.iter().flat_map(|rule| rule.from.iter().map(|&from| (from, rule.to, rule.why)));
    let falls = State::ALL.into_iter().filter(|&from| from != Ragdoll).map(|from| (from, Ragdoll, FELLED));
    own.chain(falls).chain([(Ragdoll, GetUp, RESTED), (GetUp, Idle, RISEN)])
}

/// The event for a change of state that physics has made. `so_far` holds this tick's other events.
pub fn physics_transition(from: State, to: State, seconds_in_state: f32, so_far: &[Event], params: &Params) -> Event {
    let reading = |name, value, unit| Some(Reading { name, value, unit });
    let (why, numbers) = match to {
        Ragdoll => {
            let impulse = so_far.iter().find_map(|event| match *event {
                Event::Ragdoll { impulse } => reading("impulse", impulse, "N·s"),
                _ => None,
            });
            (FELLED, [impulse, reading("threshold", params.ragdoll.threshold, "N·s"), None])
        }
        GetUp => {
            let (rest, timeout) = (params.get_up.rest_time, params.get_up.timeout);
            (
                RESTED,
                [
                    reading("down for", seconds_in_state, "s"),
                    reading("rest time", rest, "s"),
                    reading("timeout", timeout, "s"),
                ],
            )
        }
        _ => (RISEN, [reading("played for", seconds_in_state, "s"), None, None]),
    };
    Event::State { from, to, why, numbers: Readings(numbers) }
}
