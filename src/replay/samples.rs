//! The signals of a stretch of ticks. Many hold still for seconds on end, and those take no room.

use crate::trace::{Signal, Trace};

#[derive(Clone)]
pub(crate) struct Samples {
    /// The end of each tick, in seconds.
    times: Vec<f64>,
    contacts: Vec<[bool; 2]>,
    /// Each signal up to its last change, with NaN where it was undefined.
    columns: [Vec<f32>; Signal::ALL.len()],
}

/// What one tick reported.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    samples: &'a Samples,
    row: usize,
}

impl Samples {
    pub fn new() -> Self {
        Self { times: Vec::new(), contacts: Vec::new(), columns: std::array::from_fn(|_| Vec::new()) }
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn last_time(&self) -> Option<f64> {
        self.times.last().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = Sample<'_>> {
        (0..self.len()).map(|row| Sample { samples: self, row })
    }

    pub fn push(&mut self, time: f64, trace: &Trace, contacts: [bool; 2]) {
        for (column, &signal) in self.columns.iter_mut().zip(Signal::ALL) {
            let (last, value) = (column.last().copied(), trace.get(signal).unwrap_or(f32::NAN));
            if last.map(f32::to_bits) != Some(value.to_bits()) {
                column.resize(self.times.len(), last.unwrap_or(value));
                column.push(value);
            }
        }
        self.times.push(time);
        self.contacts.push(contacts);
    }

    pub fn truncate(&mut self, ticks: usize) {
        self.times.truncate(ticks);
        self.contacts.truncate(ticks);
        self.columns.iter_mut().for_each(|column| column.truncate(ticks));
    }

    /// Keeps an exact copy, and hands on its room, so that recording the next stretch need not allocate.
    pub fn close(&mut self) -> Self {
        let mut room = std::mem::replace(self, self.clone());
        room.truncate(0);
        room
    }
}

impl Sample<'_> {
    /// The end of the tick, in seconds.
    pub fn time(self) -> f64 {
        self.samples.times[self.row]
    }

    /// By its place in the table of signals; NaN where it was undefined, or if there is no such signal.
    pub fn value(self, signal: usize) -> f32 {
        let column = self.samples.columns.get(signal);
        column.and_then(|column| column.get(self.row).or(column.last())).copied().unwrap_or(f32::NAN)
    }

    /// Whether the left and the right sole were on the ground.
    pub fn contacts(self) -> [bool; 2] {
        self.samples.contacts[self.row]
    }
}
