//! The command line. Each command prints JSON; bad input gets one line on standard error and exit status 2.

mod cli;

use std::process::ExitCode;

use clap::Parser;
use cli::Cli;

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.execute(),
        Err(help) if !help.use_stderr() => help.exit(),
        // The first paragraph is the cause; the usage follows it.
        Err(error) => Err(error.to_string().split("\n\n").next().unwrap_or_default().replace("error: ", "").into()),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("footwork: {}", error.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::from(2)
}
