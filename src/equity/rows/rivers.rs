//! Lookup tables of what every hand wins on a river, against one random hand.
//!
//! On a river, a hole card matters only by its rank and by whether it is in the suit that allows a flush. So one small
//! lookup table serves all the rivers of one kind.

use std::sync::Arc;

use croupier_core::cards::{Card, Hand};
use itertools::Itertools;

use super::memo::Cache;
use crate::equity::holdem::random::{FLUSH_DRAW, RandomHand};
use crate::equity::spot::BOARD;

/// The class of a card that is on the board. Any other card's class is its rank, plus 13 if it is in the suit that
/// allows a flush.
const TAKEN: usize = 26;
const CLASSES: usize = TAKEN + 1;
/// The flush suit of a river that allows no flush.
const NO_SUIT: usize = 4;
const FLUSH_SUITS: usize = NO_SUIT + 1;

/// A river's lookup table, indexed by the classes of two hole cards. An entry is the hand's points or, with bins, its
/// bin plus one. It is 0 if either card is on the board.
pub type RiverTable = [[u16; CLASSES]; CLASSES];

/// The lookup tables of the rivers, each made on first use. All of them take about 60 MiB.
pub struct Rivers {
    random: &'static RandomHand,
    bins: Option<usize>,
    /// The lookup tables, keyed by a river's ranks and by its ranks in the flush suit. There are about 43,000.
    tables: Cache<(u64, u16), Arc<RiverTable>>,
}

fn flush_suit(river: Hand) -> usize {
    river.suits().iter().position(|ranks| ranks.count_ones() >= FLUSH_DRAW).unwrap_or(NO_SUIT)
}

/// Returns the class of a card that is not on the board.
fn class(id: u8, flush_suit: usize) -> usize {
    usize::from(id / 4) + 13 * usize::from(usize::from(id % 4) == flush_suit)
}

fn add(sums: &mut [u32], points: &[u16]) {
    sums.iter_mut().zip(points).for_each(|(sum, &points)| *sum += u32::from(points));
}

impl Rivers {
    pub fn new(random: &'static RandomHand, bins: Option<usize>) -> Rivers {
        Rivers { random, bins, tables: Cache::new(1 << 16) }
    }

    /// Returns a river's lookup table, and the class of each card id.
    pub fn table_and_classes(&self, river: Hand) -> (Arc<RiverTable>, [u8; 64]) {
        let suit = flush_suit(river);
        let mut classes = std::array::from_fn(|id| class(id as u8, suit) as u8);
        river.by_suit().for_each(|card| classes[usize::from(card.id())] = TAKEN as u8);
        (self.table(river, suit), classes)
    }

    /// Returns the points of each of `holes` on a flop, summed over every run-out. The tables must have no bins.
    ///
    /// It adds up whole tables, and then takes away from each hand the run-outs that hold one of its cards. That is
    /// several times as fast as looking up each hand on each run-out.
    pub fn points_on_flop(&self, flop: Hand, holes: &[[u8; 2]]) -> Vec<u32> {
        let live = (self.random.deck().cards() - flop).by_suit().collect_vec();
        let mut of_all = vec![[[0; CLASSES]; CLASSES]; FLUSH_SUITS];
        let mut with_card = vec![[[0; CLASSES]; FLUSH_SUITS]; 52];
        let mut with_both = vec![[0; 52]; 52];
        for drawn in live.into_iter().array_combinations::<2>() {
            let river = flop | Hand::from_iter(drawn);
            let (suit, [one, other]) = (flush_suit(river), drawn.map(Card::id));
            let table = self.table(river, suit);
            add(of_all[suit].as_flattened_mut(), table.as_flattened());
            for [card, partner] in [[one, other], [other, one]] {
                let row = &table[class(card, suit)];
                add(&mut with_card[usize::from(card)][suit], row);
                with_both[usize::from(card)][usize::from(partner)] = row[class(partner, suit)];
            }
        }
        let points = |&ids: &[u8; 2]| {
            let [one, other] = ids.map(usize::from);
            // The run-out that holds both cards is taken away twice, so it is first added once.
            let (mut all, mut blocked) = (u32::from(with_both[one][other]), 0);
            for (suit, of_all) in of_all.iter().enumerate() {
                let [first, second] = ids.map(|id| class(id, suit));
                all += of_all[first][second];
                blocked += with_card[one][suit][second] + with_card[other][suit][first];
            }
            all - blocked
        };
        holes.iter().map(points).collect()
    }

    fn table(&self, river: Hand, suit: usize) -> Arc<RiverTable> {
        let ranks = river.by_suit().map(|card| 1 << (3 * card.rank() as u32)).sum();
        let key = (ranks, river.suits().get(suit).copied().unwrap_or(0));
        self.tables.get(key, || Arc::new(self.make_table(river, suit)))
    }

    fn make_table(&self, river: Hand, suit: usize) -> RiverTable {
        let mut members = [Hand::EMPTY; TAKEN];
        for card in (self.random.deck().cards() - river).by_suit() {
            let class = &mut members[class(card.id(), suit)];
            *class = *class | card.into();
        }
        let (mut table, most) = (RiverTable::default(), self.random.most_points(BOARD) as usize);
        let first = |cards: Hand| cards.by_suit().next().map(Hand::from);
        let points = self.random.on_river(river);
        for (high, one) in (0..TAKEN).filter_map(|high| Some((high, first(members[high])?))) {
            for (low, other) in (0..=high).filter_map(|low| Some((low, first(members[low] - one)?))) {
                let points = points(one | other) as usize;
                let value = self.bins.map_or(points, |bins| bins.min(bins * points / most + 1));
                [table[high][low], table[low][high]] = [value as u16; 2];
            }
        }
        table
    }
}
