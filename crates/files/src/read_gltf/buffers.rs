//! A glTF file's bytes: in the GLB, in the JSON itself, or in side files.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::document::Document;
use super::{each, meshopt, part, size};
use crate::Result;
use crate::folder::path_inside;
use crate::limits::Budget;
use crate::read::{Reading, quoted};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub fn load<'a>(document: &Document, binary: Option<&'a [u8]>, reading: &mut Reading) -> Result<Vec<Cow<'a, [u8]>>> {
    each("buffers", &document.buffers, |index, buffer| {
        // Such a buffer only repeats, uncompressed, what the others hold.
        let compression = buffer.extensions.as_ref().and_then(|it| meshopt::extension(&it.others));
        if compression.is_some_and(|it| it["fallback"] == true) {
            return Ok(Cow::default());
        }
        let bytes = match (&buffer.uri, binary) {
            (Some(uri), _) => Cow::Owned(resolve(uri, reading).inspect(|bytes| reading.hash(bytes))?),
            (None, Some(binary)) if index == 0 => Cow::Borrowed(binary),
            (None, _) => return Ok(Cow::default()),
        };
        if bytes.len() < size(buffer.byte_length) {
            let name = buffer.uri.as_deref().filter(|uri| !is_data(uri)).map_or("its data".into(), quoted);
            return Err(format!("{name} is cut short, with {} of its {} bytes", bytes.len(), buffer.byte_length.0));
        }
        Ok(bytes)
    })
}

pub fn views<'a>(document: &Document, buffers: &'a [Cow<[u8]>], budget: &mut Budget) -> Result<Vec<Cow<'a, [u8]>>> {
    each("bufferViews", &document.buffer_views, |_, view| {
        if let Some(compression) = view.extensions.as_ref().and_then(|it| meshopt::extension(&it.others)) {
            return meshopt::decode(compression, buffers, budget).map(Cow::Owned);
        }
        part(buffers, view.buffer.value(), view.byte_offset.map_or(0, size), size(view.byte_length)).map(Cow::Borrowed)
    })
}

/// The bytes that a URI holds or names. Nothing is ever fetched.
pub fn resolve(uri: &str, reading: &mut Reading) -> Result<Vec<u8>> {
    if is_data(uri) {
        let (kind, data) = uri.split_once(',').ok_or("its data URI has no data")?;
        let data = Cow::from(percent_decode_str(data));
        let damaged = |_| "its data URI is not valid base64".into();
        return if kind.ends_with(";base64") { BASE64.decode(data).map_err(damaged) } else { Ok(data.into_owned()) };
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    let bytes = path_inside(&name).and_then(|path| reading.side_file(&path));
    bytes.map_err(|cause| format!("cannot read the side file {}: {cause}", quoted(&name)))
}

fn is_data(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}
