//! Cuts a module in two: what the opening page runs, and the rest, which can arrive while the character already moves.
//!
//! The two share the first one's memory, tables and globals. Where the first calls into the second it has a stand-in,
//! which has the page fetch the second if that has not arrived. So any cut gives the same results.

use anyhow::{Context, Result};
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::*;
use wasmparser::Operator;

use crate::survey::Survey;

/// Functions whose names begin like this go in the second part, with whatever only they call.
const LATER: &[&str] = &[
    "rapier3d::",
    "parry3d::",
    "i_triangle::",
    "csv_core::",
    "footwork::creature::",
    "footwork::enemy::",
    "footwork::export::",
    "footwork::interchange::humanoid::",
    "footwork::interchange::wearer::",
    "footwork::interchange::takes::<impl",
    "footwork::interchange::takes::staging::",
    "footwork::interchange::takes::study::",
    "footwork::interchange::engines::",
    "footwork::course::grading::",
    "footwork::course::roster::",
    "footwork::ragdoll::body::",
    "footwork::ragdoll::physics::",
    "footwork::ragdoll::fall::",
    "footwork::ragdoll::get_up::",
    "footwork::ragdoll::stagger::",
    "footwork::render::creature::",
    "footwork_files::",
];
/// The export that has the page fetch the second part at once.
const DEMAND: &str = "demand_rest";

/// Stable Rust gives libm no way to use these instructions. They round exactly as it does, in a tenth of the time.
const INSTRUCTIONS: [(&str, Instruction); 3] = [
    ("libm::math::sqrt::sqrtf::", Instruction::F32Sqrt),
    ("libm::math::sqrt::sqrt::", Instruction::F64Sqrt),
    ("libm::math::floor::floorf::", Instruction::F32Floor),
];

/// The first part and the second, or nothing for a module that has no way to ask for a second.
pub fn split(survey: &Survey, keep_names: bool) -> Result<Option<[Vec<u8>; 2]>> {
    let Some(demand) = survey.exported(DEMAND) else { return Ok(None) };
    let cut = Cut::of(survey, keep_names);
    Ok(Some([cut.first_part(demand)?, cut.second_part()?]))
}

/// Lists of functions, by their indices in the whole module.
struct Cut<'a> {
    survey: &'a Survey<'a>,
    keep_names: bool,
    first: Vec<u32>,
    second: Vec<u32>,
    /// Those of the second that the first calls, and those of the first that the second calls.
    stand_ins: Vec<u32>,
    lent: Vec<u32>,
}

impl<'a> Cut<'a> {
    fn of(survey: &'a Survey, keep_names: bool) -> Self {
        let function = |index: u32| &survey.functions[index as usize];
        let is_later =
            |index| LATER.iter().any(|start| function(index).name.trim_start_matches('<').starts_with(start));
        let mut reached: Vec<bool> = survey.functions.iter().map(|function| function.body.is_none()).collect();
        let mut waiting = survey.entries.clone();
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut reached[index as usize], true) && !is_later(index) {
                waiting.extend(&function(index).calls);
            }
        }
        // gzip looks only 32 kB back, and functions of like names repeat each other. Imports must come first.
        let mut order: Vec<u32> = (0..reached.len() as u32).collect();
        order.sort_by_key(|&index| function(index).body.as_ref().map(|_| function(index).name));
        let (first, second): (Vec<_>, Vec<_>) = order.iter().partition(|&&it| reached[it as usize] && !is_later(it));
        let stand_ins = second.iter().copied().filter(|&index| reached[index as usize]).collect();
        let mut called = vec![false; reached.len()];
        second.iter().flat_map(|&index| &function(index).calls).for_each(|&index| called[index as usize] = true);
        let lent = first.iter().copied().filter(|&index| called[index as usize]).collect();
        Self { survey, keep_names, first, second, stand_ins, lent }
    }

    /// The table through which the stand-ins call. It follows the module's own.
    fn bridge(&self) -> (u32, TableType) {
        let minimum = self.stand_ins.len() as u64;
        let table = TableType { element_type: RefType::FUNCREF, table64: false, minimum, maximum: None, shared: false };
        (self.survey.tables.len() as u32, table)
    }

    /// All that the second part imports: each one's name, kind and index in the first part, and its type.
    fn shared(&self, first: &mut Part) -> Result<Vec<(String, ExportKind, u32, EntityType)>> {
        let mut shared = Vec::new();
        let mut add = |kind, index, entity| shared.push((format!("_{:x}", shared.len()), kind, index, entity));
        for &index in &self.lent {
            let signature = self.survey.functions[index as usize].signature;
            add(ExportKind::Func, first.function_index(index)?, EntityType::Function(signature));
        }
        for (index, &table) in (0..).zip(&self.survey.tables) {
            add(ExportKind::Table, index, first.table_type(table)?.into());
        }
        add(ExportKind::Table, self.bridge().0, self.bridge().1.into());
        for (index, &memory) in (0..).zip(&self.survey.memories) {
            add(ExportKind::Memory, index, first.memory_type(memory)?.into());
        }
        for (index, global) in (0..).zip(&self.survey.globals) {
            add(ExportKind::Global, index, first.global_type(global.ty)?.into());
        }
        Ok(shared)
    }

    fn first_part(&self, demand: u32) -> Result<Vec<u8>> {
        let (survey, mut part) = (self.survey, Part::new(self.survey, [&self.first, &self.stand_ins]));
        let (mut imports, mut tables, mut memories) = (ImportSection::new(), TableSection::new(), MemorySection::new());
        let (mut globals, mut exports) = (GlobalSection::new(), ExportSection::new());
        let (mut elements, mut data) = (ElementSection::new(), DataSection::new());
        part.parse_import_section(&mut imports, survey.imports.clone().context("no imports")?)?;
        part.parse_export_section(&mut exports, survey.exports.clone().context("no exports")?)?;
        part.parse_element_section(&mut elements, survey.elements.clone().context("no elements")?)?;
        part.parse_data_section(&mut data, survey.data.clone().context("no data")?)?;
        survey.globals.iter().try_for_each(|global| part.parse_global(&mut globals, global.clone()))?;
        for (name, kind, index, entity) in self.shared(&mut part)? {
            exports.export(&name, kind, index);
            match entity {
                EntityType::Table(table) => _ = tables.table(table),
                EntityType::Memory(memory) => _ = memories.memory(memory),
                _ => {}
            }
        }
        let (mut signatures, mut code) = part.functions(&self.first)?;
        for (slot, &index) in (0..).zip(&self.stand_ins) {
            let signature = survey.functions[index as usize].signature;
            signatures.function(signature);
            code.function(&self.stand_in(slot, signature, part.function_index(demand)?));
        }
        let mut module = part.begin()?;
        module.section(&imports).section(&signatures).section(&tables).section(&memories).section(&globals);
        module.section(&exports).section(&elements).section(&code).section(&data);
        Ok(part.finish(module, self.keep_names))
    }

    fn stand_in(&self, slot: i32, signature: u32, demand: u32) -> Function {
        let (bridge, mut function) = (self.bridge().0, Function::new([]));
        let mut code = function.instructions();
        code.i32_const(slot).table_get(bridge).ref_is_null().if_(BlockType::Empty).call(demand).end();
        (0..self.survey.parameters[signature as usize]).for_each(|parameter| _ = code.local_get(parameter));
        code.i32_const(slot).call_indirect(bridge, signature).end();
        function
    }

    fn second_part(&self) -> Result<Vec<u8>> {
        let mut part = Part::new(self.survey, [&self.lent, &self.second]);
        let (mut imports, mut elements) = (ImportSection::new(), ElementSection::new());
        for (name, _, _, entity) in self.shared(&mut part)? {
            imports.import("first", &name, entity);
        }
        let targets: Vec<u32> = self.stand_ins.iter().map(|&index| part.places[index as usize]).collect();
        elements.active(Some(self.bridge().0), &ConstExpr::i32_const(0), Elements::Functions(targets.into()));
        let (signatures, code) = part.functions(&self.second)?;
        let mut module = part.begin()?;
        module.section(&imports).section(&signatures).section(&elements).section(&code);
        Ok(part.finish(module, self.keep_names))
    }
}

/// Writes functions under the indices that they have in one part.
struct Part<'a> {
    survey: &'a Survey<'a>,
    members: Vec<u32>,
    /// By index in the whole module.
    places: Vec<u32>,
}

impl<'a> Part<'a> {
    fn new(survey: &'a Survey, lists: [&Vec<u32>; 2]) -> Self {
        let (members, mut places) = ([&lists[0][..], lists[1]].concat(), vec![u32::MAX; survey.functions.len()]);
        (0..).zip(&members).for_each(|(place, &index)| places[index as usize] = place);
        Self { survey, members, places }
    }

    fn begin(&mut self) -> Result<Module> {
        let (mut module, mut types) = (Module::new(), TypeSection::new());
        self.parse_type_section(&mut types, self.survey.types.clone().context("no types")?)?;
        module.section(&types);
        Ok(module)
    }

    fn functions(&mut self, list: &[u32]) -> Result<(FunctionSection, CodeSection)> {
        let (mut signatures, mut code) = (FunctionSection::new(), CodeSection::new());
        for function in list.iter().map(|&index| &self.survey.functions[index as usize]) {
            let Some(body) = function.body.clone() else { continue };
            signatures.function(function.signature);
            self.parse_function_body(&mut code, body)?;
        }
        Ok((signatures, code))
    }

    fn finish(self, mut module: Module, keep_names: bool) -> Vec<u8> {
        if keep_names {
            let (mut names, mut section) = (NameMap::new(), NameSection::new());
            for (place, &index) in (0..).zip(&self.members) {
                names.append(place, self.survey.functions[index as usize].name);
            }
            section.functions(&names);
            module.section(&section);
        }
        module.finish()
    }
}

impl Reencode for Part<'_> {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.places[function as usize])
    }

    fn instruction<'b>(&mut self, operator: Operator<'b>) -> Result<Instruction<'b>, Error> {
        if let Operator::Call { function_index } = operator {
            let name = self.survey.functions[function_index as usize].name;
            if let Some((_, instruction)) = INSTRUCTIONS.iter().find(|(start, _)| name.starts_with(start)) {
                return Ok(instruction.clone());
            }
        }
        reencode::utils::instruction(self, operator)
    }
}
