//! What a player asks of a character.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::{forward, planar, right, yaw_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Gait {
    Walk,
    #[default]
    Jog,
    Run,
    Sprint,
}

impl Gait {
    pub const ALL: [Self; 4] = [Self::Walk, Self::Jog, Self::Run, Self::Sprint];
}

/// Which way the character faces while it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The way it is going.
    #[default]
    Orient,
    /// The way it is looking.
    Strafe,
}

/// The controls that hold from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// `[right, forward]`, relative to `look`.
    pub stick: Vec2,
    /// The camera's heading in degrees. Its pitch is left out, so it cannot bend a diagonal.
    pub look: f32,
    /// The camera's pitch in degrees above the level. Only the aim reads it.
    pub pitch: f32,
    pub gait: Gait,
    pub mode: Mode,
    /// Where the foe is that attacks go for, and that a strafing character faces.
    pub target: Option<Vec3>,
    /// Whether a shield is held up.
    pub guard: bool,
}

impl Intent {
    /// The heading that a character strafing at `position` faces: its target's, or else the camera's.
    pub(crate) fn facing(&self, position: Vec3) -> f32 {
        self.target.map(|target| planar(target - position)).filter(|gap| gap.length() > 0.1).map_or(self.look, yaw_of)
    }

    /// The stick as a world vector on the ground, at most 1 long.
    pub(crate) fn world_direction(&self, camera_relative: bool) -> Vec3 {
        let yaw = if camera_relative { self.look } else { 0.0 };
        let stick = self.stick.clamp_length_max(1.0);
        right(yaw) * stick.x + forward(yaw) * stick.y
    }
}

/// How many items a fight has, and how many of them can be carried.
pub const ITEMS: usize = 5;
pub const SLOTS: usize = 4;

/// What is done with the item that has this index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    /// Into a slot, or else into the first that is free.
    PickUp {
        item: usize,
        slot: Option<usize>,
    },
    /// As near as it can get to a point in the world.
    PutDown {
        item: usize,
        to: Vec3,
    },
    Drink {
        item: usize,
    },
}

/// Something that happens once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Jump,
    Roll,
    Equip,
    Unequip,
    Attack,
    LongAttack,
    Kick,
    Dodge,
    Bash,
    /// Plays the gesture with this index in the library.
    Gesture(usize),
    /// Lifts the character by `height` metres and lets go.
    Drop {
        height: f32,
    },
    /// Strikes the joint with this index in the skeleton. The impulse is in world space, in N·s.
    Shove {
        joint: usize,
        impulse: Vec3,
    },
    /// Throws a ball of `mass` kilograms from a point in the world.
    Throw {
        from: Vec3,
        velocity: Vec3,
        mass: f32,
    },
    /// Takes hold of the joint with this index, where it is.
    Grab {
        joint: usize,
    },
    /// Pulls the held joint to a point in the world.
    Drag {
        to: Vec3,
    },
    Release,
    Handle(Handling),
    /// Sends the creature to a point, or with none along its course.
    Goal {
        to: Option<Vec3>,
    },
    /// Slides one of the creature's boxes to a place on the ground.
    MoveBox {
        index: usize,
        to: Vec3,
    },
}
