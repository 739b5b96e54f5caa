//! The bone masks that slots play through.

use std::sync::LazyLock;

use super::{CHEST, HEAD, JOINTS, NECK, SPINE, UPPER_CHEST};
use crate::trace::Side;
use anim::Mask;

pub struct Masks {
    pub right_arm: Mask,
    /// Feathered up the spine, so that the waist has no hinge and some of the stride still reaches the shoulders.
    pub upper_body: Mask,
    pub full_body: Mask,
    /// The part of the landing's mask that can be turned down.
    pub arms: Mask,
}

pub fn masks() -> &'static Masks {
    static MASKS: LazyLock<Masks> = LazyLock::new(|| {
        let in_arms = |joint| Side::BOTH.into_iter().any(|side| in_arm(joint, side));
        Masks {
            right_arm: Mask::from_fn(JOINTS, |joint| in_arm(joint, Side::Right).into()),
            upper_body: Mask::from_fn(JOINTS, |joint| match joint {
                SPINE => 0.3,
                CHEST => 0.6,
                UPPER_CHEST | NECK | HEAD => 0.8,
                _ => in_arms(joint).into(),
            }),
            full_body: Mask::from_fn(JOINTS, |_| 1.0),
            arms: Mask::from_fn(JOINTS, |joint| in_arms(joint).into()),
        }
    });
    &MASKS
}

fn in_arm(joint: usize, side: Side) -> bool {
    let joints = super::joints(side);
    (joints.shoulder..=joints.arm.end).contains(&joint)
}
