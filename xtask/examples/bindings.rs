//! Generates the JavaScript and TypeScript bindings for a compiled WebAssembly module.
//!
//! Unlike an installed `wasm-bindgen` program, this always matches the version in `Cargo.lock`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { bail!("usage: bindings MODULE.wasm OUTPUT_FOLDER") };
    Bindgen::new().input_path(module).web(true)?.typescript(true).omit_default_module_path(false).generate(folder)
}
