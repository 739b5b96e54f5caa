//! Buffer views packed by `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use std::borrow::Cow;

use bytemuck::{cast_slice, cast_slice_mut};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::part;
use crate::Result;
use crate::limits::Budget;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Compression {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

pub fn extension(extensions: &Map<String, Value>) -> Option<&Value> {
    extensions.get("KHR_meshopt_compression").or(extensions.get("EXT_meshopt_compression"))
}

pub fn decode(extension: &Value, buffers: &[Cow<[u8]>], budget: &mut Budget) -> Result<Vec<u8>> {
    let Compression { buffer, byte_offset, byte_length, byte_stride: stride, count, mode, filter } =
        Compression::deserialize(extension).map_err(|cause| format!("meshopt: {cause}"))?;
    let packed = part(buffers, buffer, byte_offset, byte_length)?;
    budget.spend(count, stride)?;
    // Whole words, so that the decoders can see them as numbers of any size.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let bytes: &mut [u8] = &mut cast_slice_mut(&mut words)[..count * stride];
    let decoded = match (mode, stride) {
        (Mode::Attributes, 4..=256) if stride % 4 == 0 => {
            vertexcodec::decode_vertex_buffer(bytes, count, stride, packed).is_ok()
        }
        (Mode::Triangles, 2) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u16>(cast_slice_mut(bytes), packed).is_ok()
        }
        (Mode::Triangles, 4) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u32>(cast_slice_mut(bytes), packed).is_ok()
        }
        (Mode::Indices, 2) => indexcodec::decode_index_sequence::<u16>(cast_slice_mut(bytes), packed).is_ok(),
        (Mode::Indices, 4) => indexcodec::decode_index_sequence::<u32>(cast_slice_mut(bytes), packed).is_ok(),
        _ => return Err(format!("meshopt: the mode {mode:?} cannot have {count} items of {stride} bytes")),
    };
    if !decoded {
        return Err("meshopt: its compressed data is damaged".into());
    }
    unfilter(filter, stride, bytes)?;
    Ok(cast_slice(&words)[..count * stride].to_vec())
}

fn unfilter(filter: Filter, stride: usize, bytes: &mut [u8]) -> Result<()> {
    match (filter, stride) {
        (Filter::None, _) => {}
        (Filter::Octahedral, 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(bytes)),
        (Filter::Octahedral, 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(bytes)),
        (Filter::Quaternion, 8) => vertexfilter::decode_filter_quat(cast_slice_mut(bytes)),
        (Filter::Exponential, 4..) => vertexfilter::decode_filter_exp(cast_slice_mut(bytes)),
        (Filter::Color, 4) => vertexfilter::decode_filter_color8(bytes),
        (Filter::Color, 8) => vertexfilter::decode_filter_color16(cast_slice_mut(bytes)),
        _ => return Err(format!("meshopt: the filter {filter:?} cannot have items of {stride} bytes")),
    }
    Ok(())
}
