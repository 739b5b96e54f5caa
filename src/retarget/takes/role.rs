//! The parts that a user's clip can play.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Result;
use crate::clips::{DODGES, Hold, LAYERS};
use crate::input::Gait;
use crate::trace::Lying;

/// The cuts of the combo.
pub const CUTS: [&str; 4] = ["forehand", "backhand", "overhead", "rising"];
pub const GESTURES: [&str; 4] = ["wave", "cheer", "punch", "bow"];
/// Clockwise, with the centre in the place of straight ahead, for which a gait's cycle serves.
const STRAFES: [&str; 8] =
    ["on_the_spot", "ahead_right", "right", "back_right", "back", "back_left", "left", "ahead_left"];

/// Each number is a place in the list of that name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Role {
    #[default]
    Idle,
    Cycle(Gait),
    Start(Gait),
    Stop(Gait),
    Pivot(Gait),
    Strafe(Gait, usize),
    Turn,
    HalfTurn,
    Jump,
    Leap,
    Fall,
    Roll,
    GetUp(Lying),
    /// One of the cuts, or all of them.
    Attack(Option<usize>),
    Kick,
    Bash,
    Dodge(usize),
    Recoil,
    Equip,
    Unequip,
    Hold(Hold),
    Gesture(usize),
    /// One of our additives.
    Layer(usize),
    /// A new additive, which loops over everything.
    Additive,
    /// One of the takes that motion matching searches.
    Database,
}

/// The markers that a role reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum RoleKind {
    Idle,
    Cycle,
    Start,
    Stop,
    Pivot,
    Attack,
    /// Plays once, on its own feet.
    Action,
    /// Its poses alone are taken.
    Poses,
    Additive,
}

impl Role {
    /// Those in which a clip is cut and fitted by its markers, which is all but the database.
    pub fn all() -> impl Iterator<Item = Self> {
        let of_gaits = [Self::Cycle, Self::Start, Self::Stop, Self::Pivot].into_iter().flat_map(|of| Gait::ALL.map(of));
        // A sprint that is not straight ahead is a run.
        let strafes = Gait::ALL[..3].iter().flat_map(|&gait| (1..=8).map(move |way| Self::Strafe(gait, way % 8)));
        [Self::Idle, Self::Turn, Self::HalfTurn]
            .into_iter()
            .chain(of_gaits)
            .chain(strafes)
            .chain([
                Self::Jump,
                Self::Leap,
                Self::Fall,
                Self::Roll,
                Self::GetUp(Lying::Back),
                Self::GetUp(Lying::Front),
            ])
            .chain([None].into_iter().chain((0..CUTS.len()).map(Some)).map(Self::Attack))
            .chain([Self::Kick, Self::Bash, Self::Recoil, Self::Equip, Self::Unequip])
            .chain(Hold::ALL.map(Self::Hold))
            .chain((0..DODGES.len()).map(Self::Dodge))
            .chain((0..GESTURES.len()).map(Self::Gesture))
            .chain((0..LAYERS.len()).map(Self::Layer))
            .chain([Self::Additive])
    }

    /// Its heading in a list of roles.
    pub fn group(self) -> &'static str {
        match self {
            Self::Idle | Self::Turn | Self::HalfTurn => "Standing",
            Self::Cycle(_) => "Cycles",
            Self::Start(_) => "Starts",
            Self::Stop(_) => "Stops",
            Self::Pivot(_) => "Pivots",
            Self::Strafe(..) => "Strafes",
            Self::Jump | Self::Leap | Self::Fall | Self::Roll | Self::GetUp(_) => "Off the feet",
            Self::Attack(_) => "Attacks",
            Self::Kick | Self::Bash | Self::Recoil | Self::Equip | Self::Unequip | Self::Dodge(_) => "Fighting",
            Self::Hold(_) => "Stance and grips",
            Self::Gesture(_) => "Gestures",
            Self::Layer(_) | Self::Additive => "On top",
            Self::Database => "Motion matching",
        }
    }

    pub fn kind(self) -> RoleKind {
        match self {
            Self::Idle => RoleKind::Idle,
            Self::Cycle(_) | Self::Strafe(..) => RoleKind::Cycle,
            Self::Start(_) => RoleKind::Start,
            Self::Stop(_) => RoleKind::Stop,
            Self::Pivot(_) => RoleKind::Pivot,
            Self::Attack(_) | Self::Kick | Self::Bash => RoleKind::Attack,
            Self::Turn | Self::HalfTurn | Self::GetUp(_) | Self::Dodge(_) | Self::Gesture(_) => RoleKind::Action,
            Self::Jump | Self::Leap | Self::Fall | Self::Roll | Self::Recoil | Self::Equip | Self::Unequip => {
                RoleKind::Poses
            }
            Self::Hold(_) | Self::Database => RoleKind::Poses,
            Self::Layer(_) | Self::Additive => RoleKind::Additive,
        }
    }

    /// Transitions are fitted to the idle and the cycles, so those are cast first.
    pub(super) fn is_fitted_to_others(self) -> bool {
        !matches!(self, Self::Idle | Self::Cycle(_))
    }

    /// Whether it is played round and round.
    pub(super) fn loops(self) -> bool {
        match self {
            Self::Layer(layer) => LAYERS[layer].starts_with("breath"),
            _ => matches!(self, Self::Idle | Self::Cycle(_) | Self::Strafe(..) | Self::Fall | Self::Additive),
        }
    }

    /// Whether it walks somewhere, so that a clip which stays put may have had its travel taken out.
    pub(super) fn travels(self) -> bool {
        matches!(self.kind(), RoleKind::Idle | RoleKind::Cycle | RoleKind::Start | RoleKind::Stop | RoleKind::Pivot)
    }

    /// The longest stretch of a clip that it plays, in seconds.
    pub(super) fn longest(self) -> f32 {
        match self {
            Self::Idle | Self::Additive => 20.0,
            Self::Gesture(_) | Self::GetUp(_) | Self::Fall => 10.0,
            Self::Cycle(_) | Self::Strafe(..) | Self::Attack(_) => 4.0,
            _ => 6.0,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |gait: Gait| ["walk", "jog", "run", "sprint"][gait as usize];
        out.write_str(match *self {
            Self::Start(gait) => return write!(out, "{}_start", name(gait)),
            Self::Stop(gait) => return write!(out, "{}_stop", name(gait)),
            Self::Pivot(gait) => return write!(out, "{}_pivot", name(gait)),
            Self::Strafe(gait, way) => return write!(out, "{}_strafe_{}", name(gait), STRAFES[way]),
            Self::Idle => "idle",
            Self::Cycle(gait) => name(gait),
            Self::Turn => "turn",
            Self::HalfTurn => "half_turn",
            Self::Jump => "jump",
            Self::Leap => "leap",
            Self::Fall => "fall",
            Self::Roll => "roll",
            Self::GetUp(Lying::Back) => "get_up_back",
            Self::GetUp(Lying::Front) => "get_up_front",
            Self::Attack(cut) => cut.map_or("attack", |cut| CUTS[cut]),
            Self::Kick => "kick",
            Self::Bash => "bash",
            Self::Dodge(way) => DODGES[way],
            Self::Recoil => "recoil",
            Self::Equip => "equip",
            Self::Unequip => "unequip",
            Self::Hold(hold) => hold.name(),
            Self::Gesture(gesture) => GESTURES[gesture],
            Self::Layer(layer) => LAYERS[layer],
            Self::Additive => "additive",
            Self::Database => "database",
        })
    }
}

impl FromStr for Role {
    type Err = String;

    fn from_str(name: &str) -> Result<Self> {
        Self::all().chain([Self::Database]).find(|role| role.to_string() == name.replace('-', "_")).ok_or_else(|| {
            let name: String = name.chars().take(40).collect();
            format!("unknown role {name:?} (expected idle, walk, run_pivot, roll or another that docs/clips.md lists)")
        })
    }
}

impl TryFrom<String> for Role {
    type Error = String;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Role> for String {
    fn from(role: Role) -> Self {
        role.to_string()
    }
}

pub(super) fn is_lean(layer: usize) -> bool {
    LAYERS[layer].starts_with("lean")
}
