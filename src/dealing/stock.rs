//! Deals from a deck without the known and dead cards.

use std::ops::Range;
use std::sync::Arc;

use croupier_core::cards::{Card, Deck, Hand};
use croupier_core::kernels::{self, Column, VectorLevel};
use itertools::Itertools;

use super::DealError;
use super::ranged::{RangeDealer, SeatRange};

/// The cards that are left to deal, and where in a row they go.
#[derive(Clone, Debug)]
pub struct Stock {
    /// The known cards at their positions in a deal, with `None` at the other positions.
    pub row: Vec<Option<Card>>,
    pub dead: Hand,
    pub left: Hand,
    /// The positions without a known card, in the order in which they are dealt.
    pub(super) open: Vec<usize>,
    /// The consecutive temporary ids of the remaining cards, which `deal` maps back to real card ids.
    pub(super) ids: Range<u8>,
    /// For each removed card, the temporary id of the next remaining card.
    gaps: Vec<u8>,
    /// The dealer of the seats that hold ranges, if any do. It fills the first of the `open` positions.
    pub ranges: Option<Arc<RangeDealer>>,
}

impl Stock {
    pub(super) fn whole(deck: Deck, cards: usize) -> Stock {
        Stock::around(deck, vec![None; cards], Hand::EMPTY)
    }

    pub fn new(deck: Deck, row: Vec<Option<Card>>, dead: Hand) -> Result<Stock, DealError> {
        let given = || row.iter().flatten().copied().chain(dead);
        if let Some(card) = given().duplicates().next() {
            return Err(DealError::Twice(card));
        }
        deck.check(given().collect())?;
        let stock = Stock::around(deck, row, dead);
        if stock.open.len() > stock.left.len() {
            return Err(DealError::Cards { cards: stock.open.len(), deck: stock.left.len() });
        }
        Ok(stock)
    }

    fn around(deck: Deck, row: Vec<Option<Card>>, dead: Hand) -> Stock {
        let out = dead | row.iter().flatten().copied().collect();
        Stock {
            left: deck.cards() - out,
            open: row.iter().positions(Option::is_none).collect(),
            ids: deck.lowest_id()..deck.ids().end - out.len() as u8,
            gaps: out.iter().map(Card::id).sorted().zip(0..).map(|(id, earlier)| id - earlier).collect(),
            row,
            dead,
            ranges: None,
        }
    }

    /// Makes some seats draw from ranges, each given with its seat's positions. The hands in the ranges must
    /// use only remaining cards.
    pub fn with_ranges<'a>(
        mut self,
        ranges: impl Iterator<Item = (Range<usize>, SeatRange<'a>)>,
    ) -> Result<Stock, DealError> {
        // A range of all hands with equal weights is dropped, because dealing random cards is much faster.
        let (places, ranges): (Vec<_>, Vec<_>) =
            ranges.filter(|(_, range)| !range.is_random(self.left)).unzip();
        let mut bits = [0; 52];
        for (card, number) in self.left.iter().sorted().zip(self.ids.clone()) {
            bits[usize::from(card.id())] = 1u64 << number;
        }
        self.ranges =
            (!ranges.is_empty()).then(|| RangeDealer::new(&ranges, &bits).map(Arc::new)).transpose()?;
        self.open.sort_by_key(|place| !places.iter().any(|seat| seat.contains(place)));
        Ok(self)
    }

    /// Deals only to the positions in the bit mask `wanted`, and to seats with ranges. Leaving out a card that is
    /// equally likely to be any does not change the odds of the others.
    pub fn dealing_only(mut self, wanted: u64) -> Stock {
        let others = self.open.split_off(self.ranges.as_ref().map_or(0, |ranges| ranges.cards));
        self.open.extend(others.into_iter().filter(|place| wanted >> place & 1 == 1));
        self
    }

    /// Returns the known cards at the positions in `places`.
    pub fn known(&self, places: Range<usize>) -> Hand {
        self.row[places].iter().flatten().copied().collect()
    }

    /// Returns the buffers for [`Stock::deal`]: a batch of columns with the known cards filled in, and scratch
    /// columns if the cards cannot be dealt in place.
    pub(super) fn columns(&self) -> (Vec<Column>, Vec<Column>) {
        let mut columns = vec![Column::default(); self.row.len()];
        for (column, card) in columns.iter_mut().zip(&self.row) {
            column.fill(card.map_or(0, Card::id));
        }
        let is_dealt_in_place = self.gaps.is_empty() && self.open.iter().copied().eq(0..self.open.len());
        (columns, vec![Column::default(); if is_dealt_in_place { 0 } else { self.open.len() }])
    }

    /// Calls `fill` to deal a column for each open position, and stores the cards at those positions in `columns`.
    pub(super) fn deal(
        &self,
        level: VectorLevel,
        columns: &mut [Column],
        spare: &mut [Column],
        fill: impl FnOnce(&mut [Column]),
    ) {
        if spare.is_empty() {
            return fill(&mut columns[..self.open.len()]);
        }
        fill(spare);
        for (dealt, &place) in spare.iter().zip(&self.open) {
            kernels::restore_ids(level, &self.gaps, dealt, &mut columns[place]);
        }
    }
}
