//! Which baker each role has.

use super::attack::cast_attack;
use super::cycle::{cast_cycle, cast_strafe};
use super::fitted::{cast_dodge, cast_fall, cast_jump, cast_passing, cast_recoil, cast_roll};
use super::get_up::cast_get_up;
use super::layers::{cast_additive, cast_layer};
use super::standing::{cast_gesture, cast_hold, cast_idle, cast_turns};
use super::transition::{cast_pivots, cast_starts, cast_stops};
use super::{Result, Role, Study};
use crate::clips::Roles;
use crate::retarget::AssetLibrary;

/// Gives the clip its role, and says what had to be done to it. On an error the roles are as they were.
pub(super) fn cast(study: &Study, roles: &mut Roles, assets: &AssetLibrary) -> Result<String> {
    match study.wanted.role {
        Role::Idle => cast_idle(study, roles),
        Role::Cycle(gait) => cast_cycle(study, gait, roles),
        Role::Start(gait) => cast_starts(study, gait, roles),
        Role::Stop(gait) => cast_stops(study, gait, roles),
        Role::Pivot(gait) => cast_pivots(study, gait, roles),
        Role::Strafe(gait, way) => cast_strafe(study, gait, way, roles),
        Role::Turn | Role::HalfTurn => cast_turns(study, roles),
        Role::Jump | Role::Leap => cast_jump(study, roles),
        Role::Fall => cast_fall(study, roles),
        Role::Roll => cast_roll(study, roles),
        Role::GetUp(from) => cast_get_up(study, from, roles),
        Role::Attack(_) | Role::Kick | Role::Bash => cast_attack(study, roles),
        Role::Dodge(way) => cast_dodge(study, way, roles),
        Role::Recoil => cast_recoil(study, roles),
        Role::Equip | Role::Unequip => cast_passing(study, roles),
        Role::Hold(hold) => cast_hold(study, hold, roles),
        Role::Gesture(gesture) => cast_gesture(study, gesture, roles),
        Role::Layer(layer) => cast_layer(study, layer, roles, assets),
        Role::Additive => cast_additive(study, roles, assets),
        Role::Database => Err("only a file's clip can be a take for motion matching".into()),
    }
}
