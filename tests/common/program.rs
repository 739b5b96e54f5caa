//! Runs the `footwork` program in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// A fresh folder that holds these files.
pub fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&root);
    fs::create_dir_all(&root).unwrap();
    for (file, bytes) in files {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), bytes).unwrap();
    }
    root
}

pub fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_footwork"));
    command.current_dir(folder).args(arguments);
    command
}

pub fn footwork(folder: &Path, arguments: &[&str]) -> Output {
    command(folder, arguments).output().unwrap()
}

pub fn printed(folder: &Path, arguments: &[&str]) -> Value {
    let output = footwork(folder, arguments);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What it says to bad input.
pub fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let output = footwork(folder, arguments);
    assert_eq!(output.status.code(), Some(2), "{arguments:?} is accepted");
    String::from_utf8(output.stderr).unwrap()
}
