//! A training dummy on level ground.

use super::{Actors, Description, Feature, Script};
use crate::clips::AnimationSet;
use crate::combat::{Arms, Shield, Sword};
use crate::fight::{Actor, Dummy, FULL_HEALTH, Mind};
use crate::math::Random;
use crate::physics::Down;
use crate::world::{Layout, Tick};

pub const SCENE: Description = Description {
    layout: Layout::default,
    // Back and to one side, or the player would hide the dummy.
    camera: Some([25.0, 18.0, 6.0]),
    features: &[Feature::Foes],
    begin: |start| (Box::new(Training), vec![set_up(Dummy::of(start.params), start.clips)]),
};

#[derive(Clone)]
struct Training;

impl Script for Training {
    fn tick(&mut self, actors: Actors, tick: &mut Tick) {
        actors.fight.actors.iter_mut().for_each(|actor| look_after(actor, tick));
        actors.tick(tick);
    }
}

/// It is the same in every run, so it takes no seed.
fn set_up(dummy: Dummy, clips: &AnimationSet) -> Actor {
    let arms = Arms { shielded: dummy.shielded, ..Arms::new(Sword::default(), Random::default()) };
    Actor::foe("dummy", dummy.placement(), arms, Mind::Dummy(dummy), clips, 0)
}

/// A dummy whose mark has been moved is set up afresh there. One whose shield is gone without trace gets another, and
/// being beaten only knocks it down.
fn look_after(actor: &mut Actor, tick: &Tick) {
    let Mind::Dummy(dummy) = actor.mind else { return };
    if dummy != Dummy::of(tick.params) {
        *actor = set_up(Dummy::of(tick.params), tick.clips);
    }
    if let Some(shield) = actor.shield.as_mut().filter(|shield| !shield.blocks() && shield.bodies() == 0) {
        (*shield, actor.character.arms.shielded) = (Shield::new(shield.place()), true);
    }
    if actor.is_beaten() && actor.character.ragdoll().state() == Some(Down::Limp) {
        actor.health = FULL_HEALTH;
    }
}
