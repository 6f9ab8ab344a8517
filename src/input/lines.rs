//! Splits text into lines. A line ends at LF, CRLF, CR or the end of the input.

use croupier_core::quote::excerpt;

/// The maximum length of an ordinary line in bytes, excluding its terminator.
pub const LONGEST: usize = 64 << 10;

/// The error for a line longer than [`LONGEST`]. It always ends the run, because the line may have been split in two.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than 64 KiB: \"{0}\"")]
pub struct TooLong(String);

#[inline]
pub fn check_length(line: &[u8]) -> Result<(), TooLong> {
    if line.len() > LONGEST { Err(TooLong(excerpt(line))) } else { Ok(()) }
}

/// Returns the first line of `text` without its terminator, and the line's length including the terminator.
#[inline]
pub fn first(text: &[u8]) -> (&[u8], usize) {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) => (&text[..end], end + 1 + usize::from(text[end..].starts_with(b"\r\n"))),
        None => (text, text.len()),
    }
}

/// Returns the leading lines that end within about `most` bytes, or `None` if no line does.
pub fn whole_within(text: &[u8], most: usize) -> Option<&[u8]> {
    let last_end = memchr::memrchr2(b'\n', b'\r', &text[..most.min(text.len())])?;
    Some(&text[..last_end + first(&text[last_end..]).1])
}

/// Iterates over the lines of `text`, without their terminators.
pub fn split(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, length) = first(text);
        text = &text[length..];
        (length > 0).then_some(line)
    })
}

/// How many lines [`split`] would give.
pub fn count(text: &[u8]) -> u64 {
    let Some((_, all_but_last)) = text.split_last() else { return 0 };
    if memchr::memchr(b'\r', text).is_none() {
        return 1 + memchr::memchr_iter(b'\n', all_but_last).count() as u64;
    }
    // The last byte always ends a line. Summing in short runs lets the counts fit in 8-bit SIMD lanes.
    const RUN: usize = 7 * 32;
    let runs = text.chunks(RUN).zip(text[1..].chunks(RUN));
    let ends = runs.map(|(bytes, next)| {
        let ends =
            bytes.iter().zip(next).map(|(&byte, &next)| (byte == b'\n') | (byte == b'\r') & (next != b'\n'));
        u64::from(ends.fold(0u8, |sum, end| sum.wrapping_add(u8::from(end))))
    });
    1 + ends.sum::<u64>()
}
