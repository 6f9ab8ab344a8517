//! Dealing around the cards that are known or dead.

use std::ops::Range;
use std::sync::Arc;

use croupier_core::cards::{Card, Deck, Hand, binomial};
use croupier_core::kernels::{self, Column, VectorLevel};
use itertools::Itertools;

use super::DealError;
use super::ranged::{Combo, RangeDealer};

/// The cards that are left to deal, and where in a row they go.
#[derive(Clone, Debug)]
pub struct Stock {
    /// The known cards, in their places.
    pub row: Vec<Option<Card>>,
    pub dead: Hand,
    pub left: Hand,
    /// The other places, in the order in which they are dealt.
    pub(super) open: Vec<usize>,
    /// The cards left go by these numbers until they are placed, as if the deck had been closed up.
    pub(super) ids: Range<u8>,
    /// For each card that was taken out, the number of the next one left.
    gaps: Vec<u8>,
    /// It deals the first of the open places, if any seat holds a range.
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

    /// Has some seats draw from ranges, each given with its places. Their hands must be made of the cards left.
    pub fn with_ranges<'a>(
        mut self,
        ranges: impl Iterator<Item = (Range<usize>, &'a [Combo])>,
    ) -> Result<Stock, DealError> {
        // A range that holds every hand alike is far quicker dealt as no range at all.
        let is_random = |range: &[Combo]| {
            range.len() as u64 == binomial(self.left.len(), range[0].hand.len())
                && range.iter().map(|combo| combo.weight).all_equal()
        };
        let (places, ranges): (Vec<_>, Vec<_>) = ranges.filter(|(_, range)| !is_random(range)).unzip();
        let mut bits = [0; 52];
        for (card, number) in self.left.iter().sorted().zip(self.ids.clone()) {
            bits[usize::from(card.id())] = 1u64 << number;
        }
        let bits = |hand: Hand| hand.by_suit().map(|card| bits[usize::from(card.id())]).sum();
        self.ranges =
            (!ranges.is_empty()).then(|| RangeDealer::new(&ranges, bits).map(Arc::new)).transpose()?;
        self.open.sort_by_key(|place| !places.iter().any(|seat| seat.contains(place)));
        Ok(self)
    }

    /// The known cards of some places.
    pub fn known(&self, places: Range<usize>) -> Hand {
        self.row[places].iter().flatten().copied().collect()
    }

    /// What [`Stock::deal`] works on: a batch of rows with the known cards in them, and any spare columns.
    pub(super) fn columns(&self) -> (Vec<Column>, Vec<Column>) {
        let mut columns = vec![Column::default(); self.row.len()];
        for (column, card) in columns.iter_mut().zip(&self.row) {
            column.fill(card.map_or(0, Card::id));
        }
        let is_dealt_in_place = self.gaps.is_empty() && self.open.is_sorted();
        (columns, vec![Column::default(); if is_dealt_in_place { 0 } else { self.open.len() }])
    }

    /// Has `fill` deal a column for each open place, and puts them there.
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
            kernels::open_gaps(level, &self.gaps, dealt, &mut columns[place]);
        }
    }
}
