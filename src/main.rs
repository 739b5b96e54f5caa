//! The command line. Each command prints JSON; bad input gets one line on standard error and exit status 2.

mod lessons;

use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use footwork::{BvhWriter, CsvWriter, Link, Metrics, Scenario, Simulation, TimedEvent};
use serde::Serialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Runs Footwork scenarios without a browser.
#[derive(Parser)]
#[command(version, arg_required_else_help = false)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Simulates a scenario and prints its digest, metrics and events
    Run {
        #[command(flatten)]
        source: Source,
        /// Writes every signal, a row a tick
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
        /// Writes the player's final pose, a frame a tick
        #[arg(long, value_name = "FILE")]
        bvh: Option<PathBuf>,
    },
    /// Lists the parameters
    Params,
    /// Prints the link that opens a scenario in the page
    Link(Source),
    /// Checks a course, and lists its lessons with their links
    Lessons {
        /// A built site, or a folder of lessons; our own course by default
        dir: Option<PathBuf>,
    },
    /// Lists the functions that a lesson can show
    Functions,
}

#[derive(Args)]
struct Source {
    /// A JSON file, a link, or a file that holds a link
    scenario: String,
    /// Changes a parameter's starting value
    #[arg(long, value_name = "ID=VALUE")]
    set: Vec<String>,
}

#[derive(Serialize)]
struct Report<'a> {
    digest: String,
    ticks: u32,
    metrics: Metrics,
    events: &'a [TimedEvent],
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => execute(cli.command),
        Err(help) if !help.use_stderr() => help.exit(),
        // The first paragraph is the cause; the usage follows it.
        Err(error) => Err(error.to_string().split("\n\n").next().unwrap_or_default().replace("error: ", "").into()),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("footwork: {}", error.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::from(2)
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Run { source, csv, bvh } => {
            let scenario = source.read()?.scenario;
            check_outputs(Path::new(&source.scenario), csv.iter().chain(&bvh))?;
            run(scenario, csv.as_deref(), bvh.as_deref())
        }
        Command::Params => print(&footwork::parameters()),
        Command::Link(source) => {
            let link = source.read()?.write();
            // A very large scenario makes a link that is too long to open.
            Link::read(&link)?;
            print(&serde_json::json!({ "link": link }))
        }
        Command::Lessons { dir } => {
            let checked = dir.map_or_else(|| Ok(lessons::check_ours()), |dir| lessons::check_folder(&dir))?;
            print(&checked.rows)?;
            let problems: Vec<_> = checked.problems.iter().map(ToString::to_string).collect();
            if problems.is_empty() { Ok(()) } else { Err(problems.join("; ").into()) }
        }
        Command::Functions => print(&footwork::FUNCTIONS),
    }
}

impl Source {
    fn read(&self) -> Result<Link> {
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

/// Makes sure, before any file is emptied, that each can be written and that none is named twice.
fn check_outputs<'a>(source: &Path, outputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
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

fn unwritable(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}

fn run(scenario: Scenario, csv: Option<&Path>, bvh: Option<&Path>) -> Result<()> {
    let mut simulation = Simulation::new(scenario);
    if bvh.is_some() && simulation.creature().is_some() {
        return Err("--bvh writes the humanoid, and the scene creature-course has none".into());
    }
    let (csv, bvh) = (csv.map(create).transpose()?, bvh.map(create).transpose()?);
    play(&mut simulation, csv, bvh).map_err(|error| format!("cannot finish writing: {error}"))?;
    print(&Report {
        digest: simulation.digest(),
        ticks: simulation.ticks(),
        metrics: simulation.metrics(),
        events: simulation.events(),
    })
}

fn play<W: Write>(simulation: &mut Simulation, csv: Option<W>, bvh: Option<W>) -> io::Result<()> {
    let (ticks, tick_length) = simulation.scenario().ticks();
    let mut csv = csv.map(CsvWriter::new).transpose()?;
    let mut bvh = bvh.map(|out| BvhWriter::mannequin(out, ticks, tick_length)).transpose()?;
    for _ in 0..ticks {
        simulation.step();
        csv.iter_mut().try_for_each(|csv| csv.row(simulation.time(), simulation.trace()))?;
        bvh.iter_mut().try_for_each(|bvh| bvh.frame(simulation.player().pose()))?;
    }
    csv.map_or(Ok(()), CsvWriter::finish)?;
    bvh.map_or(Ok(()), BvhWriter::finish)
}

fn create(path: &Path) -> Result<BufWriter<File>> {
    Ok(BufWriter::new(File::create(path).map_err(|error| unwritable(path, error))?))
}

fn print(value: &impl Serialize) -> Result<()> {
    match writeln!(io::stdout(), "{}", serde_json::to_string(value)?) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
