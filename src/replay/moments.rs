//! The moments that a recording can go back to, and which of them are worth their memory.

use super::Simulation;
use super::shown::Placed;
use super::signals::Step;
use super::simulation::Snapshot;
use crate::formats::Clock;
use crate::metrics::Meter;
use crate::physics::Ragdoll;

/// Seconds between moments, which is about the most that a seek replays. They are closer where replaying would take this
/// much [effort](Simulation::effort), but not without limit, since physics also makes a snapshot large.
const SPACING: f64 = 4.0;
const SLOW_EFFORT: u64 = 3_000;
const SLOW_SPACING: f64 = 2.0;
/// A moment that comes within these seconds of a routine one takes its place.
const TOO_CLOSE: f64 = 1.0;
/// Seconds between the moments that outlive their signals.
const LANDMARK_SPACING: f64 = 60.0;
/// The most members of a crowd that all moments hold together.
const KEPT_MEMBERS: usize = 12_000;

/// What a recording keeps of the present tick, beside its simulation.
#[derive(Clone)]
pub(super) struct Notes {
    /// The tick before it.
    pub before: Placed,
    /// Starts again whenever a slider moves, so that its effect is measured alone.
    pub recent: Meter,
    /// Of every tick so far.
    pub effort: u64,
}

impl Notes {
    /// The one that led to the simulation's present tick.
    pub fn step(&self, simulation: &Simulation) -> Step {
        Step { before: self.before.clock, clock: simulation.clock() }
    }
}

/// Everything needed to go back to a tick.
pub(super) struct Moment {
    snapshot: Snapshot,
    notes: Notes,
    step: Step,
    is_routine: bool,
}

impl Moment {
    pub fn of(simulation: &mut Simulation, notes: &Notes) -> Box<Self> {
        let (step, is_routine) = (notes.step(simulation), simulation.ticks() > 0 && !begins_a_get_up(simulation));
        Box::new(Self { snapshot: Snapshot::of(simulation), notes: notes.clone(), step, is_routine })
    }

    pub fn clock(&self) -> Clock {
        self.step.clock
    }

    pub fn restore(&self, simulation: &mut Simulation) -> Notes {
        self.snapshot.restore(simulation);
        self.notes.clone()
    }
}

/// A get-up remembers its planning, so no seek from a moment that holds one has to plan it again.
fn begins_a_get_up(simulation: &Simulation) -> bool {
    simulation.ragdolls().any(Ragdoll::has_begun_to_rise)
}

/// In order of time. The first is always tick 0.
pub(super) struct Moments(Vec<Box<Moment>>);

impl Moments {
    pub fn new(start: Box<Moment>) -> Self {
        Self(vec![start])
    }

    pub fn last(&self) -> &Moment {
        &self.0[self.0.len() - 1]
    }

    /// The last that is not past the first tick at which `arrived` holds.
    pub fn nearest(&self, arrived: impl Fn(Clock) -> bool) -> &Moment {
        &self.0[self.0.partition_point(|moment| !moment.step.is_past(&arrived)) - 1]
    }

    /// Whether the present tick, which none of them is after, should be kept too.
    pub fn is_due(&self, simulation: &Simulation, notes: &Notes) -> bool {
        let last = self.last();
        let spacing = if notes.effort < last.notes.effort + SLOW_EFFORT { SPACING } else { SLOW_SPACING };
        begins_a_get_up(simulation) && simulation.ticks() > last.clock().ticks()
            || simulation.clock().reached(last.clock().time() + spacing)
    }

    pub fn push(&mut self, moment: Box<Moment>) {
        self.0.pop_if(|last| last.is_routine && !moment.clock().reached(last.clock().time() + TOO_CLOSE));
        self.0.push(moment);
        self.thin_crowds();
    }

    pub fn end_at(&mut self, tick: u32) {
        self.0.truncate(self.0.partition_point(|moment| moment.clock().ticks() <= tick));
    }

    /// Of those that no seek to this tick or a later one needs, keeps only landmarks.
    pub fn thin_before(&mut self, tick: u32) {
        let needed = self.nearest(|clock| clock.ticks() >= tick).clock().ticks();
        let mut next = 0.0;
        self.0.retain(|moment| {
            let is_landmark = moment.clock().reached(next);
            if is_landmark {
                next = moment.clock().time() + LANDMARK_SPACING;
            }
            is_landmark || moment.clock().ticks() >= needed
        });
    }

    /// Forgets crowds until the rest fit, so that moments stay close together in the recent past and grow sparse before.
    fn thin_crowds(&mut self) {
        let now = self.last().clock().time();
        while self.0.iter().map(|moment| moment.snapshot.crowd_size()).sum::<usize>() > KEPT_MEMBERS {
            let time = |index: usize| self.0[index].clock().time();
            let loss = |index: usize| (time(index + 1) - time(index - 1)) / (now - time(index));
            let Some(least) = (1..self.0.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) else { break };
            self.0.remove(least);
        }
    }
}
