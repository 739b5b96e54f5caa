//! Turns clips down without stopping them, to show what the rest of the graph does alone.

use anim::Pose;

use crate::graph::{Condition, Context, Inputs, Kind, Number, PoseNode, Setup};

settings! {
    FaderNode {
        when: Condition = true, "At other times it passes its input on.";
        enabled: Condition = true, "Off, it shows the standing pose.";
        weight: Number = 1 [0.0..=1.0, "weight"], "The share of its input that is shown over the standing pose.";
    }
}

impl PoseNode for FaderNode {
    const KIND: Kind = Kind::layer("fader", "Fades its input to the standing pose, and keeps its timing.");

    type State = ();

    fn start(&self, _: &Setup) {}

    fn evaluate(&self, (): &mut (), _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        if !self.when.holds(cx) {
            return;
        }
        let (standing, weight) = (cx.tick.clips.standing(), self.weight.get(cx));
        if !self.enabled.holds(cx) {
            pose.copy_from(standing);
        } else if weight < 1.0 {
            pose.blend(standing, 1.0 - weight);
        }
    }
}
