//! Signals and events: what every system reports about the tick it has just run.

mod signal;
mod task;

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

pub use signal::{STATE_NUMBERS, Signal, SignalKind, state_number};
pub use task::Task;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// -1 for the left and +1 for the right, like a turn to that side.
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

/// The side of the body that is on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lying {
    Back,
    Front,
}

/// What ended a shield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Breakage {
    Hits,
    Support,
    Kick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reading {
    pub name: &'static str,
    pub value: f32,
    pub unit: &'static str,
}

/// A few readings, held without allocating and written as a plain list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings(pub [Option<Reading>; 3]);

impl Serialize for Readings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().flatten())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// `why` is the condition that fired, and `numbers` are the values it was about.
    State {
        from: Arc<str>,
        to: Arc<str>,
        why: Arc<str>,
        numbers: Readings,
    },
    /// `turn` is the body's signed turn in degrees; `side` and `foot` (the one ahead) chose the clip.
    Pivot {
        turn: f32,
        side: Side,
        foot: Side,
    },
    /// The clip that breaks into a sprint began.
    Turbo,
    /// `speed` is the fall speed at contact in m/s.
    Land {
        weight: f32,
        speed: f32,
    },
    /// `impulse` is the size of the blow in N·s.
    Ragdoll {
        impulse: f32,
    },
    GetUp {
        from: Lying,
    },
    /// The actor's shield took a hit, lost so many `pieces`, and still blocks.
    ShieldChip {
        pieces: u32,
    },
    /// The actor's shield lost all the `pieces` that it had left.
    ShieldBreak {
        why: Breakage,
        pieces: u32,
    },
    /// The sword went to the hand, or to the back. `jump` is how far that moved it, in centimetres.
    Socket {
        parent: &'static str,
        jump: f32,
    },
    /// `part` counts the combo from 1. The clip turns by `index` eighths of a turn, and `correction` degrees are added.
    Attack {
        part: u8,
        clip: &'static str,
        index: i32,
        correction: f32,
    },
    /// The actor struck another.
    Hit {
        target: &'static str,
        with: &'static str,
        damage: f32,
    },
    /// A wall ended the actor's swing.
    Wall,
    Defeat,
}

/// One character's report on one tick.
#[derive(Clone, Debug)]
pub struct Trace {
    values: [f32; Signal::ALL.len()],
    is_written: [bool; Signal::ALL.len()],
    events: Vec<Event>,
}

impl Default for Trace {
    fn default() -> Self {
        Self { values: [0.0; _], is_written: [false; _], events: Vec::new() }
    }
}

impl Trace {
    /// Forgets the last tick: a signal that no system writes is undefined, never stale.
    pub fn clear(&mut self) {
        self.is_written.fill(false);
        self.events.clear();
    }

    /// Takes a number or a `bool`.
    pub fn set(&mut self, signal: Signal, value: impl Into<f32>) {
        (self.values[signal as usize], self.is_written[signal as usize]) = (value.into(), true);
    }

    pub fn get(&self, signal: Signal) -> Option<f32> {
        self.is_written[signal as usize].then_some(self.values[signal as usize])
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
