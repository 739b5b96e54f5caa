//! The two stages that put the feet on the ground: foot IK fits their height, and the lock stops them sliding.

mod lock;
mod pin;

use lock::FootLock;
pub use lock::Footing;

use crate::locomotion::Controller;
use crate::math::Transform;
use crate::pose::Pose;
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct Feet {
    lock: FootLock,
}

impl Feet {
    /// The foot IK stage.
    pub fn fit(&mut self, _: &mut Pose, _: Transform, _: &mut Footing, _: &Controller, _: &mut Tick) {}

    /// The foot lock stage.
    pub fn lock(&mut self, pose: &mut Pose, root: Transform, footing: &Footing, _: &Controller, tick: &mut Tick) {
        if tick.params.stage.foot_lock {
            self.lock.apply(pose, root, footing, tick);
        } else {
            self.lock = FootLock::default();
        }
    }
}
