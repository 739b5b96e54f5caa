//! The crowd: whole characters, each with its own controller and its own state in the player's graph.
//!
//! They touch nobody, so the player moves the same in any crowd.

mod member;
mod wander;

use std::array::from_fn;

use glam::Vec3;
use member::Member;

use super::{Actors, Description, Feature, Plain, Script, Start};
use crate::character::Character;
use crate::graph::PosePool;
use crate::math::{Transform, atan2, planar};
use crate::metrics::Metrics;
use crate::params::{CrowdParams, Params};
use crate::rig::{self, JOINTS};
use crate::script::Runner;
use crate::trace::{Signal, Trace};
use crate::world::{Block, Layout, Tick};

pub const SCENE: Description = Description {
    layout: plaza,
    // Over the heads of those who are near.
    camera: Some([0.0, 20.0, 17.0]),
    features: &[Feature::Crowd],
    begin: |start| if start.is_twin { Plain::begin(start) } else { (Box::new(Crowd::default()), Vec::new()) },
};

/// In metres: a slab's height and half of its side, and the distance from one slab to the next.
const SLAB_HEIGHT: f32 = 0.15;
const HALF_SIDE: f32 = 1.5;
const PITCH: f32 = 16.0;
/// So many go through a tick together. What they read still fits a processor's second cache.
const SQUAD: usize = 16;

/// Level ground with low slabs on it, so that there are steps for foot IK.
fn plaza() -> Layout {
    let spans = (-3_i8..3).map(|row| [-HALF_SIDE, HALF_SIDE].map(|edge| (f32::from(row) + 0.5) * PITCH + edge));
    let blocks = spans.clone().flat_map(|x| spans.clone().map(move |z| Block::ledge(x, z, SLAB_HEIGHT)));
    Layout { blocks: blocks.collect(), ..Layout::default() }
}

#[derive(Clone, Default)]
pub struct Crowd {
    members: Vec<Member>,
    ticks: usize,
    workspace: Workspace,
    /// Over the run: every update, and the largest angle that one moved a character through, seen from the player.
    updates: u64,
    worst_jump: f32,
}

/// Each squad uses it in turn, so it stays in the processor's cache. Nobody reads the traces. A snapshot leaves it out.
#[derive(Default)]
struct Workspace(Option<Box<(PosePool, [Trace; SQUAD])>>);

impl Workspace {
    /// Runs a tick for those of a squad who are `due`. Returns the tangent of the largest angle that one of them jumped
    /// through, seen from the player, because it had waited.
    fn update(&mut self, squad: &mut [Member], due: [bool; SQUAD], player: Vec3, tick: &mut Tick) -> f32 {
        let new = || Box::new((squad[0].character.pose_pool(tick.clips), Default::default()));
        let (poses, traces) = &mut **self.0.get_or_insert_with(new);
        Member::prefetch(squad.iter().zip(due).filter_map(|(member, is_due)| is_due.then_some(member)));
        let mut before = [(Vec3::ZERO, 0.0); SQUAD];
        let mut members = squad.iter_mut().zip(traces).zip(&mut before);
        let turns = due.map(|is_due| {
            let ((member, trace), before) = members.next()?;
            member.owed += tick.dt;
            is_due.then(|| {
                *before = (member.position(), 1.0 - tick.dt / member.owed);
                trace.clear();
                member.turn(Tick { dt: member.owed, scripts: Runner::none(), trace, ..*tick })
            })
        });
        Character::tick_poses(turns, poses);
        let slope = |(member, (from, waited)): (&Member, (Vec3, f32))| {
            waited * member.distance_from(from) / planar(from - player).length().max(1.0)
        };
        squad.iter().zip(before).map(slope).fold(0.0, f32::max)
    }
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Script for Crowd {
    /// Adds members until, with the player, there are `crowd.count`.
    fn follow_sliders(&mut self, start: &Start) {
        let numbers = self.members.len() as u32 + 1..start.params.crowd.count;
        self.members.extend(numbers.map(|number| Member::new(number, start)));
    }

    fn tick(&mut self, actors: Actors, tick: &mut Tick) {
        self.update(actors.fight.player().capsule().position, tick);
        actors.tick(tick);
    }

    fn metrics(&self, player: Metrics) -> Metrics {
        let crowd_updates = (self.updates as f64 / self.ticks.max(1) as f64) as f32;
        Metrics { crowd_updates, crowd_jump_deg: self.worst_jump, ..player }
    }

    fn visit_state(&self, params: &Params, visit: &mut dyn FnMut(f32)) {
        for joint in self.shown(params.crowd.count, 1.0).flatten() {
            joint.rotation.to_array().into_iter().chain(joint.translation.to_array()).for_each(&mut *visit);
        }
    }

    fn crowd(&self) -> Option<&Crowd> {
        Some(self)
    }
}

impl Crowd {
    /// Updates the members whose turn it is. Those who wait make up for it in one longer step.
    fn update(&mut self, player: Vec3, tick: &mut Tick) {
        self.members.truncate(tick.params.crowd.count as usize - 1);
        self.ticks += 1;
        let (mut updated, mut slope) = (1_u16, 0.0_f32);
        // Each tick goes back the way that the last came, and so begins with those who are still in the cache.
        let mut squads = self.members.chunks_mut(SQUAD).enumerate();
        while let Some((number, squad)) = if self.ticks.is_multiple_of(2) { squads.next() } else { squads.next_back() }
        {
            // Adding a member's index spreads the turns, so that every tick costs the same.
            let is_due = |member: &Member, index: usize| {
                let every = interval(member.distance_from(player), &tick.params.crowd);
                (self.ticks + index).is_multiple_of(every) || !member.can_wait(tick.dt)
            };
            let due = from_fn(|i| squad.get(i).is_some_and(|member| is_due(member, number * SQUAD + i)));
            updated += due.into_iter().map(u16::from).sum::<u16>();
            slope = slope.max(self.workspace.update(squad, due, player, tick));
        }
        let jump = atan2(slope, 1.0);
        (self.updates, self.worst_jump) = (self.updates + u64::from(updated), self.worst_jump.max(jump));
        tick.trace.set(Signal::CrowdUpdated, updated);
        tick.trace.set(Signal::CrowdJump, jump);
    }

    /// The name of each member's state.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &str> {
        self.members.iter().map(|member| member.character.state_name())
    }

    /// The joints of the members but the player, in world space, `blend` of the way through the last tick. A slider may
    /// have brought more than `count`, who leave at the next tick.
    pub fn shown(&self, count: u32, blend: f32) -> impl ExactSizeIterator<Item = [Transform; JOINTS]> {
        let mut between = rig::skeleton().bind_pose().clone();
        let members = &self.members[..self.members.len().min(count as usize - 1)];
        members.iter().enumerate().map(move |(index, member)| {
            if index % SQUAD == 0 {
                members[index..].iter().take(SQUAD).for_each(|member| member.prefetch_shown(blend));
            }
            member.shown(blend, &mut between)
        })
    }
}

/// Ticks from one update to the next, for a character this many metres from the player.
pub fn interval(distance: f32, params: &CrowdParams) -> usize {
    (1 + (distance / params.far_distance) as usize).min(params.far_interval as usize)
}
