//! The state machine's transitions, as a table. The first rule that holds wins.

use crate::trace::State::{self, Cycle, Fall, GetUp, Idle, Jump, Pivot, Ragdoll, Start, Stop};

/// What the rules may ask about one tick.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub driving: bool,
    /// Faster than 0.05 m/s.
    pub moving: bool,
    /// Fast enough that the legs are still mid-stride.
    pub striding: bool,
    pub launched: bool,
    pub in_air: bool,
    pub pulse: bool,
    pub reentry: bool,
    pub stop_fits: bool,
    /// The state's own clip has run its course.
    pub finished: bool,
    pub pivot_released: bool,
    pub pivot_abandoned: bool,
}

/// An alias: several states that share one transition.
type Alias = &'static [State];

const ON_FOOT: Alias = &[Idle, Start, Cycle, Stop, Pivot];
const AIRBORNE: Alias = &[Jump, Fall];
const MAY_PIVOT: Alias = &[Idle, Start, Cycle, Stop, Jump, Fall];
const UNDER_WAY: Alias = &[Start, Cycle];
const PIVOT_EXIT: Alias = &[Pivot];

pub struct Rule {
    from: Alias,
    pub to: State,
    why: &'static str,
    when: fn(&Facts) -> bool,
}

const RULES: &[Rule] = &[
    Rule { from: ON_FOOT, to: Jump, why: "jump", when: |f| f.launched },
    Rule { from: AIRBORNE, to: Jump, why: "jump on landing", when: |f| f.launched },
    Rule { from: ON_FOOT, to: Fall, why: "no ground", when: |f| f.in_air },
    Rule { from: &[Jump], to: Fall, why: "still falling", when: |f| f.in_air && f.finished },
    Rule { from: MAY_PIVOT, to: Pivot, why: "pulse", when: |f| f.pulse },
    Rule { from: AIRBORNE, to: Cycle, why: "lands moving", when: |f| !f.in_air && f.moving },
    Rule { from: AIRBORNE, to: Idle, why: "lands at rest", when: |f| !f.in_air },
    Rule { from: &[Pivot], to: Pivot, why: "another pulse", when: |f| f.pulse && f.reentry },
    Rule { from: PIVOT_EXIT, to: Stop, why: "release", when: |f| f.pivot_released },
    Rule {
        from: PIVOT_EXIT,
        to: Cycle,
        why: "clip ends, or old way resumed",
        when: |f| f.finished || f.pivot_abandoned,
    },
    Rule { from: UNDER_WAY, to: Stop, why: "release", when: |f| !f.driving && f.stop_fits },
    Rule { from: &[Start], to: Cycle, why: "clip ends, or steering", when: |f| f.finished || !f.driving },
    Rule { from: &[Stop], to: Cycle, why: "input, mid-stride", when: |f| f.driving && f.striding },
    Rule { from: &[Idle, Stop], to: Start, why: "input", when: |f| f.driving },
    Rule { from: &[Stop], to: Idle, why: "clip ends", when: |f| f.finished && !f.moving },
];

/// `exit_alias` off empties the alias that leads out of Pivot.
pub fn next(state: State, facts: &Facts, exit_alias: bool) -> Option<State> {
    let applies = |rule: &&Rule| rule.from.contains(&state) && (rule.when)(facts);
    let emptied = |rule: &&Rule| !exit_alias && rule.from == PIVOT_EXIT && rule.to != Pivot;
    RULES.iter().filter(|rule| !emptied(rule)).find(applies).map(|rule| rule.to)
}

/// Every transition as `(from, to, why)`, with those that physics makes.
pub fn edges() -> impl Iterator<Item = (State, State, &'static str)> {
    let own = RULES.iter().flat_map(|rule| rule.from.iter().map(|&from| (from, rule.to, rule.why)));
    let falls = ON_FOOT.iter().chain(AIRBORNE).chain(&[GetUp]).map(|&from| (from, Ragdoll, "hard shove"));
    own.chain(falls).chain([(Ragdoll, GetUp, "at rest"), (GetUp, Idle, "clip ends")])
}
