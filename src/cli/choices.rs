//! The values of flags that name one of the library's choices.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

type Choices = &'static [&'static str];

pub const RULES: Choices = &["ace-high", "standard", "short-deck", "ace-to-five", "deuce-to-seven"];
pub const FORMAT: Choices = &["text", "csv", "json"];
pub const SETTLE_FORMAT: Choices = &["text", "csv", "json", "phh"];
pub const ON_ERROR: Choices = &["stop", "mark", "skip"];
pub const NOTATION: Choices = &["cards", "uci", "ids", "suit-first"];
pub const EACH: Choices = &["hand", "card"];
pub const STREET: Choices = &["preflop", "flop", "turn", "river"];
pub const ROLE: Choices = &["judge", "showdown", "rank"];
pub const FULL_HOUSE: Choices = &["ranks", "suits"];
pub const ROWS: Choices = &["hand", "player", "action"];
pub const BY: Choices = &["player", "position", "stakes", "day", "tournament"];

/// Returns a parser that reads a choice by its serde name, as the Python package does.
pub fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    choices: Choices,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices)
        .try_map(|name| -> Result<T, value::Error> { T::deserialize(name.into_deserializer()) })
}

/// Returns the name of the library's default choice.
pub fn default<T: DeserializeOwned + Default + PartialEq>(choices: Choices) -> Option<&'static str> {
    let is_default =
        |name: &&str| T::deserialize(name.into_deserializer()) == Ok::<_, value::Error>(T::default());
    choices.iter().copied().find(is_default)
}
