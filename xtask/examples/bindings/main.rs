//! Generates the JavaScript and TypeScript bindings for a compiled WebAssembly module.
//!
//! Unlike an installed `wasm-bindgen` program, this always matches the version in `Cargo.lock`. It is an example
//! because `cargo install --git` refuses a repository with two programs.

mod order;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use walrus::ir::{Call, Instr, InstrLocId, UnaryOp, Unop, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, Module};
use wasm_bindgen_cli_support::Bindgen;

/// A custom section of this name becomes a file, which the page fetches only when it needs it.
const SIDE_FILE: &str = "functions.json";

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = arguments.as_slice() else { bail!("usage: bindings MODULE.wasm OUTPUT_FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
    let mut output = bindgen.generate_output()?;
    use_square_root_instructions(output.wasm_mut());
    let side_file = output.wasm_mut().customs.remove_raw(SIDE_FILE);
    output.emit(folder)?;
    // Names make a panic's trace readable, and would be a tenth of the site's download.
    if module.parent().is_some_and(|profile| profile.ends_with("site")) {
        let emitted = folder.join(format!("{}_bg.wasm", module.file_stem().unwrap_or_default().display()));
        fs::write(&emitted, order::by_name(&fs::read(&emitted)?)?)?;
    }
    if let Some(section) = side_file {
        fs::write(folder.join(SIDE_FILE), section.data)?;
    }
    Ok(())
}

/// On stable Rust, `libm` works out a square root in software. The instruction gives the same bits many times as fast.
fn use_square_root_instructions(module: &mut Module) {
    struct Replace(FunctionId, UnaryOp);

    impl VisitorMut for Replace {
        fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
            if matches!(instruction, Instr::Call(Call { func }) if *func == self.0) {
                *instruction = Unop { op: self.1 }.into();
            }
        }
    }

    for (name, op) in [("libm::math::sqrt::sqrtf::", UnaryOp::F32Sqrt), ("libm::math::sqrt::sqrt::", UnaryOp::F64Sqrt)]
    {
        let named =
            module.funcs.iter().filter(|function| function.name.as_ref().is_some_and(|it| it.starts_with(name)));
        for root in named.map(walrus::Function::id).collect::<Vec<_>>() {
            for (_, function) in module.funcs.iter_local_mut() {
                let entry = function.entry_block();
                dfs_pre_order_mut(&mut Replace(root, op), function, entry);
            }
        }
    }
}
