//! A handle on a clip, whoever made it.

use std::ops::Deref;
use std::sync::Arc;

use super::Motion;

/// Our clips last as long as the program, so passing one round costs nothing. A user's is counted, and goes with the
/// last snapshot that plays it.
#[derive(Clone, Debug)]
pub enum SharedMotion {
    Ours(&'static Motion),
    Users(Arc<Motion>),
}

impl SharedMotion {
    /// For a clip that is baked only once.
    pub(super) fn for_good(motion: Motion) -> Self {
        Self::Ours(Box::leak(Box::new(motion)))
    }

    pub fn counted(motion: Motion) -> Self {
        Self::Users(Arc::new(motion))
    }

    pub fn is(&self, other: &Motion) -> bool {
        std::ptr::eq(&**self, other)
    }
}

impl Deref for SharedMotion {
    type Target = Motion;

    fn deref(&self) -> &Motion {
        match self {
            Self::Ours(motion) => motion,
            Self::Users(motion) => motion,
        }
    }
}

impl From<&'static Motion> for SharedMotion {
    fn from(motion: &'static Motion) -> Self {
        Self::Ours(motion)
    }
}

impl From<&Self> for SharedMotion {
    fn from(motion: &Self) -> Self {
        motion.clone()
    }
}
