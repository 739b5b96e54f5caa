//! Look-at: turns one joint to face a point. Stack a few with small weights to spread the turn along the spine.

use anim::{Pose, look_at};
use glam::Vec3;
use serde::Deserialize;

use crate::graph::{Context, Inputs, Joint, Kind, Number, Point, PoseNode, Setup};

/// What a point is counted from.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    World,
    /// The ground under the character, which faces +Z.
    Model,
}

choice!(Space, "world or model");

impl Space {
    pub fn to_model(self, point: Vec3, cx: &Context) -> Vec3 {
        match self {
            Self::World => cx.body.root.inverse().point(point),
            Self::Model => point,
        }
    }
}

settings! {
    LookAtNode {
        target: Point = null, "The point to face.";
        space: Space = "world", "What the target is counted from.";
        joint: Joint = "head", "The joint that turns its front to the target.";
        limit: Number = 70 [0.0..=180.0, "°"], "The furthest that it turns from where the animation has it.";
        weight: Number = 1 [0.0..=1.0, "weight"], "The share of that turn that is made.";
    }
}

impl PoseNode for LookAtNode {
    const KIND: Kind = Kind { is_ik: true, ..Kind::layer("look_at", "Turns a joint to face a point.") };

    type State = ();

    fn start(&self, _: &Setup) {}

    fn evaluate(&self, (): &mut (), _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let target = self.space.to_model(self.target.get(cx), cx);
        look_at(pose, self.joint.0, Vec3::Z, target, self.limit.get(cx), self.weight.get(cx));
    }
}
