//! How a line's cards fall into hands, and whether a command can use them so.

use std::ops::Range;

use super::Fault;
use super::grammar::Spread;
use crate::cards::{Card, CardError, Deck, text};

/// What a command expects of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Black's five cards, then White's.
    TwoHands,
}

/// Seats of consecutive cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// A bit for each card at which a seat ends.
    seat_ends: u64,
    cards: usize,
}

impl Shape {
    pub const TWO_HANDS: Shape = Shape { seat_ends: 1 << 5 | 1 << 10, cards: 10 };

    #[inline]
    pub fn cards(self) -> usize {
        self.cards
    }

    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Range<usize>> + Clone {
        groups(self.seat_ends)
    }

    /// The runs of cards within which none may repeat.
    pub(super) fn distinct_runs(self, multi_deck: bool) -> impl Iterator<Item = Range<usize>> {
        groups(if multi_deck { self.seat_ends } else { 1 << self.cards })
    }

    /// Finds a card that is outside the deck or repeated.
    #[inline(always)]
    pub(super) fn check(self, ids: &[u8], deck: Deck, multi_deck: bool) -> Result<(), Fault> {
        let (all, sum) = ids.iter().fold((0u64, 0u64), |(all, sum), &id| (all | 1 << id, sum.wrapping_add(1 << id)));
        if all == sum && all.trailing_zeros() >= u32::from(deck.lowest_id()) {
            return Ok(());
        }
        self.find_fault(ids, deck, multi_deck)
    }

    fn find_fault(self, ids: &[u8], deck: Deck, multi_deck: bool) -> Result<(), Fault> {
        if let Some(card) = ids.iter().map(|&id| Card::from_valid_id(id)).find(|&card| !deck.contains(card)) {
            return Err(CardError::NotInDeck(card).into());
        }
        if let Some(card) = self.seats().find_map(|seat| first_repeat(&ids[seat])) {
            return Err(CardError::Repeated(card).into());
        }
        first_repeat(ids).filter(|_| !multi_deck).map_or(Ok(()), |card| Err(Fault::Shared(card)))
    }
}

fn first_repeat(ids: &[u8]) -> Option<Card> {
    (1..ids.len()).find(|&at| ids[..at].contains(&ids[at])).map(|at| Card::from_valid_id(ids[at]))
}

/// The runs from 0 that end at each bit of `ends`.
#[inline]
fn groups(mut ends: u64) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let group = start..(ends != 0).then(|| ends.trailing_zeros() as usize)?;
        (start, ends) = (group.end, ends & (ends - 1));
        Some(group)
    })
}

fn sizes(ends: u64) -> Vec<usize> {
    groups(ends).map(|group| group.len()).collect()
}

impl Kind {
    /// The fewest cards that a line can have.
    pub(super) fn fewest_cards(self) -> usize {
        10
    }

    #[inline(always)]
    pub(super) fn shape(self, spread: &Spread, line: &[u8]) -> Result<Shape, Fault> {
        if spread.is_bare() && spread.ids().len() == 10 {
            return Ok(Shape::TWO_HANDS);
        }
        two_hands(spread, line)
    }
}

fn two_hands(spread: &Spread, line: &[u8]) -> Result<Shape, Fault> {
    let found = spread.ids().len();
    if spread.slashes != 0 {
        return Err(CardError::not_a_card(b"/").into());
    }
    if spread.black_labels & !1 != 0 || spread.white_labels & 1 != 0 {
        return Err(Fault::Labels);
    }
    let cuts = spread.cuts() | spread.white_labels;
    if cuts != 0 && cuts | 1 << found != Shape::TWO_HANDS.seat_ends || spread.white_labels >> 10 != 0 {
        let mut sizes = sizes(cuts | 1 << found);
        sizes.extend((cuts >> found != 0).then_some(0));
        return Err(Fault::NotTwoHands(sizes));
    }
    if found != 10 {
        return Err(Fault::NotTenCards { found, line: text::excerpt(line) });
    }
    Ok(Shape::TWO_HANDS)
}
