//! Enumerates every deal once. Each group's hands come in colexicographic order: the lowest cards change fastest.

use std::cmp::Reverse;
use std::ops::Range;

use croupier_core::cards::{Hand, binomial};
use croupier_core::kernels::Column;
use itertools::Itertools;

use super::stock::Stock;

/// Every way to deal some groups of cards, such as each seat's and the board's.
///
/// A card is represented by its index among the remaining cards. Each group is dealt from its highest card
/// down, so that removing one of its cards does not shift the index of another.
#[derive(Clone, Debug)]
pub struct EveryDeal {
    /// The groups, with the fastest-changing one first.
    groups: Vec<EveryHand>,
    pub count: u64,
}

impl EveryDeal {
    /// Creates the enumeration, and sorts the stock's open positions into dealing order. Returns `None` if the
    /// number of deals overflows a `u64`.
    pub fn new(stock: &mut Stock, groups: impl Iterator<Item = Range<usize>>) -> Option<EveryDeal> {
        let open = groups.map(|group| group.rev().filter(|&place| stock.row[place].is_none()).collect_vec());
        // With the largest group changing fastest, the other groups stay constant for long runs of deals.
        let open =
            open.filter(|group| !group.is_empty()).sorted_by_key(|group| Reverse(group.len())).collect_vec();
        let (mut groups, mut left, mut count) = (Vec::new(), stock.ids.len(), 1u64);
        for cards in open.iter().map(Vec::len) {
            count = count.checked_mul(binomial(left, cards))?;
            groups.push(EveryHand::new(left, cards));
            left -= cards;
        }
        stock.open = open.concat();
        Some(EveryDeal { groups, count })
    }

    /// Fills `rows` with deal `number` and the deals after it.
    pub fn fill(&self, mut number: u64, mut rows: Range<usize>, columns: &mut [Column]) {
        let Some((fastest, others)) = self.groups.split_first() else { return };
        let (fastest_columns, other_columns) = columns.split_at_mut(fastest.cards);
        while !rows.is_empty() {
            let (mut rest, hand) = (number / fastest.count(), number % fastest.count());
            let run = rows.start..rows.start + (fastest.count() - hand).min(rows.len() as u64) as usize;
            fastest.fill(hand, run.clone(), fastest_columns);
            let (mut columns, mut places) = (other_columns.iter_mut(), [0; 52]);
            for group in others {
                let places = &mut places[..group.cards];
                unrank(rest % group.count(), group.deck, places, 0);
                for (&place, column) in places.iter().rev().zip(&mut columns) {
                    column[run.clone()].fill(place as u8);
                }
                rest /= group.count();
            }
            (number, rows.start) = (number + run.len() as u64, run.end);
        }
    }
}

/// Enumerates the hands of one group. The lowest three cards follow the same sequence whatever the higher cards
/// are, so they are copied from a lookup table.
#[derive(Clone, Debug)]
struct EveryHand {
    /// How many cards there are to choose from.
    deck: usize,
    cards: usize,
    /// The lookup table, with one column for each of the lowest cards (at most three).
    lowest: Vec<Vec<u8>>,
}

impl EveryHand {
    fn new(deck: usize, cards: usize) -> EveryHand {
        let mut lowest = vec![Vec::new(); cards.min(3)];
        let mut places = vec![0; lowest.len()];
        for number in 0..binomial(deck, lowest.len()) {
            unrank(number, deck, &mut places, 0);
            lowest.iter_mut().zip(&places).for_each(|(column, &place)| column.push(place as u8));
        }
        EveryHand { deck, cards, lowest }
    }

    fn count(&self) -> u64 {
        binomial(self.deck, self.cards)
    }

    /// Fills `rows` with hand `number` and the hands after it, each with its highest card first.
    fn fill(&self, number: u64, mut rows: Range<usize>, columns: &mut [Column]) {
        let listed = self.lowest.len();
        let (high_columns, low_columns) = columns.split_at_mut(self.cards - listed);
        let mut places = [self.deck; 53];
        let mut start = unrank(number, self.deck, &mut places[..high_columns.len()], listed) as usize;
        while !rows.is_empty() {
            let count = rows.len().min(binomial(places[0], listed) as usize - start);
            let run = rows.start..rows.start + count;
            for (column, list) in low_columns.iter_mut().rev().zip(&self.lowest) {
                column[run.clone()].copy_from_slice(&list[start..start + count]);
            }
            for (column, &place) in high_columns.iter_mut().rev().zip(&places) {
                column[run.clone()].fill(place as u8);
            }
            (rows.start, start) = (run.end, 0);

            // Advance the lowest of the high cards that can move up, and reset the cards below it.
            let moved =
                (0..high_columns.len()).find(|&card| places[card] + 1 < places[card + 1]).unwrap_or(0);
            places[moved] += 1;
            places[..moved].iter_mut().zip(listed..).for_each(|(place, start)| *place = start);
        }
    }
}

/// Decodes combination `number`. Stores in `places` the deck indices of all but the lowest `below` cards, and
/// returns the number of the combination of those lowest cards.
fn unrank(mut number: u64, deck: usize, places: &mut [usize], below: usize) -> u64 {
    let mut place = deck;
    for (card, found) in places.iter_mut().enumerate().rev() {
        while binomial(place, below + card + 1) > number {
            place -= 1;
        }
        (*found, number) = (place, number - binomial(place, below + card + 1));
    }
    number
}

/// Calls `visit` with `chosen` plus each combination of `count` of the `cards`.
pub fn each_choice(cards: &[Hand], count: usize, chosen: Hand, visit: &mut impl FnMut(Hand)) {
    match count {
        0 => visit(chosen),
        _ => (0..cards.len())
            .for_each(|at| each_choice(&cards[at + 1..], count - 1, chosen | cards[at], visit)),
    }
}
