//! Bytes as link text: compressed and checksummed by zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use serde_json::Value as Json;

use crate::json::InputError;

/// Why packed text could not be read.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Damaged,
    /// Each with the limit that it is past: in bytes, in entries, or of a time or a heading.
    Oversized(usize),
    TooMany(usize),
    OutOfRange,
}

impl Fault {
    pub fn of(self, what: &str) -> InputError {
        InputError(match self {
            Self::Damaged => format!("{what} is damaged or cut short (its checksum does not match)"),
            Self::Oversized(bytes) if bytes < 1 << 20 => format!("{what} is over {} kB once unpacked", bytes >> 10),
            Self::Oversized(bytes) => format!("{what} is over {} MB once unpacked", bytes >> 20),
            Self::TooMany(entries) => format!("{what} has over {entries} entries"),
            Self::OutOfRange => format!("{what} runs past one hour, or has a heading out of range"),
        })
    }
}

/// Joins the parts in one stream. One of `worth_a_block` bytes gets a block, and so a Huffman code, of its own.
pub fn zip(parts: &[Vec<u8>], worth_a_block: usize) -> String {
    let compress = |strategy: CompressionStrategy| {
        let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(9, 15, strategy as i32));
        let mut bytes = Vec::new();
        let mut write = |part: &[u8], flush| {
            compress_to_output(&mut compressor, part, flush, |out| {
                bytes.extend(out);
                true
            })
        };
        for part in parts {
            if part.len() >= worth_a_block {
                write(&[], TDEFLFlush::Sync);
            }
            write(part, TDEFLFlush::None);
        }
        write(&[], TDEFLFlush::Finish);
        bytes
    };
    // Filtering skips short matches, which in a column of noisy numbers cost more than they save.
    let (plain, filtered) = (compress(CompressionStrategy::Default), compress(CompressionStrategy::Filtered));
    URL_SAFE_NO_PAD.encode(std::cmp::min_by_key(plain, filtered, Vec::len))
}

pub fn zip_json(json: &Json) -> String {
    zip(&[json.to_string().into_bytes()], usize::MAX)
}

pub fn unzip_json(text: &str, limit: usize) -> Result<Json, Fault> {
    serde_json::from_slice(&unzip(text, limit)?).map_err(|_| Fault::Damaged)
}

/// Stops at `limit` bytes.
pub fn unzip(text: &str, limit: usize) -> Result<Vec<u8>, Fault> {
    let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| Fault::Damaged)?;
    decompress_to_vec_zlib_with_limit(&bytes, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Fault::Oversized(limit),
        _ => Fault::Damaged,
    })
}

/// Whole numbers in signed LEB128, where a small one takes a byte.
pub fn column(numbers: impl IntoIterator<Item = i64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in numbers {
        leb128::write::signed(&mut bytes, number).expect("a Vec takes any write");
    }
    bytes
}

/// Takes the next number of a column.
pub fn take(bytes: &mut &[u8]) -> Result<i64, Fault> {
    leb128::read::signed(bytes).map_err(|_| Fault::Damaged)
}

/// Takes a count, and that many numbers.
pub fn take_counted(bytes: &mut &[u8], most: usize) -> Result<Vec<i64>, Fault> {
    match take(bytes)? {
        count if count > most as i64 => Err(Fault::TooMany(most)),
        count => (0..count).map(|_| take(bytes)).collect(),
    }
}
