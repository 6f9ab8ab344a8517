//! Makes many small writes into space whose size was checked once.

use std::fmt::Display;
use std::io::Write;

use super::Buffer;

/// The most bytes that are written through one cursor. A record of 32 seats takes about half of this.
const LONGEST: usize = 4096;
/// The most bytes in a single write.
const WIDEST: usize = 32;

/// A lookup table of the four ASCII digits of each number below 10,000.
static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let mut table = [[0; 4]; 10_000];
    let mut number = 0;
    while number < 10_000 {
        let [a, b, c, d] = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
        table[number] = [b'0' + a as u8, b'0' + b as u8, b'0' + c as u8, b'0' + d as u8];
        number += 1;
    }
    table
};

/// Where the bytes of a record go: a [`Cursor`] if it is sure to be short, and otherwise a [`Buffer`].
pub trait Sink {
    /// Appends the first `count` bytes of `padded`.
    fn push_part(&mut self, padded: &[u8], count: usize);

    fn push_display(&mut self, value: impl Display);

    fn push_decimal(&mut self, number: u64);

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        self.push_part(bytes, bytes.len());
    }
}

impl Sink for &mut Buffer {
    #[inline(always)]
    fn push_part(&mut self, padded: &[u8], count: usize) {
        Buffer::push(self, &padded[..count]);
    }

    fn push_display(&mut self, value: impl Display) {
        Buffer::push_display(self, value);
    }

    #[inline]
    fn push_decimal(&mut self, number: u64) {
        let mut cursor = Cursor::new(self.room(Cursor::ROOM));
        cursor.push_decimal(number);
        let length = cursor.length;
        self.keep(length);
    }
}

pub struct Cursor<'a> {
    room: &'a mut [u8; Cursor::ROOM],
    pub length: usize,
}

impl<'a> Cursor<'a> {
    pub const ROOM: usize = LONGEST + WIDEST;

    /// Creates a cursor at the start of `room`, which must have at least [`Cursor::ROOM`] bytes.
    #[inline(always)]
    pub fn new(room: &'a mut [u8]) -> Cursor<'a> {
        Cursor { room: room.first_chunk_mut().expect("the caller made room"), length: 0 }
    }
}

impl Sink for Cursor<'_> {
    /// Copies all of `padded`, which is quick if its length is a constant, and keeps `count` bytes.
    #[inline(always)]
    fn push_part(&mut self, padded: &[u8], count: usize) {
        debug_assert!(self.length < LONGEST);
        // The modulo never changes the index, but lets the compiler drop the bounds check.
        self.room[self.length % LONGEST..][..padded.len()].copy_from_slice(padded);
        self.length += count;
    }

    #[inline(always)]
    fn push_display(&mut self, value: impl Display) {
        let mut rest = &mut self.room[self.length..];
        write!(rest, "{value}").expect("the program's own words are short");
        self.length = Cursor::ROOM - rest.len();
    }

    #[inline(always)]
    fn push_decimal(&mut self, number: u64) {
        let four = |digits: u64| &FOUR_DIGITS[digits as usize];
        match number {
            // Scores have eight to ten digits, and all take this one branch.
            10_000_000..=0xffff_ffff => {
                let number = number as u32;
                self.push_without_leading_zeros(*four((number / 100_000_000).into()));
                self.push(four((number / 10_000 % 10_000).into()));
                self.push(four((number % 10_000).into()));
            }
            10_000..10_000_000 => {
                self.push_without_leading_zeros(*four(number / 10_000));
                self.push(four(number % 10_000));
            }
            1..10_000 => self.push_without_leading_zeros(*four(number)),
            _ => self.push_display(number),
        }
    }
}

impl Cursor<'_> {
    #[inline(always)]
    fn push_without_leading_zeros(&mut self, digits: [u8; 4]) {
        let digits = u64::from(u32::from_le_bytes(digits));
        let values = digits ^ u64::from_le_bytes(*b"00000000");
        let zeros = values.trailing_zeros() / 8;
        self.push_part(&(digits >> (8 * zeros)).to_le_bytes(), 4 - zeros as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::{Cursor, Sink};

    #[test]
    fn decimals_are_those_of_the_standard_library() {
        let edges = (0..20)
            .map(|power| 10u64.pow(power))
            .chain([1 << 32])
            .flat_map(|edge| [edge - 1, edge, edge + 1]);
        let repeated = (0..10_000)
            .flat_map(|four| [four, four * 1_001, four * 10_001, four * 400_001, four * 1_000_100_010_001]);
        let mut room = [0; Cursor::ROOM];
        for number in repeated.chain(edges).chain([u64::MAX]) {
            let mut cursor = Cursor::new(&mut room);
            cursor.push_decimal(number);
            assert_eq!(cursor.room[..cursor.length], *number.to_string().as_bytes());
        }
    }
}
