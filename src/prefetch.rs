//! Fetching memory before it is needed.
//!
//! Thousands of characters do not fit a processor's caches. A tick that meets a character's state piece by piece waits for
//! each piece in turn, where a loop that does nothing but read them waits for many at once.

use std::mem::MaybeUninit;

/// Memory comes into a cache in lines of this many bytes.
const LINE: usize = 64;

/// Reads a byte from each line of a value that no other thread is writing to.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let (first, size) = (std::ptr::from_ref(value).cast::<MaybeUninit<u8>>(), size_of_val(value));
    // SAFETY: each byte is within the value, and is read as one that may be padding.
    let read = |offset: usize| _ = unsafe { first.add(offset).read_volatile() };
    (0..size.div_ceil(LINE)).for_each(|line| read(line * LINE));
    size.checked_sub(1).into_iter().for_each(read);
}
