//! Standard output, and the files that a command writes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Result;

/// Makes sure, before any file is emptied, that each can be written and that none is named twice.
pub fn check_outputs<'a>(source: &Path, outputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let mut taken = Vec::from_iter(source.canonicalize().ok());
    for path in outputs {
        // Opening a pipe just to try it would end its reader.
        if path.exists() && !path.is_file() && !path.is_dir() {
            continue;
        }
        File::options().append(true).create(true).open(path).map_err(|error| unwritable(path, error))?;
        let file = path.canonicalize()?;
        if taken.contains(&file) {
            return Err(unwritable(path, "the scenario and each output need a file of their own").into());
        }
        taken.push(file);
    }
    Ok(())
}

pub fn unwritable(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}

pub fn create(path: &Path) -> Result<BufWriter<File>> {
    Ok(BufWriter::new(File::create(path).map_err(|error| unwritable(path, error))?))
}

pub fn print(value: &impl Serialize) -> Result<()> {
    match writeln!(io::stdout(), "{}", serde_json::to_string(value)?) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
