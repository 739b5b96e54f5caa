//! Hides the cuts that the state machines beneath it ask to have hidden. `anim::Inertializer` has the technique.

use anim::{Inertializer, Pose};

use crate::graph::{Condition, Context, Inputs, Kind, Mix, Notice, Number, PoseNode, Setup};
use crate::script::Hook;

settings! {
    InertializationNode {
        enabled: Condition = "stage.inertialization", "Off, every such transition is a cut.";
        weight: Number = "stage.inertialization_weight" [0.0..=1.0, "weight"], "The share of each cut that is hidden.";
    }
}

impl PoseNode for InertializationNode {
    const KIND: Kind = Kind::layer("inertialization", "After a cut, fades out the difference from the old motion.")
        .drawn(&["offset"])
        .updating();

    type State = Inertializer;

    fn start(&self, setup: &Setup) -> Self::State {
        Inertializer::new(setup.clips.standing())
    }

    fn update(&self, inertializer: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        inputs.update(0, cx, mix);
        if let Some(seconds) = mix.inertialize.take() {
            inertializer.transition(seconds);
        }
    }

    /// It runs even at weight 0, because it must know the pose's velocity when the next cut comes.
    fn evaluate(&self, inertializer: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let weight = f32::from(self.enabled.holds(cx)) * self.weight.get(cx);
        let decay = |elapsed, seconds| {
            cx.tick
                .scripts
                .pair(Hook::Inertialization, (elapsed, seconds))
                .unwrap_or(Inertializer::decay(elapsed, seconds))
        };
        if weight == 1.0 {
            return inertializer.apply_by(pose, cx.tick.dt, decay);
        }
        cx.poses.scratch.copy_from(pose);
        inertializer.apply_by(pose, cx.tick.dt, decay);
        pose.blend(&cx.poses.scratch, 1.0 - weight);
    }

    fn notice(inertializer: &mut Self::State, notice: Notice) {
        if let Notice::Placed = notice {
            inertializer.transition(0.0);
        }
    }

    fn oldest_pose(inertializer: &Self::State) -> Option<&Pose> {
        Some(inertializer.oldest())
    }
}
