//! The signals of a stretch of ticks. Most hold still for much of the time, so only changes are kept.

use crate::trace::{Signal, Trace};

const SIGNALS: usize = Signal::ALL.len();
const ROWS_IN_A_WORD: usize = u64::BITS as usize;

#[derive(Clone)]
pub(crate) struct Samples {
    /// The end of each tick, in seconds.
    times: Vec<f64>,
    contacts: Vec<[bool; 2]>,
    /// Each new value of each signal, with NaN where it was undefined, and a bit for each row that has one.
    columns: [Vec<f32>; SIGNALS],
    changes: Vec<[u64; SIGNALS]>,
}

/// What one tick reported.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    samples: &'a Samples,
    row: usize,
}

impl Samples {
    pub fn new() -> Self {
        let (times, contacts, changes) = Default::default();
        Self { times, contacts, columns: [const { Vec::new() }; _], changes }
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
        let (word, bit) = (self.len() / ROWS_IN_A_WORD, self.len() % ROWS_IN_A_WORD);
        self.changes.resize(word + 1, [0; _]);
        for ((column, changes), &signal) in self.columns.iter_mut().zip(&mut self.changes[word]).zip(Signal::ALL) {
            let value = trace.get(signal).unwrap_or(f32::NAN);
            let is_new = column.last().map(|last| last.to_bits()) != Some(value.to_bits());
            column.extend(is_new.then_some(value));
            // Any higher bits are of ticks that have been truncated.
            *changes = *changes & ((1 << bit) - 1) | u64::from(is_new) << bit;
        }
        self.times.push(time);
        self.contacts.push(contacts);
    }

    pub fn truncate(&mut self, ticks: usize) {
        self.times.truncate(ticks);
        self.contacts.truncate(ticks);
        for signal in 0..SIGNALS {
            let kept = self.changes_within(self.len(), signal);
            self.columns[signal].truncate(kept);
        }
    }

    /// How many values a signal has in so many of the first rows.
    fn changes_within(&self, rows: usize, signal: usize) -> usize {
        let words = self.changes.iter().zip((0..rows).step_by(ROWS_IN_A_WORD));
        let count = |(word, first): (&[u64; SIGNALS], usize)| {
            (word[signal] << (first + ROWS_IN_A_WORD).saturating_sub(rows)).count_ones() as usize
        };
        words.map(count).sum()
    }

    /// Hands over an exact copy, and keeps its room, so that recording the next stretch need not allocate.
    pub fn close(&mut self) -> Self {
        let exact = self.clone();
        self.truncate(0);
        exact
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
        column.map_or(f32::NAN, |column| column[self.samples.changes_within(self.row + 1, signal) - 1])
    }

    /// Whether the left and the right sole were on the ground.
    pub fn contacts(self) -> [bool; 2] {
        self.samples.contacts[self.row]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn every_value_reads_back_after_any_pushing_and_truncating() {
        let (mut samples, mut wanted, mut random) = (Samples::new(), Vec::new(), Random::new(1, 0));
        for _ in 0..40 {
            for _ in 0..random.below(150) {
                let (mut trace, value) = (Trace::default(), [None, Some(0.0), Some(0.0), Some(2.5)][random.below(4)]);
                value.into_iter().for_each(|value: f32| trace.set(Signal::State, value));
                samples.push(wanted.len() as f64, &trace, [false; 2]);
                wanted.push(value);
            }
            wanted.truncate(wanted.len().saturating_sub(random.below(100)));
            samples.truncate(wanted.len());
            let read =
                samples.iter().map(|sample| Some(sample.value(Signal::State as usize)).filter(|it| !it.is_nan()));
            assert_eq!(read.collect::<Vec<_>>(), wanted);
        }
    }
}
