//! A target that stands on its mark, and goes back to it after a fall.

use glam::{Vec2, Vec3};

use super::{Actor, FULL_HEALTH, Mind};
use crate::character::Character;
use crate::clips::AnimationSet;
use crate::combat::{Arms, Shield, Sword};
use crate::input::{Gait, Intent, Mode};
use crate::math::{Random, forward, right, wrap};
use crate::params::Params;
use crate::physics::{Down, Placement};
use crate::world::Tick;

/// It is on its mark within this many metres.
const NEAR_ENOUGH: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dummy {
    mark: Vec3,
    facing: f32,
    shielded: bool,
}

impl Dummy {
    fn of(params: &Params) -> Self {
        let bearing = params.dummy.bearing;
        Self {
            mark: forward(bearing) * params.dummy.distance,
            facing: wrap(bearing + 180.0 + params.dummy.facing),
            shielded: params.dummy.shield,
        }
    }

    /// It is the same in every run, so it takes no seed.
    pub fn actor(params: &Params, clips: &AnimationSet) -> Actor {
        let dummy = Self::of(params);
        let arms = Arms { shielded: dummy.shielded, ..Arms::new(Sword::default(), Random::default()) };
        Actor::foe("dummy", Placement { position: dummy.mark, yaw: dummy.facing }, arms, Mind::Dummy(dummy), clips, 0)
    }

    /// A dummy whose mark has been moved is set up afresh there. One whose shield is gone without trace gets another.
    pub fn follow_sliders(actor: &mut Actor, tick: &Tick) {
        if matches!(actor.mind, Mind::Dummy(dummy) if dummy != Self::of(tick.params)) {
            *actor = Self::actor(tick.params, tick.clips);
        }
        let is_gone =
            |shield: &&mut Shield| matches!(actor.mind, Mind::Dummy(_)) && !shield.blocks() && shield.bodies() == 0;
        if let Some(shield) = actor.shield.as_mut().filter(is_gone) {
            (*shield, actor.character.arms.shielded) = (Shield::new(shield.place()), true);
        }
    }

    /// Being beaten only knocks it down.
    pub(super) fn think(self, character: &Character, health: &mut f32) -> Intent {
        if *health <= 0.0 && character.ragdoll().state() == Some(Down::Limp) {
            *health = FULL_HEALTH;
        }
        let gap = self.mark - character.capsule().position;
        let way = Vec2::new(gap.dot(right(self.facing)), gap.dot(forward(self.facing)));
        let stick = if way.length() > NEAR_ENOUGH { way * 1.5 } else { Vec2::ZERO };
        Intent {
            stick,
            look: self.facing,
            gait: Gait::Walk,
            mode: Mode::Strafe,
            guard: self.shielded,
            ..Intent::default()
        }
    }
}
