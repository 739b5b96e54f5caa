//! Puts a file's clips on our rig, in place of our own.
//!
//! A clip is retargeted into a `Take`, stood on the ground, and studied for its markers. Each role then lays a stretch
//! of it along the path that the state machine expects, and plants its feet there.

mod analysis;
mod attack;
mod cast;
mod clip_use;
mod cycle;
pub mod database;
mod detect;
mod examine;
mod fitted;
mod get_up;
mod ground;
mod keyed;
mod layers;
mod layout;
mod loops;
mod names;
mod pack;
mod plant;
mod retarget;
mod role;
mod spacing;
mod staging;
mod standing;
mod study;
mod take;
mod timing;
mod transition;

pub use analysis::Analysis;
pub use clip_use::{Base, ClipUse, Edits};
pub use examine::examine;
pub use keyed::with_keyed;
pub use names::role_by_name;
pub use pack::propose;
pub use role::{Role, RoleKind};
pub use study::{Markers, Study};

use super::AssetLibrary;
use crate::clips::{AnimationSet, Roles};
use cast::cast;

/// Why a clip cannot play its role, in words for the user.
type Result<T> = std::result::Result<T, String>;

/// Our clips with these in their roles, and for each that was left out, its file's name and why. A use whose file is
/// not in the asset library is passed over.
pub fn animation_set(uses: &[ClipUse], assets: &AssetLibrary) -> (AnimationSet, Vec<String>) {
    let in_roles = uses.iter().filter(|it| it.role != Role::Database);
    let mut at_hand: Vec<_> = in_roles.filter(|it| it.files().all(|file| assets.get(file).is_some())).collect();
    if at_hand.is_empty() {
        return Default::default();
    }
    at_hand.sort_by_key(|it| it.role.is_fitted_to_others());
    let (mut roles, mut problems) = (Roles::default(), Vec::new());
    for wanted in at_hand {
        if let Err(cause) = examine(wanted, assets).and_then(|study| cast(&study, &mut roles, assets)) {
            problems.push(format!("{} as {}: {cause}", wanted.file.name, wanted.role));
        }
    }
    (roles.into(), problems)
}
