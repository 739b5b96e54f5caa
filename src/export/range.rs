//! Exports a part of a recording a few ticks at a time, so that a page stays alive meanwhile.

use footwork_files::Model;

use super::{Bake, BvhWriter, INTO_MEMORY, Travel, check_exportable, start_bvh};
use crate::replay::{Playback, Simulation};

/// Ten minutes at the highest rate. The file is made in a browser's memory.
const MOST_TICKS: u32 = 150_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotionFormat {
    Glb(Travel),
    Bvh,
}

pub enum Exported {
    /// For `footwork_files::write_glb`.
    Model(Box<Model>),
    Bvh(Vec<u8>),
}

pub struct Export {
    /// A copy, so that the recording may change meanwhile.
    simulation: Simulation,
    /// It holds the ticks after the first of these, up to the second.
    ticks: [u32; 2],
    format: MotionFormat,
    /// Their mean length, in seconds.
    frame_time: f64,
    /// It is opened on the first of them, which the copy may have yet to reach.
    sink: Option<Sink>,
}

enum Sink {
    Glb(Box<Bake>),
    Bvh(BvhWriter<Vec<u8>>),
}

impl Export {
    /// Starts on the ticks that play between two times of the timeline. The playback stays on its tick.
    pub fn new(playback: &mut Playback, from: f64, to: f64, format: MotionFormat) -> Result<Self, &'static str> {
        check_exportable(playback.simulation())?;
        let (wanted, earliest, scenario) =
            (playback.wanted_time(), playback.run().span().0, playback.simulation().scenario());
        let [first, last] = [from, to].map(|time| {
            let time = time.max(earliest).min(playback.length());
            scenario.first_clock(|clock| clock.reached(time))
        });
        let frame_time = match last.ticks().saturating_sub(first.ticks()) {
            0 => return Err("no tick lies in that range"),
            frames @ ..=MOST_TICKS => (last.time() - first.time()) / f64::from(frames),
            _ => return Err("the page saves up to 150,000 ticks, and the command line more"),
        };
        playback.head_for(first.time());
        let simulation = playback.simulation().clone();
        playback.head_for(wanted);
        Ok(Self { simulation, ticks: [first.ticks(), last.ticks()], format, frame_time, sink: None })
    }

    /// Runs a tick, and returns the share that is done.
    pub fn advance(&mut self) -> f64 {
        let [first, last] = self.ticks;
        if self.simulation.ticks() == first {
            self.sink = Some(self.open());
        }
        if self.simulation.ticks() < last {
            let dt = self.simulation.dt();
            self.simulation.step();
            match &mut self.sink {
                Some(Sink::Glb(bake)) => bake.key(&self.simulation, dt),
                Some(Sink::Bvh(bvh)) => bvh.frame(self.simulation.shown_pose()).expect(INTO_MEMORY),
                None => {}
            }
        }
        f64::from(self.simulation.ticks().saturating_sub(first)) / f64::from(last - first)
    }

    pub fn finish(mut self) -> Exported {
        while self.advance() < 1.0 {}
        match self.sink.expect("a range has a tick") {
            Sink::Glb(bake) => Exported::Model(bake.finish().into()),
            Sink::Bvh(bvh) => Exported::Bvh(bvh.finish().expect(INTO_MEMORY)),
        }
    }

    fn open(&self) -> Sink {
        let (simulation, frames) = (&self.simulation, self.ticks[1] - self.ticks[0]);
        match self.format {
            MotionFormat::Glb(travel) => Sink::Glb(Bake::new(simulation, travel).into()),
            MotionFormat::Bvh => {
                Sink::Bvh(start_bvh(simulation, Vec::new(), frames, self.frame_time).expect(INTO_MEMORY))
            }
        }
    }
}
