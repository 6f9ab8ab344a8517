use croupier_core::cards::{Card, Deck};
use croupier_core::random::{Draws, Words};

/// A set of preferred cards, as a bit mask of card ids.
pub type CardMask = u64;

pub const ANY: CardMask = u64::MAX;

pub fn of_suit(suit: usize) -> CardMask {
    0x1_1111_1111_1111 << (suit % 4)
}

/// The remaining cards, from which a card of a preferred kind can be drawn.
pub struct RemainingCards {
    pub draws: Draws,
    pub left: CardMask,
    deck: Deck,
}

impl RemainingCards {
    pub fn new(deck: Deck, draws: Draws) -> RemainingCards {
        RemainingCards { draws, left: (1 << 52) - (1 << deck.lowest_id()), deck }
    }

    /// Returns the number of ranks in the deck.
    pub fn ranks(&self) -> usize {
        self.deck.size() / 4
    }

    /// Returns the four cards of `rank`. Rank 0 is the ace, 1 is the deck's lowest rank, and ranks wrap past the king.
    pub fn of_rank(&self, rank: usize) -> CardMask {
        0b1111 << (usize::from(self.deck.lowest_id()) + 4 * ((rank + self.ranks() - 1) % self.ranks()))
    }

    pub fn rank_of(&self, card: Card) -> usize {
        usize::from(card.id() - self.deck.lowest_id()) / 4 + 1
    }

    /// Returns the cards of the lowest `ranks` ranks, with the ace counted as the lowest.
    pub fn lowest(&self, ranks: usize) -> CardMask {
        (0..ranks).fold(0, |cards, rank| cards | self.of_rank(rank))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.draws.below(bound)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Removes and returns a random card. Each wish in turn narrows the choice, unless no card would be left.
    pub fn take(&mut self, wishes: &[CardMask]) -> Card {
        let mut cards =
            wishes.iter().fold(self.left, |cards, wish| if cards & wish == 0 { cards } else { cards & wish });
        (0..self.below(cards.count_ones() as usize)).for_each(|_| cards &= cards - 1);
        let id = cards.trailing_zeros() as u8;
        self.left ^= 1 << id;
        Card::from_valid_id(id)
    }
}
