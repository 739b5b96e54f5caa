//! A link's parameters: readable while they fit, and beyond that packed into one field, `params`.
//!
//! A packed parameter is named by a hash of its id, so that later releases can add and reorder parameters.

use super::zip::{Fault, column, take_counted, unzip, zip};
use crate::json::InputError;
use crate::params::{Params, Spec, Value};

/// Few enough that the gap between two sorted keys takes two bytes.
const KEY_BITS: u32 = 20;
/// Marks a value that is neither 0 nor 1, which spares a switch its four bytes.
const OTHER: u8 = 2;
/// Several times as many parameters as there are, and the bytes that they would take.
const MOST: usize = 2000;
const MOST_BYTES: usize = 8 * MOST;
/// Bytes. A shorter part is not worth a Huffman code of its own.
const WORTH_A_BLOCK: usize = 80;

/// The top bits of the id's 32-bit FNV-1a hash.
fn key_of(id: &str) -> i64 {
    let hash = id.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    i64::from(hash >> (32 - KEY_BITS))
}

/// The fields of the changed parameters, with as many readable as `room` characters allow; `None` if nothing fits.
pub fn fields(params: &Params, room: usize) -> Option<Vec<String>> {
    let changed = |spec: &Spec| spec.get(params) != spec.default();
    let settings: Vec<_> = Params::specs().filter(changed).map(|spec| (spec.id(), spec.get(params))).collect();
    fit(&settings, room)
}

fn fit(settings: &[(String, Value)], room: usize) -> Option<Vec<String>> {
    let with_readable = |count: usize| -> Vec<String> {
        let (readable, rest) = settings.split_at(count);
        let packed = (!rest.is_empty()).then(|| format!("params={}", pack(rest)));
        readable.iter().map(|(id, value)| format!("{id}={value}")).chain(packed).collect()
    };
    let fits = |fields: &Vec<String>| fields.iter().map(|field| field.len() + 1).sum::<usize>() <= room;
    Some(with_readable(settings.len())).filter(fits).or_else(|| {
        let counts: Vec<usize> = (0..settings.len()).collect();
        let fitting = counts.partition_point(|&count| fits(&with_readable(count)));
        fitting.checked_sub(1).map(with_readable)
    })
}

/// The count, the gaps between the sorted keys, and a byte for each value: 0, 1 or `OTHER`. Then those others as `f32`:
/// all their first bytes, all their second, and so on.
fn pack(settings: &[(String, Value)]) -> String {
    let number = |value| match value {
        Value::Switch(on) => f32::from(on),
        Value::Number(number) => number as f32,
    };
    let mut keyed: Vec<_> = settings.iter().map(|(id, value)| (key_of(id), number(*value).to_le_bytes())).collect();
    keyed.sort_unstable();
    let gaps = keyed.iter().scan(0, |last, &(key, _)| Some(key - std::mem::replace(last, key)));
    let mut parts = vec![column(std::iter::once(keyed.len() as i64).chain(gaps))];
    let mark = |bytes: [u8; 4]| (0..OTHER).find(|&small| f32::from(small).to_le_bytes() == bytes).unwrap_or(OTHER);
    parts.push(keyed.iter().map(|&(_, bytes)| mark(bytes)).collect());
    keyed.retain(|&(_, bytes)| mark(bytes) == OTHER);
    // The three low bytes are noise, and would spoil the codes of the marks and of the exponents.
    let plane = |place: usize| keyed.iter().map(move |(_, bytes)| bytes[place]);
    parts.extend([(0..3).flat_map(plane).collect(), plane(3).collect()]);
    zip(&parts, WORTH_A_BLOCK)
}

/// Sets every packed parameter that is valid, and returns the first problem with the rest.
pub fn unpack(text: &str, params: &mut Params) -> Result<(), InputError> {
    let fault = |fault: Fault| fault.of("params: the packed list");
    let bytes = unzip(text, MOST_BYTES).map_err(fault)?;
    let mut values = &bytes[..];
    let gaps = take_counted(&mut values, MOST).map_err(fault)?;
    let (marks, values) = values.split_at_checked(gaps.len()).ok_or(fault(Fault::Damaged))?;
    let count = marks.iter().filter(|&&mark| mark == OTHER).count();
    if values.len() != 4 * count {
        return Err(fault(Fault::Damaged));
    }
    let mut others =
        (0..count).map(|index| f32::from_le_bytes(std::array::from_fn(|place| values[place * count + index])));
    let specs: Vec<_> = Params::specs().map(|spec| (key_of(&spec.id()), spec)).collect();
    let (mut key, mut outcome) = (0_i64, Ok(()));
    for (&gap, &mark) in gaps.iter().zip(marks) {
        key = key.saturating_add(gap);
        let number = if mark == OTHER { others.next().unwrap_or_default() } else { f32::from(mark) };
        outcome = outcome.and(match specs.iter().find(|known| known.0 == key) {
            // Through text, so that a value at the end of its range is not widened past it.
            Some((_, spec)) => spec.parse(&number.to_string()).and_then(|v| spec.set(params, v)).map_err(Into::into),
            None => Err(InputError("params: a packed parameter is not in this release".into())),
        });
    }
    outcome
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::formats::link::ROOM;

    #[test]
    fn no_two_parameters_share_a_key() {
        let mut ids = BTreeMap::new();
        for id in Params::specs().map(|spec| spec.id()) {
            assert_eq!(ids.insert(key_of(&id), id.clone()), None, "rename the newer of this and {id}");
        }
    }

    #[test]
    fn two_hundred_and_seventy_parameters_fit() {
        let awkward = |index: i32| match index % 4 {
            0 => Value::Switch(index % 3 == 0),
            _ => Value::Number(libm::exp(4.0 * libm::sin(f64::from(index)))),
        };
        let settings: Vec<_> = (0..270).map(|index| (format!("group_{index}.a_long_name"), awkward(index))).collect();
        assert!(fit(&settings, ROOM - "#n=240&v=1&scene=playground&end".len()).is_some(), "{}", pack(&settings).len());
    }
}
