//! Parses the notations in which a card is one word, and detects which notation a line uses.

use croupier_core::cards::sizes::HAND;
use croupier_core::cards::{Card, text};
use itertools::Itertools;

use super::LineCards;
use crate::formats::Notation;

/// Returns the card that `text` begins with, and its length in bytes.
#[inline(always)]
pub fn leading_card(text: &[u8], notation: Notation) -> Option<(Card, usize)> {
    match notation {
        Notation::Cards | Notation::Uci => text::leading_card(text),
        Notation::SuitFirst => text::leading_card_suit_first(text),
        Notation::Ids => leading_id(text),
    }
}

/// Parses the card id at the start of `text`. A spreadsheet may have written it as `37.0`.
fn leading_id(text: &[u8]) -> Option<(Card, usize)> {
    let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'.').count();
    let id = match *text[..length].strip_suffix(b".0").unwrap_or(&text[..length]) {
        [ones @ b'0'..=b'9'] => ones - b'0',
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => 10 * (tens - b'0') + (ones - b'0'),
        _ => return None,
    };
    Some((Card::from_id(id).ok()?, length))
}

/// Returns the number of cards in `word`, or `None` unless it consists only of cards.
pub fn count_cards(mut word: &[u8], notation: Notation) -> Option<usize> {
    let mut count = 0;
    while let Some((_, length)) = leading_card(word, notation) {
        (word, count) = (&word[length..], count + 1);
    }
    (word.is_empty() && count > 0).then_some(count)
}

/// Returns the notation that a line seems to use, if that differs from `asked`.
#[cold]
pub fn other(line: &[u8], asked: Notation) -> Option<Notation> {
    let reads_as = |notation| {
        let mut found = LineCards::default();
        found.clear(notation);
        found.read(line, 0..line.len()).is_ok() && found.ids().len() >= HAND.fewest
    };
    let text = String::from_utf8_lossy(line);
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse::<u8>().ok().filter(|&number| number < 52)).collect_vec();
    let is_uci_card = |pair: &[Option<u8>]| matches!(pair, [Some(1..=4), Some(1..=13)]);
    // Two extra fields are allowed, because a table may have a row number and a label.
    let ids = numbers.iter().flatten().count();
    let seeming = match () {
        () if numbers.len() <= 12 && numbers.windows(10).any(|row| row.chunks(2).all(is_uci_card)) => {
            Notation::Uci
        }
        () if asked != Notation::Uci
            && (ids >= HAND.fewest.max(numbers.len().saturating_sub(2)) || reads_as(Notation::Ids)) =>
        {
            Notation::Ids
        }
        () => [Notation::Cards, Notation::SuitFirst].into_iter().find(|&notation| reads_as(notation))?,
    };
    (seeming != asked).then_some(seeming)
}
