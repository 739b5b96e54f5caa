//! Standard output, and the files that a command writes.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Result;

/// A file that takes the place of an earlier one only when it is kept, so a failure changes nothing.
pub struct Output {
    path: PathBuf,
    /// Where it is written meanwhile. A pipe or a device is written directly.
    draft: Option<PathBuf>,
    out: BufWriter<File>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self::open(path).map_err(|error| unwritable(path, error))?)
    }

    fn open(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            return Ok(Self { path: path.into(), draft: None, out: BufWriter::new(File::create(path)?) });
        }
        let path = resolved(path)?;
        let earlier = path.exists().then(|| File::options().append(true).open(&path)?.metadata()).transpose()?;
        let draft = path.with_added_extension(format!("{}.part", std::process::id()));
        let output = Self { out: BufWriter::new(File::create(&draft)?), path, draft: Some(draft) };
        earlier.map_or(Ok(()), |earlier| output.out.get_ref().set_permissions(earlier.permissions()))?;
        Ok(output)
    }

    pub fn keep(mut self) -> Result<()> {
        self.flush()?;
        let moved = self.draft.as_ref().map_or(Ok(()), |draft| fs::rename(draft, &self.path));
        Ok(moved.map_err(|error| unwritable(&self.path, error))?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| io::Error::new(error.kind(), unwritable(&self.path, error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| io::Error::new(error.kind(), unwritable(&self.path, error)))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // A draft that was kept has gone already.
        self.draft.iter().for_each(|draft| _ = fs::remove_file(draft));
    }
}

/// Makes sure that no output would replace the input, or another output.
pub fn check_outputs<'a>(input: &Path, outputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let mut taken = Vec::from_iter(input.canonicalize().ok());
    for path in outputs.filter(|path| !is_stream(path)) {
        let file = resolved(path).map_err(|error| unwritable(path, error))?;
        if taken.contains(&file) {
            return Err(unwritable(path, "each input and each output need a file of their own").into());
        }
        taken.push(file);
    }
    Ok(())
}

fn is_stream(path: &Path) -> bool {
    path == "/dev/stdout" || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Without symbolic links, whether or not the file exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    path.canonicalize().or_else(|error| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Err(error),
    })
}

pub fn unwritable(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}

pub fn print(value: &impl Serialize) -> Result<()> {
    match writeln!(io::stdout(), "{}", serde_json::to_string(value)?) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
