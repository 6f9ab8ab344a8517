//! Reads a [`HandRange`] as the seat of an Omaha game.
//!
//! Text such as `AA` is a range in both hold'em and Omaha, so its Omaha meaning is worked out when a game first needs it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use croupier_core::cards::Hand;
use croupier_core::game::{Choice, Game, GameError};
use itertools::Itertools;

use super::holdem::words;
use super::omaha::{HandOrder, OmahaHands, Pattern};
use super::{HandRange, RangeError};

/// The fewest cards of an Omaha hand.
pub const OMAHA_HOLE: usize = 4;

/// The Omaha meaning of a range, which its clones share.
#[derive(Debug, Default)]
pub struct OmahaMeaning {
    pattern: OnceLock<Result<Pattern, RangeError>>,
    /// The order that the user gave for percentages.
    pub(super) order: Option<HandOrder>,
    /// The hands that were last asked for, with their number of cards and whether the game was hi-lo.
    hands: Mutex<Option<(usize, bool, Arc<OmahaHands>)>>,
}

pub fn is_omaha(game: Game) -> bool {
    !game.is_guessed() && game.choice() == Choice::TwoAndThree
}

impl HandRange {
    /// Parses the range of a seat in `game`. Unlike [`str::parse`], this accepts an Omaha pattern with no term of
    /// four cards, such as `AA!AAA`, if the game is Omaha.
    ///
    /// ```
    /// use croupier::{Game, Hand, HandRange};
    ///
    /// let aces = HandRange::parse_for(Game::OMAHA, "AA!AAA")?;
    /// assert_eq!(aces.list_omaha(Game::OMAHA, Hand::EMPTY)?.combinations, 6_768);
    /// # Ok::<(), croupier::RangeError>(())
    /// ```
    pub fn parse_for(game: Game, text: &str) -> Result<HandRange, RangeError> {
        let holdem = HandRange::parse_holdem(text);
        match holdem {
            Ok(range) if !is_omaha(game) || !range.is_pattern() => Ok(range),
            Err(error) if !is_omaha(game) && !game.is_guessed() => Err(error),
            Err(error) if game.is_guessed() => match HandRange::of_pattern(text) {
                // Brackets around cards alone may enclose the hands of hold'em.
                Ok(_) if text.contains('[') && words::count_cards(text).is_some() => Err(error),
                Ok(range) if range.longest_term().is_some() => Ok(range),
                Err(in_omaha)
                    if words::looks_like_omaha(text) && !matches!(error, RangeError::TwoPlaces(_)) =>
                {
                    Err(in_omaha)
                }
                _ => Err(error),
            },
            Err(error @ RangeError::TwoPlaces(_)) => Err(error),
            _ => HandRange::of_pattern(text),
        }
    }

    /// Sets the order that gives this range's percentages their meaning in Omaha.
    #[must_use]
    pub fn order(self, order: Option<HandOrder>) -> HandRange {
        let pattern = self.omaha.pattern.clone();
        HandRange { omaha: Arc::new(OmahaMeaning { pattern, order, hands: Mutex::default() }), ..self }
    }

    /// Creates a range that has a meaning only in Omaha.
    pub(super) fn of_pattern(text: &str) -> Result<HandRange, RangeError> {
        let omaha =
            OmahaMeaning { pattern: OnceLock::from(Ok(Pattern::parse(text)?)), ..OmahaMeaning::default() };
        Ok(HandRange {
            text: text.to_owned(),
            weights: Arc::default(),
            named: Hand::EMPTY,
            unknown: 0,
            omaha: Arc::new(omaha),
        })
    }

    /// Returns the cards, if the text is some or all of one hand's cards.
    pub(crate) fn known_cards(&self) -> Option<Hand> {
        self.weights.iter().exactly_one().ok().map(|&(hand, _)| hand).filter(|&hand| hand == self.named)
    }

    /// Returns whether Omaha reads the text as a pattern, and not as known cards or as `random`.
    pub(crate) fn is_pattern(&self) -> bool {
        self.bare_cards().is_none() && !self.text.trim().eq_ignore_ascii_case("random")
    }

    /// Returns the known cards, if the text has nothing else. After cards, Omaha reads `:15%` as a filter and not a weight.
    pub(crate) fn bare_cards(&self) -> Option<Hand> {
        self.known_cards()
            .filter(|_| words::count_cards(&words::without_unknown(words::unwrapped(&self.text)).0).is_some())
    }

    /// Returns whether the text has a meaning only in Omaha.
    pub(crate) fn is_omaha_only(&self) -> bool {
        self.weights.is_empty()
    }

    /// Returns the number of cards in the pattern's longest term, if the pattern by itself says that the game is Omaha.
    pub(crate) fn longest_term(&self) -> Option<usize> {
        let may_be_long = self.is_omaha_only()
            || self.named.len() >= OMAHA_HOLE && self.weights.len() == 1 && self.is_pattern();
        let pattern = may_be_long.then(|| self.pattern().ok())??;
        (pattern.longest >= OMAHA_HOLE || pattern.has_macros()).then(|| pattern.longest.max(OMAHA_HOLE))
    }

    /// Returns whether the range says by itself that the game is Omaha: it has a macro, or a term of four to six cards.
    pub fn implies_omaha(&self) -> bool {
        self.longest_term().is_some()
            || self
                .known_cards()
                .is_some_and(|cards| Game::OMAHA.with_cards(cards.len() + self.unknown).is_ok())
    }

    /// Returns the Omaha game that this range is read in when `asked` is the game, or `None` if that is not Omaha.
    pub fn omaha_game(&self, asked: Game) -> Result<Option<Game>, GameError> {
        match asked.is_guessed() && self.implies_omaha() {
            true => Game::OMAHA.under(asked.rules()).map(Some),
            false => Ok(is_omaha(asked).then_some(asked)),
        }
    }

    pub(crate) fn pattern(&self) -> Result<&Pattern, RangeError> {
        let parse = || match self.bare_cards() {
            Some(cards) => {
                self.check_cards_are_no_list()?;
                let (cards, stars) = (cards.iter().join(""), "*".repeat(self.unknown));
                Pattern::parse(&(cards + &stars))
            }
            None => Pattern::parse(&self.text),
        };
        self.omaha.pattern.get_or_init(parse).as_ref().map_err(Clone::clone)
    }

    /// Refuses text such as `As,Ks`, which may be part of an Omaha hand, or a pattern for either card.
    pub(crate) fn check_cards_are_no_list(&self) -> Result<(), RangeError> {
        match self.bare_cards().filter(|cards| {
            cards.len() + self.unknown < OMAHA_HOLE && self.text.trim().contains([',', ';', '\n'])
        }) {
            Some(cards) => {
                let [both, either] = ["", "*,"].map(|between| cards.iter().join(between));
                Err(RangeError::ambiguous(
                    self.text.trim(),
                    format!("{both} for all these cards, or {either} for any of them"),
                ))
            }
            None => Ok(()),
        }
    }

    /// Returns the number of hole cards that this range has in an Omaha `game`, if no other seat says more.
    pub(super) fn omaha_size(&self, game: Game) -> usize {
        game.with_extra_hole_cards(self.pattern().map_or(0, |pattern| pattern.longest), 0).usual_hole(0)
    }

    /// Returns the range's hands of `cards` cards, which must be four to six.
    pub(crate) fn omaha_hands(&self, game: Game, cards: usize) -> Result<Arc<OmahaHands>, RangeError> {
        let mut last = self.omaha.hands.lock().unwrap_or_else(PoisonError::into_inner);
        match &*last {
            Some((size, is_hi_lo, hands)) if (*size, *is_hi_lo) == (cards, game.is_hi_lo()) => {
                Ok(hands.clone())
            }
            _ => {
                let hands = Arc::new(self.pattern()?.hands(cards, self.order_in(game, cards))?);
                Ok(last.insert((cards, game.is_hi_lo(), hands)).2.clone())
            }
        }
    }

    /// Returns the order of the range's percentages, if it has any.
    fn order_in(&self, game: Game, cards: usize) -> Option<&HandOrder> {
        (self.is_pattern() && self.pattern().ok()?.has_percentages).then_some(())?;
        self.omaha.order.as_ref().or_else(|| HandOrder::built_in(cards, game.is_hi_lo()))
    }

    /// Returns the name of the order that the range's percentages follow in `game`, if it is Omaha and there are any.
    pub(crate) fn order_name(&self, game: Game, cards: usize) -> Option<String> {
        is_omaha(game).then(|| Some(self.order_in(game, cards)?.name.clone()))?
    }
}
