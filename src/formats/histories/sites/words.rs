//! The small pieces of a line.

use super::super::cards::read_cards;
use super::super::spanning::find;
use super::super::{Amount, Cards};
use super::Cause;

/// Those that are not blank, without the space around them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let line;
        (line, rest) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len()));
        (!line.is_empty()).then(|| line.trim_ascii_end())
    })
}

/// The amount that `text` begins with, past any sign of a currency, and what follows it.
#[inline]
pub fn amount(text: &str) -> Result<(Amount, &str), Cause> {
    let is_of_sign = |byte: &u8| !byte.is_ascii() || byte.is_ascii_uppercase() || *byte == b'$';
    let figures = &text[text.bytes().take_while(is_of_sign).count()..];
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

/// Of a line that begins `Seat 3: `, with the rest of it.
#[inline]
pub fn seat_number(line: &str) -> Option<(u8, &str)> {
    let (number, rest) = number(line.strip_prefix("Seat ")?)?;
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
pub fn bracketed(text: &str) -> Result<[Cards; 2], Cause> {
    let (mut groups, mut rest) = ([Cards::new(), Cards::new()], text);
    while let Some(inside) = rest.trim_ascii_start().strip_prefix('[') {
        let (cards, after) = split_once(inside, b']').ok_or("expected ] after the cards")?;
        let [earlier, latest] = &mut groups;
        earlier.try_extend_from_slice(latest).or(Err("there are too many cards"))?;
        (*latest, rest) = (read_cards(cards.as_bytes()).map_err(|error| error.to_string())?, after);
    }
    Ok(groups)
}
