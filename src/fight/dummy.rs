//! A target that stands on its mark, and goes back to it after a fall.

use glam::{Vec2, Vec3};

use crate::character::Character;
use crate::input::{Gait, Intent, Mode};
use crate::math::{forward, right, wrap};
use crate::params::Params;
use crate::physics::Placement;

/// It is on its mark within this many metres.
const NEAR_ENOUGH: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dummy {
    mark: Vec3,
    facing: f32,
    pub shielded: bool,
}

impl Dummy {
    pub fn of(params: &Params) -> Self {
        let bearing = params.dummy.bearing;
        Self {
            mark: forward(bearing) * params.dummy.distance,
            facing: wrap(bearing + 180.0 + params.dummy.facing),
            shielded: params.dummy.shield,
        }
    }

    pub fn placement(self) -> Placement {
        Placement { position: self.mark, yaw: self.facing }
    }

    pub(super) fn think(self, character: &Character) -> Intent {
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
