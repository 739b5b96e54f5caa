//! One tick of thought: see, run the tree, and hand the character what a player's controls would.

use glam::{Vec2, Vec3};

use super::behaviour::{Question, TREE};
use super::route::Route;
use super::tree::Agent;
use super::{NavMesh, Sighting, Verdict};
use crate::input::{Action, Gait, Intent, Mode};
use crate::math::{Random, forward, right, wrap};
use crate::params::{EnemyParams, Params};
use crate::trace::Task;
use crate::world::{Tick, clear_distance};

/// Seconds that a player who has recovered is given before the next swing.
const GRACE: f32 = 0.8;

/// The facts of this tick.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub position: Vec3,
    /// The body's heading, which the sight cone follows.
    pub facing: f32,
    pub speed: f32,
    /// In the middle of a swing, a bash or a dodge.
    pub committed: bool,
    /// Recoiling from a blow, down, or getting up.
    pub reeling: bool,
    pub shielded: bool,
    /// Enemies take turns, so that there is one blow to answer at a time.
    pub ally_attacking: bool,
    /// The real player. Only sight reads it.
    pub player: Sighting,
}

#[derive(Clone)]
pub struct Brain {
    pub(super) mesh: &'static NavMesh,
    /// What each node of the tree answered, in reading order.
    pub(super) verdicts: [Verdict; TREE.size()],
    pub(super) mind: Blackboard,
    /// Those that it last thought with.
    pub(super) params: EnemyParams,
}

/// What lasts from tick to tick.
#[derive(Clone, Debug)]
pub(super) struct Blackboard {
    pub random: Random,
    pub sighting: Option<Sighting>,
    pub route: Route,
    /// The task that ran last, and its seconds so far.
    pub task: Task,
    pub elapsed: f32,
    pub since_swing: f32,
    /// Since it last evaded.
    pub blows_taken: u32,
    /// From its rounds until it first closes with the player.
    pub may_charge: bool,
    pub charge_landed: bool,
    /// The heading that it wants to face, and the one that it is keeping watch on.
    pub look: f32,
    pub watching: f32,
    /// Where its rounds take it next.
    pub post: Vec3,
    /// The side to which it circles, as -1 or +1, and for how many more seconds.
    pub circling: (f32, f32),
}

/// What the running task asks of the body.
#[derive(Default)]
pub(super) struct Orders {
    /// In world space.
    pub stick: Vec3,
    pub gait: Gait,
    pub target: Option<Vec3>,
    pub guard: bool,
    pub action: Option<Action>,
}

/// All that the tree's conditions and tasks can reach during one tick.
pub(super) struct Thought<'a> {
    pub now: &'a Situation,
    pub mesh: &'a NavMesh,
    pub tick: &'a Tick<'a>,
    pub mind: &'a mut Blackboard,
    pub orders: Orders,
    /// Seconds since the task being asked began.
    pub elapsed: f32,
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

impl Thought<'_> {
    /// The player, while in view.
    pub fn seen(&self) -> Option<Sighting> {
        self.mind.sighting.filter(|player| player.age == 0.0)
    }

    /// Metres to where the player was last seen.
    pub fn distance(&self) -> f32 {
        self.mind.sighting.map_or(f32::MAX, |player| player.position.distance(self.now.position))
    }

    /// Metres to the first wall that a walk along `direction` would meet, or graze.
    pub fn room_along(&self, direction: Vec3) -> f32 {
        let (waist, direction) = (self.now.position + Vec3::Y, direction.normalize_or(Vec3::Z));
        clear_distance(self.tick.world.blocks(), waist, direction, 0.1)
    }

    /// Seconds until it may swing again.
    pub fn cooldown(&self) -> f32 {
        (self.tick.params.enemy.swing_cooldown - self.mind.since_swing).max(0.0)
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
