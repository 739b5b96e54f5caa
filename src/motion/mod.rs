//! The mannequin's rig, and the baker that turns the sources in `assets/motion` into clips.

pub mod rig;
