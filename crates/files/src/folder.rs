//! The folder that a file came from, which is the only place that its side files are looked for.

use crate::Result;

pub trait Folder {
    /// The side file at a path such as `textures/skin.png`, which has no `..` in it. An error says why not.
    fn side_file(&mut self, path: &str) -> Result<Vec<u8>>;

    /// Hears how much of the reading is done, from 0 to 1.
    fn progress(&mut self, _share: f32) {}
}

/// For a file that stands alone.
pub struct NoFolder;

impl Folder for NoFolder {
    fn side_file(&mut self, _: &str) -> Result<Vec<u8>> {
        Err("it is missing".into())
    }
}

/// The plain form of a relative path, or why it would lead out of the folder.
pub fn path_inside(path: &str) -> Result<String> {
    // A colon ends a URL's scheme or a drive's letter.
    if path.contains(':') || path.starts_with(['/', '\\']) {
        return Err("it is an address or an absolute path, and only the file's own folder is read".into());
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." {
            parts.push(part);
        } else if parts.pop().is_none() {
            return Err("it is outside the file's own folder, and only that is read".into());
        }
    }
    if parts.is_empty() { Err("it has no name".into()) } else { Ok(parts.join("/")) }
}
