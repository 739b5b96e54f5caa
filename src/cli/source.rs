//! A scenario as the command line names it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use clap::Args;
use footwork::{Link, Scenario};

use super::Result;

#[derive(Args)]
pub struct Source {
    /// A JSON file, a link, or a file that holds a link
    pub scenario: String,
    /// Changes a parameter's starting value
    #[arg(long, value_name = "ID=VALUE")]
    set: Vec<String>,
}

impl Source {
    pub fn read(&self) -> Result<Link> {
        let text = &self.scenario;
        let looks_like_link = text.contains('#') || text.contains("://") || text.contains('=');
        let mut link = if looks_like_link && !Path::new(text).exists() {
            Link::read(text)?
        } else {
            parse_file(&read_file(text).map_err(|error| format!("cannot read {text}: {error}"))?)?
        };
        for setting in &self.set {
            let (id, value) = setting.split_once('=').ok_or(format!("--set needs ID=VALUE, not {setting:?}"))?;
            link.scenario.set_typed(id, value)?;
        }
        Ok(link)
    }
}

/// A file may hold a link, because a long recording does not fit in an argument.
fn parse_file(text: &str) -> Result<Link> {
    if text.starts_with('#') || text.starts_with("http") {
        return Ok(Link::read(text)?);
    }
    Ok(Link { scenario: Scenario::from_json(text)?, ..Link::default() })
}

/// Reads just enough of an oversized file for it to be refused.
fn read_file(path: &str) -> io::Result<String> {
    io::read_to_string(File::open(path)?.take(Scenario::MAX_BYTES as u64 + 1))
}
