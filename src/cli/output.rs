//! Standard output, and the files that a command writes.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};
use serde::Serialize;

use super::Result;
use super::input::inputs;

/// As many as Linux follows.
const MOST_SYMBOLIC_LINKS: usize = 40;

/// A file that takes the place of an earlier one only when it is kept, so a failure changes nothing.
pub struct Output {
    path: PathBuf,
    /// A pipe or a device is written directly. Anything else goes to a file with no name, which the system
    /// removes however the program ends.
    is_stream: bool,
    /// Those of the file that it replaces.
    permissions: Option<Permissions>,
    out: BufWriter<File>,
}

impl Output {
    /// Call it once every input has been read. It refuses a path that is an input or another output.
    pub fn create_all<const N: usize>(paths: [Option<&Path>; N]) -> Result<[Option<Self>; N]> {
        check_distinct(&paths.iter().flatten().copied().collect::<Vec<_>>())?;
        let mut outputs = [const { None }; N];
        for (output, path) in outputs.iter_mut().zip(paths) {
            *output = path.map(|path| Self::create(path).map_err(|error| unwritable(path, error))).transpose()?;
        }
        Ok(outputs)
    }

    /// No file is replaced until all of them are on the disk in full.
    pub fn keep_all(outputs: impl IntoIterator<Item = Option<Self>>) -> Result<()> {
        let mut drafts = Vec::new();
        for mut output in outputs.into_iter().flatten() {
            output.flush()?;
            if !output.is_stream {
                drafts.push((output.to_draft().map_err(|error| unwritable(&output.path, error))?, output.path));
            }
        }
        for (draft, path) in &drafts {
            fs::rename(&draft.0, path).map_err(|error| unwritable(path, error))?;
        }
        Ok(())
    }

    fn create(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            let out = BufWriter::new(File::create(path)?);
            return Ok(Self { path: path.into(), is_stream: true, permissions: None, out });
        }
        let path = resolved(path)?;
        let earlier = path.exists().then(|| File::options().append(true).open(&path)?.metadata()).transpose()?;
        // Dropping the draft takes its name away, and leaves the file open.
        let (draft, nameless) = Draft::create(&path)?;
        drop(draft);
        let permissions = earlier.map(|earlier| earlier.permissions());
        Ok(Self { path, is_stream: false, permissions, out: BufWriter::new(nameless) })
    }

    fn to_draft(&self) -> io::Result<Draft> {
        let ((draft, mut file), mut written) = (Draft::create(&self.path)?, self.out.get_ref());
        self.permissions.clone().map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        written.rewind()?;
        io::copy(&mut written, &mut file)?;
        Ok(draft)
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

/// A temporary name beside an output, since only a rename within one folder is all or nothing.
struct Draft(PathBuf);

impl Draft {
    fn create(output: &Path) -> io::Result<(Self, File)> {
        let path = output.with_added_extension(format!("{}.part", std::process::id()));
        let file = File::create_new(&path)?;
        Ok((Self(path), file))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // One that was renamed has gone already.
        _ = fs::remove_file(&self.0);
    }
}

fn check_distinct(outputs: &[&Path]) -> Result<()> {
    let inputs = inputs();
    for (index, &path) in outputs.iter().enumerate().filter(|&(_, &path)| path != "/dev/null") {
        let cause = if let Some(input) = inputs.iter().find(|input| path.is_file() && is_same(input, path)) {
            format!("it is also the input {}", input.display())
        } else if let Some(other) = outputs[..index].iter().find(|other| is_same(other, path)) {
            format!("it is also the output {}", other.display())
        } else if !is_stream(path)
            && path.is_file()
            && Handle::stdout().ok().zip(Handle::from_path(path).ok()).is_some_and(|(a, b)| a == b)
        {
            "it is also standard output".to_owned()
        } else {
            continue;
        };
        return Err(unwritable(path, format!("{cause}, and each input and output needs a file of its own")).into());
    }
    Ok(())
}

/// By any spelling, symbolic link or hard link, whether or not the file exists yet.
fn is_same(one: &Path, other: &Path) -> bool {
    // Comparing opens both, and opening a pipe waits for its other end.
    let are_one_file = one.is_file() && other.is_file() && is_same_file(one, other).unwrap_or(false);
    are_one_file || one == other || resolved(one).is_ok_and(|one| resolved(other).is_ok_and(|other| one == other))
}

fn is_stream(path: &Path) -> bool {
    path == "/dev/stdout" || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Without symbolic links, whether or not the file exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_SYMBOLIC_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = folder.canonicalize()?;
        let Ok(target) = folder.join(name).read_link() else { return Ok(folder.join(name)) };
        path = folder.join(target);
    }
    path.canonicalize()
}

fn unwritable(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}

pub fn print(value: &impl Serialize) -> Result<()> {
    print_text(&serde_json::to_string(value)?)
}

pub fn print_text(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
