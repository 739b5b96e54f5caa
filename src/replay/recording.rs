//! One run and its past: snapshots to rewind to, and the signals of each tick to plot.

use std::collections::VecDeque;

use super::Simulation;
use super::samples::{Sample, Samples};
use super::shown::Placed;
use super::simulation::Snapshot;
use crate::formats::{Clock, MAX_SECONDS};
use crate::metrics::{Marks, Meter, Metrics};
use crate::physics::Ragdoll;

/// Seconds of signals and snapshots that are kept.
const KEPT: f64 = 600.0;
/// Seconds between snapshots, which is the most that a seek replays. They are closer where replaying would take this much
/// [effort](Simulation::effort), but not without limit, since physics also makes a snapshot large.
const SPACING: f64 = 4.0;
const SLOW_EFFORT: u32 = 3_000;
const SLOW_SPACING: f64 = 2.0;
/// Seconds between the snapshots that outlive the rest.
const LANDMARK_SPACING: f64 = 60.0;
/// The most members of a crowd that all snapshots hold together.
const KEPT_MEMBERS: usize = 12_000;

/// Everything needed to go back to a tick.
struct Moment {
    snapshot: Snapshot,
    clock: Clock,
    before: Placed,
    recent: Meter,
}

/// A moment and the ticks that follow it.
struct Segment {
    start: Box<Moment>,
    samples: Samples,
    effort: u32,
}

impl Segment {
    fn last_tick(&self) -> u32 {
        self.start.clock.ticks() + self.samples.len() as u32
    }
}

pub struct Recording {
    simulation: Simulation,
    /// The tick before the present one.
    before: Placed,
    /// Starts again whenever a slider moves, so that its effect is measured alone.
    recent: Meter,
    /// Never empty, without gaps, and around the present tick.
    segments: VecDeque<Segment>,
    /// From before the segments, beginning with tick 0.
    landmarks: Vec<Moment>,
    /// Where looking ahead left off.
    frontier: Option<Moment>,
}

impl Recording {
    pub(crate) fn new(simulation: Simulation) -> Self {
        let mut recording = Self {
            before: Placed::of(&simulation),
            simulation,
            recent: Meter::default(),
            segments: VecDeque::new(),
            landmarks: Vec::new(),
            frontier: None,
        };
        recording.begin_segment();
        recording
    }

    /// At the present tick.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn metrics_since_change(&self) -> Metrics {
        self.recent.metrics()
    }

    pub fn worst_since_change(&self) -> crate::metrics::Worst {
        self.recent.worst()
    }

    /// The times between which signals are held.
    pub fn span(&self) -> (f64, f64) {
        let last = self.last();
        (self.segments[0].start.clock.time(), last.samples.last_time().unwrap_or(last.start.clock.time()))
    }

    /// The held ticks that end between these times.
    pub fn samples(&self, from: f64, to: f64) -> impl Iterator<Item = Sample<'_>> {
        let first = self.segments.partition_point(|segment| segment.start.clock.time() < from).saturating_sub(1);
        let samples = self.segments.range(first..).flat_map(|segment| segment.samples.iter());
        samples.skip_while(move |sample| sample.time() < from).take_while(move |sample| sample.time() <= to)
    }

    /// No link could replay anything later.
    pub fn out_of_time(&self) -> bool {
        self.simulation.time() + f64::from(self.simulation.dt()) > MAX_SECONDS + 1e-6
    }

    pub(crate) fn before(&self) -> &Placed {
        &self.before
    }

    pub(crate) fn step(&mut self) {
        self.run_tick();
        while self.segments.get(1).is_some_and(|next| next.start.clock.time() <= self.simulation.time() - KEPT) {
            let Some(Segment { start, .. }) = self.segments.pop_front() else { break };
            let is_due = |last: &Moment| start.clock.reached(last.clock.time() + LANDMARK_SPACING);
            if start.snapshot.is_whole() && self.landmarks.last().is_none_or(is_due) {
                self.landmarks.push(*start);
            }
        }
    }

    /// Goes to the first tick at which `arrived` holds.
    pub(crate) fn seek(&mut self, arrived: impl Fn(Clock) -> bool) {
        self.seek_within(arrived, None);
    }

    /// The same, but with a `budget` it stops once it has made that much [effort](Simulation::effort), or has had to
    /// [prepare](Simulation::prepare). Returns whether it got there.
    pub(crate) fn seek_within(&mut self, arrived: impl Fn(Clock) -> bool, budget: Option<u32>) -> bool {
        self.approach(&arrived);
        let mut spent = 0;
        while !arrived(self.simulation.clock()) && !self.out_of_time() {
            if budget.is_some_and(|budget| spent >= budget || self.simulation.prepare()) {
                return false;
            }
            self.step();
            spent += self.simulation.effort();
        }
        true
    }

    /// Goes as near to that tick as it can without passing it or simulating.
    pub(crate) fn approach(&mut self, arrived: impl Fn(Clock) -> bool) {
        let too_late = |moment: &Moment| moment.clock.ticks() > 0 && arrived(moment.before.clock);
        let overshot = self.simulation.ticks() > 0 && arrived(self.before.clock);
        let early = self.segments.range(..self.segments.partition_point(|segment| !too_late(&segment.start)));
        match early.map(|segment| &segment.start).rfind(|moment| moment.snapshot.is_whole()) {
            Some(nearest) if overshot || nearest.clock.ticks() > self.simulation.ticks() => {
                (self.before, self.recent) = nearest.restore(&mut self.simulation);
            }
            None if overshot => {
                self.landmarks.retain(|landmark| !too_late(landmark));
                let start = Box::new(self.landmarks.pop().expect("tick 0 is a landmark"));
                (self.before, self.recent) = start.restore(&mut self.simulation);
                (self.segments, self.frontier) = ([Segment { start, samples: Samples::new(), effort: 0 }].into(), None);
            }
            _ => {}
        }
    }

    /// Lends our input to a twin while it works, so that the input is held only once.
    pub(crate) fn lend_input<T>(&mut self, twin: &mut Self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.simulation.swap_input(&mut twin.simulation);
        let result = work(twin);
        self.simulation.swap_input(&mut twin.simulation);
        result
    }

    /// Changes the scenario from the present tick on. Returns whether anything changed.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Simulation)) -> bool {
        let revision = self.simulation.revision();
        change(&mut self.simulation);
        let (changed, now) = (self.simulation.revision() != revision, self.simulation.ticks());
        if changed {
            self.segments.truncate(self.segments.partition_point(|segment| segment.start.clock.ticks() <= now));
            if let Some(last) = self.segments.back_mut() {
                last.samples.truncate((now - last.start.clock.ticks()) as usize);
            }
            self.frontier = None;
        }
        changed
    }

    /// Records up to `ticks` more ticks on the way to `end`, and stays where it is. Returns whether any were missing.
    pub(crate) fn look_ahead(&mut self, ticks: u32, end: f64) -> bool {
        let (first, last) = self.span();
        let end = end.min(first + KEPT + 2.0 * SPACING).min(MAX_SECONDS);
        // Looking ahead would double the cost of a crowd.
        if last + 1e-6 >= end || self.simulation.crowd().is_some() {
            return false;
        }
        let (home, goal) = (self.moment(), self.last().last_tick() + ticks);
        let last = &self.segments[self.segments.len() - 1].start;
        let furthest = [&home, last].into_iter().chain(&self.frontier).max_by_key(|moment| moment.clock.ticks());
        (self.before, self.recent) = furthest.unwrap_or(&home).restore(&mut self.simulation);
        while self.simulation.ticks() < goal && !self.simulation.clock().reached(end) && !self.simulation.prepare() {
            self.run_tick();
        }
        self.frontier = Some(self.moment());
        (self.before, self.recent) = home.restore(&mut self.simulation);
        true
    }

    fn is_due_a_snapshot(&self) -> bool {
        let spacing = if self.last().effort < SLOW_EFFORT { SPACING } else { SLOW_SPACING };
        // A get-up remembers its planning, so no seek from a snapshot that holds one has to plan it again.
        let is_rising = self.simulation.ragdolls().any(Ragdoll::has_begun_to_rise) && self.last().samples.len() > 0;
        is_rising || self.simulation.clock().reached(self.last().start.clock.time() + spacing)
    }

    fn run_tick(&mut self) {
        let is_new = self.simulation.ticks() == self.last().last_tick();
        if is_new && self.is_due_a_snapshot() {
            self.begin_segment();
            self.thin_crowds();
        }
        if self.simulation.is_retuned() {
            self.recent = Meter::default();
        }
        self.before = Placed::of(&self.simulation);
        let dt = self.simulation.dt();
        self.simulation.step();

        let (simulation, time, trace) = (&self.simulation, self.simulation.time(), self.simulation.trace());
        simulation.measure(&mut self.recent, dt);
        if let Some(last) = self.segments.back_mut().filter(|_| is_new) {
            last.samples.push(time, trace, simulation.contacts());
            last.effort += simulation.effort();
        }
    }

    fn begin_segment(&mut self) {
        let samples = self.segments.back_mut().map_or_else(Samples::new, |last| last.samples.close());
        let start = Box::new(self.moment());
        self.segments.push_back(Segment { start, samples, effort: 0 });
    }

    /// Forgets crowds until the rest fit, so that snapshots stay close together in the recent past and grow sparse before.
    fn thin_crowds(&mut self) {
        let now = self.simulation.time();
        let moments = self.landmarks.iter_mut().chain(self.segments.iter_mut().map(|segment| &mut *segment.start));
        let mut whole: Vec<_> = moments.filter(|moment| moment.snapshot.is_whole()).collect();
        while whole.iter().map(|moment| moment.snapshot.crowd_size()).sum::<usize>() > KEPT_MEMBERS {
            let time = |index: usize| whole[index].clock.time();
            let loss = |index: usize| (time(index + 1) - time(index - 1)) / (now - time(index));
            let Some(least) = (1..whole.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) else { break };
            whole.remove(least).snapshot.forget_crowd();
        }
        self.landmarks.retain(|landmark| landmark.snapshot.is_whole());
    }

    fn moment(&mut self) -> Moment {
        // Only the simulation's own marks are drawn.
        self.recent.marks = Marks::default();
        let (snapshot, clock) = (Snapshot::of(&mut self.simulation), self.simulation.clock());
        Moment { snapshot, clock, before: self.before.clone(), recent: self.recent.clone() }
    }

    fn last(&self) -> &Segment {
        &self.segments[self.segments.len() - 1]
    }
}

impl Moment {
    /// Returns the parts that the simulation does not hold.
    fn restore(&self, simulation: &mut Simulation) -> (Placed, Meter) {
        self.snapshot.restore(simulation);
        (self.before.clone(), self.recent.clone())
    }
}
