//! A state with no clip of its own, for passing through between two others without a cut.

use super::{ClipPlayer, Steering};
use crate::graph::{Context, Entry, Kind, Mix};

#[derive(Clone)]
pub struct PlayOn(Mix);

impl ClipPlayer for PlayOn {
    const KIND: Kind = Kind::source("play_on", "Plays on the clips of the state before it.");
    const TAKES_THE_TURN: bool = false;

    fn enter(entry: &Entry, _: &mut Context) -> Self {
        Self(entry.previous.clone())
    }

    fn advance(&mut self, cx: &mut Context) -> Mix {
        cx.steer(Steering::Held);
        self.0 = self.0.played_on(cx.tick.dt);
        self.0.clone()
    }
}
