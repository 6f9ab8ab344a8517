use super::{Card, Hand, Rank};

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

    /// How many cards it has.
    pub const fn size(self) -> usize {
        52 - self.lowest_id() as usize
    }

    /// The mask of all its cards.
    pub const fn mask(self) -> u64 {
        let ranks = 0x1fff >> (self.lowest_id() / 4) << (self.lowest_id() / 4);
        ranks * Hand::EVERY_SUIT
    }

    /// Whether it has this card.
    pub const fn contains(self, card: Card) -> bool {
        card.id() >= self.lowest_id()
    }
}
