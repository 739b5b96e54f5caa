//! Bytes as link text: compressed and checksummed by zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::sim::{InputError, Scenario};

/// Why packed text could not be read.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Damaged,
    Oversized,
}

impl Fault {
    pub fn of(self, what: &str) -> InputError {
        InputError(match self {
            Self::Damaged => format!("{what} is damaged or cut short (its checksum does not match)"),
            Self::Oversized => format!("{what} is over {} MB", Scenario::MAX_BYTES >> 20),
        })
    }
}

/// Joins the parts in one stream. A long one gets a block, and so a Huffman code, of its own.
pub fn zip(parts: &[Vec<u8>]) -> String {
    const WORTH_A_BLOCK: usize = 200;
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
            if part.len() >= WORTH_A_BLOCK {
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

pub fn unzip(text: &str) -> Result<Vec<u8>, Fault> {
    let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| Fault::Damaged)?;
    decompress_to_vec_zlib_with_limit(&bytes, Scenario::MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Fault::Oversized,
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
pub fn take_counted(bytes: &mut &[u8]) -> Result<Vec<i64>, Fault> {
    (0..take(bytes)?).map(|_| take(bytes)).collect()
}
