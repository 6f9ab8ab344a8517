//! The values of flags that name one of the library's choices, each with its line of help.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

type Choices = &'static [(&'static str, &'static str)];

pub const RULES: Choices = &[
    ("ace-high", "The contest's: A-2-3-4-5 is no straight"),
    ("standard", "A-2-3-4-5 is the lowest straight"),
    ("short-deck", "Six to ace; a flush beats a full house"),
    ("ace-to-five", "Lowball; the ace is low, and straights and flushes do not count"),
    ("deuce-to-seven", "Lowball; the order of ace-high, reversed"),
];
pub const FORMAT: Choices =
    &[("text", "For people"), ("csv", "With a header"), ("json", "One object a line")];
pub const ON_ERROR: Choices = &[
    ("stop", "Write every result before it, then fail"),
    ("mark", "Write `Error.` in its place and go on"),
    ("skip", "Write nothing for it and go on"),
];
pub const NOTATION: Choices = &[
    ("cards", "Rank then suit, as in As or 10h"),
    ("uci", "The UCI Poker Hand table: five pairs of suit (1-4) and rank (1-13), then perhaps a label"),
    ("ids", "The numbers 0 to 51: four times the rank from two, plus the suit in the order cdhs"),
    ("suit-first", "Suit then rank, as in SA or H10"),
];
pub const EACH: Choices = &[
    ("hand", "Each hand of the first seat, in hold'em or Omaha"),
    ("card", "Each card that may come next, on a flop or a turn"),
];
pub const STREET: Choices =
    &[("preflop", "No board"), ("flop", "Three cards"), ("turn", "Four cards"), ("river", "Five cards")];
pub const ROLE: Choices = &[
    ("judge", "A verdict for each line of two five-card hands"),
    ("showdown", "The winning seats of each deal"),
    ("rank", "A category or a number for each hand"),
];
pub const FULL_HOUSE: Choices = &[
    ("ranks", "Three of one rank and two of another"),
    ("suits", "Three of one suit and two of another, as one wording of the exercise has it"),
];

/// Returns a parser that reads a choice by its serde name, as the Python package does.
pub fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    choices: Choices,
) -> impl TypedValueParser<Value = T> {
    let values = choices.iter().map(|&(name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values)
        .try_map(|name| -> Result<T, value::Error> { T::deserialize(name.into_deserializer()) })
}

/// Returns the name of the library's default choice.
pub fn default<T: DeserializeOwned + Default + PartialEq>(choices: Choices) -> Option<&'static str> {
    let is_default =
        |name: &&str| T::deserialize(name.into_deserializer()) == Ok::<_, value::Error>(T::default());
    choices.iter().map(|&(name, _)| name).find(is_default)
}

pub const SETTLE_FORMAT: Choices =
    &[FORMAT[0], FORMAT[1], FORMAT[2], ("phh", "The open Poker Hand History format")];
pub const ROWS: Choices = &[
    ("hand", "With a list for its players"),
    ("player", "With position, cards, result and style of play"),
    ("action", "Each post, bet and fold"),
];
pub const BY: Choices = &[("player", ""), ("position", ""), ("stakes", ""), ("day", ""), ("tournament", "")];
