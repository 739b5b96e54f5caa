//! The last touches to the sword arm, once the layers have moved it.

use anim::Pose;

use crate::graph::{Context, Inputs, Kind, PoseNode, Setup};

settings! { SocketNode {} }

impl PoseNode for SocketNode {
    const KIND: Kind = Kind::layer("socket", "Puts the hand on the sword's socket as it is drawn or put away.");

    type State = ();

    fn start(&self, _: &Setup) {}

    fn evaluate(&self, (): &mut (), _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        cx.arms.sword.meet_socket(pose, &cx.tick);
    }
}

settings! { BladeNode {} }

impl PoseNode for BladeNode {
    const KIND: Kind = Kind::layer("blade", "Turns the wrist to keep the blade out of the body and the ground.");

    type State = ();

    fn start(&self, _: &Setup) {}

    fn evaluate(&self, (): &mut (), _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        cx.arms.sword.keep_clear(pose, cx.body.root, &cx.tick);
    }
}
