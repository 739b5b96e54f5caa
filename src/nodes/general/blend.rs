//! Two poses, and a weight between them.

use super::blender::blending;
use crate::graph::{Condition, Context, Number};

settings! {
    BlendNode {
        weight: Number = 0.5 [0.0..=1.0, "weight"], "The share of the second input.";
        sync: Condition = true, "Whether the cycles beneath it are kept in step.";
    }
}

blending!(BlendNode, Kind::source("blend", "Blends two poses.").taking(&["first", "second"]));

impl BlendNode {
    fn weigh(&self, weights: &mut [f32], cx: &Context) {
        let share = self.weight.get(cx);
        weights.copy_from_slice(&[1.0 - share, share]);
    }
}
