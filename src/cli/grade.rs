//! `footwork grade`.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use clap::Args;
use footwork::{AssetLibrary, Assignment, Entry};

use super::Result;
use super::files::Files;
use super::input::read_text;
use super::output::{Output, print};
use super::source::Source;

#[derive(Args)]
pub struct Grade {
    /// The assignment's JSON file, or the link that was handed out
    assignment: String,
    /// The class list: a CSV or TSV table, or one link a line, each perhaps after a name
    links: PathBuf,
    /// Writes the grades as a table
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    files: Files,
}

impl Grade {
    pub fn execute(self) -> Result<()> {
        let source = Source::named(&self.assignment);
        let mut assignment = Assignment::read(&source.text()?)?;
        self.files.attach(&source, assignment.scenario_mut(), &mut AssetLibrary::default())?;
        let entries = Entry::list(&read_text(&self.links, Entry::MAX_LIST_BYTES)?)?;
        let [mut csv] = Output::create_all([self.csv.as_deref()])?;

        let grades = grade_all(&assignment, &entries);
        if let Some(file) = &mut csv {
            file.write_all(assignment.csv(&grades).as_bytes())?;
        }
        Output::keep_all([csv])?;
        print(&grades)
    }
}

/// In order, with a share for each core.
fn grade_all(assignment: &Assignment, entries: &[Entry]) -> Vec<footwork::Grade> {
    let share = entries.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get)).max(1);
    let grade = |entries: &[Entry]| entries.iter().map(|entry| assignment.grade(entry)).collect::<Vec<_>>();
    thread::scope(|scope| {
        let workers: Vec<_> = entries.chunks(share).map(|entries| scope.spawn(move || grade(entries))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("grading does not panic")).collect()
    })
}
