//! `footwork params`.

use clap::Args;
use footwork::{Engine, Simulation};

use super::{Result, Source, print};

#[derive(Args)]
#[command(mut_arg("scenario", |scenario| scenario.required(false).default_value("#v=1").requires("engine")))]
#[command(mut_arg("set", |set| set.requires("engine")))]
pub struct Params {
    /// Gives a scenario's starting values in the units and signs of unreal, unity or godot
    #[arg(long)]
    engine: Option<Engine>,
    #[command(flatten)]
    source: Source,
}

impl Params {
    pub fn execute(self) -> Result<()> {
        let Some(engine) = self.engine else { return print(&footwork::parameters()) };
        print(&engine.convert(Simulation::new(self.source.read()?.scenario).params()))
    }
}
