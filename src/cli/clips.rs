//! `--clip`: a file's clip in one of our roles.

use clap::Args;
use footwork::{Scenario, Shelf};

use super::Result;

#[derive(Args)]
pub struct Clips {}

impl Clips {
    pub fn add_to(&self, _scenario: &mut Scenario, _shelf: &mut Shelf) -> Result<()> {
        Ok(())
    }
}
