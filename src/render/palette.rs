//! Every colour in the viewer, as `0xRRGGBB` in sRGB.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// Something that has one colour wherever it appears: in the viewer, a plot, a slider or a legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quantity {
    /// A wedge on a ring.
    Facing,
    /// A dashed arrow.
    Input,
    /// A solid arrow.
    Velocity,
    /// An arrow with two heads.
    Acceleration,
    Left,
    Right,
    Skid,
    /// The ghost.
    Twin,
}

impl Quantity {
    pub const ALL: [Self; 8] = [
        Self::Facing,
        Self::Input,
        Self::Velocity,
        Self::Acceleration,
        Self::Left,
        Self::Right,
        Self::Skid,
        Self::Twin,
    ];

    /// As `#rrggbb`.
    pub fn css(self, theme: Theme) -> String {
        format!("#{:06x}", self.hex(theme))
    }

    pub(super) fn colour(self, theme: Theme) -> Vec3 {
        rgb(self.hex(theme))
    }

    fn hex(self, theme: Theme) -> u32 {
        let [light, dark] = match self {
            Self::Facing => [0x343c4a, 0xe6eaf2],
            Self::Input => [0x23863a, 0x5fd477],
            Self::Velocity => [0x1f62e0, 0x62a4ff],
            Self::Acceleration => [0xc72a86, 0xff74bd],
            Self::Left => [0x0f7f8c, 0x45c2cc],
            Self::Right => [0xb85f0a, 0xf5a54a],
            Self::Skid => [0xd92020, 0xff5a52],
            Self::Twin => [0x5146d9, 0xa9a6ff],
        };
        if theme == Theme::Light { light } else { dark }
    }
}

/// Red, green and blue in 0..1, still in sRGB.
pub(super) fn rgb(hex: u32) -> Vec3 {
    Vec3::from_array([16, 8, 0].map(|shift| ((hex >> shift) & 0xff) as f32 / 255.0))
}

/// The colours of the scenery in full sunlight.
pub(super) struct Scenery {
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub ground: Vec3,
    pub block: Vec3,
    pub line: Vec3,
    /// What shade multiplies them by.
    pub shade: Vec3,
}

impl Theme {
    pub(super) fn scenery(self) -> Scenery {
        let [zenith, horizon, ground, block, line, shade] = match self {
            Self::Light => [0x8fb8e6, 0xe9eff6, 0xc3cbd6, 0xebe0cb, 0x737f92, 0xabb3c6],
            Self::Dark => [0x0b0f1a, 0x27303f, 0x333b49, 0x566074, 0x8290a8, 0x868ca0],
        }
        .map(rgb);
        Scenery { zenith, horizon, ground, block, line, shade }
    }
}

/// Each material's colour and gloss, in the order of their declaration.
pub(super) fn materials(theme: Theme) -> [Vec4; 7] {
    let [joint, hair] = if theme == Theme::Light { [0x4b5568, 0x5b4038] } else { [0x717c93, 0x7d5a4c] };
    [
        (0xf4efe6, 0.35),
        (0x58aeb6, 0.35),
        (0xeba55c, 0.35),
        (joint, 0.25),
        (0x131a28, 1.0),
        (hair, 0.3),
        (0xb93a48, 0.12),
    ]
    .map(|(hex, gloss)| rgb(hex).extend(gloss))
}

pub(super) const BONE: u32 = 0x4530b8;
pub(super) const BONE_JOINT: u32 = 0xffe14d;
/// The chains' joint limits, and their spheres and planes.
pub(super) const CHAIN_LIMIT: u32 = 0xffc21a;
pub(super) const CHAIN_COLLIDER: u32 = 0x1f9bff;
/// A rig that has no mesh.
pub(super) const BARE_BONE: u32 = 0xeba55c;
pub(super) const BARE_JOINT: u32 = 0x3d8f9b;
/// The crowd's shells. None is as pale as the player's.
pub(super) const CROWD: [u32; 9] =
    [0xd9735f, 0xe0a94f, 0x9dbb61, 0x55ab8d, 0x5ea3cf, 0x7583d1, 0xa87cc7, 0xd47fa3, 0x9aa3b2];
