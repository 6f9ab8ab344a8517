use std::ops::Range;

use super::{CardError, Hand, Rank};

/// The cards in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deck {
    /// All 52 cards.
    Full,
    /// The 36 cards from six to ace.
    Short,
}

impl Deck {
    /// Returns the lowest card id in the deck. The deck holds every id from there to 51.
    pub const fn lowest_id(self) -> u8 {
        match self {
            Deck::Full => 0,
            Deck::Short => 4 * Rank::Six as u8,
        }
    }

    /// Returns the range of card ids in the deck.
    pub const fn ids(self) -> Range<u8> {
        self.lowest_id()..52
    }

    /// Returns the number of cards in the deck.
    pub const fn size(self) -> usize {
        52 - self.lowest_id() as usize
    }

    /// Returns the bit mask of all the cards in the deck.
    pub const fn mask(self) -> u64 {
        let ranks = 0x1fff >> (self.lowest_id() / 4) << (self.lowest_id() / 4);
        ranks * Hand::EVERY_SUIT
    }

    /// Returns all the cards in the deck.
    pub const fn cards(self) -> Hand {
        Hand(self.mask())
    }

    /// Returns true if all of `cards` are in the deck.
    #[inline]
    pub const fn holds(self, cards: Hand) -> bool {
        cards.mask() & !self.mask() == 0
    }

    /// Checks that all of `cards` are in the deck. The error names a card that is not.
    #[inline]
    pub fn check(self, cards: Hand) -> Result<(), CardError> {
        (cards - self.cards()).iter().next().map_or(Ok(()), |card| Err(CardError::NotInDeck(card)))
    }
}
