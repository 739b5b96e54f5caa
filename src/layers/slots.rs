//! One-shot clips played through bone masks.

use crate::params::Params;
use crate::pose::Pose;
use crate::trace::State;
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct Slots {}

impl Slots {
    /// Plays the clip with this index in the library's gestures.
    pub fn gesture(&mut self, _index: usize, _: &Params) {}

    pub fn update(&mut self, _: State, _: &mut Tick) {}

    pub fn apply(&self, _pose: &mut Pose, _scratch: &mut Pose, _: &Params) {}

    /// The feet's contact, once a slot that moves the legs has had its say.
    pub fn contact(&self, underneath: [f32; 2], _: &Params) -> [f32; 2] {
        underneath
    }
}
