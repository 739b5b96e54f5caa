//! Moving through the recording, and reading it.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::interchange::CsvWriter;
use crate::sim::{Playback, Recording, Timeline};
use crate::trace::{Signal, Trace};

#[wasm_bindgen]
impl Sandbox {
    /// Plays `seconds` more. Returns false when it has stopped at the end.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let tick = self.simulation().ticks();
        let playing = self.playback.advance(seconds);
        if self.simulation().ticks() < tick {
            self.cut();
        }
        playing
    }

    pub fn seek(&mut self, tick: u32) {
        self.travel(|playback| playback.seek(tick));
    }

    pub fn seek_time(&mut self, time: f64) {
        self.travel(|playback| playback.seek_time(time));
    }

    /// Goes to `time`, from where the parameters that the user has changed keep their present values.
    pub fn replay_from(&mut self, time: f64) {
        self.travel(|playback| playback.replay_from(time));
    }

    /// An empty range ends the loop.
    pub fn set_loop(&mut self, from: f64, to: f64) {
        self.playback.set_loop(Some([from, to]));
    }

    /// Records some more of what lies ahead. Returns false once it is all there.
    pub fn look_ahead(&mut self, ticks: u32) -> bool {
        self.playback.look_ahead(ticks)
    }

    pub fn timeline(&self, twin: bool, from: f64, to: f64) -> Result<Ts<Timeline>, JsError> {
        Ok(self.recording(twin).map(|recording| recording.timeline(from, to)).unwrap_or_default().into_ts()?)
    }

    /// The end of each held tick between two times, in seconds.
    pub fn times(&self, twin: bool, from: f64, to: f64) -> Vec<f64> {
        self.recording(twin)
            .iter()
            .flat_map(|recording| recording.samples(from, to))
            .map(|sample| sample.time())
            .collect()
    }

    /// The signal at this index of the catalogue on each of those ticks; NaN where it was undefined.
    pub fn series(&self, twin: bool, signal: usize, from: f64, to: f64) -> Vec<f32> {
        let samples = self.recording(twin).into_iter().flat_map(|recording| recording.samples(from, to));
        samples.map(|sample| sample.value(signal)).collect()
    }

    /// Every signal over the whole timeline, as `footwork run --csv` writes them.
    pub fn csv(&mut self, twin: bool) -> Result<String, JsError> {
        while self.playback.look_ahead(1000) {}
        let (mut text, mut trace) = (Vec::new(), Trace::default());
        let mut writer = CsvWriter::new(&mut text)?;
        for sample in self.recording(twin).iter().flat_map(|recording| recording.samples(0.0, f64::INFINITY)) {
            trace.clear();
            for &signal in Signal::ALL.iter().filter(|&&signal| !sample.value(signal as usize).is_nan()) {
                trace.set(signal, sample.value(signal as usize));
            }
            writer.row(sample.time(), &trace)?;
        }
        writer.finish()?;
        Ok(String::from_utf8(text)?)
    }
}

impl Sandbox {
    fn recording(&self, twin: bool) -> Option<&Recording> {
        if twin { self.playback.twin() } else { Some(self.playback.run()) }
    }

    /// The cameras follow a step, and cut to anything further.
    fn travel(&mut self, go: impl FnOnce(&mut Playback)) {
        let tick = self.simulation().ticks();
        go(&mut self.playback);
        if tick.abs_diff(self.simulation().ticks()) > 1 {
            self.cut();
        }
    }
}
