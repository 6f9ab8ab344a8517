//! The parts of the Open Hand History specification that croupier uses.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::super::cards::read_cards;
use super::super::{Amount, DealtCards};

#[derive(Deserialize)]
pub struct Document<'a> {
    #[serde(borrow)]
    pub ohh: Hand<'a>,
}

#[derive(Deserialize)]
pub struct Hand<'a> {
    #[serde(borrow, default)]
    pub site_name: Scalar<'a>,
    #[serde(default)]
    pub game_number: Scalar<'a>,
    #[serde(default)]
    pub start_date_utc: Scalar<'a>,
    #[serde(default)]
    pub table_name: Scalar<'a>,
    pub game_type: Scalar<'a>,
    #[serde(default)]
    pub currency: Scalar<'a>,
    pub tournament: Option<bool>,
    pub tournament_info: Option<Tournament<'a>>,
    pub bet_limit: Option<BetLimit<'a>>,
    pub dealer_seat: Option<u32>,
    #[serde(default)]
    pub small_blind_amount: Chips,
    #[serde(default)]
    pub big_blind_amount: Chips,
    pub hero_player_id: Option<i64>,
    pub flags: Option<Vec<Scalar<'a>>>,
    pub players: Vec<Player<'a>>,
    pub rounds: Vec<Round<'a>>,
    pub pots: Option<Vec<Pot>>,
}

#[derive(Deserialize)]
pub struct Tournament<'a> {
    #[serde(borrow, default)]
    pub tournament_number: Scalar<'a>,
}

#[derive(Deserialize)]
pub struct BetLimit<'a> {
    #[serde(borrow, default)]
    pub bet_type: Scalar<'a>,
    #[serde(default)]
    pub bet_cap: Chips,
}

#[derive(Deserialize)]
pub struct Player<'a> {
    pub id: i64,
    pub seat: u32,
    #[serde(borrow)]
    pub name: Scalar<'a>,
    pub starting_stack: Chips,
}

#[derive(Deserialize)]
pub struct Round<'a> {
    #[serde(borrow)]
    pub street: Scalar<'a>,
    #[serde(default)]
    pub cards: Cards,
    pub actions: Option<Vec<Action<'a>>>,
}

#[derive(Deserialize)]
pub struct Action<'a> {
    pub player_id: Option<i64>,
    #[serde(borrow)]
    pub action: Scalar<'a>,
    #[serde(default)]
    pub amount: Chips,
    #[serde(default)]
    pub cards: Cards,
}

#[derive(Deserialize)]
pub struct Pot {
    pub amount: Chips,
    pub rake: Option<Chips>,
    #[serde(default)]
    pub jackpot: Chips,
    pub player_wins: Vec<Win>,
}

#[derive(Deserialize)]
pub struct Win {
    pub player_id: i64,
    #[serde(default)]
    pub win_amount: Chips,
    #[serde(default)]
    pub cashout_amount: Chips,
}

/// The text of a string or a number. Writers differ in which they use, and null is empty.
#[derive(Default)]
pub struct Scalar<'a>(pub Cow<'a, str>);

/// An amount, which writers give as a number, a string or null.
#[derive(Clone, Copy, Default)]
pub struct Chips(pub Amount);

/// Cards, which writers give as a list, a string or null.
#[derive(Default)]
pub struct Cards(pub DealtCards);

/// Any of those values, as JSON has it.
enum Value<'a> {
    Text(Cow<'a, str>),
    Whole(i64),
    Float(f64),
    List(DealtCards),
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, a number or a list of cards")
    }

    fn visit_unit<E>(self) -> Result<Value<'de>, E> {
        Ok(Value::Text("".into()))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Value<'de>, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'de>, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value<'de>, E> {
        Ok(Value::Whole(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value<'de>, E> {
        Ok(number.try_into().map_or_else(|_| Value::Text(number.to_string().into()), Value::Whole))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value<'de>, E> {
        Ok(Value::Float(number))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value<'de>, A::Error> {
        let mut cards = DealtCards::new();
        while let Some(Scalar(card)) = list.next_element()? {
            let card = read_cards(card.as_bytes()).map_err(de::Error::custom)?;
            cards.try_extend_from_slice(&card).map_err(|_| de::Error::custom("there are too many cards"))?;
        }
        Ok(Value::List(cards))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Scalar<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Scalar<'a>, D::Error> {
        match deserializer.deserialize_any(ValueVisitor)? {
            Value::Text(text) => Ok(Scalar(text)),
            Value::Whole(number) => Ok(Scalar(number.to_string().into())),
            _ => Err(de::Error::custom("expected a string")),
        }
    }
}

impl<'de> Deserialize<'de> for Chips {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Chips, D::Error> {
        let chips = match deserializer.deserialize_any(ValueVisitor)? {
            Value::Text(text) if text.is_empty() => Amount::ZERO,
            Value::Text(text) => text.parse().map_err(de::Error::custom)?,
            Value::Whole(number) => Amount(number.saturating_mul(Amount::ONE.0)),
            Value::Float(number) => Amount((number * Amount::ONE.0 as f64).round() as i64),
            Value::List(_) => return Err(de::Error::custom("expected an amount")),
        };
        match (Amount::ZERO..=Amount::MOST).contains(&chips) {
            true => Ok(Chips(chips)),
            false => Err(de::Error::custom(format_args!("an amount is from 0 to {}", Amount::MOST))),
        }
    }
}

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cards, D::Error> {
        match deserializer.deserialize_any(ValueVisitor)? {
            Value::Text(text) => read_cards(text.as_bytes()).map(Cards).map_err(de::Error::custom),
            Value::List(cards) => Ok(Cards(cards)),
            _ => Err(de::Error::custom("expected cards")),
        }
    }
}
