//! One member of the crowd: where it lives, when its turn comes, and how it is drawn between turns.

use anim::Pose;
use glam::Vec3;

use super::wander::Wander;
use crate::character::{Character, Turn};
use crate::combat::{Arms, Sword};
use crate::graph::Setup;
use crate::math::{Random, Transform, forward, planar};
use crate::physics::{self, Shown, joint_frames};
use crate::prefetch::prefetch;
use crate::rig::JOINTS;
use crate::scenes::Start;
use crate::world::Tick;

/// Homes lie on a sunflower's spiral, so a crowd of any size is round and equally dense. This is its scale in metres.
const SPACING: f32 = 1.3;
const GOLDEN_ANGLE: f32 = 137.507_77;
/// Seconds: the longest tick that a character is made for.
const LONGEST_STEP: f32 = 0.1;
/// Other systems draw from the streams below this.
const FIRST_STREAM: u32 = 1 << 16;

#[derive(Clone)]
pub struct Member {
    pub character: Character,
    /// Its final pose before its last update.
    before: Shown,
    wander: Wander,
    /// Seconds since that update.
    pub owed: f32,
}

impl Member {
    /// The player is number 0.
    pub fn new(number: u32, &Start { seed, world, graph, clips, .. }: &Start) -> Self {
        let mut random = Random::new(seed, FIRST_STREAM + number);
        let home = forward(number as f32 * GOLDEN_ANGLE) * SPACING * (number as f32 + 2.0).sqrt();
        let place = home.with_y(world.support_under(home.with_y(1.0)));
        let setup = Setup { clips, is_player: false, seed: seed.wrapping_add(number) };
        let yaw = random.between(-180.0, 180.0);
        let character = Character::new(graph, &setup, Arms::new(Sword::default(), random)).placed(place, yaw);
        let (pose, root) = character.pose();
        let before = Shown { pose: pose.clone(), root };
        Self { character: character.unmeasured(), before, wander: Wander::new(home, random), owed: 0.0 }
    }

    pub fn position(&self) -> Vec3 {
        self.character.capsule().position
    }

    /// Over the ground.
    pub fn distance_from(&self, point: Vec3) -> f32 {
        planar(self.position() - point).length()
    }

    /// Whether it could sit out a tick of this length, and make up for it on the next.
    pub fn can_wait(&self, dt: f32) -> bool {
        self.owed + dt + dt <= LONGEST_STEP
    }

    /// Fetches what their next turns will touch.
    pub fn prefetch<'a>(members: impl Iterator<Item = &'a Self> + Clone) {
        members.clone().for_each(prefetch);
        Character::prefetch(members.clone().map(|member| &member.character));
        members.for_each(|member| prefetch(member.before.pose.memory()));
    }

    pub fn turn<'a>(&'a mut self, tick: Tick<'a>) -> Turn<'a> {
        self.owed = 0.0;
        self.character.trade_pose(&mut self.before);
        let facing = self.character.facing();
        let camera = if tick.params.movement.camera_relative { facing } else { 0.0 };
        let intent = self.wander.steer(self.position(), facing, camera, tick.dt);
        Turn { character: &mut self.character, intent, actions: &[], tick }
    }

    /// Fetches what [`Self::shown`] will read.
    pub fn prefetch_shown(&self, blend: f32) {
        prefetch(self.character.pose().0.memory());
        self.moving_from(blend).inspect(|before| prefetch(before.pose.memory()));
    }

    /// Its joints in the world, `blend` of the way through the last tick. `between` is working space.
    pub fn shown(&self, blend: f32, between: &mut Pose) -> [Transform; JOINTS] {
        let (pose, root) = self.character.pose();
        let Some(before) = self.moving_from(blend) else { return joint_frames(pose, root) };
        between.copy_from(&before.pose);
        between.blend(pose, blend);
        joint_frames(between, physics::between(before.root, root, blend))
    }

    /// One who waited through the last tick stands still.
    fn moving_from(&self, blend: f32) -> Option<&Shown> {
        (blend < 1.0 && self.owed == 0.0).then_some(&self.before)
    }
}
