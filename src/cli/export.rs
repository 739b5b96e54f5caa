//! `footwork export`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use footwork::{AssetLibrary, Scenario, SetExport, Simulation, Travel, check_exportable};
use footwork_files::write_glb;
use serde_json::json;

use super::clips::Cast;
use super::files::Files;
use super::output::{Output, print};
use super::{Result, Source};

#[derive(Args)]
pub struct Export {
    /// A scenario or a link, whose character and clips are exported in the place of ours
    scenario: Option<String>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    cast: Cast,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    glb: PathBuf,
    /// Where each clip has its travel: root-motion, in-place or hips
    #[arg(long, value_name = "WHERE", default_value = "root-motion")]
    travel: Travel,
}

impl Export {
    pub fn execute(self) -> Result<()> {
        let source = Source::named(self.scenario.as_deref().unwrap_or_default());
        let (mut scenario, mut assets) = match self.scenario {
            Some(_) => self.files.open(&source)?,
            None => (Scenario::default(), AssetLibrary::default()),
        };
        self.cast.add_to(&mut scenario, &mut assets)?;
        self.files.attach(&source, &mut scenario, &mut assets)?;
        let simulation = Simulation::new(scenario);
        check_exportable(&simulation)?;

        let mut outputs = Output::create_all([Some(&*self.glb)])?;
        let model = SetExport::new(&simulation, self.travel).finish();
        for out in outputs.iter_mut().flatten() {
            out.write_all(&write_glb(&model)?)?;
            out.flush()?;
        }
        Output::keep_all(outputs)?;
        print(&model.clips.iter().map(|clip| json!({"name": clip.name, "seconds": clip.seconds})).collect::<Vec<_>>())
    }
}
