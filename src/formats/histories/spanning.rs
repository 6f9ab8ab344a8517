//! Splits a chunk into hands, for every format in which a hand spans several lines.

use std::borrow::Cow;
use std::fmt::Display;

use croupier_core::kernels::Lookahead;

use super::History;
use crate::formats::{Fault, InputFormat, OpenedInput, Scan};
use crate::input::{Cut, FileError, Uncut, lines};

/// The maximum length of a hand in bytes, including any text between it and the next hand.
pub const LONGEST: usize = 256 << 10;

/// The error for a hand that cannot be parsed.
#[derive(Debug)]
pub struct Unreadable {
    /// The byte offset of the error in the hand's text.
    pub at: usize,
    pub cause: String,
}

impl Unreadable {
    #[cold]
    pub fn new(at: usize, cause: impl Display) -> Unreadable {
        Unreadable { at, cause: cause.to_string() }
    }

    /// Creates an error located at `part`, which must be a slice of `text`.
    #[cold]
    pub fn at(text: &str, part: &str, cause: impl Display) -> Unreadable {
        Unreadable::new(offset(text, part), cause)
    }
}

/// Returns the byte offset of `part`, which must be a slice of `text`.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// What a reader found at the start of some text.
pub enum Found {
    /// The text contains no hand. The comments above a file's first hand are an example.
    Nothing,
    /// The whole text is one hand.
    Hand,
    /// The hand ends before this byte offset, and the text from there on may be another hand.
    HandBefore(usize),
}

/// A parser for consecutive hands. It may reuse buffers between hands, but must keep no state that affects a result.
pub trait HandReader: Clone + Send + Sync + 'static {
    /// Where a chunk may end, which must certainly be between two hands.
    const CUT: Cut;

    /// Returns the offset at which the next hand begins, searching after the first line of `text`.
    fn next_hand(&self, text: &[u8]) -> Option<usize>;

    /// Replays `text` into `hand`, which must have been cleared.
    fn read(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable>;
}

/// Returns the rule that lets a chunk end before any text for which `begins_hand` is true.
pub const fn before(begins_hand: fn(&[u8]) -> bool) -> Cut {
    Cut::Records { longest: LONGEST, begins_record: begins_hand }
}

pub fn open<R: HandReader>(input: Uncut, reader: R) -> Result<OpenedInput, FileError> {
    Ok(OpenedInput {
        source: input.cut(R::CUT)?,
        format: Box::new(Spanning(reader)),
        lines_before: 0,
        note: None,
    })
}

struct Spanning<R>(R);

impl<R: HandReader> InputFormat for Spanning<R> {
    fn read(&self, mut chunk: &[u8], scan: &mut Scan<'_>) {
        let (mut reader, mut hand) = (self.0.clone(), History::default());
        // The bytes since the last hand that began a line, where a chunk could have ended.
        let mut uncut = 0;
        while !chunk.is_empty() && scan.goes_on() {
            let mut bytes = &chunk[..reader.next_hand(chunk).unwrap_or(chunk.len())];
            // Parsing reads memory in bursts, which the processor's own prefetcher does not follow.
            Lookahead::new(chunk).fetch(bytes.len());
            let within_limit =
                if bytes.len() > LONGEST { lines::whole_within(bytes, LONGEST) } else { Some(bytes) };
            let text = decoded(within_limit.unwrap_or_default());
            hand.clear();
            let found = reader.read(&text, &mut hand);
            if let Ok(Found::HandBefore(end)) = found {
                // Decoding changes byte offsets but not line numbers, so the end is found by counting lines.
                let count = lines::count(text.as_bytes()[..end].trim_ascii_end());
                bytes = &bytes[..(0..count).fold(0, |length, _| length + lines::first(&bytes[length..]).1)];
            }
            if bytes.len() > LONGEST {
                return scan.fail(&Fault::History("the hand is longer than 256 KiB".to_owned()));
            }
            // A hand of JSON may end in the middle of a line.
            let shares_line = bytes.len() < chunk.len() && !matches!(bytes.last(), Some(b'\n' | b'\r'));
            uncut += bytes.len();
            if uncut > LONGEST {
                return scan.fail(&Fault::History(
                    "no hand begins a line for over 256 KiB; put each on a new line".to_owned(),
                ));
            } else if matches!(
                bytes.iter().rfind(|&&byte| byte != b' ' && byte != b'\t'),
                Some(b'\n' | b'\r')
            ) {
                uncut = 0;
            }
            let last_line = scan.result.line + lines::count(bytes) - u64::from(shares_line);
            match found {
                Ok(Found::Nothing) => {}
                Ok(_) => scan.history(&hand),
                Err(Unreadable { at, cause }) => {
                    let through = &text.as_bytes()[..text.len().min(at + 1)];
                    scan.result.line += lines::count(through).saturating_sub(1);
                    scan.bad_line(&Fault::History(cause));
                }
            }
            (scan.result.line, chunk) = (last_line, &chunk[bytes.len()..]);
        }
    }
}

/// Returns the start of the first line that has `mark`, and for which `is_wanted` is true of the text from there on.
pub fn find_line(text: &[u8], mark: &str, is_wanted: impl Fn(&[u8]) -> bool) -> Option<usize> {
    let mut from = 0;
    loop {
        let found = from + memchr::memmem::find(&text[from..], mark.as_bytes())?;
        let start = memchr::memrchr2(b'\n', b'\r', &text[..found]).map_or(0, |end| end + 1);
        if is_wanted(&text[start..]) {
            return Some(start);
        }
        from = found + lines::first(&text[found..]).1;
    }
}

/// Returns the index of the first `mark` in `text`. Unlike `memchr`, this is inlined and tests eight bytes at a
/// time, which is faster for text so short that the call would dominate.
#[inline(always)]
pub fn find(text: &[u8], mark: u8) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, rest) = text.as_chunks::<8>();
    for (place, &word) in words.iter().enumerate() {
        let unlike = u64::from_le_bytes(word) ^ (ONES * u64::from(mark));
        let zero_bytes = unlike.wrapping_sub(ONES) & !unlike & (ONES << 7);
        if zero_bytes != 0 {
            return Some(8 * place + zero_bytes.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|&byte| byte == mark).map(|at| 8 * words.len() + at)
}

#[inline]
pub fn strip_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Decodes `bytes` as UTF-8 and strips any byte-order mark. It falls back to Windows-1252, which the sites'
/// older clients write.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = strip_bom(bytes);
    let utf8 = encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    utf8.unwrap_or_else(|| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0)
}
