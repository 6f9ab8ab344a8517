//! Parses rows of the UCI Poker Hand table: five pairs of suit and rank, then an optional label.

use std::ops::Range;

use croupier_core::cards::{Card, Rank, Suit};
use croupier_core::quote::excerpt;

use super::Fault;
use super::lines::LineCards;

const SUITS: [Suit; 4] = [Suit::Hearts, Suit::Spades, Suit::Diamonds, Suit::Clubs];

fn trimmed(mut field: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'"' | b'\'', rest @ ..] | [rest @ .., b' ' | b'\t' | b'"' | b'\''] = field {
        field = rest;
    }
    field
}

/// Parses an integer of one or two digits, which a spreadsheet may have written as `10.0`.
fn number(field: &[u8]) -> Option<usize> {
    let (digits, fraction) =
        field.split_at(field.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(field.len()));
    let is_whole =
        matches!(fraction, [] | [b'.' | b',', ..]) && fraction.iter().skip(1).all(|&digit| digit == b'0');
    (is_whole && digits.len() <= 2)
        .then(|| digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0')))
}

pub fn read(line: &[u8], fields: &[Range<usize>], found: &mut LineCards) -> Result<(), Fault> {
    let field = |index: usize| trimmed(&line[fields[index].clone()]);
    let filled = (0..fields.len()).rfind(|&index| !field(index).is_empty()).map_or(0, |last| last + 1);
    if !matches!(filled, 10 | 11) {
        return Err(Fault::UciFields(filled));
    }
    for pair in 0..5 {
        let (suit, rank) = (field(2 * pair), field(2 * pair + 1));
        let Some(suit @ 1..=4) = number(suit) else { return Err(Fault::UciSuit(excerpt(suit))) };
        let Some(rank @ 1..=13) = number(rank) else { return Err(Fault::UciRank(excerpt(rank))) };
        found.push(Card::new(Rank::ALL[(rank + 11) % 13], SUITS[suit - 1]), 0)?;
    }
    found.is_narrow = false;
    Ok(())
}
