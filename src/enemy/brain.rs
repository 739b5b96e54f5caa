//! One tick of thought: see, run the tree, and hand the character what a player's controls would.

use glam::{Vec2, Vec3};

use super::behaviour::{Question, TREE};
use super::route::Route;
use super::sight::Situation;
use super::thought::{Blackboard, Orders, Thought};
use super::tree::Agent;
use super::{NavMesh, Sighting, Verdict};
use crate::input::{Action, Intent, Mode};
use crate::math::{Random, forward, right, wrap};
use crate::params::{EnemyParams, Params};
use crate::trace::Task;
use crate::world::Tick;

/// Seconds that a player who has recovered is given before the next swing.
const GRACE: f32 = 0.8;

#[derive(Clone)]
pub struct Brain {
    pub(super) mesh: &'static NavMesh,
    /// What each node of the tree answered, in reading order.
    pub(super) verdicts: [Verdict; TREE.size()],
    pub(super) mind: Blackboard,
    /// Those that it last thought with.
    pub(super) params: EnemyParams,
}

impl Brain {
    /// It begins its rounds by walking to `post`.
    pub fn new(mesh: &'static NavMesh, facing: f32, post: Vec3, random: Random, params: &Params) -> Self {
        let mind = Blackboard {
            random,
            sighting: None,
            route: Route::default(),
            task: Task::Patrol,
            elapsed: 0.0,
            since_swing: 60.0,
            blows_taken: 0,
            may_charge: true,
            charge_landed: false,
            look: facing,
            watching: facing,
            post,
            circling: (1.0, 0.0),
            jammed: 0.0,
        };
        Self { mesh, verdicts: [Verdict::Skipped; TREE.size()], mind, params: params.enemy }
    }

    pub fn think(&mut self, now: &Situation, tick: &Tick) -> (Intent, Option<Action>) {
        self.params = tick.params.enemy;
        let mind = &mut self.mind;
        mind.sighting = Sighting::update(mind.sighting, now, tick);
        mind.since_swing += tick.dt;
        if mind.sighting.is_some_and(|player| player.reeling) {
            mind.since_swing = mind.since_swing.min(tick.params.enemy.swing_cooldown - GRACE).max(0.0);
        }

        let mut thought = Thought { now, mesh: self.mesh, tick, mind, orders: Orders::default(), elapsed: 0.0 };
        // A branch that has just ended leaves nothing running, so the tree is asked what comes next.
        if TREE.tick(&mut thought, &mut self.verdicts) != Verdict::Running {
            TREE.tick(&mut thought, &mut self.verdicts);
        }
        let Orders { stick, gait, target, guard, action } = thought.orders;
        if !matches!(mind.task, Task::Chase | Task::Patrol) {
            mind.route.clear();
        }

        let look = wrap(mind.look);
        let frame = if tick.params.movement.camera_relative { look } else { 0.0 };
        let stick = Vec2::new(stick.dot(right(frame)), stick.dot(forward(frame)));
        (Intent { stick, look, gait, target, guard, mode: Mode::Strafe, ..Intent::default() }, action)
    }

    /// A blow from someone it cannot see still tells it where to look.
    pub fn struck_from(&mut self, position: Vec3) {
        self.mind.sighting = Some(Sighting { position, velocity: Vec3::ZERO, reeling: false, age: 0.0 });
        (self.mind.may_charge, self.mind.blows_taken) = (false, self.mind.blows_taken + 1);
    }

    pub fn task(&self) -> Task {
        self.mind.task
    }

    pub fn is_charging(&self) -> bool {
        self.mind.task == Task::Charge && !self.mind.charge_landed
    }

    pub fn charge_landed(&mut self) {
        self.mind.charge_landed = true;
    }
}

impl Agent<Question, Task> for Thought<'_> {
    fn holds(&self, question: &Question) -> bool {
        question(self)
    }

    fn perform(&mut self, &task: &Task, begins: bool) -> Verdict {
        self.elapsed = if begins { 0.0 } else { self.mind.elapsed + self.tick.dt };
        self.orders = Orders::default();
        let status = self.carry_out(task, begins);
        if status == Verdict::Running {
            (self.mind.task, self.mind.elapsed) = (task, self.elapsed);
        }
        status
    }
}
