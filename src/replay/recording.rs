//! One run and its past: moments to rewind to, and the signals of each tick to plot.

use super::Simulation;
use super::moments::{Moment, Moments, Notes};
use super::samples::Sample;
use super::shown::Placed;
use super::signals::{STRETCH, Signals, Step};
use crate::formats::{Clock, MAX_SECONDS};
use crate::metrics::{Marks, Meter, Metrics};

/// Seconds of the past that are kept in full.
const KEPT: f64 = 600.0;

pub struct Recording {
    simulation: Simulation,
    notes: Notes,
    moments: Moments,
    /// They reach at least to the present tick, and to the last moment.
    signals: Signals,
    /// Where looking ahead left off.
    frontier: Option<Box<Moment>>,
}

impl Recording {
    pub(crate) fn new(mut simulation: Simulation) -> Self {
        let notes = Notes { before: Placed::of(&simulation), recent: Meter::default(), effort: 0 };
        let signals = Signals::after(notes.step(&simulation));
        Self { moments: Moments::new(Moment::of(&mut simulation, &notes)), simulation, notes, signals, frontier: None }
    }

    /// At the present tick.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn metrics_since_change(&self) -> Metrics {
        self.notes.recent.metrics()
    }

    pub fn worst_since_change(&self) -> crate::metrics::Worst {
        self.notes.recent.worst()
    }

    /// The times between which signals are held.
    pub fn span(&self) -> (f64, f64) {
        (self.signals.start().clock.time(), self.signals.last_time())
    }

    /// The held ticks that end between these times.
    pub fn samples(&self, from: f64, to: f64) -> impl Iterator<Item = Sample<'_>> {
        self.signals.between(from, to)
    }

    /// No link could replay anything later.
    pub fn out_of_time(&self) -> bool {
        self.simulation.time() + f64::from(self.simulation.dt()) > MAX_SECONDS + 1e-6
    }

    pub(crate) fn before(&self) -> &Placed {
        &self.notes.before
    }

    pub(crate) fn step(&mut self) {
        self.run_tick();
        if self.signals.forget_until(self.simulation.time() - KEPT) {
            self.moments.thin_before(self.signals.start().clock.ticks());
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
        let limit = budget.map(|budget| self.notes.effort + u64::from(budget));
        while !arrived(self.simulation.clock()) && !self.out_of_time() {
            if limit.is_some_and(|limit| self.notes.effort >= limit || self.simulation.prepare()) {
                return false;
            }
            self.step();
        }
        true
    }

    /// Goes as near to that tick as it can without passing it or simulating.
    pub(crate) fn approach(&mut self, arrived: impl Fn(Clock) -> bool) {
        let nearest = self.moments.nearest(&arrived);
        if self.last_step().is_past(&arrived) || nearest.clock().ticks() > self.simulation.ticks() {
            self.notes = nearest.restore(&mut self.simulation);
        }
        // Signals are held without a gap.
        if self.signals.start().is_past(&arrived) {
            self.forget_future();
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
        let changed = self.simulation.revision() != revision;
        if changed {
            self.forget_future();
        }
        changed
    }

    /// Records up to `ticks` more ticks on the way to `end`, and stays where it is. Returns whether any were missing.
    pub(crate) fn look_ahead(&mut self, ticks: u32, end: f64) -> bool {
        let (first, last) = self.span();
        let end = end.min(first + KEPT + 2.0 * STRETCH).min(MAX_SECONDS);
        // Looking ahead would double the cost of a crowd.
        if last + 1e-6 >= end || self.simulation.crowd().is_some() {
            return false;
        }
        let (home, goal) = (self.moment(), self.signals.last_tick() + ticks);
        let starts = [&*home, self.moments.last()].into_iter().chain(self.frontier.as_deref());
        self.notes = starts.max_by_key(|moment| moment.clock().ticks()).unwrap_or(&home).restore(&mut self.simulation);
        while self.simulation.ticks() < goal && !self.simulation.clock().reached(end) && !self.simulation.prepare() {
            self.run_tick();
        }
        self.frontier = Some(self.moment());
        self.notes = home.restore(&mut self.simulation);
        true
    }

    fn run_tick(&mut self) {
        let is_new = self.simulation.ticks() == self.signals.last_tick();
        if is_new && self.moments.is_due(&self.simulation, &self.notes) {
            let moment = self.moment();
            self.moments.push(moment);
        }
        if self.simulation.is_retuned() {
            self.notes.recent = Meter::default();
        }
        self.notes.before = Placed::of(&self.simulation);
        let dt = self.simulation.dt();
        self.simulation.step();

        self.simulation.measure(&mut self.notes.recent, dt);
        self.notes.effort += u64::from(self.simulation.effort());
        if is_new {
            self.signals.push(self.last_step(), self.simulation.trace(), self.simulation.contacts());
        }
    }

    fn forget_future(&mut self) {
        self.moments.end_at(self.simulation.ticks());
        self.signals.end_at(self.last_step());
        self.frontier = None;
    }

    fn last_step(&self) -> Step {
        self.notes.step(&self.simulation)
    }

    fn moment(&mut self) -> Box<Moment> {
        // Only the simulation's own marks are drawn.
        self.notes.recent.marks = Marks::default();
        Moment::of(&mut self.simulation, &self.notes)
    }
}
