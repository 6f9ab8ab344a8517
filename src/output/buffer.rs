use std::fmt::{self, Write};
use std::ops::Deref;

/// Output being built. Unlike a `Vec`, it lends the bytes past its end without clearing them
/// each time, so that writers can use wide stores and keep only what they need.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    /// The next `count` bytes, holding anything. [`Buffer::keep`] adds some of them.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> &mut [u8] {
        if self.bytes.len() - self.length < count {
            self.bytes = grown(std::mem::take(&mut self.bytes), self.length + count);
        }
        &mut self.bytes[self.length..][..count]
    }

    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.length += count;
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.keep(bytes.len());
    }

    pub fn push_display(&mut self, value: impl fmt::Display) {
        write!(self, "{value}").expect("a buffer takes any write");
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl Write for Buffer {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}

/// Many small writes to a [`Buffer`], whose place and end stay in registers until this is dropped.
pub struct Cursor<'a> {
    home: &'a mut Buffer,
    bytes: Vec<u8>,
    length: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn new(home: &'a mut Buffer) -> Cursor<'a> {
        Cursor { bytes: std::mem::take(&mut home.bytes), length: home.length, home }
    }

    /// Copies all of `padded`, which is quick if its length is a constant, and keeps `count` bytes.
    #[inline(always)]
    pub fn push_part(&mut self, padded: &[u8], count: usize) {
        let end = self.length + padded.len();
        if end > self.bytes.len() {
            self.bytes = grown(std::mem::take(&mut self.bytes), end);
        }
        self.bytes[self.length..end].copy_from_slice(padded);
        self.length += count;
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.push_part(bytes, bytes.len());
    }

    #[inline(always)]
    pub fn push_decimal(&mut self, number: u64) {
        const EIGHT_DIGITS: u64 = 100_000_000;
        const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);
        if number >= 100 * EIGHT_DIGITS {
            return self.push_display(number);
        }
        // Ten digits, a byte each. How many are leading zeros varies from score to score, so there is no branch on it.
        const LAST_DIGIT: u128 = 1 << (8 * 9);
        let (high, low) = (number / EIGHT_DIGITS, number % EIGHT_DIGITS);
        let first_two = (high / 10) | (high % 10) << 8;
        let digits = u128::from(first_two) | u128::from(eight_digits(low)) << 16;
        let leading_zeros = (digits | LAST_DIGIT).trailing_zeros() / 8;
        let text = (digits | ZEROS) >> (8 * leading_zeros);
        self.push_part(&text.to_le_bytes(), 10 - leading_zeros as usize);
    }

    #[inline(always)]
    pub fn push_display(&mut self, value: impl fmt::Display) {
        let mut buffer = Buffer { bytes: std::mem::take(&mut self.bytes), length: self.length };
        buffer.push_display(value);
        (self.bytes, self.length) = (buffer.bytes, buffer.length);
    }
}

impl Drop for Cursor<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        std::mem::swap(&mut self.home.bytes, &mut self.bytes);
        self.home.length = self.length;
    }
}

#[cold]
fn grown(mut bytes: Vec<u8>, length: usize) -> Vec<u8> {
    bytes.resize(length.next_multiple_of(4096), 0);
    bytes
}

/// The digits of a number below 10^8, a byte each, the first lowest. Each step halves every lane at once.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    // In lanes this small, a product and a shift divide exactly. The masks drop what spills from the next lane.
    let hundredths = |fours: u64| (fours * (1u64 << 20).div_ceil(100)) >> 20 & 0x0000_007f_0000_007f;
    let tenths = |twos: u64| (twos * (1u64 << 10).div_ceil(10)) >> 10 & 0x000f_000f_000f_000f;
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let twos = hundredths(fours) | (fours - 100 * hundredths(fours)) << 16;
    tenths(twos) | (twos - 10 * tenths(twos)) << 8
}

#[cfg(test)]
mod tests {
    use super::{Buffer, Cursor};

    #[test]
    fn decimals_are_those_of_the_standard_library() {
        let edges = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power), 10u64.pow(power) + 1]);
        let mut buffer = Buffer::default();
        for number in (0..10_000)
            .flat_map(|four| [four, four * 10_001, four * 1_000_001, four * 1_000_100_010_001])
            .chain(edges)
            .chain([u64::MAX])
        {
            buffer.clear();
            Cursor::new(&mut buffer).push_decimal(number);
            assert_eq!(*buffer, *number.to_string().as_bytes());
        }
    }
}
