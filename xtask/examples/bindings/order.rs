//! Puts a module's functions in order of name, and drops the names.
//!
//! gzip finds only the repeats that lie within 32 kB, and `wasm-bindgen` writes functions in order of size. By name, the
//! copies of a generic function lie together, which takes 6% off the download.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload};

/// Imported functions come first in the numbering, and keep their places.
struct Order {
    imported: u32,
    /// For each place among the module's own functions, the one that goes there; and the reverse.
    sources: Vec<usize>,
    places: Vec<u32>,
}

pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut sizes, mut names) = (0, Vec::new(), std::collections::BTreeMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, wasmparser::TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(lists) = section.as_known() else { continue };
                for list in lists {
                    let Name::Function(functions) = list? else { continue };
                    names.extend(functions.into_iter().flatten().map(|naming| (naming.index, naming.name)));
                }
            }
            _ => {}
        }
    }
    let mut sources: Vec<usize> = (0..sizes.len()).collect();
    sources.sort_by_key(|&own| {
        let name = names.get(&(imported + own as u32)).copied().unwrap_or_default().trim_start_matches('<');
        (name.rsplit_once("::h").map_or(name, |(path, _hash)| path), sizes[own])
    });
    let mut places = vec![0; sources.len()];
    sources.iter().zip(0..).for_each(|(&source, place)| places[source] = place);
    let mut module = Module::new();
    Order { imported, sources, places }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(index.checked_sub(self.imported).map_or(index, |own| self.imported + self.places[own as usize]))
    }

    fn parse_function_section(&mut self, to: &mut FunctionSection, from: FunctionSectionReader) -> Result<(), Error> {
        let types = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.sources.iter().for_each(|&source| _ = to.function(types[source]));
        Ok(())
    }

    fn parse_code_section(&mut self, to: &mut CodeSection, from: CodeSectionReader) -> Result<(), Error> {
        let bodies = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.sources.clone().into_iter().try_for_each(|source| self.parse_function_body(to, bodies[source].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
