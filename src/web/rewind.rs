//! The recording, as the plots and the timeline read it.

use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::replay::Timeline;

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

/// Writes the end of each held tick between two times, then the value there of the signal at this index of the
/// catalogue, or NaN where it was undefined. Returns the count of numbers.
#[wasm_bindgen]
pub fn read_signal(sandbox: &Sandbox, tape: &mut Tape, twin: bool, signal: usize, from: f64, to: f64) -> usize {
    tape.numbers.clear();
    for sample in sandbox.recording(twin).iter().flat_map(|recording| recording.samples(from, to)) {
        tape.numbers.extend([sample.time(), sample.value(signal).into()]);
    }
    tape.numbers.len()
}

/// Writes four numbers for each band or mark: its [`Lane`], its start, its end, and its state or its name's place
/// on the tape. Returns the count of numbers.
#[wasm_bindgen]
pub fn read_timeline(sandbox: &Sandbox, tape: &mut Tape, twin: bool, from: f64, to: f64) -> usize {
    let Timeline { states, feet: [left, right], marks, settings } =
        sandbox.recording(twin).map(|recording| recording.timeline(from, to)).unwrap_or_default();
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
