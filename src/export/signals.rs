//! Every signal of a timeline, as a table.

use super::{CsvWriter, INTO_MEMORY};
use crate::replay::{Playback, Simulation};

/// The whole timeline as `footwork run --csv` writes it. It is simulated again, since a recording holds only its latest minutes.
pub struct SignalsExport {
    simulation: Simulation,
    seconds: f64,
    writer: CsvWriter<Vec<u8>>,
}

impl SignalsExport {
    /// Of the run, or of its twin if it has one.
    pub fn new(playback: &Playback, twin: bool) -> Option<Self> {
        let writer = CsvWriter::new(Vec::new()).expect(INTO_MEMORY);
        Some(Self { simulation: playback.rerun(twin)?, seconds: playback.length(), writer })
    }

    /// Adds a tick, and returns the share that is done.
    pub fn advance(&mut self) -> f64 {
        let Self { simulation, seconds, writer } = self;
        if simulation.clock().reached(*seconds) {
            return 1.0;
        }
        let share = simulation.time() / *seconds;
        simulation.step();
        writer.row(simulation.time(), simulation.trace(), simulation.state_names()).expect(INTO_MEMORY);
        share
    }

    pub fn finish(mut self) -> Vec<u8> {
        while self.advance() < 1.0 {}
        self.writer.finish().expect(INTO_MEMORY)
    }
}
