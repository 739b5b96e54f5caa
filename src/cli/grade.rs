//! `footwork grade` and `footwork versions`.

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, thread};

use clap::Args;
use footwork::{AssetLibrary, Assignment, Audit, Entry, Gradebook, Link, gradebook_table, grades_csv, name_equals};
use footwork_files::bundle::{Bundle, is_bundle};
use footwork_files::text_of;

use super::Result;
use super::files::Files;
use super::input::{read_start, read_text};
use super::output::{Output, print};
use super::source::Source;

#[derive(Args)]
pub struct Grade {
    /// The assignment's JSON file, or the link that was handed out if it has no hidden runs
    assignment: String,
    /// The class list, as a CSV or TSV table or one link a line; or a folder or a zip of answer files
    links: PathBuf,
    /// Writes the grades as a table
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes the points for Moodle's gradebook
    #[arg(long, value_name = "FILE")]
    moodle: Option<PathBuf>,
    /// Writes the points for Canvas's gradebook
    #[arg(long, value_name = "FILE")]
    canvas: Option<PathBuf>,
    #[command(flatten)]
    files: Files,
}

#[derive(Args)]
pub struct Versions {
    /// The assignment's JSON file
    assignment: String,
    /// The class list; the numbers 1 to 20 by default
    names: Option<PathBuf>,
    #[command(flatten)]
    files: Files,
}

impl Grade {
    pub fn execute(self) -> Result<()> {
        let assignment = teachers_copy(&self.assignment, &self.files)?;
        let entries = Entry::list(&class_list(&self.links)?)?;
        let mut outputs = Output::create_all([&self.csv, &self.moodle, &self.canvas].map(|path| path.as_deref()))?;

        let mut grades = on_every_core(&entries, |entry| assignment.grade(entry));
        name_equals(&mut grades);
        for (output, book) in outputs.iter_mut().zip([None, Some(Gradebook::Moodle), Some(Gradebook::Canvas)]) {
            let Some(output) = output else { continue };
            let (table, left) = match book {
                Some(book) => gradebook_table(&assignment, &grades, book)?,
                None => (grades_csv(&assignment, &grades), Vec::new()),
            };
            if let Some(book) = book.filter(|_| !left.is_empty()) {
                eprintln!("footwork: warning: the table for {book:?} leaves out {}", left.join("; "));
            }
            output.write_all(table.as_bytes())?;
        }
        Output::keep_all(outputs)?;
        print(&grades)
    }
}

impl Versions {
    pub fn execute(self) -> Result<()> {
        let assignment = teachers_copy(&self.assignment, &self.files)?;
        let names: Vec<String> = match &self.names {
            Some(path) => Entry::list(&class_list(path)?)?.into_iter().map(|entry| entry.name).collect(),
            None if assignment.varies() => (1..=20).map(|number| number.to_string()).collect(),
            None => vec![String::new()],
        };
        let findings = on_every_core(&names, |name| Audit::new(&assignment, name).finish());
        for found in findings.iter().filter(|found| found.passes_untouched || !found.can_be_passed) {
            let fault = if found.passes_untouched { "passes untouched" } else { "has no answer that could be found" };
            eprintln!("footwork: warning: the version for {:?} {fault}", found.name);
        }
        print(&findings)
    }
}

fn teachers_copy(named: &str, files: &Files) -> Result<Assignment> {
    let source = Source::named(named);
    let mut assignment = Assignment::read(&source.text()?)?;
    assignment.check_gradable()?;
    files.attach(&source, assignment.scenario_mut(), &mut AssetLibrary::default())?;
    Ok(assignment)
}

/// A workbook is a zip too, and is left for the list's reader to name.
fn class_list(path: &Path) -> Result<String> {
    let unreadable = |error| format!("cannot read {}: {error}", path.display());
    let files = if path.is_dir() {
        let mut files = Vec::new();
        gather(path, "", &mut files).map_err(unreadable)?;
        files
    } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
        && is_bundle(&read_start(path, 2).map_err(unreadable)?)
    {
        Bundle::read(&read_start(path, Entry::MAX_LIST_BYTES).map_err(unreadable)?, &mut |_| ())?
            .files
            .into_iter()
            .collect()
    } else {
        return Ok(read_text(path, Entry::MAX_LIST_BYTES)?);
    };
    let texts: Vec<_> = files.iter().map(|(path, bytes)| (path.as_str(), text_of(bytes))).collect();
    Ok(Entry::list_of_files(texts.iter().map(|(path, text)| (*path, &**text))))
}

/// Every file under a folder, in order of name. `within` is the folder's path from the top.
fn gather(folder: &Path, within: &str, files: &mut Vec<(String, Vec<u8>)>) -> std::io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<std::io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, kind) = (format!("{within}{}", entry.file_name().display()), entry.file_type()?);
        if kind.is_dir() {
            gather(&entry.path(), &format!("{path}/"), files)?;
        } else if entry.path().is_file() {
            files.push((path, read_start(&entry.path(), Link::MAX_BYTES)?));
        }
    }
    Ok(())
}

/// In order. Each core takes the next item when it is free, since one answer can cost many times another.
fn on_every_core<I: Sync, O: Send>(items: &[I], work: impl Fn(&I) -> O + Sync) -> Vec<O> {
    let mut results: Vec<Option<O>> = items.iter().map(|_| None).collect();
    let waiting = Mutex::new(items.iter().zip(&mut results));
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| std::iter::from_fn(&next).for_each(|(item, result)| *result = Some(work(item))));
        }
    });
    results.into_iter().flatten().collect()
}
