//! Simulated time, counted in whole ticks so that it never drifts.

/// Times this close, in seconds, are the same moment.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    ticks: u32,
    /// The rate of the last tick, and the tick count and time at which that rate began.
    rate: u32,
    since_tick: u32,
    since_time: f64,
}

impl Clock {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn time(&self) -> f64 {
        self.since_time + f64::from(self.ticks - self.since_tick) / f64::from(self.rate.max(1))
    }

    pub fn advance(&mut self, rate: u32) {
        if rate != self.rate {
            *self = Self { ticks: self.ticks, rate, since_tick: self.ticks, since_time: self.time() };
        }
        self.ticks += 1;
    }

    pub fn reached(&self, time: f64) -> bool {
        self.time() + TOLERANCE >= time
    }

    /// A short number that is first reached on this tick: ticks are over 4 ms apart, so whole milliseconds serve.
    pub fn stamp(&self) -> f64 {
        ((self.time() + TOLERANCE / 2.0) * 1000.0).floor() / 1000.0
    }
}
