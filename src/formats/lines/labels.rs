//! Labels before hands, such as `Hero:` and `Player 2:`, and the keys of JSON.

use std::ops::Range;

use itertools::Itertools;

use super::likeness;
use super::notation::count_cards;
use crate::formats::tables::seat_of_label;
use crate::formats::{Fault, Notation};

const LONGEST: usize = 48;

#[derive(Clone)]
pub struct Label {
    /// In the line.
    pub name: Range<usize>,
    /// How many cards came before it.
    pub place: usize,
}

/// The start of a text, as a label.
pub struct Leading {
    pub name_length: usize,
    /// With its colon.
    pub length: usize,
    pub ends_a_quote: bool,
}

/// What a label stands before.
#[derive(PartialEq, Eq)]
pub enum LabelRole {
    Seat,
    /// All of them, in the lists of JSON.
    Seats,
    Board,
    /// The turn or the river, with the number of board cards before it. Two players may well be called River and
    /// Sky, so this is a seat unless it follows the board.
    LaterStreet(usize),
    /// Cards that nobody holds.
    OutOfPlay,
}

/// A name must not swallow what was meant as a card.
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
    // `Community cards`, but not `Table 2` or `River Phoenix`.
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

/// Whether the seats' labels put the second of two first. They must differ, and stand one before each seat.
pub fn are_reversed(labels: &[Label], line: &[u8]) -> Result<bool, Fault> {
    let names = labels
        .iter()
        .map(|label| String::from_utf8_lossy(&line[label.name.clone()]).to_lowercase())
        .collect_vec();
    let numbers = names.iter().map(|name| seat_of_label(name, &names)).collect_vec();
    let is_one_each = labels[0].place == 0 && labels.iter().map(|label| label.place).all_unique();
    // Beside a name, `Mr White` is one too.
    let is_plain = |name: &String| name == "black" || name == "white" || name.ends_with(['1', '2']);
    match numbers[..] {
        _ if !is_one_each || !names.iter().all_unique() => Err(Fault::Labels),
        // `Seat 5` and `Seat 3` are only names.
        [Some(first), Some(second)] => Ok(first > second && first <= 2),
        [Some(2), None] => Ok(is_plain(&names[0])),
        [None, Some(1)] => Ok(is_plain(&names[1])),
        _ if numbers.iter().flatten().is_sorted() => Ok(false),
        _ => Err(Fault::LabelsOutOfOrder),
    }
}
