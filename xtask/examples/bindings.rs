//! Generates the JavaScript and TypeScript bindings for a compiled WebAssembly module.
//!
//! Unlike an installed `wasm-bindgen` program, this always matches the version in `Cargo.lock`. It is an example
//! because `cargo install --git` refuses a repository with two programs.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

/// A custom section of this name becomes a file, which the page fetches only when it needs it.
const SIDE_FILE: &str = "functions.json";

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = arguments.as_slice() else { bail!("usage: bindings MODULE.wasm OUTPUT_FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
    let mut output = bindgen.generate_output()?;
    let side_file = output.wasm_mut().customs.remove_raw(SIDE_FILE);
    output.emit(folder)?;
    if let Some(section) = side_file {
        fs::write(folder.join(SIDE_FILE), section.data)?;
    }
    Ok(())
}
