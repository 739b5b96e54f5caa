//! A scenario as the command line names it.

use std::path::Path;

use clap::Args;
use footwork::{Link, Scenario};

use super::Result;
use super::input::read_text;

#[derive(Args)]
pub struct Source {
    /// A scenario's or an assignment's JSON file, a link, what `footwork link` prints, or a file that holds either
    pub scenario: String,
    /// Changes a parameter's starting value
    #[arg(long, value_name = "ID=VALUE")]
    set: Vec<String>,
}

impl Source {
    pub fn named(scenario: &str) -> Self {
        Self { scenario: scenario.to_owned(), set: Vec::new() }
    }

    pub fn read(&self) -> Result<Link> {
        self.parse(&self.text()?)
    }

    /// Reads a scenario, an assignment or a link, and makes the changes of `--set`.
    pub fn parse(&self, text: &str) -> Result<Link> {
        let (link, problems) = footwork::open(text);
        let mut link = problems.into_iter().next().map_or(Ok(link.unwrap_or_default()), Err)?;
        for setting in &self.set {
            let (id, value) = setting.split_once('=').ok_or(format!("--set needs ID=VALUE, not {setting:?}"))?;
            link.scenario.set_typed(id, value)?;
        }
        Ok(link)
    }

    /// The link itself, or what the file holds: a long recording does not fit in an argument.
    pub fn text(&self) -> Result<String> {
        let (text, path) = (&self.scenario, Path::new(&self.scenario));
        let looks_like_link = text.contains(['#', '=']) || text.contains("://") || Link::is_in(text);
        if looks_like_link && !path.exists() { Ok(text.clone()) } else { Ok(read_text(path, Scenario::MAX_BYTES)?) }
    }
}
