//! What each node did to the pose on the last tick, for the Why tab.

use std::sync::Arc;

use anim::Pose;
use serde::Serialize;

use super::Graph;
use crate::math::{Transform, turn_between};

/// What one node added to one joint.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Contribution {
    pub id: String,
    pub kind: &'static str,
    pub help: &'static str,
    /// The ids of the parameters that switch it and weigh it, where it has such.
    pub switch: Option<String>,
    pub weight: Option<String>,
    /// How far it turned the joint against its parent, and how far it moved it in the world.
    pub degrees: f32,
    pub centimetres: f32,
}

/// The pose after each node of the output's stack, with the node's place and the root.
pub struct PoseLog {
    after: Box<[(usize, Arc<Pose>, Transform)]>,
    written: usize,
}

/// On any one tick most nodes leave the pose as it was, and a snapshot keeps each pose only once.
impl Clone for PoseLog {
    fn clone(&self) -> Self {
        let mut last: Option<Arc<Pose>> = None;
        let after = self.after.iter().map(|(place, pose, root)| {
            let kept = last.take().filter(|last| last == pose).unwrap_or_else(|| Arc::new(Pose::clone(pose)));
            (*place, last.insert(kept).clone(), *root)
        });
        Self { after: after.collect(), written: self.written }
    }
}

impl PoseLog {
    pub(super) fn new(graph: &Graph, standing: &Pose) -> Self {
        let stack = graph.nodes[graph.output].stack.iter();
        Self { after: stack.map(|&place| (place, standing.clone().into(), Transform::IDENTITY)).collect(), written: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.written = 0;
    }

    pub(super) fn record(&mut self, place: usize, pose: &Pose, root: Transform) {
        let entry = &mut self.after[self.written];
        Arc::make_mut(&mut entry.1).copy_from(pose);
        (entry.0, entry.2) = (place, root);
        self.written += 1;
    }

    /// Each node's id, and the pose after it with its root.
    pub(super) fn poses<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (&'a str, &'a Pose, Transform)> {
        self.after.iter().map(|(place, pose, root)| (graph.nodes[*place].id.as_str(), &**pose, *root))
    }

    /// The source is measured against the standing pose.
    pub(super) fn contributions(&self, graph: &Graph, joint: usize, standing: &Pose) -> Vec<Contribution> {
        let place =
            |pose: &Pose, root: Transform| (pose.get(joint).rotation, root.point(pose.model(joint).translation));
        let mut before = place(standing, self.after[0].2);
        let measure = |(node, pose, root): &(usize, Arc<Pose>, Transform)| {
            let (node, after) = (&graph.nodes[*node], place(pose, *root));
            let before = std::mem::replace(&mut before, after);
            Contribution {
                id: node.id.clone(),
                kind: node.kind.name,
                help: node.kind.help,
                switch: node.switch.clone(),
                weight: node.weight.clone(),
                degrees: turn_between(before.0, after.0),
                centimetres: 100.0 * after.1.distance(before.1),
            }
        };
        self.after.iter().map(measure).collect()
    }
}
