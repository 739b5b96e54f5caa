//! Files made from the tables of parameters and signals. `FOOTWORK_UPDATE=1 cargo test generated::` rewrites them.

use std::fmt::Write;
use std::{env, fs};

use footwork::{parameters, signals};

fn assert_current(name: &str, wanted: &str, advice: &str) {
    let path = format!("{}/{name}", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("FOOTWORK_UPDATE").is_some() {
        fs::write(&path, wanted).unwrap();
    }
    let found = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let difference = found.lines().zip(wanted.lines()).find(|(found, wanted)| found != wanted);
    assert!(found == wanted, "{name} differs: {difference:?}\n{advice}FOOTWORK_UPDATE=1 cargo test generated::");
}

#[test]
fn the_format_keeps_its_defaults() {
    let defaults: String = parameters().iter().map(|param| format!("{}={}\n", param.id, param.default)).collect();
    let advice = "Links leave defaults out, so changing a released one needs a new format version. Otherwise run ";
    assert_current("tests/defaults-v1.txt", &defaults, advice);
}

#[test]
fn the_reference_page_is_current() -> std::fmt::Result {
    let mut page = String::from(
        "# Parameters and signals\n\n\
         Generated from `src/params` and `src/trace/signal.rs` by `FOOTWORK_UPDATE=1 cargo test generated::`.\n\n\
         ## Parameters\n",
    );
    for group in parameters().chunk_by(|a, b| a.group == b.group) {
        writeln!(page, "\n### {}\n", group[0].group)?;
        writeln!(page, "| Id | Label | Default | Range | Unit | Effect |\n|---|---|---|---|---|---|")?;
        for p in group {
            let range = p.min.zip(p.max).map_or("switch".into(), |(min, max)| format!("{min} to {max}"));
            writeln!(page, "| `{}` | {} | {} | {range} | {} | {} |", p.id, p.label, p.default, p.unit, p.help)?;
        }
    }
    writeln!(page, "\n## Signals\n\n| Id | Label | Unit or values | Meaning |\n|---|---|---|---|")?;
    for s in signals() {
        writeln!(page, "| `{}` | {} | {}{} | {} |", s.id, s.label, s.unit, s.names.join(", "), s.help)?;
    }
    assert_current("docs/parameters.md", &page, "Run ");
    Ok(())
}

#[test]
fn no_signal_shares_an_id_with_a_parameter() {
    let parameters = parameters();
    let shared = signals().into_iter().find(|signal| parameters.iter().any(|param| param.id == signal.id));
    assert!(shared.is_none(), "the page's get(id) could not read {shared:?}");
}
