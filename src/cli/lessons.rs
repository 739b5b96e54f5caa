//! `footwork lessons`: finds a course's files, and checks each lesson.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use footwork::{Better, Lesson, Package, Problem};
use serde::Serialize;

/// Our own course travels inside the program, so it is found from any folder.
const OUR_PACKAGE: &str = include_str!("../../pkg.json");
const OUR_LESSONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

#[derive(Serialize)]
pub struct Row {
    id: String,
    title: String,
    metric: Option<String>,
    better: Better,
    before: String,
    after: String,
}

/// The lessons that hold, and what is wrong with the others.
pub struct Checked {
    pub rows: Vec<Row>,
    pub problems: Vec<Problem>,
}

pub fn check_ours() -> Checked {
    let text = |id: &str| OUR_LESSONS.iter().find(|lesson| lesson.0 == id).map(|lesson| lesson.1.to_owned());
    check_package(OUR_PACKAGE, Path::new(""), Path::new("www/lessons"), |id| {
        text(id).ok_or(io::ErrorKind::NotFound.into())
    })
}

/// `root` is a built site, a checkout, or a folder of lessons with or without a package.
pub fn check_folder(root: &Path) -> Result<Checked, String> {
    let unreadable = |path: &Path, error: io::Error| format!("cannot read {}: {error}", path.display());
    let nested = ["lessons", "www/lessons"].map(|name| root.join(name)).into_iter().find(|folder| folder.is_dir());
    let (folder, package) = (nested.unwrap_or(root.to_owned()), root.join(Package::FILE));
    let package = if package.exists() {
        read(package.clone()).map_err(|error| unreadable(&package, error))?
    } else {
        let ids = lessons_in(&folder).map_err(|error| unreadable(&folder, error))?;
        if ids.is_empty() {
            return Err(format!("{} holds no {} and no lessons", root.display(), Package::FILE));
        }
        serde_json::json!({ "lessons": ids }).to_string()
    };
    Ok(check_package(&package, root, &folder, |id| read(folder.join(format!("{id}.md")))))
}

fn lessons_in(folder: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name().display().to_string());
    let mut ids: Vec<_> = names.filter_map(|name| name.strip_suffix(".md").map(str::to_owned)).collect();
    ids.retain(|id| Package::is_id(id));
    ids.sort();
    Ok(ids)
}

/// Reads just enough of an oversized file for it to be refused. Bytes that are not UTF-8 are replaced, as in the page.
fn read(path: PathBuf) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Lesson::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn check_package(text: &str, root: &Path, folder: &Path, fetch: impl Fn(&str) -> io::Result<String>) -> Checked {
    let within =
        |folder: &Path, problem: Problem| Problem { file: folder.join(problem.file).display().to_string(), ..problem };
    let (package, problems) = Package::read(text);
    let mut checked = Checked { rows: Vec::new(), problems: problems.into_iter().map(|p| within(root, p)).collect() };
    for id in &package.lessons {
        let unreadable = |error| within(root, package.missing(id, error));
        match fetch(id).map_err(unreadable).and_then(|text| row(id, &text).map_err(|problem| within(folder, problem))) {
            Ok(row) => checked.rows.push(row),
            Err(problem) => checked.problems.push(problem),
        }
    }
    checked
}

fn row(id: &str, text: &str) -> Result<Row, Problem> {
    let lesson = Lesson::read(id, text)?;
    lesson.prove()?;
    let (before, after) = (lesson.link(&lesson.before), lesson.link(&lesson.after));
    Ok(Row { id: lesson.id, title: lesson.title, metric: lesson.metric, better: lesson.better, before, after })
}
