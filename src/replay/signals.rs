//! The signals that a recording holds: an unbroken run of ticks, in stretches that can each be forgotten whole.

use std::collections::VecDeque;

use super::samples::{Sample, Samples};
use crate::formats::Clock;
use crate::trace::Trace;

/// The seconds in one stretch.
pub(super) const STRETCH: f64 = 4.0;

/// A tick, and the one before it. Tick 0 stands for both.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub before: Clock,
    pub clock: Clock,
}

impl Step {
    /// Whether the first tick at which `arrived` holds is an earlier one.
    pub fn is_past(self, arrived: impl Fn(Clock) -> bool) -> bool {
        self.clock.ticks() > 0 && arrived(self.before)
    }
}

/// The ticks that follow one.
struct Stretch {
    start: Step,
    samples: Samples,
}

pub(super) struct Signals {
    full: VecDeque<Stretch>,
    last: Stretch,
}

impl Signals {
    pub fn after(start: Step) -> Self {
        Self { full: VecDeque::new(), last: Stretch { start, samples: Samples::new() } }
    }

    /// The tick that the first sample follows.
    pub fn start(&self) -> Step {
        self.full.front().unwrap_or(&self.last).start
    }

    pub fn last_tick(&self) -> u32 {
        self.last.start.clock.ticks() + self.last.samples.len() as u32
    }

    pub fn last_time(&self) -> f64 {
        self.last.samples.last_time().unwrap_or(self.last.start.clock.time())
    }

    /// The ticks that end between these times.
    pub fn between(&self, from: f64, to: f64) -> impl Iterator<Item = Sample<'_>> {
        let first = self.full.partition_point(|stretch| stretch.start.clock.time() < from).saturating_sub(1);
        let samples = self.full.range(first..).chain([&self.last]).flat_map(|stretch| stretch.samples.iter());
        samples.skip_while(move |sample| sample.time() < from).take_while(move |sample| sample.time() <= to)
    }

    /// Adds the tick that follows the last.
    pub fn push(&mut self, step: Step, trace: &Trace, contacts: [bool; 2]) {
        self.last.samples.push(step.clock.time(), trace, contacts);
        if step.clock.reached(self.last.start.clock.time() + STRETCH) {
            let start = std::mem::replace(&mut self.last.start, step);
            self.full.push_back(Stretch { start, samples: self.last.samples.close() });
        }
    }

    /// Forgets the stretches that have ended by this time. Returns whether there were any.
    pub fn forget_until(&mut self, time: f64) -> bool {
        let held = self.full.len();
        while self.full.pop_front_if(|first| first.samples.last_time() <= Some(time)).is_some() {}
        self.full.len() < held
    }

    /// Makes this tick the last, even if it is from before the first.
    pub fn end_at(&mut self, step: Step) {
        while self.last.start.clock.ticks() > step.clock.ticks() {
            self.last = self.full.pop_back().unwrap_or_else(|| Stretch { start: step, samples: Samples::new() });
        }
        self.last.samples.truncate((step.clock.ticks() - self.last.start.clock.ticks()) as usize);
    }
}
