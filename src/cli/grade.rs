//! `footwork grade`.

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use clap::Args;
use footwork::{Assignment, Entry, Shelf};

use super::Result;
use super::files::Files;
use super::output::{Output, check_outputs, print};
use super::source::{Source, read_text};

#[derive(Args)]
pub struct Grade {
    /// The assignment's JSON file, or the link that was handed out
    assignment: String,
    /// A text file of students' links, one a line, each perhaps after a name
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
        self.files.attach(&source, assignment.scenario_mut(), &mut Shelf::default())?;
        let entries = Entry::list(&read_text(&self.links, Entry::MAX_LIST_BYTES)?)?;
        for input in [Path::new(&self.assignment), &self.links] {
            check_outputs(input, self.csv.iter())?;
        }

        let grades = grade_all(&assignment, &entries);
        if let Some(path) = &self.csv {
            let mut file = Output::create(path)?;
            file.write_all(assignment.csv(&grades).as_bytes())?;
            file.keep()?;
        }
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
