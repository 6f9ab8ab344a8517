//! What a line is: it ends at LF, CRLF or CR, or with the input.

/// The most bytes in an ordinary line, without its end.
pub const LONGEST: usize = 64 << 10;

/// The first line of `text` without its end, and its length with it.
#[inline]
pub fn first(text: &[u8]) -> (&[u8], usize) {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) => (&text[..end], end + 1 + usize::from(text[end..].starts_with(b"\r\n"))),
        None => (text, text.len()),
    }
}

/// Each line of `text`, without its end.
pub fn split(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, length) = first(text);
        text = &text[length..];
        (length > 0).then_some(line)
    })
}

/// How many lines [`split`] would give.
pub fn count(text: &[u8]) -> u64 {
    if text.is_empty() {
        return 0;
    }
    // The last byte ends a line whatever it is. Short runs let the sums stay in byte lanes.
    let runs = text.chunks(224).zip(text[1..].chunks(224));
    let ends = runs.map(|(bytes, next)| {
        let ends =
            bytes.iter().zip(next).map(|(&byte, &next)| (byte == b'\n') | (byte == b'\r') & (next != b'\n'));
        u64::from(ends.fold(0u8, |sum, end| sum.wrapping_add(u8::from(end))))
    });
    1 + ends.sum::<u64>()
}
