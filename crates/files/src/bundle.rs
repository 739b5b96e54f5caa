//! A bundle: an ordinary zip that holds a link or a scenario, and the files that it needs.

use std::collections::BTreeMap;
use std::io::Write;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchive, ZipArchiveWriter, ZipSliceArchive};
use unicode_normalization::UnicodeNormalization;
use yore::code_pages::CP850;

use crate::folder::path_inside;
use crate::limits::{Budget, check_size};
use crate::read::quoted;
use crate::{Folder, Result, is_model_name};

/// The names that a bundle's run may have. Either format states its own version.
pub const LINK: &str = "link.txt";
pub const SCENARIO: &str = "scenario.json";
const MOST_ENTRIES: usize = 4096;

/// Files by their paths, which never lead outside it.
#[derive(Debug, Default, PartialEq)]
pub struct Bundle {
    pub files: BTreeMap<String, Vec<u8>>,
}

pub fn is_bundle(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

impl Bundle {
    /// Sizes are added up and refused before anything is unpacked, and no entry may outgrow the size that it states.
    pub fn read(bytes: &[u8], progress: &mut dyn FnMut(f32)) -> Result<Self> {
        let mut budget = Budget::default();
        budget.earn(bytes.len())?;
        let damaged = |_| "the zip's list of files is cut short or damaged".to_owned();
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let entries: Vec<_> =
            archive.entries().take(MOST_ENTRIES + 1).map(|it| it.map_err(damaged)).collect::<Result<_>>()?;
        if entries.len() > MOST_ENTRIES {
            return Err(format!("the zip is over the limit of {MOST_ENTRIES} files"));
        }
        let total = entries.iter().fold(0_u64, |sum, entry| sum.saturating_add(entry.uncompressed_size_hint()));
        check_size(total)
            .and_then(|()| budget.spend(total as usize, 1))
            .map_err(|cause| format!("unpacked, {cause}"))?;

        let mut files = BTreeMap::new();
        for (done, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.is_dir()) {
            progress(done as f32 / entries.len() as f32);
            let name = name_of(entry);
            let failed = |cause: String| format!("{} in the zip: {cause}", quoted(&name));
            let path = path_inside(&name).map_err(failed)?;
            // The Mac's archiver adds a namesake of each file.
            if !path.starts_with("__MACOSX/") {
                // Entries may overlap, and so make the same bytes be inflated again and again.
                budget.spend(entry.compressed_size_hint().try_into().unwrap_or(usize::MAX), 1).map_err(failed)?;
                if files.insert(path, unpack(&archive, entry).map_err(failed)?).is_some() {
                    return Err(failed("it is there twice".into()));
                }
            }
        }
        Ok(Self { files })
    }

    pub fn write(&self, progress: &mut dyn FnMut(f32)) -> Result<Vec<u8>> {
        let total: u64 = self.files.values().map(|bytes| bytes.len() as u64).sum();
        check_size(total).map_err(|cause| format!("unpacked, {cause}"))?;
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (done, (path, bytes)) in self.files.iter().enumerate() {
            progress(done as f32 / self.files.len() as f32);
            pack(&mut archive, path, bytes).map_err(|cause| format!("{}: {cause}", quoted(path)))?;
        }
        archive.finish().map_err(|cause| cause.to_string())
    }

    /// The link or scenario that is nearest the top, since zipping a folder puts everything one level down.
    pub fn run(&self) -> Option<&[u8]> {
        let runs = self.files.iter().filter(|(path, _)| matches!(split(path).1, LINK | SCENARIO));
        runs.min_by_key(|(path, _)| path.matches('/').count()).map(|(_, bytes)| &bytes[..])
    }

    /// Each model's name and bytes, with the folder that holds its side files.
    pub fn models(&self) -> impl Iterator<Item = (&str, &[u8], impl Folder)> {
        let models = self.files.iter().filter(|(path, _)| is_model_name(path));
        models.map(|(path, bytes)| (split(path).1, &bytes[..], Inside { bundle: self, folder: split(path).0 }))
    }
}

/// A zip flags the names that are UTF-8, and the rest are in the code page of DOS: 850 has every accented letter of
/// the original 437, and more. The Mac writes UTF-8 with no flag, and with each accent apart from its letter.
fn name_of(entry: &rawzip::ZipFileHeaderRecord) -> String {
    /// A version and a checksum come before the name.
    const PREAMBLE: usize = 5;
    let unicode = entry.extra_fields().find(|&(id, _)| id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let path = entry.file_path();
    let bytes =
        unicode.and_then(|(_, field)| field.get(PREAMBLE..)).filter(|name| !name.is_empty()).unwrap_or(path.as_bytes());
    match str::from_utf8(bytes) {
        Ok(name) if entry.flags().is_utf8() => name.to_owned(),
        Ok(name) => name.nfc().collect(),
        Err(_) => CP850.decode(bytes).into_owned(),
    }
}

/// The folder, with its last slash, and the name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

struct Inside<'a> {
    bundle: &'a Bundle,
    folder: &'a str,
}

impl Folder for Inside<'_> {
    fn side_file(&mut self, path: &str) -> Result<Vec<u8>> {
        let spellings = [path.to_owned(), path.nfc().collect()];
        let found = spellings.iter().find_map(|path| self.bundle.files.get(&format!("{}{path}", self.folder)));
        found.cloned().ok_or("it is missing".into())
    }
}

fn unpack(archive: &ZipSliceArchive<&[u8]>, entry: &rawzip::ZipFileHeaderRecord) -> Result<Vec<u8>> {
    const DAMAGED: &str = "it is cut short or damaged";
    if entry.flags().is_encrypted() {
        return Err("it needs a password".into());
    }
    let size = entry.uncompressed_size_hint() as usize;
    let packed = archive.get_entry(entry.wayfinder()).map_err(|_| DAMAGED)?.data();
    let bytes = match entry.compression_method() {
        CompressionMethod::STORE => packed.to_vec(),
        CompressionMethod::DEFLATE => decompress_to_vec_with_limit(packed, size + 1).map_err(|_| DAMAGED)?,
        other => return Err(format!("it is packed by {other}, and only Deflate is read")),
    };
    if bytes.len() == size && rawzip::crc32(&bytes) == entry.crc32() { Ok(bytes) } else { Err(DAMAGED.into()) }
}

fn pack(archive: &mut ZipArchiveWriter<Vec<u8>>, path: &str, bytes: &[u8]) -> std::result::Result<(), rawzip::Error> {
    /// A file that shrank further would look like a zip bomb when it is read.
    const BEST_RATIO: usize = 32;
    let deflated = compress_to_vec(bytes, 3);
    let (method, packed) = if (bytes.len() / BEST_RATIO..bytes.len()).contains(&deflated.len()) {
        (CompressionMethod::DEFLATE, &deflated[..])
    } else {
        (CompressionMethod::STORE, bytes)
    };
    let (mut entry, _) = archive.new_file(path).compression_method(method).start()?;
    entry.write_all(packed)?;
    entry.finish(DataDescriptorOutput::new(rawzip::crc32(bytes), bytes.len() as u64)).map(drop)
}
