//! Clips made of key poses alone.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::baked::{Frame, Motion};
use super::figure::Figure;
use super::keys::Keys;
use crate::trace::Side;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyed {
    pub seconds: f32,
    #[serde(default)]
    pub keys: Keys,
}

pub type KeyedFile = BTreeMap<String, Keyed>;

pub(super) fn bake_all(file: &KeyedFile, base: &Figure) -> Vec<Motion> {
    file.iter().map(|(name, source)| Motion::keyed(name, source, base)).collect()
}

impl Motion {
    /// Bakes key poses over `base`, with the root standing still.
    pub(super) fn keyed(name: &str, source: &Keyed, base: &Figure) -> Self {
        let (count, interval) = Self::keys_for(source.seconds);
        let frame = |key: usize| {
            let mut figure = *base;
            source.keys.add_to(&mut figure, key as f32 * interval, 1.0);
            let feet = Side::BOTH.map(|side| figure.keyed_foot(side));
            let contact = feet.map(|foot| if foot.lowest() < 0.001 { 1.0 } else { -1.0 });
            Frame { figure, feet, contact, distance: 0.0, turned: 0.0, phase: 0.0 }
        };
        Self::solve(name.to_owned(), source.seconds, &(0..count).map(frame).collect::<Vec<_>>())
    }
}
