//! Helpers that split text into lines and parse the names, words, amounts and cards in them.

use wide::u8x16;

use super::super::cards::read_cards;
use super::super::spanning::find;
use super::super::{Amount, DealtCards};
use super::Cause;

/// Returns the non-blank lines of `text`, trimmed. Lines are so short that finding every line end in a 64-byte
/// block at once is cheaper than searching for each.
pub fn lines(text: &str) -> TrimmedLines<'_> {
    TrimmedLines { text, start: 0, block_end: 0, ends: 0 }
}

pub struct TrimmedLines<'a> {
    text: &'a str,
    /// The offset at which the next line starts.
    start: usize,
    block_end: usize,
    /// A bit mask of the line ends that remain in the block that ends at `block_end`.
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

/// Returns a bit mask of the CR and LF bytes in `block`.
#[inline(always)]
fn line_ends(block: &[u8; 64]) -> u64 {
    block.as_chunks().0.iter().rfold(0, |ends, &bytes| {
        let is = |end| u8x16::from_array(bytes).simd_eq(u8x16::splat(end));
        ends << 16 | u64::from((is(b'\n') | is(b'\r')).to_bitmask())
    })
}

/// A player's name, with its first eight bytes packed into an integer so that most lines match in one comparison.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PlayerName<'a> {
    head: u64,
    mask: u64,
    pub text: &'a str,
}

/// Packs the first eight bytes of `text` into an integer, padded with zeros if there are fewer.
#[inline(always)]
fn head(text: &str) -> u64 {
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

    /// Returns whether a line with this [`head`] may begin with the name.
    #[inline(always)]
    fn may_begin(&self, head: u64) -> bool {
        head & self.mask == self.head
    }

    /// Returns the text after the name, if `line` begins with the name as a whole word. The caller must have
    /// checked `may_begin`, because a short name is not compared again.
    #[inline(always)]
    fn rest_of<'t>(&self, line: &'t str) -> Option<&'t str> {
        let (start, rest) = line.split_at_checked(self.text.len())?;
        (matches!(rest.as_bytes(), [] | [b':' | b' ', ..]) && (start.len() <= 8 || start == self.text))
            .then_some(rest)
    }
}

/// Returns the index of the name that `text` begins with, and the rest of `text`. The name must end at a word
/// boundary, and the longest match wins.
#[inline(always)]
pub fn longest_name<'t>(names: &[PlayerName<'_>], text: &'t str) -> Option<(usize, &'t str)> {
    let head = head(text);
    let mut candidates = names.iter().rfold(0u32, |seats, name| seats << 1 | u32::from(name.may_begin(head)));
    let mut found: Option<(usize, &str)> = None;
    while candidates != 0 {
        let seat = candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        if let Some(rest) = names[seat].rest_of(text)
            && found.is_none_or(|(_, longer)| rest.len() < longer.len())
        {
            found = Some((seat, rest));
        }
    }
    found
}

/// Replaces each no-break space with a comma if it separates thousands, and with an ordinary space otherwise.
#[cold]
pub fn without_no_break_spaces(text: &str) -> String {
    let mut parts = text.split(NO_BREAK_SPACES);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| {
        let is_in_number = plain.ends_with(|c: char| c.is_ascii_digit())
            && part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        plain + if is_in_number { "," } else { " " } + part
    })
}

pub const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// Compares two ASCII strings, ignoring case. For a literal, this compiles to a few wide comparisons.
#[inline(always)]
fn is_same(text: &[u8], words: &str) -> bool {
    text.iter().zip(words.bytes()).fold(0, |unlike, (&ours, theirs)| unlike | ours ^ theirs) & !0x20 == 0
}

/// Strips the prefix `words` from `text`, ignoring case because some exports are in capitals.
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

/// Splits `text` into its leading currency symbol, such as `$`, `HK$` or `Rs.`, and the rest.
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

/// Parses the amount at the start of `text`, after any currency symbol. Returns the amount and the rest.
#[inline(always)]
pub fn amount(text: &str) -> Result<(Amount, &str), Cause> {
    let (_, figures) = currency_sign(text);
    usual_amount(figures).map_or_else(|| any_amount(figures), Ok)
}

/// Parses the common forms, whole chips or dollars and cents, in one pass.
#[inline(always)]
fn usual_amount(figures: &str) -> Option<(Amount, &str)> {
    let (chips, length) = leading_figures(figures.as_bytes());
    let rest = figures.get(length..)?;
    let is_whole =
        matches!(figures.as_bytes(), [b'0'..=b'9', ..]) && matches!(rest.as_bytes(), [] | [b' ' | b')', ..]);
    is_whole.then_some((chips, rest))
}

/// Parses up to nine digits, and two decimals if they follow. Returns the amount and its length.
#[inline(always)]
fn leading_figures(text: &[u8]) -> (Amount, usize) {
    let (mut whole, mut length) = (0, 0);
    for digit in text.iter().take(9).take_while(|byte| byte.is_ascii_digit()) {
        (whole, length) = (10 * whole + i64::from(digit - b'0'), length + 1);
    }
    let (cents, end) = match text[length..] {
        [b'.', tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => {
            (10 * (tens - b'0') + (ones - b'0'), length + 3)
        }
        _ => (0, length),
    };
    (Amount((100 * whole + i64::from(cents)) * Amount::CENT.0), end)
}

fn any_amount(figures: &str) -> Result<(Amount, &str), Cause> {
    let length = figures.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')).count();
    // A trailing period or comma is punctuation, not part of the amount.
    let length = length - usize::from(matches!(figures.as_bytes()[..length], [.., b'.' | b',']));
    let (figures, rest) = figures.split_at(length);
    if figures.is_empty() || rest.starts_with(|next: char| next.is_ascii_alphabetic()) {
        return Err("expected an amount".into());
    }
    Ok((Amount::read(figures.as_bytes()).map_err(|error| error.to_string())?, rest))
}

/// Searches for a literal in one short line. The standard library's searches take longer to set up than these take.
pub trait Around {
    /// Returns the text before and after the first `words`.
    fn around(&self, words: &str) -> Option<(&str, &str)>;

    fn around_last(&self, words: &str) -> Option<(&str, &str)>;
}

impl Around for str {
    #[inline(always)]
    fn around(&self, words: &str) -> Option<(&str, &str)> {
        let mut start = 0;
        while self.as_bytes().get(start..start + words.len())? != words.as_bytes() {
            start += 1;
        }
        Some((&self[..start], &self[start + words.len()..]))
    }

    #[inline(always)]
    fn around_last(&self, words: &str) -> Option<(&str, &str)> {
        let mut start = self.len().checked_sub(words.len())?;
        while &self.as_bytes()[start..start + words.len()] != words.as_bytes() {
            start = start.checked_sub(1)?;
        }
        Some((&self[..start], &self[start + words.len()..]))
    }
}

/// Parses the only amount in `text`, whatever surrounds it. It may have spaces between its thousands, or a decimal comma.
#[inline]
pub fn lone_amount(text: &str) -> Result<Amount, Cause> {
    let start = text.bytes().position(|byte| byte.is_ascii_digit()).ok_or("expected an amount")?;
    let (before, rest) = text.as_bytes().split_at(start);
    let (chips, length) = leading_figures(rest);
    let is_plain = |after: &[u8]| {
        !matches!(before, [.., b'-' | b'.']) && !matches!(after, [b'k' | b'K' | b'm' | b'M', ..])
    };
    match rest[length..].iter().rposition(u8::is_ascii_digit) {
        None if is_plain(&rest[length..]) => Ok(chips),
        Some(last) if is_plain(&rest[length + last + 1..]) => {
            separated_amount(&text[start..=start + length + last])
        }
        _ => Err("expected a plain amount".into()),
    }
}

fn separated_amount(figures: &str) -> Result<Amount, Cause> {
    Amount::read(figures.as_bytes()).or_else(|_| {
        let plain = match figures.rsplit_once(',') {
            Some((whole, cents)) if cents.len() <= 2 => format!("{}.{cents}", whole.replace('.', ",")),
            _ => figures.to_owned(),
        };
        Amount::read(plain.replace(char::is_whitespace, ",").as_bytes()).map_err(|error| error.to_string())
    })
}

/// Returns the size of the board after the street that `name` begins with.
pub fn street_size(name: &str) -> Option<usize> {
    [("FLOP", 3), ("TURN", 4), ("RIVER", 5)]
        .into_iter()
        .find(|(street, _)| begins(name, street))
        .map(|(_, size)| size)
}

/// Returns the digits that `text` begins with, after any spaces.
pub fn digits(text: &str) -> &str {
    let text = text.trim_ascii_start();
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// Parses the cards in the first brackets of `text`. There are none if it has no brackets.
pub fn cards_in(text: &str) -> Result<DealtCards, Cause> {
    bracketed(find(text.as_bytes(), b'[').map_or("", |open| &text[open..])).map(|[_, cards]| cards)
}

/// Parses the small integer at the start of `text`, and returns it with the rest.
#[inline]
pub fn number(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// Parses a prefix such as `Seat 3: `, and returns the seat number and the rest of the line.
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

/// Parses the one or two bracketed groups of cards at the start of `text`. Returns the earlier cards and the
/// new cards, which are the last group.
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
