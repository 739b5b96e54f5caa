//! A scenario as the command line names it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::Args;
use footwork::{Link, Scenario};

use super::Result;

#[derive(Args)]
pub struct Source {
    /// A scenario's or an assignment's JSON file, a link, or a file that holds a link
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
        if looks_like_link && !path.exists() { Ok(text.clone()) } else { read_text(path, Scenario::MAX_BYTES) }
    }
}

/// Reads just enough of a file that is over the limit for its text to be refused, even if that is UTF-16.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(2 * limit as u64 + 4).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(footwork::text_of(&bytes))
}
