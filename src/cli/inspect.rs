//! `footwork inspect`.

use clap::Args;

use super::Result;

#[derive(Args)]
pub struct Inspect {}

impl Inspect {
    pub fn execute(self) -> Result<()> {
        Err("not yet".into())
    }
}
