//! A training dummy on level ground.

use super::{Actors, Description, Feature, Script};
use crate::fight::Dummy;
use crate::world::{Layout, Tick};

pub const SCENE: Description = Description {
    layout: Layout::default,
    // Back and to one side, or the player would hide the dummy.
    camera: Some([25.0, 18.0, 6.0]),
    features: &[Feature::Foes],
    begin: |start| (Box::new(Training), vec![Dummy::actor(start.params, start.clips)]),
};

#[derive(Clone)]
struct Training;

impl Script for Training {
    fn tick(&mut self, actors: Actors, tick: &mut Tick) {
        actors.fight.actors.iter_mut().for_each(|actor| Dummy::follow_sliders(actor, tick));
        actors.tick(tick);
    }
}
