//! Every signal of a timeline, as a table.

use std::io;

use super::CsvWriter;
use crate::replay::Playback;
use crate::trace::{Signal, Trace};

/// The whole timeline of the run or of its twin, as `footwork run --csv` writes it.
pub fn signals_csv(playback: &mut Playback, twin: bool) -> io::Result<Vec<u8>> {
    let (mut text, mut trace) = (Vec::new(), Trace::default());
    let mut writer = CsvWriter::new(&mut text)?;
    while playback.look_ahead(1000) {}
    let is_before_end = |time: f64| time + 1e-6 < playback.length();
    let recording = if twin { playback.twin() } else { Some(playback.run()) };
    // A recording holds only its latest minutes, and of a crowd only what has been played.
    if let Some(whole) = recording.filter(|recording| recording.span().0 == 0.0 && !is_before_end(recording.span().1)) {
        for sample in whole.samples(0.0, f64::INFINITY) {
            trace.clear();
            for &signal in Signal::ALL.iter().filter(|&&signal| !sample.value(signal as usize).is_nan()) {
                trace.set(signal, sample.value(signal as usize));
            }
            writer.row(sample.time(), &trace, whole.simulation().state_names())?;
        }
    } else if let Some(mut simulation) = playback.rerun(twin) {
        while is_before_end(simulation.time()) {
            simulation.step();
            writer.row(simulation.time(), simulation.trace(), simulation.state_names())?;
        }
    }
    writer.finish()?;
    Ok(text)
}
