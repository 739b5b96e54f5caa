//! A keyed clip in one of our roles. It is already on our rig, and from there it goes the way of any take.

use super::cast::cast;
use super::examine::examine_take;
use super::take::{Key, Take};
use super::{ClipUse, Edits, Role, RoleKind, Study};
use crate::clips::{AnimationSet, Motion};
use crate::keyed::KeyedClip;
use crate::retarget::AssetLibrary;

/// A set with these clips in their roles, and the name of the first that was left out, with why.
pub fn with_keyed(
    set: &AnimationSet,
    mut clips: Vec<(Role, &Motion, &KeyedClip)>,
) -> (AnimationSet, Option<(String, String)>) {
    if clips.is_empty() {
        return (set.clone(), None);
    }
    clips.sort_by_key(|(role, ..)| role.is_fitted_to_others());
    let (mut roles, mut unfit) = (set.roles(), None);
    for (role, motion, keyed) in clips {
        if let Err(cause) = cast(&study(role, motion, keyed), &mut roles, &AssetLibrary::default()) {
            unfit.get_or_insert((motion.name.clone(), format!("as {role}: {cause}")));
        }
    }
    (roles.into(), unfit)
}

fn study(role: Role, motion: &Motion, keyed: &KeyedClip) -> Study {
    let (seconds, (count, interval)) = (motion.duration(), Motion::keys_for(motion.duration()));
    let key = |time: f32| Key::of(&motion.clip, time).transformed(motion.root.at(time));
    let take = Take { keys: (0..count).map(|index| key(index as f32 * interval)).collect(), seconds };
    // Its author has said how long it is. Only a role that is cut at a step or a turn looks for its own stretch.
    let is_whole = matches!(role, Role::Additive | Role::Gesture(_)) || role.kind() == RoleKind::Idle;
    let edits =
        Edits { range: is_whole.then_some([0.0, seconds]), contacts: keyed.contacts.clone(), ..Edits::default() };
    examine_take(&ClipUse { role, edits, ..ClipUse::default() }, &motion.name, take, 0.0, Vec::new())
}
