//! A fast parser for machine-written TOML, in which each line has one bare key and a word, a `'string'` or a
//! list of those. It emits the same events as the full TOML parser, several times faster. Anything else is left
//! to that parser.

use toml_parser::decoder::Encoding;
use toml_parser::parser::EventReceiver;
use toml_parser::{ErrorSink, Span};
use wide::u8x16;

struct PlainParser<'a> {
    text: &'a [u8],
    at: usize,
}

/// Parses `text`, or returns `None` if it needs the full parser. Some events may already have been emitted by then.
pub fn parse(text: &str, receiver: &mut impl EventReceiver, error: &mut dyn ErrorSink) -> Option<()> {
    let (mut cursor, nowhere) = (PlainParser { text: text.as_bytes(), at: 0 }, Span::default());
    if cursor.take(b"[") {
        receiver.std_table_open(nowhere, error);
        cursor.run(is_of_key)?;
        cursor.take(b"]").then(|| receiver.std_table_close(nowhere, error))?;
        cursor.end_line()?;
    }
    while cursor.at < text.len() {
        receiver.simple_key(cursor.run(is_of_key)?, None, error);
        cursor.take(b" = ").then_some(())?;
        if cursor.take(b"[") {
            receiver.array_open(nowhere, error).then_some(())?;
            loop {
                cursor.scalar(receiver, error)?;
                if !cursor.take(b", ") {
                    break;
                }
            }
            cursor.take(b"]").then(|| receiver.array_close(nowhere, error))?;
        } else {
            cursor.scalar(receiver, error)?;
        }
        cursor.end_line()?;
    }
    Some(())
}

fn is_of_key(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl PlainParser<'_> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, marks: &[u8; N]) -> bool {
        let is_next = self.text[self.at..].first_chunk() == Some(marks);
        self.at += if is_next { N } else { 0 };
        is_next
    }

    /// Consumes the bytes that match `is_of_it` and returns their span, or `None` if there are none.
    #[inline(always)]
    fn run(&mut self, is_of_it: impl Fn(u8) -> bool) -> Option<Span> {
        let start = self.at;
        self.at += self.text[start..].iter().take_while(|&&byte| is_of_it(byte)).count();
        (self.at > start).then(|| Span::new_unchecked(start, self.at))
    }

    /// Advances to the next quote or control character. Most strings are one action, and fit in one SIMD vector.
    #[inline(always)]
    fn skip_string(&mut self) {
        while let Some(&bytes) = self.text[self.at..].first_chunk() {
            let bytes = u8x16::from_array(bytes);
            let ends = bytes.simd_eq(u8x16::splat(b'\'')) | bytes.min(u8x16::splat(b' ' - 1)).simd_eq(bytes);
            let length = (ends.to_bitmask() | 1 << 16).trailing_zeros();
            self.at += length as usize;
            if length < 16 {
                return;
            }
        }
        self.run(|byte| byte != b'\'' && byte >= b' ');
    }

    #[inline(always)]
    fn end_line(&mut self) -> Option<()> {
        (self.run(|byte| matches!(byte, b'\n' | b'\r')).is_some() || self.at == self.text.len()).then_some(())
    }

    #[inline(always)]
    fn scalar(&mut self, receiver: &mut impl EventReceiver, error: &mut dyn ErrorSink) -> Option<()> {
        let start = self.at;
        let encoding = if self.take(b"'") {
            self.skip_string();
            // Three quotes begin a multi-line string. It is rejected later, since no separator follows the
            // second quote.
            self.take(b"'").then_some(Some(Encoding::LiteralString))?
        } else {
            self.run(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b':' | b'-'))
                .map(|_| None)?
        };
        receiver.scalar(Span::new_unchecked(start, self.at), encoding, error);
        Some(())
    }
}
