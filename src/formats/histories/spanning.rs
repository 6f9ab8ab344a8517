//! Cutting a chunk into hands that span lines, the same for every such format.

use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;

use super::History;
use crate::formats::{Begun, Fault, InputFormat, Record, Scan};
use crate::input::{Cut, FileError, Uncut, lines};

/// The most bytes in a hand, with whatever follows it before the next.
const LONGEST: usize = 256 << 10;

/// Why a hand cannot be read at all.
#[derive(Debug)]
pub struct Unreadable {
    /// Where in the hand's text the trouble is, in bytes.
    pub at: usize,
    pub cause: String,
}

impl Unreadable {
    #[cold]
    pub fn new(at: usize, cause: impl Display) -> Unreadable {
        Unreadable { at, cause: cause.to_string() }
    }

    /// At `part`, which is a slice of `text`.
    #[cold]
    pub fn at(text: &str, part: &str, cause: impl Display) -> Unreadable {
        Unreadable::new(part.as_ptr().addr() - text.as_ptr().addr(), cause)
    }
}

/// Reads one hand after another. It may keep buffers between them, but nothing that changes a result.
pub trait HandReader: Default + 'static {
    /// Whether a hand begins with the line that `line` begins with, which may have a byte-order mark.
    fn is_first_line(line: &[u8]) -> bool;

    /// Where the next hand begins in `text`, after its first line.
    fn next_hand(text: &[u8]) -> Option<usize>;

    /// Replays `text` into a cleared `hand`, and says whether it is one: what comes before a file's first need not be.
    fn read(&mut self, text: &str, hand: &mut History) -> Result<bool, Unreadable>;
}

pub fn open<R: HandReader>(input: Uncut) -> Result<Begun, FileError> {
    let source = input.cut(Cut::Records { longest: LONGEST, is_first_line: R::is_first_line })?;
    Ok(Begun { source, format: Box::new(Spanning::<R>(PhantomData)), lines_before: 0, note: None })
}

struct Spanning<R>(PhantomData<fn() -> R>);

impl<R: HandReader> InputFormat for Spanning<R> {
    fn count_lines(&self, chunk: &[u8]) -> u64 {
        lines::count(chunk)
    }

    fn read(&self, mut chunk: &[u8], scan: &mut Scan<'_>) {
        let (mut reader, mut hand) = (R::default(), History::default());
        while !chunk.is_empty() && scan.goes_on() {
            let bytes;
            (bytes, chunk) = chunk.split_at(R::next_hand(chunk).unwrap_or(chunk.len()));
            if bytes.len() > LONGEST {
                return scan.fail(&Fault::History("the hand is longer than 256 KiB".to_owned()));
            }
            let (text, end) = (decoded(bytes), scan.result.line + lines::count(bytes));
            hand.clear();
            match reader.read(&text, &mut hand) {
                Ok(true) => scan.record(1, Record::History(&hand)),
                Ok(false) => {}
                Err(Unreadable { at, cause }) => {
                    let through = &text.as_bytes()[..text.len().min(at + 1)];
                    scan.result.line += lines::count(through).saturating_sub(1);
                    scan.bad_line(&Fault::History(cause));
                }
            }
            scan.result.line = end;
        }
    }
}

/// As `memchr`, but eight bytes at a time and with no call, for text so short that the call would cost more.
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
pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Without a byte-order mark. Sites' older programs write Windows-1252.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = without_mark(bytes);
    str::from_utf8(bytes)
        .map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}
