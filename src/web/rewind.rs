//! Moving through the recording, and reading it.

use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::replay::{Playback, Recording, Timeline};

/// Numbers that the page reads in place, in the module's memory, so that reading them each frame makes no garbage.
#[wasm_bindgen]
#[derive(Default)]
pub struct Tape {
    numbers: Vec<f64>,
    /// Only ever added to, so the page may remember them.
    names: Vec<String>,
}

/// A row of the timeline.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Lane {
    State,
    Left,
    Right,
    /// A slider's move.
    Setting,
    /// It lasts until the next.
    Event,
}

#[wasm_bindgen]
impl Tape {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Where its numbers start, when the whole memory is read as 64-bit numbers.
    pub fn start(&self) -> usize {
        self.numbers.as_ptr() as usize / size_of::<f64>()
    }

    pub fn name_count(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, place: usize) -> String {
        self.names.get(place).cloned().unwrap_or_default()
    }

    fn place_of(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    fn write(&mut self, lane: Lane, from: f64, to: f64, value: usize) {
        self.numbers.extend([f64::from(lane as u8), from, to, value as f64]);
    }
}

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

    /// It may take several frames to get there.
    pub fn head_for(&mut self, time: f64) {
        self.travel(|playback| playback.head_for(time));
    }

    pub fn head_for_tick(&mut self, tick: u32) {
        self.travel(|playback| playback.head_for_tick(tick));
    }

    /// The shown tick, or the one that the run is on its way to.
    pub fn wanted_tick(&self) -> u32 {
        self.playback.wanted_tick()
    }

    pub fn arrive(&mut self) {
        self.travel(Playback::arrive);
    }

    /// Goes to the start, from where each parameter that was changed at the playhead has its last value.
    pub fn replay(&mut self) {
        self.travel(Playback::replay);
    }

    /// An empty range ends the loop.
    pub fn set_loop(&mut self, from: f64, to: f64) {
        self.playback.set_loop(Some([from, to]));
    }

    /// Records some more of what lies ahead. Returns false once it is all there.
    pub fn look_ahead(&mut self, ticks: u32) -> bool {
        self.playback.look_ahead(ticks)
    }

    /// Writes the end of each held tick between two times, then the value there of the signal at this index of the
    /// catalogue, or NaN where it was undefined. Returns the count of numbers.
    pub fn read_signal(&self, tape: &mut Tape, twin: bool, signal: usize, from: f64, to: f64) -> usize {
        tape.numbers.clear();
        for sample in self.recording(twin).iter().flat_map(|recording| recording.samples(from, to)) {
            tape.numbers.extend([sample.time(), sample.value(signal).into()]);
        }
        tape.numbers.len()
    }

    /// Writes four numbers for each band or mark: its [`Lane`], its start, its end, and its state or its name's place
    /// on the tape. Returns the count of numbers.
    pub fn read_timeline(&self, tape: &mut Tape, twin: bool, from: f64, to: f64) -> usize {
        let Timeline { states, feet: [left, right], marks, settings } =
            self.recording(twin).map(|recording| recording.timeline(from, to)).unwrap_or_default();
        tape.numbers.clear();
        for (lane, bands) in [(Lane::State, states), (Lane::Left, left), (Lane::Right, right)] {
            bands.into_iter().for_each(|band| tape.write(lane, band.from, band.to, band.value.into()));
        }
        settings.into_iter().for_each(|time| tape.write(Lane::Setting, time, time, 0));
        for (index, mark) in marks.iter().enumerate() {
            let name = tape.place_of(&mark.kind);
            tape.write(Lane::Event, mark.t, marks.get(index + 1).map_or(to, |next| next.t), name);
        }
        tape.numbers.len()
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
