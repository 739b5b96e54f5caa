//! A clip as a graph names it.

use super::{AnimationSet, SharedMotion, motions};
use crate::authoring::library;

/// It holds a role where there is one, so that a user's clip in that role plays in its place.
#[derive(Clone, Debug)]
pub enum NamedClip {
    Idle,
    /// A gait, and a place in [`super::GaitClips::all`].
    OfGait(usize, usize),
    Fixed(SharedMotion),
}

impl NamedClip {
    /// A gait's own name stands for its cycle.
    pub fn find(name: &str) -> Option<Self> {
        let is_named = |clip: &SharedMotion| clip.name == name || clip.name.strip_suffix("_cycle") == Some(name);
        let mut gaits = library().gaits.iter().enumerate();
        let fixed = || library().additives.sources.iter().chain(motions()).find(|clip| clip.name == name);
        is_named(&library().idle)
            .then_some(Self::Idle)
            .or_else(|| gaits.find_map(|(gait, clips)| Some(Self::OfGait(gait, clips.all().position(is_named)?))))
            .or_else(|| Some(Self::Fixed(fixed()?.into())))
    }

    pub fn in_set<'a>(&'a self, set: &'a AnimationSet) -> &'a SharedMotion {
        match self {
            Self::Idle => set.idle(),
            Self::OfGait(gait, place) => set.gaits()[*gait].all().nth(*place).expect("every gait has the same clips"),
            Self::Fixed(motion) => motion,
        }
    }
}
