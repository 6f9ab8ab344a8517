//! The notation for ranges.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::iproduct;

use super::{EquityError, words};
use crate::cards::text::excerpt;
use crate::cards::{Card, CardError, Hand, Rank, Suit};

/// What a seat may hold: weighted hold'em hands, or one Omaha hand.
///
/// | Word | Meaning |
/// |---|---|
/// | `AhKh` | That hand |
/// | `AKs`, `AKo`, `AK`, `QQ` | Suited, offsuit, either; a pair |
/// | `TT+`, `A2s+` | That pair and higher ones; that kicker and higher ones |
/// | `99-22`, `A5s-A2s`, `76s-54s` | A run, in either direction |
/// | `random` | Any hand |
/// | `AA:0.5` | With a weight from 0 to 1 |
/// | `AsAhKsKh` | Four to six Omaha cards, as the only word |
///
/// Words are parted by commas, semicolons or spaces, in either case. A hand named twice has its last
/// weight. A hand that is the whole range may have its cards apart: `Ah Kh`, `[As, Ah, Ks, Kh]`.
///
/// ```
/// let range: croupier::HandRange = "QQ+, AKs:0.5".parse()?;
/// assert_eq!(range.hands().count(), 22);
/// # Ok::<(), croupier::EquityError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HandRange {
    /// By mask. Every weight is above 0.
    weights: BTreeMap<u64, f64>,
    /// The cards that were named with their suits.
    pub(super) named: Hand,
    pub(crate) notes: Vec<String>,
}

impl HandRange {
    /// Each hand, and its weight.
    pub fn hands(&self) -> impl Iterator<Item = (Hand, f64)> {
        self.weights.iter().map(|(&mask, &weight)| (Hand::from_mask(mask).unwrap_or_default(), weight))
    }

    fn word(&mut self, word: &str, is_alone: bool) -> Result<Vec<Hand>, EquityError> {
        let unknown = || EquityError::UnknownWord(excerpt(word.as_bytes()));
        match word.parse::<Hand>() {
            _ if !words::is_evenly_parted(word) => return Err(unknown()),
            Ok(hand) if hand.len() == 2 || is_alone && (4..=6).contains(&hand.len()) => {
                self.named = self.named | hand;
                return Ok(vec![hand]);
            }
            Err(CardError::Repeated(card)) => return Err(EquityError::TwoPlaces(card)),
            _ => {}
        }
        let plain = word.to_ascii_uppercase().replace("10", "T");
        let classes = if plain == "RANDOM" {
            iproduct!(0..13, 0..13)
                .filter(|(high, low)| high >= low)
                .map(|(high, low)| Class { high, low, suited: None })
                .collect()
        } else if let Some(first) = plain.strip_suffix('+') {
            let first = Class::parse(first).ok_or_else(unknown)?;
            if first.high == first.low + 1 && first.high < Rank::Ace as usize {
                let (name, suffix) =
                    word[..word.len() - 1].split_at(word.len() - 1 - usize::from(first.suited.is_some()));
                let name = name.to_ascii_uppercase();
                self.notes.push(format!(
                    "+ raises only the kicker, so {word} is {name}{suffix} alone; \
                     for the connectors from there up, write {name}{suffix}-AK{suffix}"
                ));
            }
            first.and_higher()
        } else {
            let (first, last) = plain.split_once(['-', '–']).unwrap_or((&plain, &plain));
            Class::parse(first)
                .zip(Class::parse(last))
                .and_then(|(first, last)| Class::run(first.min(last), first.max(last)))
                .ok_or_else(unknown)?
        };
        Ok(classes.into_iter().flat_map(Class::hands).collect())
    }
}

impl FromStr for HandRange {
    type Err = EquityError;

    fn from_str(text: &str) -> Result<HandRange, EquityError> {
        let mut range = HandRange { weights: BTreeMap::new(), named: Hand::EMPTY, notes: Vec::new() };
        let words = words::split(text)?;
        for word in &words {
            let (hands, weight) = word.split_once(':').unwrap_or((word, "1"));
            let hands = range.word(hands, words.len() == 1)?;
            let weight =
                words::weight(weight).ok_or_else(|| EquityError::Weight(excerpt(word.as_bytes())))?;
            range.weights.extend(hands.into_iter().map(|hand| (hand.mask(), weight)));
        }
        // What a shell makes of `QQ+, AKs` without quotes.
        if text.ends_with(',') {
            range.notes.push(format!(
                "\"{}\" ends with a comma, and is a seat by itself; \
                 if its range goes on, put it all in quotes",
                excerpt(text.as_bytes())
            ));
        }
        range.weights.retain(|_, &mut weight| weight > 0.0);
        if range.weights.is_empty() {
            Err(EquityError::EmptyRange(excerpt(text.as_bytes())))
        } else {
            Ok(range)
        }
    }
}

/// Two ranks, and perhaps whether they share a suit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    high: usize,
    low: usize,
    suited: Option<bool>,
}

impl Class {
    fn parse(capitals: &str) -> Option<Class> {
        let rank = |letter: u8| Rank::ALL.iter().position(|rank| rank.letter() == letter);
        let (&[first, second], suffix) = capitals.as_bytes().split_first_chunk()?;
        let (first, second) = (rank(first)?, rank(second)?);
        let suited = match suffix {
            [] => None,
            [letter @ (b'S' | b'O')] if first != second => Some(*letter == b'S'),
            _ => return None,
        };
        Some(Class { high: first.max(second), low: first.min(second), suited })
    }

    fn and_higher(self) -> Vec<Class> {
        match self.high == self.low {
            true => (self.low..13).map(|rank| Class { high: rank, low: rank, ..self }).collect(),
            false => (self.low..self.high).map(|low| Class { low, ..self }).collect(),
        }
    }

    /// The kicker moves alone, or both ranks move together.
    fn run(bottom: Class, top: Class) -> Option<Vec<Class>> {
        let together = top.high - top.low == bottom.high - bottom.low;
        let is_run =
            bottom.suited == top.suited && (together || bottom.high == top.high && top.low < top.high);
        is_run.then(|| {
            (0..=top.low - bottom.low)
                .map(|step| Class {
                    high: bottom.high + step * usize::from(together),
                    low: bottom.low + step,
                    ..top
                })
                .collect()
        })
    }

    fn hands(self) -> impl Iterator<Item = Hand> {
        let suits = iproduct!(Suit::ALL, Suit::ALL)
            .filter(move |(a, b)| self.suited.is_none_or(|suited| suited == (a == b)));
        suits
            .map(move |(a, b)| {
                Hand::from_iter([Card::new(Rank::ALL[self.high], a), Card::new(Rank::ALL[self.low], b)])
            })
            .filter(|hand| hand.len() == 2)
    }
}
