//! Opens every file that a command reads, and remembers it, so that no output can take its place.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn open(path: &Path) -> io::Result<File> {
    protect(path);
    File::open(path)
}

/// Also for a file that an input names, and that this command has no need to read.
pub fn protect(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
}

/// All so far, as they were named.
pub fn inputs() -> Vec<PathBuf> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Reads just enough of a file that is over the limit for its text to be refused, even if that is UTF-16.
pub fn read_start(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(2 * limit as u64 + 4).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, String> {
    let bytes = read_start(path, limit).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(footwork_files::text_of(&bytes).into_owned())
}
