//! The notation for ranges.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use croupier_core::cards::sizes::{HAND, HOLDEM_HOLE};
use croupier_core::cards::{CardError, Hand};
use croupier_core::game::Game;
use croupier_core::quote::excerpt;
use itertools::{Either, Itertools};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::RangeError;
use super::holdem::class::{AmbiguousWord, Class};
use super::holdem::holes::COMBINATIONS;
use super::holdem::weights::Located;
use super::holdem::{weights, words};
use super::in_omaha::OmahaMeaning;

/// What a seat may hold: a hold'em range, an Omaha pattern, or some or all of its cards in any game.
///
/// | Word | Meaning |
/// |---|---|
/// | `AhKh` | That hand |
/// | `AKs`, `AKo`, `AK`, `QQ` | Suited, offsuit, either; a pair |
/// | `TT+`, `A2s+`, `66-` | That pair and higher ones; that kicker and higher ones; downward |
/// | `99-22`, `A5s-A2s`, `76s-54s` | A run, in either direction |
/// | `Ax`, `KXs` | With any lower kicker |
/// | `random`, `XX`, `*` | Any hand |
/// | `15%`, `5%-15%` | The best hands by equity against a random one |
/// | `!KK` | Removes these hands from the earlier words |
/// | `AA:0.5`, `AA:50%`, `AA@50` | With a weight |
/// | `[50]AA,KK[/50]`, `0.5(AA,KK)` | With one weight for them all |
/// | `AsAhKsKh`, `As2d3c` | Up to seven cards, as the only word |
/// | `AsAh????` | Up to seven cards, as the only word, with `??` for each unknown card |
///
/// Words are separated by commas, semicolons or spaces, and may be in upper or lower case. A hand that is named twice
/// gets its last weight. `76s+`, `76s-` and `K*` are rejected where tools disagree about what the range then holds. A
/// hand that is the whole range may have separators between its cards: `Ah Kh`, `[As, Ah, Ks, Kh]`.
///
/// In an Omaha game the text is a pattern such as `AA`, `AAKKds`, `T987-:xxyy` or `15%`, which the manual's page on
/// Omaha ranges describes. [`str::parse`] accepts a pattern that is no hold'em range only if it has a macro or a term of four
/// to six cards, and [`HandRange::parse_for`] accepts any.
///
/// ```
/// let range: croupier::HandRange = "QQ+, AKs:0.5".parse()?;
/// assert_eq!(range.hands().count(), 22);
/// # Ok::<(), croupier::RangeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct HandRange {
    pub(super) text: String,
    /// The hands and their weights outside Omaha, sorted by mask. Every weight is above 0.
    pub(super) weights: Arc<[(Hand, f64)]>,
    /// The cards that were named with their suits.
    pub(crate) named: Hand,
    /// How many cards were written `??`.
    pub(crate) unknown: usize,
    pub(super) omaha: Arc<OmahaMeaning>,
}

impl HandRange {
    /// Builds a range from pairs of text and weight. If a text has several words, such as `QQ+,AKs`,
    /// they all get that weight.
    pub fn from_weights<'a>(
        weights: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Result<HandRange, RangeError> {
        HandRange::from_weights_for(Game::GUESSED, weights)
    }

    /// Like [`HandRange::from_weights`], for a seat in `game`.
    pub fn from_weights_for<'a>(
        game: Game,
        weights: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Result<HandRange, RangeError> {
        let (weights, mut weighed) = (Vec::from_iter(weights), Vec::new());
        let is_pattern = |text| {
            HandRange::parse_for(game, text).is_ok_and(|range| range.is_omaha_only() || range.implies_omaha())
        };
        if super::is_omaha(game) || weights.iter().any(|(text, _)| is_pattern(text)) {
            let item = |&(text, weight): &(&str, f64)| {
                let range = HandRange::parse_for(Game::OMAHA, text)?;
                let cards =
                    range.bare_cards().map(|cards| cards.iter().join("") + &"*".repeat(range.unknown));
                Ok(format!("({}):{weight:.17}", cards.as_deref().unwrap_or(text)))
            };
            return HandRange::of_pattern(
                &weights.iter().map(item).collect::<Result<Vec<_>, RangeError>>()?.join(", "),
            );
        }
        for (hands, weight) in weights {
            // Separated cards parse as one hand only if they are the whole text, so join them first.
            let together =
                |word: &str| word.parse::<Hand>().ok().filter(|_| words::has_uniform_separators(word));
            let word = |word: String| together(&word).map_or(word, |hand| hand.iter().join(""));
            let split = words::split(hands)?;
            if split.is_empty() {
                return Err(RangeError::EmptyRange(excerpt(hands.as_bytes())));
            }
            weighed.extend(split.into_iter().map(|hands| format!("{}:{weight}", word(hands))));
        }
        weighed.join(", ").parse()
    }

    /// Creates a range that holds only `hand`.
    pub(crate) fn of_hand(hand: Hand) -> HandRange {
        let (text, weights) = (hand.iter().join(""), Arc::from([(hand, 1.0)]));
        HandRange { text, weights, named: hand, unknown: 0, omaha: Arc::default() }
    }

    /// Returns each hand and its weight, sorted by mask. An Omaha pattern that is no hold'em range gives hands of four
    /// cards, or as many as its longest term has, and gives none if [`HandRange::list_omaha`] would fail.
    pub fn hands(&self) -> impl Iterator<Item = (Hand, f64)> {
        if !self.is_omaha_only() {
            return Either::Left(self.weights.iter().copied());
        }
        let hands = self.omaha_hands(Game::OMAHA, self.omaha_size(Game::OMAHA));
        Either::Right(hands.map_or(Vec::new(), |hands| hands.hands().collect()).into_iter())
    }

    pub(crate) fn weight_of(&self, hand: Hand) -> Option<f64> {
        self.weights
            .binary_search_by_key(&hand.mask(), |(hand, _)| hand.mask())
            .ok()
            .map(|at| self.weights[at].1)
    }

    /// Returns whether every hand has two cards, with no unknown cards still to be dealt.
    pub(crate) fn is_holdem(&self) -> bool {
        self.unknown == 0
            && !self.is_omaha_only()
            && self.hands().all(|(hand, _)| HOLDEM_HOLE.allows(hand.len()))
    }

    /// Returns whether the range holds every hold'em hand with equal weight, as `random` does.
    pub(crate) fn is_random(&self) -> bool {
        self.weights.len() == COMBINATIONS && self.hands().map(|(_, weight)| weight).all_equal()
    }

    /// Parses a range, and rejects text that other tools would interpret as different hands.
    pub(crate) fn parse(text: &str) -> Result<HandRange, Located<'_>> {
        let (range, doubts) = HandRange::parse_in(text, None)?;
        // An ambiguous word is harmless if other words cover the hands in which its two meanings differ.
        let differs = |doubt: &AmbiguousWord| {
            HandRange::parse_in(text, Some(doubt)).is_ok_and(|(other, _)| other != range)
        };
        match doubts.into_iter().unique_by(|(_, doubt)| doubt.word.clone()).find(|(_, doubt)| differs(doubt))
        {
            Some((part, doubt)) => Err((part, RangeError::ambiguous(&doubt.word, doubt.choices))),
            None => Ok(range),
        }
    }

    /// Parses each word with its usual meaning, except that the `doubted` word gets its other meaning.
    /// Also returns the ambiguous words.
    fn parse_in<'t>(
        text: &'t str,
        doubted: Option<&AmbiguousWord>,
    ) -> Result<(HandRange, Doubts<'t>), Located<'t>> {
        let (mut range, mut doubts) = (Draft { doubted, ..Draft::default() }, Vec::new());
        let mut words = Vec::new();
        for (part, weight) in weights::groups(words::unwrapped(text))? {
            words.extend(
                words::split(part)
                    .map_err(|error| (part, error))?
                    .into_iter()
                    .map(|word| (part, word, weight)),
            );
        }
        for (part, word, of_group) in &words {
            range.add(word, *of_group, words.len() == 1).map_err(|error| (*part, error))?;
            doubts.extend(range.doubt.take().map(|doubt| (*part, doubt)));
        }
        let Draft { weights, named, unknown, .. } = range;
        let held = weights.into_iter().filter(|&(_, weight)| weight > 0.0);
        let weights: Arc<[_]> =
            held.map(|(mask, weight)| (Hand::from_mask(mask).unwrap_or_default(), weight)).collect();
        if weights.is_empty() {
            Err((&text[..0], RangeError::EmptyRange(excerpt(text.trim().as_bytes()))))
        } else {
            Ok((HandRange { text: text.to_owned(), weights, named, unknown, omaha: Arc::default() }, doubts))
        }
    }
}

/// The ambiguous words, each with the part of the text that contains it.
type Doubts<'t> = Vec<(&'t str, AmbiguousWord)>;

/// A [`HandRange`] that is still being parsed.
#[derive(Default)]
struct Draft<'a> {
    /// The weight of each hand, keyed by mask. A hand that has been removed has weight 0.
    weights: BTreeMap<u64, f64>,
    named: Hand,
    unknown: usize,
    doubted: Option<&'a AmbiguousWord>,
    /// The other meaning of the last word parsed, if it has one.
    doubt: Option<AmbiguousWord>,
}

impl Draft<'_> {
    fn add(&mut self, word: &str, of_group: Option<f64>, is_alone: bool) -> Result<(), RangeError> {
        let (hands, own) = weights::of_word(word)?;
        let ambiguous = |choices| Err(RangeError::ambiguous(word, choices));
        let (hands, weight) = match (hands.strip_prefix('!'), own, of_group) {
            _ if matches!(hands, "" | "!") => return Err(RangeError::UnknownWord(excerpt(word.as_bytes()))),
            (Some(_), ..) if self.weights.is_empty() => {
                return ambiguous(format!("it after the hands that it takes from, as in random,{hands}"));
            }
            (Some(rest), Some(_), _) => {
                return ambiguous(format!("{hands} or {rest} with the weight that it keeps"));
            }
            (Some(rest), None, _) => (rest, 0.0),
            (None, Some(_), Some(_)) => {
                return ambiguous(format!("{hands} within its group, or {word} outside it"));
            }
            (None, ..) => (hands, own.or(of_group).unwrap_or(1.0)),
        };
        let hands = self.word(hands, is_alone)?;
        let holds_earlier =
            || self.weights.keys().all(|&earlier| hands.iter().any(|hand| hand.mask() == earlier));
        if own.is_none() && weight > 0.0 && word.ends_with('%') && !self.weights.is_empty() && holds_earlier()
        {
            let choices = format!("a weight as in AA:{word} or {word} alone for that share of all hands");
            self.doubt = Some(AmbiguousWord { word: word.to_owned(), classes: Vec::new(), choices });
        }
        self.weights.extend(hands.into_iter().map(|hand| (hand.mask(), weight)));
        Ok(())
    }

    fn word(&mut self, word: &str, is_alone: bool) -> Result<Vec<Hand>, RangeError> {
        let unknown = || RangeError::UnknownWord(excerpt(word.as_bytes()));
        let (cards, hidden) = words::without_unknown(word);
        match cards.parse::<Hand>() {
            _ if !words::has_uniform_separators(&cards) => return Err(unknown()),
            Ok(hand)
                if HOLDEM_HOLE.allows(hand.len()) && hidden == 0
                    || is_alone && (1..=HAND.most).contains(&(hand.len() + hidden)) =>
            {
                self.unknown = hidden;
                self.named = self.named | hand;
                return Ok(vec![hand]);
            }
            Err(CardError::Repeated(card)) => return Err(RangeError::TwoPlaces(card)),
            _ => {}
        }
        let mut classes = Class::named_by(&word.to_ascii_uppercase()).ok_or_else(unknown)?;
        self.doubt = AmbiguousWord::of(word, &classes);
        if let Some(doubted) = self.doubted.filter(|doubted| doubted.word == word) {
            classes.clone_from(&doubted.classes);
        }
        Ok(classes.into_iter().flat_map(Class::hands).collect())
    }
}

impl FromStr for HandRange {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<HandRange, RangeError> {
        HandRange::parse_for(Game::GUESSED, text)
    }
}

impl HandRange {
    /// Parses a hold'em range, or some or all of a seat's cards.
    pub(super) fn parse_holdem(text: &str) -> Result<HandRange, RangeError> {
        fn parse(text: &str) -> Result<HandRange, RangeError> {
            HandRange::parse(text).map_err(|(_, error)| error)
        }
        // Cache `random`, the usual opponent, since parsing it takes longer than counting a river.
        static RANDOM: LazyLock<Result<HandRange, RangeError>> = LazyLock::new(|| parse("random"));
        if text == "random" { RANDOM.clone() } else { parse(text) }
    }
}

/// Ranges are compared by their contents, not by their text.
impl PartialEq for HandRange {
    fn eq(&self, other: &HandRange) -> bool {
        (&self.weights, self.named, self.unknown) == (&other.weights, other.named, other.unknown)
            && (!self.is_omaha_only()
                || self.pattern() == other.pattern() && self.omaha.order == other.omaha.order)
    }
}

/// Writes the range's original text.
impl fmt::Display for HandRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Serialize for HandRange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.omaha.order.is_some() && self.pattern().is_ok_and(|pattern| pattern.has_percentages) {
            return Err(serde::ser::Error::custom(
                "a range's text does not say which order its percentages follow",
            ));
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for HandRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<HandRange, D::Error> {
        // Skip the ambiguity check: a stored range keeps its meaning, even if other tools read its text differently.
        let text = String::deserialize(deserializer)?;
        HandRange::parse_in(&text, None)
            .map(|(range, _)| range)
            .or_else(|(_, error)| HandRange::of_pattern(&text).or(Err(serde::de::Error::custom(error))))
    }
}
