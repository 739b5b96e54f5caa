//! What gameplay asks animation to play over whatever else it is doing.

use serde::Deserialize;

use crate::clips::Motion;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    FullBody,
    UpperBody,
    RightArm,
}

#[derive(Clone, Copy, Debug)]
pub enum Request {
    Play(Slot, &'static Motion),
    Stop(Slot),
    /// A blow from this many degrees right of the way that the body faces.
    Hit {
        bearing: f32,
    },
}

impl Request {
    pub fn gesture(motion: &'static Motion) -> Self {
        let slot = match motion.name.as_str() {
            "wave" => Slot::RightArm,
            "bow" => Slot::FullBody,
            _ => Slot::UpperBody,
        };
        Self::Play(slot, motion)
    }
}
