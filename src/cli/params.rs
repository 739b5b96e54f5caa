//! `footwork params`.

use clap::Args;

use super::Result;

#[derive(Args)]
pub struct Params {}

impl Params {
    pub fn execute(self) -> Result<()> {
        super::print(&footwork::parameters())
    }
}
