//! Serde support. A score serializes as its stable number, and cards, hands and names as their usual text.

use serde_core::de::Error;
use serde_core::ser::SerializeStruct;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cards::{Card, Hand, Rank, Suit};
use crate::game::{Game, Showdown};
use crate::quote::excerpt;
use crate::ranking::{Category, Rules, Score};

/// Implements `Serialize` and `Deserialize` by converting to and from a type that already implements them.
macro_rules! by_way_of {
    ($($type:ty as $plain:ty: $write:expr, $read:expr;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(<$plain>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

by_way_of! {
    Card as String: |card: Card| card.to_string(), |text: String| text.parse();
    Hand as String: |hand: Hand| hand.to_string(), |text: String| text.parse();
    Rules as String: Rules::name, |text: String| text.parse();
    Category as String: Category::name, |text| named(text, &Category::ALL, |category| category.name().into());
    Rank as String: rank_name, |text| named(text, &Rank::ALL, rank_name);
    Suit as String: suit_name, |text| named(text, &Suit::ALL, suit_name);
    Score as u32: u32::from, |bits| Score::from_bits(bits).ok_or_else(|| format!("{bits} is not a score"));
}

fn rank_name(rank: Rank) -> String {
    char::from(rank.letter()).into()
}

fn suit_name(suit: Suit) -> String {
    char::from(suit.letter()).into()
}

fn named<T: Copy>(text: String, all: &[T], name: fn(T) -> String) -> Result<T, String> {
    let found = all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text));
    let names = || all.iter().copied().map(name).collect::<Vec<_>>().join(", ");
    found.ok_or_else(|| format!("\"{}\" is not one of {}", excerpt(text.as_bytes()), names()))
}

/// A game serializes as its name only.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A showdown serializes like an output record of the `showdown` command, in which `winners` count from 1.
impl Serialize for Showdown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let categories = self.scores().map(|score| score.map(Score::category));
        let lows = Vec::from_iter(self.low_scores());
        let mut record = serializer.serialize_struct("Showdown", if lows.is_empty() { 5 } else { 7 })?;
        record.serialize_field("winners", &Vec::from_iter(self.winners().map(|seat| seat + 1)))?;
        record.serialize_field("categories", &Vec::from_iter(categories))?;
        record.serialize_field("scores", &Vec::from_iter(self.scores()))?;
        record.serialize_field("reason", &self.to_string())?;
        record.serialize_field("shares", &Vec::from_iter(self.shares()))?;
        if !lows.is_empty() {
            record
                .serialize_field("low_winners", &Vec::from_iter(self.low_winners().map(|seat| seat + 1)))?;
            record.serialize_field("low_scores", &lows)?;
        }
        record.end()
    }
}
