//! `footwork run`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use footwork::{
    Bake, Blame, BvhWriter, CsvWriter, InputError, Metrics, Scenario, Simulation, TimedEvent, Travel, check_exportable,
    start_bvh,
};
use footwork_files::write_glb;
use serde::Serialize;
use serde_json::{Value, json};

use super::clips::Cast;
use super::files::Files;
use super::output::{Output, print};
use super::{Result, Source};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    cast: Cast,
    /// Writes every signal, a row a tick
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes the player's final pose, a frame a tick
    #[arg(long, value_name = "FILE")]
    bvh: Option<PathBuf>,
    /// Writes the player's mesh and skin with that motion
    #[arg(long, value_name = "FILE")]
    glb: Option<PathBuf>,
    /// Where that file has the travel: root-motion, in-place or hips
    #[arg(long, value_name = "WHERE", default_value = "hips", requires = "glb")]
    travel: Travel,
}

#[derive(Serialize)]
struct Report<'a> {
    digest: String,
    ticks: u32,
    metrics: Metrics,
    worst: Value,
    events: &'a [TimedEvent],
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let mut simulation = Simulation::new(self.scenario()?);
        let mut outputs = Output::create_all([&self.csv, &self.bvh, &self.glb].map(Option::as_deref))?;
        let blame = play(&mut simulation, &mut outputs, self.travel)?;
        Output::keep_all(outputs)?;
        let mut worst = json!(simulation.worst());
        if let Some(pop) = worst["pop_cm"].as_object_mut() {
            pop.insert("node".into(), json!(blame.node()));
        }
        print(&Report {
            digest: simulation.digest(),
            ticks: simulation.ticks(),
            metrics: simulation.metrics(),
            worst,
            events: simulation.events(),
        })
    }

    fn scenario(&self) -> Result<Scenario> {
        let (mut scenario, mut assets) = self.files.open(&self.source)?;
        self.cast.add_to(&mut scenario, &mut assets)?;
        self.files.attach(&self.source, &mut scenario, &mut assets)?;
        Ok(scenario)
    }
}

/// Runs to the end, and writes each output in full.
fn play(simulation: &mut Simulation, [csv, bvh, glb]: &mut [Option<Output>; 3], travel: Travel) -> Result<Blame> {
    if bvh.is_some() || glb.is_some() {
        check_exportable(simulation)?;
    }
    let (ticks, tick_length) = simulation.scenario().ticks();
    let mut csv = csv.as_mut().map(CsvWriter::new).transpose()?;
    let mut bvh = bvh.as_mut().map(|out| start_bvh(simulation, out, ticks, tick_length)).transpose()?;
    let mut bake = glb.is_some().then(|| Bake::new(simulation, travel));
    let mut blame = Blame::default();
    for _ in 0..ticks {
        let dt = simulation.dt();
        simulation.step();
        simulation.script_fault().map_or(Ok(()), |stopped| Err(InputError::from(stopped)))?;
        blame.observe(simulation, dt);
        csv.iter_mut().try_for_each(|csv| csv.row(simulation.time(), simulation.trace(), simulation.state_names()))?;
        bvh.iter_mut().try_for_each(|bvh| bvh.frame(simulation.shown_pose()))?;
        bake.iter_mut().for_each(|bake| bake.key(simulation, dt));
    }
    csv.map(CsvWriter::finish).transpose()?;
    bvh.map(BvhWriter::finish).transpose()?;
    if let (Some(out), Some(bake)) = (glb, bake) {
        out.write_all(&write_glb(&bake.finish())?)?;
        out.flush()?;
    }
    Ok(blame)
}
