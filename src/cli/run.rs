//! `footwork run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use footwork::{BvhWriter, CsvWriter, Metrics, Scenario, Simulation, TimedEvent};
use serde::Serialize;

use super::clips::Clips;
use super::files::Files;
use super::output::{check_outputs, create, print};
use super::{Result, Source};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    clips: Clips,
    /// Writes every signal, a row a tick
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes the player's final pose, a frame a tick
    #[arg(long, value_name = "FILE")]
    bvh: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    digest: String,
    ticks: u32,
    metrics: Metrics,
    events: &'a [TimedEvent],
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let (mut scenario, mut shelf) = self.files.open(&self.source)?;
        self.clips.add_to(&mut scenario, &mut shelf)?;
        self.files.attach(&self.source, &mut scenario, &mut shelf)?;
        check_outputs(Path::new(&self.source.scenario), self.csv.iter().chain(&self.bvh))?;
        run(scenario, self.csv.as_deref(), self.bvh.as_deref())
    }
}

fn run(scenario: Scenario, csv: Option<&Path>, bvh: Option<&Path>) -> Result<()> {
    let mut simulation = Simulation::new(scenario);
    if bvh.is_some() && simulation.creature().is_some() {
        return Err("--bvh writes the humanoid, and the scene creature-course has none".into());
    }
    let (csv, bvh) = (csv.map(create).transpose()?, bvh.map(create).transpose()?);
    play(&mut simulation, csv, bvh).map_err(|error| format!("cannot finish writing: {error}"))?;
    print(&Report {
        digest: simulation.digest(),
        ticks: simulation.ticks(),
        metrics: simulation.metrics(),
        events: simulation.events(),
    })
}

fn play<W: Write>(simulation: &mut Simulation, csv: Option<W>, bvh: Option<W>) -> io::Result<()> {
    let (ticks, tick_length) = simulation.scenario().ticks();
    let mut csv = csv.map(CsvWriter::new).transpose()?;
    let mut bvh = bvh.map(|out| BvhWriter::mannequin(out, ticks, tick_length)).transpose()?;
    for _ in 0..ticks {
        simulation.step();
        csv.iter_mut().try_for_each(|csv| csv.row(simulation.time(), simulation.trace()))?;
        bvh.iter_mut().try_for_each(|bvh| bvh.frame(simulation.player().pose()))?;
    }
    csv.map_or(Ok(()), CsvWriter::finish)?;
    bvh.map_or(Ok(()), BvhWriter::finish)
}
