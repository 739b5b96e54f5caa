//! The crowd: whole characters, each with its own controller, state machine, layers and feet, under the same sliders.
//!
//! They touch nobody, so the player moves the same in any crowd.

mod wander;

use glam::Vec3;
use wander::Wander;

use crate::character::Character;
use crate::combat::{Arms, Sword};
use crate::math::{Random, Transform, atan2, forward, planar};
use crate::motion::rig::{self, JOINTS};
use crate::params::CrowdParams;
use crate::pose::Pose;
use crate::trace::{Signal, State, Trace};
use crate::world::{Tick, World};

/// Homes lie on a sunflower's spiral, so a crowd of any size is round and equally dense. This is its scale in metres.
const SPACING: f32 = 1.3;
const GOLDEN_ANGLE: f32 = 137.507_77;
/// Seconds: the longest tick that a character is made for.
const LONGEST_STEP: f32 = 0.1;
/// Other systems draw from the streams below this.
const FIRST_STREAM: u32 = 1 << 16;

#[derive(Clone, Default)]
pub struct Crowd {
    members: Vec<Member>,
    ticks: usize,
    /// Written by each member in turn, and read by nobody.
    trace: Trace,
    scratch: Option<Pose>,
    /// Over the run: every update, and the largest angle that one moved a character through, seen from the player.
    updates: u64,
    pub worst_jump: f32,
}

#[derive(Clone)]
struct Member {
    character: Character,
    wander: Wander,
    /// Seconds since its last update.
    owed: f32,
}

impl Crowd {
    /// Adds members until, with the player, there are `count`.
    pub fn fill(&mut self, count: u32, seed: u32, world: &World) {
        self.members.extend((self.members.len() as u32 + 1..count).map(|number| {
            let mut random = Random::new(seed, FIRST_STREAM + number);
            let home = forward(number as f32 * GOLDEN_ANGLE) * SPACING * (number as f32 + 2.0).sqrt();
            let place = home.with_y(world.support_under(home.with_y(1.0)));
            let character =
                Character::placed(place, random.between(-180.0, 180.0), Arms::new(Sword::default(), random));
            Member { character, wander: Wander::new(home, random), owed: 0.0 }
        }));
    }

    /// Updates the members whose turn it is. Those who wait are paid in one longer step.
    pub fn tick(&mut self, player: Vec3, tick: &mut Tick) {
        let params = &tick.params.crowd;
        self.members.truncate(params.count as usize - 1);
        self.ticks += 1;
        let scratch = self.scratch.get_or_insert_with(|| Pose::identity(JOINTS));
        let (mut updated, mut slope) = (1_u16, 0.0_f32);
        for (index, member) in self.members.iter_mut().enumerate() {
            let from = member.character.capsule().position;
            let distance = planar(from - player).length();
            member.owed += tick.dt;
            // Adding the index spreads the turns, so that every tick costs the same.
            let waits = !(self.ticks + index).is_multiple_of(interval(distance, params));
            if waits && member.owed + tick.dt <= LONGEST_STEP {
                continue;
            }
            let waited = 1.0 - tick.dt / member.owed;
            self.trace.clear();
            member.update(scratch, &mut Tick { dt: member.owed, trace: &mut self.trace, ..*tick });
            slope = slope.max(waited * planar(member.character.capsule().position - from).length() / distance.max(1.0));
            updated += 1;
        }
        let jump = atan2(slope, 1.0);
        (self.updates, self.worst_jump) = (self.updates + u64::from(updated), self.worst_jump.max(jump));
        tick.trace.set(Signal::CrowdUpdated, updated);
        tick.trace.set(Signal::CrowdJump, jump);
    }

    /// How many characters a tick has updated, on average.
    pub fn mean_updates(&self) -> f32 {
        (self.updates as f64 / self.ticks.max(1) as f64) as f32
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        self.members.iter().map(|member| member.character.state())
    }

    /// The joints of the members but the player, in world space, `blend` of the way through the last tick. A slider may
    /// have brought more than `count`, who leave at the next tick.
    pub fn shown(&self, count: u32, blend: f32) -> impl ExactSizeIterator<Item = [Transform; JOINTS]> {
        self.members.iter().take(count as usize - 1).map(move |member| member.shown(blend))
    }
}

/// Ticks from one update to the next, for a character this many metres from the player.
fn interval(distance: f32, params: &CrowdParams) -> usize {
    (1 + (distance / params.far_distance) as usize).min(params.far_interval as usize)
}

impl Member {
    fn update(&mut self, scratch: &mut Pose, tick: &mut Tick) {
        self.owed = 0.0;
        let (position, facing) = (self.character.capsule().position, self.character.facing());
        let camera = if tick.params.movement.camera_relative { facing } else { 0.0 };
        let intent = self.wander.steer(position, facing, camera, tick.dt);
        self.character.swap_scratch(scratch);
        self.character.tick_pose(&intent, &[], tick);
        self.character.swap_scratch(scratch);
    }

    fn shown(&self, blend: f32) -> [Transform; JOINTS] {
        let (blend, (pose, root)) = (if self.owed > 0.0 { 1.0 } else { blend }, self.character.pose());
        let before = self.character.ragdoll().pose_before().unwrap_or((pose, root));
        let between = |from: Transform, to: Transform| Transform {
            rotation: from.rotation.lerp(to.rotation, blend),
            translation: from.translation.lerp(to.translation, blend),
        };
        let (root, mut joints) = (between(before.1, root), [Transform::IDENTITY; JOINTS]);
        for joint in 0..JOINTS {
            let parent = rig::skeleton().parent(joint).map_or(root, |parent| joints[parent]);
            joints[joint] = parent * between(before.0.get(joint), pose.get(joint));
        }
        joints
    }
}
