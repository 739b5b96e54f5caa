//! `footwork grade`.

use clap::Args;

use super::Result;

#[derive(Args)]
pub struct Grade {}

impl Grade {
    pub fn execute(self) -> Result<()> {
        Err("not yet".into())
    }
}
