//! Puts a module's functions in order of name, and then drops the names.
//!
//! gzip looks only 32 kB back, and wasm-bindgen leaves functions in order of size. Copies of one generic function, and
//! neighbours in the source, repeat each other far more than functions of one size do.

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

type Outcome<T = ()> = std::result::Result<T, Error>;

struct Reorder {
    /// The module's own functions in their new order, counted from the first that is not imported.
    order: Vec<usize>,
    /// Each function's new index.
    moved_to: Vec<u32>,
}

pub fn alike_together(wasm: &[u8]) -> Result<Vec<u8>> {
    let (imported, names) = function_names(wasm)?;
    let mut order: Vec<usize> = (0..names.len() - imported).collect();
    order.sort_by_key(|&own| names[imported + own]);
    let mut moved_to: Vec<u32> = (0..names.len() as u32).collect();
    for (place, own) in order.iter().enumerate() {
        moved_to[imported + own] = (imported + place) as u32;
    }
    let mut module = Module::new();
    Reorder { order, moved_to }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// How many functions are imported, and every function's name.
fn function_names(wasm: &[u8]) -> Result<(usize, Vec<&str>)> {
    let (mut imported, mut names) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported = imports.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
            }
            Payload::FunctionSection(own) => names.resize(imported + own.count() as usize, ""),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(tables) = section.as_known() else { continue };
                for table in tables {
                    let Name::Function(table) = table? else { continue };
                    table.into_iter().flatten().for_each(|named| names[named.index as usize] = named.name);
                }
            }
            _ => {}
        }
    }
    Ok((imported, names))
}

impl Reencode for Reorder {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Outcome<u32> {
        Ok(self.moved_to[function as usize])
    }

    fn parse_function_section(&mut self, out: &mut FunctionSection, section: FunctionSectionReader) -> Outcome {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        self.order.iter().for_each(|&own| _ = out.function(types[own]));
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, section: CodeSectionReader) -> Outcome {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.order.clone().into_iter().try_for_each(|own| self.parse_function_body(out, bodies[own].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Outcome {
        Ok(())
    }
}
