//! Writes signals as CSV: the time, then a column for each signal.

use std::io::{self, Write};
use std::sync::Arc;

use crate::trace::{Signal, SignalKind, Trace};

pub struct CsvWriter<W> {
    out: W,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        let ids: Vec<&str> = Signal::ALL.iter().map(|signal| signal.spec().id).collect();
        writeln!(out, "t,{}", ids.join(","))?;
        Ok(Self { out })
    }

    /// Writes the tick that ended at `time`. A label is written as its name, and an undefined value as nothing.
    /// `states` are the names of the run's graph.
    pub fn row(&mut self, time: f64, trace: &Trace, states: &[Arc<str>]) -> io::Result<()> {
        write!(self.out, "{time:.6}")?;
        for &signal in Signal::ALL {
            match (trace.get(signal), signal.spec().kind) {
                (None, _) => write!(self.out, ","),
                (Some(index), _) if signal == Signal::State => write!(self.out, ",{}", states[index as usize]),
                (Some(index), SignalKind::Label(names)) => write!(self.out, ",{}", names[index as usize]),
                (Some(value), _) => write!(self.out, ",{}", value + 0.0),
            }?;
        }
        writeln!(self.out)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush().map(|()| self.out)
    }
}
