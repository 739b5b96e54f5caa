//! `--clip`: a file's clip in one of our roles.

use std::path::Path;

use clap::Args;
use footwork::{AssetLibrary, ClipUse, Scenario};

use super::Result;
use super::files::add_asset;

#[derive(Args)]
pub struct Clips {
    /// Plays a file's clip in a role such as idle, walk, run_pivot, attack or additive; the first clip by default
    #[arg(long = "clip", value_name = "ROLE=FILE[#INDEX]")]
    clips: Vec<String>,
}

impl Clips {
    pub fn add_to(&self, scenario: &mut Scenario, assets: &mut AssetLibrary) -> Result<()> {
        for given in &self.clips {
            let (role, file) = given.split_once('=').ok_or_else(|| format!("--clip takes ROLE=FILE, not {given:?}"))?;
            let role = role.parse()?;
            // A file's own name may hold a `#`.
            let (path, clip) = match file.rsplit_once('#').filter(|_| !Path::new(file).exists()) {
                Some((path, index)) => (path, index.parse().map_err(|_| format!("{index:?} is not a clip's number"))?),
                None => (file, 0),
            };
            let file = add_asset(Path::new(path), assets)?;
            scenario.imports_mut().cast_clip(ClipUse { file, clip, role, ..ClipUse::default() });
        }
        Ok(())
    }
}
