//! Every hand once, in colexicographic order: the lowest cards change fastest.

use std::ops::Range;

use crate::cards::Deck;
use crate::kernels::Column;

static BINOMIALS: [[u64; 53]; 53] = {
    let mut table = [[0; 53]; 53];
    let mut at = 0;
    while at < 53 * 53 {
        let (of, chosen) = (at / 53, at % 53);
        table[of][chosen] = if chosen == 0 {
            1
        } else if of == 0 {
            0
        } else {
            table[of - 1][chosen - 1] + table[of - 1][chosen]
        };
        at += 1;
    }
    table
};

/// The ways to choose so many of up to 52 things.
pub fn binomial(of: usize, chosen: usize) -> u64 {
    BINOMIALS[of][chosen]
}

/// The lowest three cards run through the same list whatever is above them, so they are copied from it.
#[derive(Clone, Debug)]
pub struct EveryHand {
    deck: Deck,
    /// The list, a column to each of those cards.
    lowest: Vec<Vec<u8>>,
}

impl EveryHand {
    pub fn new(deck: Deck, cards: usize) -> EveryHand {
        let mut lowest = vec![Vec::new(); cards.min(3)];
        let mut places = vec![0; lowest.len()];
        for number in 0..binomial(deck.size(), lowest.len()) {
            unrank(number, deck, &mut places, 0);
            lowest
                .iter_mut()
                .zip(&places)
                .for_each(|(column, &place)| column.push(deck.lowest_id() + place as u8));
        }
        EveryHand { deck, lowest }
    }

    /// Puts hand `number` and those after it into `rows`.
    pub fn fill(&self, number: u64, mut rows: Range<usize>, columns: &mut [Column]) {
        let (listed, size) = (self.lowest.len(), self.deck.size());
        let (low_columns, high_columns) = columns.split_at_mut(listed);
        let mut places = [size; 53];
        let mut start = unrank(number, self.deck, &mut places[..high_columns.len()], listed) as usize;
        while !rows.is_empty() {
            let count = rows.len().min(binomial(places[0], listed) as usize - start);
            let run = rows.start..rows.start + count;
            for (column, list) in low_columns.iter_mut().zip(&self.lowest) {
                column[run.clone()].copy_from_slice(&list[start..start + count]);
            }
            for (column, &place) in high_columns.iter_mut().zip(&places) {
                column[run.clone()].fill(self.deck.lowest_id() + place as u8);
            }
            (rows.start, start) = (run.end, 0);

            // The lowest card that can move up does, and those below it start again.
            let moved =
                (0..high_columns.len()).find(|&card| places[card] + 1 < places[card + 1]).unwrap_or(0);
            places[moved] += 1;
            places[..moved].iter_mut().zip(listed..).for_each(|(place, start)| *place = start);
        }
    }
}

/// Finds the places in the deck of the cards above the lowest `below`, and gives the number of the rest among their choices.
fn unrank(mut number: u64, deck: Deck, places: &mut [usize], below: usize) -> u64 {
    let mut place = deck.size();
    for (card, found) in places.iter_mut().enumerate().rev() {
        while binomial(place, below + card + 1) > number {
            place -= 1;
        }
        (*found, number) = (place, number - binomial(place, below + card + 1));
    }
    number
}
