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
    /// The deck's cards are the ids from this one to 51.
    pub const fn lowest_id(self) -> u8 {
        match self {
            Deck::Full => 0,
            Deck::Short => 4 * Rank::Six as u8,
        }
    }

    /// The ids of its cards.
    pub const fn ids(self) -> Range<u8> {
        self.lowest_id()..52
    }

    /// How many cards it has.
    pub const fn size(self) -> usize {
        52 - self.lowest_id() as usize
    }

    /// The mask of all its cards.
    pub const fn mask(self) -> u64 {
        let ranks = 0x1fff >> (self.lowest_id() / 4) << (self.lowest_id() / 4);
        ranks * Hand::EVERY_SUIT
    }

    /// All its cards.
    pub const fn cards(self) -> Hand {
        Hand(self.mask())
    }

    /// Whether it has all these cards.
    #[inline]
    pub const fn holds(self, cards: Hand) -> bool {
        cards.mask() & !self.mask() == 0
    }

    /// Names a card that it does not have.
    #[inline]
    pub fn check(self, cards: Hand) -> Result<(), CardError> {
        (cards - self.cards()).iter().next().map_or(Ok(()), |card| Err(CardError::NotInDeck(card)))
    }
}
