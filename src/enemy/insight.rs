//! What a brain shows of its insides: to the overlays, the plots and the page's tree.

use glam::Vec3;
use serde::Serialize;

use super::behaviour::{Question, TREE};
use super::tree::TreeNode;
use super::{Brain, NavMesh, Sighting, Verdict};
use crate::params::EnemyParams;
use crate::trace::{Signal, Task};
use crate::world::Tick;

/// What the overlays draw of one enemy.
pub struct Insight<'a> {
    pub position: Vec3,
    pub facing: f32,
    pub shielded: bool,
    pub task: Task,
    pub sighting: Option<Sighting>,
    /// The corners that it has yet to turn, and last its goal.
    pub path: &'a [Vec3],
    pub params: &'a EnemyParams,
}

/// One node, with its answer on the last tick and the nodes below it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outline {
    pub name: &'static str,
    /// `selector`, `sequence`, `memory`, `condition` or `task`.
    pub kind: &'static str,
    pub status: Verdict,
    pub children: Vec<Outline>,
}

impl Brain {
    pub fn outline(&self) -> Outline {
        outline(&TREE, &mut self.verdicts.iter().copied())
    }

    pub fn mesh(&self) -> &NavMesh {
        self.mesh
    }

    /// For an enemy whose body stands like this.
    pub fn insight(&self, position: Vec3, facing: f32, shielded: bool) -> Insight<'_> {
        let (task, sighting, path) = (self.mind.task, self.mind.sighting, self.mind.route.corners());
        Insight { position, facing, shielded, task, sighting, path, params: &self.params }
    }

    pub fn report(&self, position: Vec3, tick: &mut Tick) {
        tick.trace.set(Signal::EnemyTask, self.mind.task as u8);
        tick.trace.set(Signal::EnemyCooldown, (self.params.swing_cooldown - self.mind.since_swing).max(0.0));
        tick.trace.set(Signal::EnemySees, self.mind.sighting.is_some_and(|player| player.age == 0.0));
        let Some(player) = self.mind.sighting else { return };
        tick.trace.set(Signal::EnemyUnseen, player.age);
        if player.age == 0.0 {
            tick.trace.set(Signal::EnemyPredicted, player.predicted(self.params.bash_look_ahead).distance(position));
        }
    }
}

fn outline(node: &TreeNode<Question, Task>, verdicts: &mut impl Iterator<Item = Verdict>) -> Outline {
    let (kind, name) = match *node {
        TreeNode::Selector(name, _) => ("selector", name),
        TreeNode::Sequence(name, _) => ("sequence", name),
        TreeNode::MemorySequence(name, _) => ("memory", name),
        TreeNode::Condition(name, _) => ("condition", name),
        TreeNode::Task(task) => ("task", Task::NAMES[task as usize]),
    };
    let status = verdicts.next().expect("a verdict for each node");
    Outline { name, kind, status, children: node.children().iter().map(|child| outline(child, verdicts)).collect() }
}
