//! The leaves of the tree. Each moves the stick and presses the buttons, as a player would.

use glam::Vec3;

use super::Thought;
use super::Verdict::{self, Failure, Running, Success};
use crate::input::{Action, Gait};
use crate::math::{ease, forward, lerp, planar, right, sin, wrap, yaw_of};
use crate::trace::Task;

/// A goal is reached from this far off, in metres.
const ARRIVED: f32 = 0.5;
/// Seconds for which a spent charge leaves its back open.
const OVERRUN: f32 = 0.9;
/// Seconds between rounds.
const WATCH: f32 = 2.0;
/// Seconds after which it gives up on a point of its rounds. With a mesh, any is reached sooner.
const PATIENCE: f32 = 30.0;
/// How far it stands off from a player who is reeling, in metres.
const MERCY: f32 = 2.8;
/// A chaser that is slower than this, in m/s, for the first of these seconds backs off until the second.
const STANDSTILL: f32 = 0.5;
const JAM: [f32; 2] = [1.0, 1.8];

impl Thought<'_> {
    pub(super) fn carry_out(&mut self, task: Task, begins: bool) -> Verdict {
        match task {
            Task::Recover => Running,
            Task::Bash => self.make_move(Action::Bash, begins),
            Task::Brace => self.brace(),
            Task::Charge => self.charge(begins),
            Task::Overrun => self.wait(OVERRUN),
            Task::Swing => self.make_move(Action::Attack, begins),
            Task::Evade => self.evade(begins),
            Task::Guard => self.guard(begins),
            Task::Chase => self.chase(),
            Task::Search => self.search(begins),
            Task::Patrol => self.patrol(),
            Task::Watch => self.watch(begins),
        }
    }

    fn wait(&self, seconds: f32) -> Verdict {
        if self.elapsed < seconds { Running } else { Success }
    }

    /// Presses a button once, and waits for the move to end.
    fn make_move(&mut self, action: Action, begins: bool) -> Verdict {
        self.face_player();
        if begins {
            self.orders.action = Some(action);
            self.mind.may_charge = false;
            if action == Action::Attack {
                self.mind.since_swing = 0.0;
            }
        }
        if begins || self.now.committed { Running } else { Success }
    }

    /// Hops back out of a combo, to the side that has more room.
    fn evade(&mut self, begins: bool) -> Verdict {
        let status = self.make_move(Action::Dodge, begins);
        if begins {
            let ways = [130.0, -130.0].map(|turn| forward(self.mind.look + turn * self.mind.circling.0));
            let cramped = self.room_along(ways[0]) < self.room_along(ways[1]).min(3.0);
            self.go(ways[usize::from(cramped)], Gait::Jog);
            self.mind.blows_taken = 0;
        }
        status
    }

    /// The warning that makes the charge fair.
    fn brace(&mut self) -> Verdict {
        self.face_player();
        self.orders.guard = true;
        self.wait(self.tick.params.enemy.charge_windup)
    }

    /// Sprints at the player and steers badly, until it hits, passes, runs out of time or nears a wall.
    fn charge(&mut self, begins: bool) -> Verdict {
        let (enemy, position) = (&self.tick.params.enemy, self.now.position);
        let Some(player) = self.mind.sighting else { return Success };
        if begins {
            (self.mind.may_charge, self.mind.charge_landed) = (false, false);
            self.mind.look = yaw_of(player.position - position);
        }
        let off = wrap(yaw_of(player.position - position) - self.mind.look);
        let turn = enemy.charge_steering * self.tick.dt;
        self.mind.look += off.clamp(-turn, turn);
        let ahead = forward(self.mind.look);
        let passed = (player.position - position).dot(ahead) < -0.5;
        let walled_in = self.room_along(ahead) < 0.3 * self.now.speed;
        if self.mind.charge_landed || passed || walled_in || self.elapsed >= enemy.charge_time {
            return Success;
        }
        self.orders.guard = true;
        self.go(ahead, Gait::Sprint);
        Running
    }

    /// Circles behind the shield while the sword cools down, and then steps in.
    fn guard(&mut self, begins: bool) -> Verdict {
        let enemy = &self.tick.params.enemy;
        self.face_player();
        (self.orders.guard, self.mind.may_charge) = (true, false);
        self.mind.circling.1 -= self.tick.dt;
        if begins || self.mind.circling.1 <= 0.0 {
            let side = if self.mind.random.between(0.0, 1.0) < 0.5 { -1.0 } else { 1.0 };
            self.mind.circling = (side, self.mind.random.between(1.4, 2.8));
        }
        let (toward, aside) = (forward(self.mind.look), right(self.mind.look) * self.mind.circling.0);
        if self.room_along(aside) < self.room_along(-aside).min(1.0) {
            self.mind.circling.0 *= -1.0;
        }
        let spared = self.seen().is_some_and(|player| player.reeling);
        if self.cooldown() < 0.2 && !spared && !self.now.ally_attacking {
            self.go(toward * ease(-0.5, 0.2, self.distance() - enemy.swing_range), Gait::Jog);
        } else {
            let wanted = if spared { MERCY } else { enemy.guard_distance };
            self.go(toward * (1.5 * (self.distance() - wanted)).clamp(-0.8, 1.0) + aside * 0.8, Gait::Walk);
        }
        Running
    }

    /// Runs to where the player was last seen. It fails on finding nobody there.
    fn chase(&mut self) -> Verdict {
        let Some(player) = self.mind.sighting else { return Failure };
        if player.age > 0.0 && self.mind.task == Task::Search {
            return Failure;
        }
        let (direction, left) = self.mind.route.follow(self.now.position, player.position, self.mesh, self.tick);
        if left < ARRIVED {
            return Failure;
        }
        self.mind.look = yaw_of(direction);
        // It keeps an eye on a player in view, as far as it can without running sideways.
        if player.age == 0.0 {
            self.mind.look += wrap(yaw_of(player.position - self.now.position) - self.mind.look).clamp(-30.0, 30.0);
        }
        let direction = if self.is_backing_off() { -direction } else { direction };
        let braking_from = if player.age == 0.0 { 5.5 } else { 2.5 };
        self.go(direction * lerp(0.55, 1.0, ease(braking_from - 2.0, braking_from, left)), Gait::Run);
        Running
    }

    /// The mesh knows nothing of allies, and two who make for one gap wedge each other in it.
    fn is_backing_off(&mut self) -> bool {
        let is_held = self.tick.params.enemy.navmesh && self.now.speed < STANDSTILL && self.elapsed > 0.0;
        let jammed = self.mind.jammed + self.tick.dt;
        self.mind.jammed = if jammed < JAM[1] && (is_held || jammed > JAM[0]) { jammed } else { 0.0 };
        self.mind.jammed > JAM[0]
    }

    /// Looks the way that the player was going, and then to either side.
    fn search(&mut self, begins: bool) -> Verdict {
        if begins {
            let going = self.mind.sighting.map_or(Vec3::ZERO, |player| planar(player.velocity));
            self.mind.watching = if going.length() > 0.3 { yaw_of(going) } else { self.now.facing };
        }
        self.orders.guard = true;
        self.mind.look = self.mind.watching + 130.0 * sin(90.0 * (self.elapsed - 0.5).max(0.0));
        if self.seen().is_some() {
            self.face_player();
        }
        Running
    }

    /// Walks to a random point of the mesh.
    fn patrol(&mut self) -> Verdict {
        self.mind.may_charge = true;
        let (direction, left) = self.mind.route.follow(self.now.position, self.mind.post, self.mesh, self.tick);
        if left < ARRIVED || self.elapsed > PATIENCE {
            self.mind.post = self.mesh.random_point(&mut self.mind.random);
            return Success;
        }
        self.mind.look = yaw_of(direction);
        self.go(direction, Gait::Walk);
        Running
    }

    /// Stands, and turns to look at some other part of the floor.
    fn watch(&mut self, begins: bool) -> Verdict {
        if begins {
            self.mind.watching = yaw_of(self.mesh.random_point(&mut self.mind.random) - self.now.position);
        }
        if self.elapsed > 0.6 {
            self.mind.look = self.mind.watching;
        }
        self.wait(WATCH)
    }

    fn face_player(&mut self) {
        if let Some(player) = self.mind.sighting {
            self.orders.target = Some(player.position);
            self.mind.look = yaw_of(player.position - self.now.position);
        }
    }

    fn go(&mut self, stick: Vec3, gait: Gait) {
        (self.orders.stick, self.orders.gait) = (stick, gait);
    }
}
