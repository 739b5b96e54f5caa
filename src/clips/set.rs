//! The clips that one run plays: ours, but for those that a user has replaced.

use std::sync::Arc;

use super::{Additive, GaitClips, MoveClip, SharedMotion};
use crate::authoring::{Library, WeaponClips, library, weapon_clips};
use crate::rig;
use anim::Pose;
use anim::Skeleton;

/// Clones share their clips. It is empty until something is replaced, so making one bakes nothing.
#[derive(Clone, Default)]
pub struct AnimationSet(Option<Arc<Roles>>);

/// Every clip that can be replaced.
#[derive(Clone)]
pub struct Roles {
    pub idle: SharedMotion,
    /// In the order of `Gait::ALL`.
    pub gaits: [GaitClips; 4],
    /// Only the moves that are replaced: by name, toward each heading from -180° to +180°.
    pub moves: Vec<(&'static str, [MoveClip; 9])>,
    pub overlays: Vec<Overlay>,
}

/// A user's additive, which loops over whatever else plays.
#[derive(Clone)]
pub struct Overlay {
    pub name: String,
    pub additive: Additive,
    pub weight: f32,
}

impl Default for Roles {
    fn default() -> Self {
        Self { idle: library().idle.clone(), gaits: library().gaits.clone(), moves: Vec::new(), overlays: Vec::new() }
    }
}

impl From<Roles> for AnimationSet {
    fn from(roles: Roles) -> Self {
        Self(Some(Arc::new(roles)))
    }
}

impl AnimationSet {
    /// The skeleton that every clip is for.
    pub fn rig(&self) -> &'static Skeleton {
        rig::skeleton()
    }

    /// For the clips that have no role for a user to fill.
    pub fn built_in(&self) -> &'static Library {
        library()
    }

    pub fn weapons(&self) -> &'static WeaponClips {
        weapon_clips()
    }

    pub fn standing(&self) -> &'static Pose {
        &self.built_in().standing
    }

    pub fn idle(&self) -> &SharedMotion {
        self.0.as_ref().map_or_else(|| &library().idle, |roles| &roles.idle)
    }

    pub fn gaits(&self) -> &[GaitClips; 4] {
        self.0.as_ref().map_or_else(|| &library().gaits, |roles| &roles.gaits)
    }

    /// A gait's cycle for travel `eighths` of a turn right of straight ahead. A user's own cycle serves for straight ahead.
    pub fn strafe(&self, gait: usize, eighths: i32) -> SharedMotion {
        match eighths.rem_euclid(8) as usize {
            0 if matches!(self.gaits()[gait].cycles[1], SharedMotion::Users(_)) => self.gaits()[gait].cycles[1].clone(),
            column => library().sidestep(gait, column).into(),
        }
    }

    /// The clip of a move for `index` eighths of a turn to the right, from -4 to 4.
    pub fn fighting_move(&self, name: &str, index: i32) -> &MoveClip {
        let replaced = self.0.iter().flat_map(|roles| &roles.moves).rfind(|(known, _)| *known == name);
        replaced.map_or_else(|| weapon_clips().clip(name, index), |(_, clips)| &clips[(index + 4) as usize])
    }

    pub fn overlays(&self) -> &[Overlay] {
        self.0.as_ref().map_or(&[], |roles| &roles.overlays)
    }
}
