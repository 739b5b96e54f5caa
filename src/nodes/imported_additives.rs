//! A user's own additives, which loop over whatever else plays.

use anim::Pose;

use super::layering::{add, sample};
use crate::clips::Overlay;
use crate::graph::{Condition, Context, Inputs, Kind, Number, PoseNode, Setup};

/// They fade in over this many seconds, or the first tick would pop.
const FADE_IN: f64 = 0.25;

settings! {
    ImportedAdditivesNode {
        enabled: Condition = "stage.slots", "Off, they still keep time, unseen.";
        weight: Number = "slots.weight" [0.0..=1.0, "weight"], "Scales each one's own weight.";
    }
}

impl PoseNode for ImportedAdditivesNode {
    const KIND: Kind = Kind::layer("imported_additives", "Loops the clips that have been given the role `additive`.");

    /// Seconds for which they have played. An hour of small steps needs the precision.
    type State = f64;

    fn start(&self, _: &Setup) -> Self::State {
        0.0
    }

    fn evaluate(&self, seconds: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        *seconds += f64::from(cx.tick.dt);
        for overlay in cx.tick.clips.overlays() {
            if self.enabled.holds(cx) {
                let (time, weight) = Self::playing(*seconds, overlay);
                sample(&overlay.additive, time, cx);
                add(pose, weight * self.weight.get(cx), cx);
            }
        }
    }
}

impl ImportedAdditivesNode {
    /// One's time in its clip, and its weight.
    pub fn playing(seconds: f64, overlay: &Overlay) -> (f32, f32) {
        let time = seconds % f64::from(overlay.additive.duration());
        (time as f32, overlay.weight * (seconds / FADE_IN).min(1.0) as f32)
    }
}
