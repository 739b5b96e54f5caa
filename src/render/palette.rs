//! Every colour in the viewer, as `0xRRGGBB` in sRGB.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Quantity {
    pub const ALL: [Self; 7] =
        [Self::Facing, Self::Input, Self::Velocity, Self::Acceleration, Self::Left, Self::Right, Self::Skid];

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
        };
        if theme == Theme::Light { light } else { dark }
    }
}

/// Red, green and blue in 0..1, still in sRGB.
pub(super) fn rgb(hex: u32) -> Vec3 {
    Vec3::from_array([16, 8, 0].map(|shift| ((hex >> shift) & 0xff) as f32 / 255.0))
}
