//! Describes how a line's cards are divided into seats and a board.

use std::ops::Range;

use croupier_core::cards::{Card, CardError, Deck};
use croupier_core::game::{Game, Seating};
use croupier_core::kernels::Distinct;

use super::Fault;

/// A layout of cards: each seat's cards in turn, then a board, which may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// A bit mask in which bit `i` is set if a seat ends just before card `i`.
    seat_ends: u64,
    cards: usize,
}

impl Shape {
    pub const TWO_HANDS: Shape = Shape::new(1 << 5 | 1 << 10, 10);

    pub const fn new(seat_ends: u64, cards: usize) -> Shape {
        Shape { seat_ends, cards }
    }

    pub const fn one_seat(cards: usize) -> Shape {
        Shape::new(1 << cards, cards)
    }

    /// Returns the shape of `seating`, which must have fewer than 64 cards.
    pub fn of(seating: Seating) -> Shape {
        Shape::new((1..=seating.seats).map(|seats| 1 << (seats * seating.hole)).sum(), seating.cards())
    }

    /// Returns the seating that this shape describes. If the seats differ in size, all the cards count as one seat.
    pub fn seating(self, game: Game) -> Seating {
        let hole = self.seat_ends.trailing_zeros() as usize;
        let seating =
            Seating::new_unchecked(game, self.seat_ends.count_ones() as usize, hole, self.board().len());
        let is_even = self.seats().all(|seat| seat.len() == hole);
        if is_even {
            seating.fitted().unwrap_or(seating)
        } else {
            Seating::new_unchecked(game, 1, self.cards, 0)
        }
    }

    #[inline]
    pub fn cards(self) -> usize {
        self.cards
    }

    /// Returns a bit mask in which bit `i` is set if a seat ends just before card `i`.
    #[inline]
    pub fn seat_ends(self) -> u64 {
        self.seat_ends
    }

    /// Returns the index range of each seat's hole cards.
    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Range<usize>> + Clone {
        let (mut start, mut ends) = (0, self.seat_ends);
        std::iter::from_fn(move || {
            let seat = start..(ends != 0).then(|| ends.trailing_zeros() as usize)?;
            (start, ends) = (seat.end, ends & (ends - 1));
            Some(seat)
        })
    }

    #[inline]
    pub fn board(self) -> Range<usize> {
        (self.seat_ends | 1).ilog2() as usize..self.cards
    }

    pub fn distinct(self, multi_deck: bool) -> Distinct {
        if multi_deck && self.seat_ends.count_ones() > 1 {
            Distinct::WithinSeats(self.seat_ends)
        } else {
            Distinct::All
        }
    }

    /// Checks that every card is in `deck` and that none is repeated. With `multi_deck`, two seats may share a card.
    #[inline]
    pub(super) fn check(self, ids: &[u8], deck: Deck, multi_deck: bool) -> Result<(), Fault> {
        // The sum of the cards' bits equals their bitwise OR only if no card is repeated.
        let (all, sum) =
            ids.iter().fold((0u64, 0u64), |(all, sum), &id| (all | 1 << id, sum.wrapping_add(1 << id)));
        if all == sum && all.trailing_zeros() >= u32::from(deck.lowest_id()) {
            Ok(())
        } else {
            self.find_fault(ids, deck, multi_deck)
        }
    }

    fn find_fault(self, ids: &[u8], deck: Deck, multi_deck: bool) -> Result<(), Fault> {
        ids.iter().try_for_each(|&id| deck.check(Card::from_valid_id(id).into()))?;
        if let Some(card) =
            self.seats().find_map(|seat| first_repeat(ids[seat].iter().chain(&ids[self.board()])))
        {
            return Err(CardError::Repeated(card).into());
        }
        first_repeat(ids).filter(|_| !multi_deck).map_or(Ok(()), |card| Err(Fault::Shared(card)))
    }
}

fn first_repeat<'a>(ids: impl IntoIterator<Item = &'a u8>) -> Option<Card> {
    let mut seen = [false; 52];
    ids.into_iter()
        .find(|&&id| std::mem::replace(&mut seen[usize::from(id)], true))
        .map(|&id| Card::from_valid_id(id))
}
