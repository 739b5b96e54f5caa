//! Pulls the functions that lessons show out of the source, and lists the course's files for the command line.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The modules whose functions a lesson may name.
const TAUGHT: [&str; 11] = [
    "math",
    "pose",
    "interchange/wearer",
    "sim/crowd",
    "locomotion",
    "layers",
    "ragdoll",
    "combat",
    "creature",
    "character",
    "enemy",
];

/// Its name, file, line and source.
type Function = (String, String, usize, String);

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let write = |name: &str, text: String| fs::write(out.join(name), text).expect("writing OUT_DIR");
    let sources = TAUGHT.iter().flat_map(|module| files(&format!("src/{module}"), "rs"));
    let found: Vec<_> = sources.filter(|file| !file.ends_with("tests.rs")).flat_map(|file| functions(&file)).collect();
    let as_rust = |(name, file, line, source): &Function| {
        format!("Excerpt {{ name: {name:?}, file: {file:?}, line: {line}, source: {source:?} }},\n")
    };
    // The source has no control characters, so Rust's quoting of it is also JSON's.
    let as_json = |(name, file, line, source): &Function| {
        format!(r#"{{"name":{name:?},"file":{file:?},"line":{line},"source":{source:?}}}"#)
    };
    write("functions.rs", format!("&[{}]", found.iter().map(as_rust).collect::<String>()));
    write("functions.json", format!("[{}]", found.iter().map(as_json).collect::<Vec<_>>().join(",")));
    write("function-names.txt", found.iter().map(|function| function.0.clone() + "\n").collect());

    // The page fetches its lessons, so editing one does not rebuild it.
    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
        let row = |file: &String| format!("({:?}, {:?}),\n", stem(file), read(file));
        write("lessons.rs", format!("&[{}]", files("www/lessons", "md").iter().map(row).collect::<String>()));
    }
}

fn files(folder: &str, extension: &str) -> Vec<String> {
    println!("cargo::rerun-if-changed={folder}");
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder}: {error}")).flatten();
    let paths = entries.map(|entry| format!("{folder}/{}", entry.file_name().display()));
    let within = |path: String| if Path::new(&path).is_dir() { files(&path, extension) } else { vec![path] };
    let mut files: Vec<_> = paths.flat_map(within).collect();
    files.retain(|file| Path::new(file).extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

fn read(file: &str) -> String {
    fs::read_to_string(file).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn stem(file: &str) -> &str {
    file.rsplit(['/', '.']).skip(1).find(|&part| part != "mod").unwrap_or_default()
}

fn identifier(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

/// Each function, with its comment. rustfmt closes a function at the depth at which it opens.
fn functions(file: &str) -> Vec<Function> {
    let text = read(file);
    let lines: Vec<&str> = text.lines().take_while(|&line| line != "mod tests {").collect();
    let (mut rows, mut owner) = (Vec::new(), stem(file));
    for (at, line) in lines.iter().enumerate() {
        if line.starts_with("impl") && line.ends_with(" {") {
            // The type is the last word, but for the words of its own generics.
            owner = identifier(
                line.rsplit(' ')
                    .skip(1)
                    .find(|word| word.contains('<') || !word.ends_with(['>', ',']))
                    .unwrap_or_default(),
            );
        } else if *line == "}" {
            owner = stem(file);
        }
        let code = line.trim_start();
        let Some((qualifiers, signature)) = code.split_once("fn ").filter(|_| !code.ends_with(';')) else { continue };
        if !qualifiers.split_whitespace().all(|word| word.starts_with("pub") || word == "const") {
            continue;
        }
        let indent = &line[..line.len() - code.len()];
        let Some(last) = (at..lines.len()).find(|&end| lines[end].strip_prefix(indent) == Some("}")) else { continue };
        let first = at - lines[..at].iter().rev().take_while(|line| line.trim_start().starts_with("///")).count();
        let source: Vec<_> = lines[first..=last].iter().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
        rows.push((format!("{owner}::{}", identifier(signature)), file.to_owned(), first + 1, source.join("\n")));
    }
    rows
}
