//! The small pieces of a line.

use wide::u8x16;

use super::super::cards::read_cards;
use super::super::spanning::find;
use super::super::{Amount, DealtCards};
use super::Cause;

/// The lines that are not blank, without the space around them. Lines are so short that a search for each would
/// cost more than finding every line end of a block at once.
pub fn lines(text: &str) -> TrimmedLines<'_> {
    TrimmedLines { text, start: 0, block_end: 0, ends: 0 }
}

pub struct TrimmedLines<'a> {
    text: &'a str,
    /// Where the next line starts.
    start: usize,
    block_end: usize,
    /// A bit for each line end that is left in the block before `block_end`.
    ends: u64,
}

impl<'a> Iterator for TrimmedLines<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        const BLOCK: usize = 64;
        while self.start < self.text.len() {
            while self.ends == 0 {
                let rest = &self.text.as_bytes()[self.block_end..];
                self.ends = rest.first_chunk::<BLOCK>().map_or_else(|| last_line_ends(rest), line_ends);
                self.block_end += BLOCK;
            }
            let end = self.block_end - BLOCK + self.ends.trailing_zeros() as usize;
            let line = self.text[self.start..end].trim_ascii();
            (self.start, self.ends) = (end + 1, self.ends & (self.ends - 1));
            if !line.is_empty() {
                return Some(line);
            }
        }
        None
    }
}

fn last_line_ends(rest: &[u8]) -> u64 {
    let mut block = [b'\n'; 64];
    block[..rest.len()].copy_from_slice(rest);
    line_ends(&block)
}

/// A bit for each CR and LF.
#[inline(always)]
fn line_ends(block: &[u8; 64]) -> u64 {
    block.as_chunks().0.iter().rfold(0, |ends, &bytes| {
        let is = |end| u8x16::from_array(bytes).simd_eq(u8x16::splat(end));
        ends << 16 | u64::from((is(b'\n') | is(b'\r')).to_bitmask())
    })
}

/// A player's name, with its first bytes as a number, so that most lines are matched in one comparison.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PlayerName<'a> {
    head: u64,
    mask: u64,
    pub text: &'a str,
}

/// The first eight bytes, or as many as there are.
#[inline(always)]
pub fn head(text: &str) -> u64 {
    let short = || text.bytes().rfold(0, |head, byte| head << 8 | u64::from(byte));
    text.as_bytes().first_chunk().map_or_else(short, |&bytes| u64::from_le_bytes(bytes))
}

impl<'a> PlayerName<'a> {
    #[inline]
    pub fn new(text: &'a str) -> PlayerName<'a> {
        PlayerName {
            text,
            head: head(text),
            mask: u64::MAX.checked_shl(8 * text.len().min(8) as u32).map_or(u64::MAX, |rest| !rest),
        }
    }

    /// Whether the name may begin a line with this [`head`].
    #[inline(always)]
    pub fn may_begin(&self, head: u64) -> bool {
        head & self.mask == self.head
    }

    /// What follows the name, if it is the first word of a line that it may begin.
    #[inline(always)]
    pub fn rest_of<'t>(&self, line: &'t str) -> Option<&'t str> {
        let (start, rest) = line.split_at_checked(self.text.len())?;
        (matches!(rest.as_bytes(), [] | [b':' | b' ', ..]) && (start.len() <= 8 || start == self.text))
            .then_some(rest)
    }
}

/// A no-break space between digits groups thousands, and any other is an ordinary space.
#[cold]
pub fn with_plain_spaces(text: &str) -> String {
    let mut parts = text.split(NO_BREAK_SPACES);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| {
        let is_in_number = plain.ends_with(|c: char| c.is_ascii_digit())
            && part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        plain + if is_in_number { "," } else { " " } + part
    })
}

pub const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// Whether two runs of ASCII are the same in either case. For a literal, this compiles to a few wide comparisons.
#[inline(always)]
fn is_same(text: &[u8], words: &str) -> bool {
    text.iter().zip(words.bytes()).fold(0, |unlike, (&ours, theirs)| unlike | ours ^ theirs) & !0x20 == 0
}

/// What follows `words`, if the text begins with them in either case. Some exports write in capitals.
#[inline(always)]
pub fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    is_same(text.as_bytes().get(..words.len())?, words).then(|| text.get(words.len()..))?
}

#[inline(always)]
pub fn begins(text: &str, words: &str) -> bool {
    after(text, words).is_some()
}

#[inline(always)]
pub fn ends(text: &str, words: &str) -> bool {
    text.len().checked_sub(words.len()).is_some_and(|start| is_same(&text.as_bytes()[start..], words))
}

#[inline(always)]
pub fn has(text: &str, words: &str) -> bool {
    text.as_bytes().windows(words.len()).any(|run| is_same(run, words))
}

/// The sign of a currency that `text` begins with, such as `$`, `HK$` or `Rs.`, and what follows it.
#[inline]
pub fn currency_sign(text: &str) -> (&str, &str) {
    let length = match text.as_bytes() {
        [b'0'..=b'9', ..] => 0,
        [b'$', b'0'..=b'9', ..] => 1,
        [0xe2, 0x82, _, b'0'..=b'9', ..] => '€'.len_utf8(),
        _ => return longer_sign(text),
    };
    text.split_at(length)
}

fn longer_sign(text: &str) -> (&str, &str) {
    let is_of_sign = |byte: &u8| !byte.is_ascii() || byte.is_ascii_uppercase() || *byte == b'$';
    let word = ["Rs.", "Rs", "Rp", "kr.", "kr"].into_iter().find(|word| begins(text, word));
    let (sign, rest) =
        text.split_at(word.map_or_else(|| text.bytes().take_while(is_of_sign).count(), str::len));
    let may_have_space = word.is_some() || !sign.bytes().all(|byte| byte.is_ascii_uppercase());
    (sign, rest.strip_prefix(' ').filter(|_| may_have_space).unwrap_or(rest))
}

/// The amount that `text` begins with, past any sign of a currency, and what follows it.
#[inline(always)]
pub fn amount(text: &str) -> Result<(Amount, &str), Cause> {
    let (_, figures) = currency_sign(text);
    usual_amount(figures).map_or_else(|| any_amount(figures), Ok)
}

/// Reads whole chips, or dollars and cents, in one pass.
#[inline(always)]
fn usual_amount(figures: &str) -> Option<(Amount, &str)> {
    let (mut whole, mut length) = (0, 0);
    for digit in figures.bytes().take(9).take_while(u8::is_ascii_digit) {
        (whole, length) = (10 * whole + i64::from(digit - b'0'), length + 1);
    }
    let (cents, end) = match figures.as_bytes()[length..] {
        [b'.', tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => {
            (10 * (tens - b'0') + (ones - b'0'), length + 3)
        }
        _ => (0, length),
    };
    let rest = figures.get(end..)?;
    let is_whole = length > 0 && matches!(rest.as_bytes(), [] | [b' ' | b')', ..]);
    is_whole.then_some((Amount((100 * whole + i64::from(cents)) * Amount::CENT.0), rest))
}

fn any_amount(figures: &str) -> Result<(Amount, &str), Cause> {
    let length = figures.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')).count();
    // A sentence may go on, or end, right after it.
    let length = length - usize::from(matches!(figures.as_bytes()[..length], [.., b'.' | b',']));
    let (figures, rest) = figures.split_at(length);
    if figures.is_empty() || rest.starts_with(|next: char| next.is_ascii_alphabetic()) {
        return Err("expected an amount".into());
    }
    Ok((Amount::read(figures.as_bytes()).map_err(|error| error.to_string())?, rest))
}

/// The small whole number that `text` begins with, and what follows it.
#[inline]
pub fn number(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// The number of a line that begins `Seat 3: `, with the rest of the line.
#[inline]
pub fn seat_number(line: &str) -> Option<(u8, &str)> {
    let (number, rest) = number(after(line, "Seat ")?)?;
    Some((number, rest.strip_prefix(':')?.trim_ascii_start()))
}

#[inline(always)]
pub fn split_once(text: &str, mark: u8) -> Option<(&str, &str)> {
    find(text.as_bytes(), mark).map(|at| (&text[..at], &text[at + 1..]))
}

pub fn after_last(text: &str, mark: u8) -> Option<&str> {
    memchr::memrchr(mark, text.as_bytes()).map(|at| &text[at + 1..])
}

/// The cards in the one or two pairs of brackets that `text` begins with: those from before, and the new ones.
pub fn bracketed(text: &str) -> Result<[DealtCards; 2], Cause> {
    let (mut groups, mut rest) = ([DealtCards::new(), DealtCards::new()], text);
    while let Some(inside) = rest.trim_ascii_start().strip_prefix('[') {
        let (cards, after) = split_once(inside, b']').ok_or("expected ] after the cards")?;
        let [earlier, latest] = &mut groups;
        earlier.try_extend_from_slice(latest).or(Err("there are too many cards"))?;
        (*latest, rest) = (read_cards(cards.as_bytes()).map_err(|error| error.to_string())?, after);
    }
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use super::{any_amount, usual_amount};

    #[test]
    fn the_usual_amounts_are_read_as_any_other() {
        let (mut random, mut usual) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..200_000 {
            let text: String = (0..random.usize(..15))
                .filter_map(|_| random.choice(b"00112599., )k"))
                .map(|&byte| char::from(byte))
                .collect();
            if let Some(read) = usual_amount(&text) {
                assert_eq!(Ok(read), any_amount(&text), "{text}");
                usual += 1;
            }
        }
        assert!(usual > 10_000);
    }
}
