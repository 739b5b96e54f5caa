//! Turns a user's bytes into text, for every reader.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// How many bytes are weighed, from the first that is not ASCII. All of a large capture would take many seconds.
const WEIGHED: usize = 1 << 20;
/// A few names cannot tell one Latin code page from another. For this domain, the detector prefers Windows-1252.
const WESTERN: &[u8] = b"edu";

/// Reads UTF-8, UTF-16 with a byte-order mark, or a code page such as Windows-1252, as Firefox tells them apart.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let weighed = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + WEIGHED);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..weighed], weighed == bytes.len());
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0
}
