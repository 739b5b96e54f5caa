//! The enemy's behaviour tree, and the questions that it asks.

use super::tree::TreeNode::{self, Condition, MemorySequence, Selector, Sequence};
use super::{Sighting, Thought};
use crate::math::planar;
use crate::trace::Task;

/// Nearer than this there is no room to get up speed, in metres.
const RUN_UP: f32 = 3.5;
/// It stands and fights within this many metres. Once it does, the player must get a metre further to be chased.
const MELEE: f32 = 3.2;

/// A player this near a wall cannot be thrown back, so one bash would follow another for ever. In metres.
const PINNED: f32 = 0.7;

pub(super) type Question = fn(&Thought) -> bool;

/// Earlier branches interrupt later ones.
#[rustfmt::skip]
pub(super) static TREE: TreeNode<Question, Task> = Selector("Enemy", &[
    Sequence("Hurt", &[
        Condition("Reeling or down", |it| it.now.reeling),
        TreeNode::Task(Task::Recover),
    ]),
    MemorySequence("Shield bash", &[
        Condition("Has a shield", |it| it.now.shielded),
        Condition("Player about to be close", |it| it.expects_player_close()),
        Condition("Room behind them", |it| it.room_toward_player() > it.distance() + PINNED),
        Condition("Free to strike", |it| it.is_free()),
        TreeNode::Task(Task::Bash),
    ]),
    MemorySequence("Opening charge", &[
        Condition("First sight", |it| it.mind.may_charge && it.sees_player_standing()),
        Condition("Clear run", |it| it.has_clear_run()),
        Condition("Its turn", |it| !it.now.ally_attacking),
        TreeNode::Task(Task::Brace),
        TreeNode::Task(Task::Charge),
        TreeNode::Task(Task::Overrun),
    ]),
    MemorySequence("Sword", &[
        Condition("Player in reach", |it| it.has_player_in_reach()),
        Condition("Cooled down", |it| it.cooldown() == 0.0 && it.is_free()),
        Condition("Its turn", |it| !it.now.ally_attacking),
        TreeNode::Task(Task::Swing),
    ]),
    MemorySequence("Retreat", &[
        Condition("Hard pressed", |it| it.is_hard_pressed()),
        TreeNode::Task(Task::Evade),
    ]),
    Sequence("Standoff", &[
        Condition("Player near", |it| it.has_player_near()),
        TreeNode::Task(Task::Guard),
    ]),
    Sequence("Pursuit", &[
        Condition("Remembers the player", |it| it.mind.sighting.is_some()),
        Selector("Hunt", &[TreeNode::Task(Task::Chase), TreeNode::Task(Task::Search)]),
    ]),
    MemorySequence("Rounds", &[
        TreeNode::Task(Task::Patrol),
        TreeNode::Task(Task::Watch),
    ]),
]);

impl Thought<'_> {
    /// The bash takes time to land, so it is aimed at where the player will be by then.
    fn expects_player_close(&self) -> bool {
        let enemy = &self.tick.params.enemy;
        self.seen().filter(|player| !player.reeling).is_some_and(|player| {
            let predicted = player.predicted(enemy.bash_look_ahead);
            predicted.distance(self.now.position) < enemy.bash_range
        })
    }

    fn is_free(&self) -> bool {
        !self.now.committed && !matches!(self.mind.task, Task::Charge | Task::Overrun)
    }

    fn sees_player_standing(&self) -> bool {
        self.seen().is_some_and(|player| !player.reeling)
    }

    fn has_clear_run(&self) -> bool {
        let distance = self.distance();
        self.tick.params.enemy.charge_time > 0.0 && distance > RUN_UP && self.room_toward_player() > distance
    }

    fn room_toward_player(&self) -> f32 {
        self.seen().map_or(0.0, |player| self.room_along(planar(player.position - self.now.position)))
    }

    fn has_player_in_reach(&self) -> bool {
        self.sees_player_standing() && self.distance() <= self.tick.params.enemy.swing_range
    }

    fn is_hard_pressed(&self) -> bool {
        self.mind.blows_taken >= self.tick.params.enemy.evade_after && self.distance() < MELEE
    }

    fn has_player_near(&self) -> bool {
        let range = if self.mind.task == Task::Chase { MELEE } else { MELEE + 1.0 };
        let is_straight = |player: Sighting| self.mesh.is_straight(self.now.position, player.position);
        self.distance() < range && self.seen().is_some_and(is_straight)
    }
}
