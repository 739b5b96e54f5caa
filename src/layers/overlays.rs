//! A user's own additives, which loop over whatever else plays.

use super::add;
use crate::motion::Overlay;
use crate::pose::Pose;
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct Overlays {
    /// Seconds for which they have played. An hour of small steps needs the precision.
    seconds: f64,
}

/// They fade in over this many seconds, or the first tick would pop.
const FADE_IN: f64 = 0.25;

impl Overlays {
    pub fn update(&mut self, tick: &Tick) {
        self.seconds += f64::from(tick.dt);
    }

    /// One's time in its clip, and its weight.
    pub fn playing(&self, overlay: &Overlay) -> (f32, f32) {
        let time = self.seconds % f64::from(overlay.additive.duration());
        (time as f32, overlay.weight * (self.seconds / FADE_IN).min(1.0) as f32)
    }

    pub fn apply(&self, pose: &mut Pose, scratch: &mut Pose, tick: &Tick) {
        for overlay in tick.clips.overlays() {
            let (time, weight) = self.playing(overlay);
            overlay.additive.in_space(tick.params.stage.mesh_space).sample(time, scratch);
            add(pose, scratch, weight * tick.params.slots.weight, tick.params);
        }
    }
}
