//! Reads GLB, glTF and VRM. The gltf crate gives the schema; every index, size and number is checked here.

mod accessor;
mod animations;
mod buffers;
mod document;
mod draco;
mod materials;
mod meshes;
mod meshopt;
mod nodes;
mod vrm;

use std::borrow::Cow;

use document::Document;

use crate::read::{Reading, quoted};
use crate::{Model, Result, text_of};

/// The beginnings of the extensions that we read, or that only change how a model is lit or textured.
const HARMLESS: &[&str] = &[
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_pointer",
    "KHR_node_visibility",
    "VRM",
];

/// A document with the bytes of each of its buffer views.
struct File<'a> {
    document: &'a Document<'a>,
    views: Vec<Cow<'a, [u8]>>,
}

/// The gltf crate's own splitter refuses the further chunks that the format allows.
pub fn read_binary(bytes: &[u8], reading: &mut Reading) -> Result<Model> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = word(bytes, 4).zip(word(bytes, 8)).ok_or("GLB header: the file is cut short")?;
    if version != 2 {
        return Err(format!("GLB header: this is version {version}, and only glTF 2 is read"));
    }
    let cut = || format!("GLB header: the file is cut short, with {} of its {length} bytes", bytes.len());
    let mut rest = bytes.get(12..length.max(12)).ok_or_else(cut)?;
    let (mut json, mut binary) = (None, None);
    while let Some(header) = rest.split_off(..8) {
        let kind = String::from_utf8_lossy(&header[4..]);
        let kind = kind.trim_end_matches('\0');
        let chunk = word(header, 0).and_then(|length| rest.split_off(..length));
        let chunk = chunk.ok_or_else(|| format!("GLB chunk {}: it runs past the end of the file", quoted(kind)))?;
        match kind {
            "JSON" => json = json.or(Some(chunk)),
            "BIN" => binary = binary.or(Some(chunk)),
            _ => {}
        }
    }
    let json = json.ok_or("GLB header: no JSON chunk follows it")?;
    // Some writers pad the text with zeros, not spaces.
    read_json(text_of(json).trim_end_matches('\0'), binary, reading)
}

pub fn read_json(json: &str, binary: Option<&[u8]>, reading: &mut Reading) -> Result<Model> {
    let document = Document::parse(json, &mut reading.budget)?;
    check_extensions(&document.extensions_required)?;
    let (mut nodes, order) = nodes::read(&document)?;
    let buffers = buffers::load(&document, binary, reading)?;
    let file = File { views: buffers::views(&document, &buffers, &mut reading.budget)?, document: &document };

    let skins = each("skins", &document.skins, |_, skin| nodes::read_skin(&file, skin, &mut reading.budget))?;
    let (materials, mappings, images) = materials::read(&file, reading)?;
    let steps = document.meshes.len() + document.animations.len();
    let meshes = each("meshes", &document.meshes, |index, mesh| {
        reading.progress(index, steps);
        meshes::read(&file, mesh, &mappings, reading)
    })?;
    nodes::check_meshes(&nodes, &meshes, &skins)?;
    nodes::hide_other_scenes(&document, &mut nodes, &order, reading)?;
    nodes::hide_invisible(&document, &mut nodes, &order);
    let mut clips = animations::Reader::new(&file);
    let clips = each("animations", &document.animations, |index, animation| {
        reading.progress(meshes.len() + index, steps);
        clips.read(index, animation, reading)
    })?;
    let (format, humanoid) = vrm::read(&document)?;
    let notices = reading.take_notices();
    Ok(Model { format, nodes, order, meshes, skins, materials, images, clips, humanoid, notices })
}

fn check_extensions(required: &[String]) -> Result<()> {
    match required.iter().find(|name| !HARMLESS.iter().any(|known| name.starts_with(known))) {
        Some(name) => Err(format!("extensionsRequired: Footwork does not read {}", quoted(name))),
        None => Ok(()),
    }
}

/// Reads a list's items, and names the one that fails.
fn each<'a, T, U>(list: &str, items: &'a [T], mut read: impl FnMut(usize, &'a T) -> Result<U>) -> Result<Vec<U>> {
    let read = |(index, item)| read(index, item).map_err(|cause| format!("{list}[{index}]: {cause}"));
    items.iter().enumerate().map(read).collect()
}

/// The item that an index refers to.
fn item<'a, T>(list: &str, items: &'a [T], index: usize) -> Result<&'a T> {
    items.get(index).ok_or_else(|| format!("there is no {list}[{index}]"))
}

/// A size too large for this machine stays too large, rather than wrapping round.
fn size(number: gltf::json::validation::USize64) -> usize {
    usize::try_from(number.0).unwrap_or(usize::MAX)
}

fn part<'a>(buffers: &'a [Cow<[u8]>], buffer: usize, offset: usize, length: usize) -> Result<&'a [u8]> {
    let bytes = item("buffers", buffers, buffer)?;
    let part = bytes.get(offset..).and_then(|rest| rest.get(..length));
    part.ok_or_else(|| format!("it runs past the end of buffers[{buffer}], which has {} bytes", bytes.len()))
}
