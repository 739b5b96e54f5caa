//! A montage: a clip that gameplay starts and times, and whose root moves the capsule until it ends.
//!
//! The graph plays one as a state and not in a slot, so that inertialization hides its entry from any pose.

use super::mover::{Mover, RootMotion};
use super::{Move, Roll};
use crate::world::Tick;

#[derive(Clone, Debug)]
pub enum Montage {
    Roll(Roll),
    Move(Move),
}

impl Montage {
    pub fn as_roll(&self) -> Option<&Roll> {
        if let Self::Roll(roll) = self { Some(roll) } else { None }
    }

    pub fn as_move(&self) -> Option<&Move> {
        if let Self::Move(playing) = self { Some(playing) } else { None }
    }

    /// Plays on, or returns `None` once a roll is over.
    pub(super) fn advance(&mut self, capsule: &Mover, tick: &Tick) -> Option<RootMotion> {
        match self {
            Self::Roll(roll) => roll.advance(capsule, tick),
            Self::Move(playing) => Some(playing.advance(capsule, tick.dt)),
        }
    }
}
