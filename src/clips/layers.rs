//! Our additives, by name.

use super::Additives;
use crate::authoring::{library, weapon_clips};
use anim::Clip;

pub const LAYERS: [&str; 14] = {
    let [a, b, c, d, e, f, g, h] = Additives::NAMES;
    [a, b, c, d, e, f, g, h, "turbo", "hit_front", "hit_right", "hit_back", "hit_left", "long_attack"]
};

/// One of [`LAYERS`] in local space, and in mesh space if it is ever applied there.
pub fn layer(name: &str) -> (&'static Clip, Option<&'static Clip>) {
    let mut in_both_spaces = Additives::NAMES.into_iter().zip(library().additives.all());
    match (name, in_both_spaces.find(|&(known, _)| known == name)) {
        (_, Some((_, additive))) => (&additive.local, Some(&additive.mesh)),
        ("turbo", _) => (&library().turbo, None),
        ("long_attack", _) => (weapon_clips().additive("leap"), None),
        _ => (weapon_clips().additive(name), None),
    }
}
