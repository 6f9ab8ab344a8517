//! Parses the labels before hands, such as `Hero:`, `Player 2:` and JSON keys.

use std::ops::Range;

use itertools::Itertools;

use super::likeness;
use super::notation::count_cards;
use crate::formats::tables::seat_of_label;
use crate::formats::{Fault, Notation};

const LONGEST: usize = 48;

#[derive(Clone)]
pub struct Label {
    /// The byte range of the label's name in the line.
    pub name: Range<usize>,
    /// The number of cards before the label.
    pub place: usize,
}

/// A label found at the start of some text.
pub struct Leading {
    pub name_length: usize,
    /// The length of the label in bytes, including its colon.
    pub length: usize,
    pub ends_a_quote: bool,
}

/// The kind of cards that a label introduces.
#[derive(PartialEq, Eq)]
pub enum LabelRole {
    Seat,
    /// All the seats, as JSON lists.
    Seats,
    Board,
    /// The turn or the river, with the number of board cards before it. A player may be named River, so this
    /// counts as a seat unless it follows the board.
    LaterStreet(usize),
    /// Cards that nobody holds.
    OutOfPlay,
}

/// Parses the label at the start of `text`. It rejects a name that includes what was probably meant as a card.
pub fn leading(text: &[u8], notation: Notation) -> Option<Leading> {
    let colon = memchr::memchr(b':', &text[..text.len().min(LONGEST)])?;
    let whole = str::from_utf8(&text[..colon]).ok()?.trim_end();
    let name = whole.strip_suffix(['"', '\'']).unwrap_or(whole);
    let (earlier, last) = name.rsplit_once(' ').unwrap_or(("", name));
    let is_cards = |word: &str| count_cards(word.as_bytes(), notation).is_some();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || " _-.'#".contains(c))
        && !earlier.split_whitespace().any(|word| is_cards(word) || likeness::is_like_data(word))
        && (notation == Notation::Ids || !is_cards(last));
    is_name.then_some(Leading { name_length: name.len(), length: colon + 1, ends_a_quote: name != whole })
}

pub fn role(name: &[u8]) -> LabelRole {
    // The whole name must match, so `Community cards` is the board, but `Table 2` and `River Phoenix` are seats.
    let name = name.to_ascii_lowercase();
    let stem = name.strip_suffix(b"cards").or(name.strip_suffix(b"card")).unwrap_or(&name);
    let stem = stem.strip_suffix(b"_").unwrap_or(stem).trim_ascii_end();
    let is = |words: &[&str]| words.iter().any(|word| stem == word.as_bytes());
    match () {
        () if is(&["seats"]) => LabelRole::Seats,
        () if is(&["board", "flop", "community", "table", "common", "shared"]) => LabelRole::Board,
        () if is(&["turn"]) => LabelRole::LaterStreet(3),
        () if is(&["river"]) => LabelRole::LaterStreet(4),
        () if is(&["dead", "burn", "burned", "burnt", "muck", "mucked", "deck", "discard", "discards"]) => {
            LabelRole::OutOfPlay
        }
        () => LabelRole::Seat,
    }
}

/// Returns whether the labels list two seats in reverse order. It fails unless the labels are distinct and
/// there is one before each seat.
pub fn are_reversed(labels: &[Label], line: &[u8]) -> Result<bool, Fault> {
    let names = labels
        .iter()
        .map(|label| String::from_utf8_lossy(&line[label.name.clone()]).to_lowercase())
        .collect_vec();
    let numbers = names.iter().map(|name| seat_of_label(name, &names)).collect_vec();
    let is_one_each = labels[0].place == 0 && labels.iter().map(|label| label.place).all_unique();
    // If the other label is a personal name, `Mr White` is one too. Only a plain colour or number gives the order.
    let is_plain = |name: &String| name == "black" || name == "white" || name.ends_with(['1', '2']);
    match numbers[..] {
        _ if !is_one_each || !names.iter().all_unique() => Err(Fault::Labels),
        // Seats numbered above 2 are never swapped: `Seat 5` and `Seat 3` are treated as plain names.
        [Some(first), Some(second)] => Ok(first > second && first <= 2),
        [Some(2), None] => Ok(is_plain(&names[0])),
        [None, Some(1)] => Ok(is_plain(&names[1])),
        _ if numbers.iter().flatten().is_sorted() => Ok(false),
        _ => Err(Fault::LabelsOutOfOrder),
    }
}
