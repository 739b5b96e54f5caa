//! A WebAssembly module, read into its parts, with who calls whom.

use anyhow::{Result, bail};
use wasmparser::{DataSectionReader, ElementItems, ElementSectionReader, ExportSectionReader, ExternalKind};
use wasmparser::{FunctionBody, Global, ImportSectionReader, KnownCustom, MemoryType, Name, Operator, Parser, Payload};
use wasmparser::{TableType, TypeRef, TypeSectionReader};

#[derive(Default)]
pub struct Function<'a> {
    pub name: &'a str,
    pub signature: u32,
    /// An imported function has none.
    pub body: Option<FunctionBody<'a>>,
    pub calls: Vec<u32>,
}

#[derive(Default)]
pub struct Survey<'a> {
    pub functions: Vec<Function<'a>>,
    /// The functions that are exported, or called through a pointer.
    pub entries: Vec<u32>,
    /// How many parameters each signature has.
    pub parameters: Vec<u32>,
    pub tables: Vec<TableType>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<Global<'a>>,
    pub types: Option<TypeSectionReader<'a>>,
    pub imports: Option<ImportSectionReader<'a>>,
    pub exports: Option<ExportSectionReader<'a>>,
    pub elements: Option<ElementSectionReader<'a>>,
    pub data: Option<DataSectionReader<'a>>,
}

impl<'a> Survey<'a> {
    pub fn of(wasm: &'a [u8]) -> Result<Self> {
        let (mut survey, mut bodies) = (Self::default(), Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::CodeSectionEntry(body) => bodies.push(body),
                other => survey.take(other)?,
            }
        }
        let imported = survey.functions.len() - bodies.len();
        for (function, body) in survey.functions[imported..].iter_mut().zip(bodies) {
            for operator in body.get_operators_reader()? {
                if let Operator::Call { function_index } | Operator::RefFunc { function_index } = operator? {
                    function.calls.push(function_index);
                }
            }
            function.body = Some(body);
        }
        Ok(survey)
    }

    pub fn exported(&self, name: &str) -> Option<u32> {
        self.exports.clone()?.into_iter().flatten().find(|export| export.name == name).map(|export| export.index)
    }

    fn take(&mut self, payload: Payload<'a>) -> Result<()> {
        let declared = |signature| Function { signature, ..Function::default() };
        match payload {
            Payload::TypeSection(types) => {
                let signatures = types.clone().into_iter_err_on_gc_types();
                self.parameters = signatures.map(|it| Ok(it?.params().len() as u32)).collect::<Result<_>>()?;
                self.types = Some(types);
            }
            Payload::ImportSection(imports) => {
                for import in imports.clone().into_imports() {
                    let TypeRef::Func(signature) = import?.ty else { bail!("only functions may be imported") };
                    self.functions.push(declared(signature));
                }
                self.imports = Some(imports);
            }
            Payload::FunctionSection(own) => self.functions.extend(own.into_iter().flatten().map(declared)),
            Payload::TableSection(tables) => self.tables.extend(tables.into_iter().flatten().map(|table| table.ty)),
            Payload::MemorySection(memories) => self.memories.extend(memories.into_iter().flatten()),
            Payload::GlobalSection(globals) => self.globals.extend(globals.into_iter().flatten()),
            Payload::ExportSection(exports) => {
                let functions = exports.clone().into_iter().flatten().filter(|it| it.kind == ExternalKind::Func);
                self.entries.extend(functions.map(|export| export.index));
                self.exports = Some(exports);
            }
            Payload::ElementSection(elements) => {
                for element in elements.clone() {
                    let ElementItems::Functions(functions) = element?.items else { bail!("a table holds expressions") };
                    self.entries.extend(functions.into_iter().flatten());
                }
                self.elements = Some(elements);
            }
            Payload::DataSection(data) => self.data = Some(data),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(tables) = section.as_known() else { return Ok(()) };
                for table in tables {
                    let Name::Function(table) = table? else { continue };
                    table.into_iter().flatten().for_each(|it| self.functions[it.index as usize].name = it.name);
                }
            }
            Payload::StartSection { .. } | Payload::TagSection(_) => bail!("a start or tag section cannot be split"),
            _ => {}
        }
        Ok(())
    }
}
