use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use super::{Card, CardError, Deck, Rank, text};

/// A set of cards, stored as a bit mask in which each card is bit `16 * suit + rank`.
///
/// ```
/// use croupier_core::Hand;
///
/// let hole: Hand = "AhKs".parse()?;
/// let board: Hand = "Jc 9s 2h".parse()?;
/// assert_eq!((hole | board).to_string(), "Ah Ks Jc 9s 2h");
/// # Ok::<(), croupier_core::CardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Hand(pub(super) u64);

#[expect(unsafe_code)]
// SAFETY: `Hand` is a `repr(transparent)` wrapper around a `u64`.
unsafe impl bytemuck::NoUninit for Hand {}

impl Hand {
    /// The hand with no cards.
    pub const EMPTY: Hand = Hand(0);

    /// Multiplying a mask of ranks by this gives those ranks in all four suits.
    pub(crate) const EVERY_SUIT: u64 = 0x0001_0001_0001_0001;

    /// Builds a hand from a bit mask. Returns an error if a set bit does not correspond to a card.
    pub const fn from_mask(mask: u64) -> Result<Hand, CardError> {
        if mask & !Deck::Full.mask() == 0 { Ok(Hand(mask)) } else { Err(CardError::BadMask(mask)) }
    }

    /// Builds a hand from card ids. Returns an error if an id is above 51 or is repeated.
    pub fn from_ids(ids: &[u8]) -> Result<Hand, CardError> {
        ids.iter().try_fold(Hand::EMPTY, |hand, &id| hand.with_new(Card::from_id(id)?))
    }

    /// Returns the hand's bit mask.
    pub const fn mask(self) -> u64 {
        self.0
    }

    /// Returns the number of cards in the hand.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Returns true if the hand has no cards.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns true if the hand contains `card`.
    pub const fn contains(self, card: Card) -> bool {
        self.0 & card.bit() != 0
    }

    /// Returns an iterator over the cards, from the highest id to the lowest.
    pub fn iter(self) -> Cards {
        Cards(self)
    }

    /// Returns a bit mask of the ranks held in each suit.
    #[doc(hidden)]
    pub const fn suits(self) -> [u16; 4] {
        let mask = self.0;
        [mask as u16, (mask >> 16) as u16, (mask >> 32) as u16, (mask >> 48) as u16]
    }

    /// Returns an iterator over the cards in bit order (suit by suit), which is faster than [`Hand::iter`].
    #[inline]
    #[doc(hidden)]
    pub fn by_suit(self) -> impl Iterator<Item = Card> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(Card::from_valid_id(bit % 16 * 4 + bit / 16))
        })
    }

    /// Returns all four cards of `rank`.
    pub(crate) const fn of_rank(rank: Rank) -> Hand {
        Hand(Hand::EVERY_SUIT << rank as u32)
    }

    /// Returns every combination of `count` cards from the hand, which must have at most seven cards.
    #[inline]
    pub(crate) fn choices(self, count: usize) -> impl Iterator<Item = Hand> {
        let (mut bits, mut left, mut held) = ([0; 8], self.0, 0);
        while left != 0 {
            (bits[held % 8], left, held) = (left & left.wrapping_neg(), left & (left - 1), held + 1);
        }
        let next = |&chosen: &u32| Some(next_with_as_many_ones(chosen));
        let choices =
            std::iter::successors(Some((1 << count) - 1), next).take_while(move |chosen| chosen >> held == 0);
        choices.map(move |mut chosen| {
            Hand((0..count).fold(0, |mask, _| {
                let bit = bits[chosen.trailing_zeros() as usize % 8];
                chosen &= chosen - 1;
                mask | bit
            }))
        })
    }

    fn with_new(self, card: Card) -> Result<Hand, CardError> {
        if self.contains(card) { Err(CardError::Repeated(card)) } else { Ok(self | card.into()) }
    }
}

/// Returns the next larger number with the same number of set bits (Gosper's hack). The top bit of the lowest
/// run of ones moves up one position, and the rest of the run moves to the bottom.
#[inline]
fn next_with_as_many_ones(bits: u32) -> u32 {
    let lowest_one = bits & bits.wrapping_neg();
    let carried = bits + lowest_one;
    let rest_of_run = (bits ^ carried) >> 2 >> bits.trailing_zeros();
    carried | rest_of_run
}

/// An iterator over the cards of a [`Hand`], from the highest id to the lowest.
#[derive(Clone, Debug)]
pub struct Cards(Hand);

impl Iterator for Cards {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let [clubs, diamonds, hearts, spades] = self.0.suits();
        let rank = (clubs | diamonds | hearts | spades).checked_ilog2()?;
        let suit = (self.0.0 >> rank & Hand::EVERY_SUIT).ilog2() / 16;
        let card = Card::from_valid_id((4 * rank + suit) as u8);
        self.0 = self.0 - card.into();
        Some(card)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Cards {}

impl IntoIterator for Hand {
    type Item = Card;
    type IntoIter = Cards;

    fn into_iter(self) -> Cards {
        self.iter()
    }
}

impl From<Card> for Hand {
    #[inline]
    fn from(card: Card) -> Hand {
        Hand(card.bit())
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Hand {
        cards.into_iter().fold(Hand::EMPTY, |hand, card| hand | card.into())
    }
}

impl BitOr for Hand {
    type Output = Hand;

    #[inline]
    fn bitor(self, other: Hand) -> Hand {
        Hand(self.0 | other.0)
    }
}

impl BitAnd for Hand {
    type Output = Hand;

    #[inline]
    fn bitand(self, other: Hand) -> Hand {
        Hand(self.0 & other.0)
    }
}

impl Sub for Hand {
    type Output = Hand;

    #[inline]
    fn sub(self, other: Hand) -> Hand {
        Hand(self.0 & !other.0)
    }
}

impl Hand {
    /// Parses a board, whose streets may be separated by `/`.
    pub fn parse_board(text: &str) -> Result<Hand, CardError> {
        let streets = text.trim_matches(|c: char| c == '/' || c.is_whitespace());
        match streets.split_once('/') {
            None => streets.parse(),
            Some(_) if streets.split('/').any(|street| street.trim().is_empty()) => {
                Err(CardError::MissingStreet)
            }
            Some(_) => streets.replace('/', " ").parse(),
        }
    }
}

impl FromStr for Hand {
    type Err = CardError;

    fn from_str(cards: &str) -> Result<Hand, CardError> {
        text::cards(cards.as_bytes()).try_fold(Hand::EMPTY, |hand, card| hand.with_new(card?))
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::Spaced(*self).fmt(f)
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
