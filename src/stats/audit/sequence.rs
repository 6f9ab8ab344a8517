//! What one deal has to do with those before it.

use rustc_hash::FxHashMap;

use super::counts::{Counts, KEY_CARDS, compared_cards};
use super::wording::{how_often, oddest};
use super::{Outcome, Untested};
use crate::cards::Deck;
use crate::dealing::binomial;
use crate::stats::inference::{Cell, ChiSquare, poisson_p_value};

/// Whatever the deal before was, the overlap with it is hypergeometric. So overlaps are independent.
pub fn shared_cards(counts: &Counts, deck: Deck) -> Result<Outcome, Untested> {
    // With few cells, the far tail of chi-square needs more than the usual five in each.
    const LEAST_EXPECTED: f64 = 20.0;
    let (cards, size) = (compared_cards(deck, counts.cards()), deck.size());
    let chance = |shared| {
        binomial(cards, shared) as f64 * binomial(size - cards, cards - shared) as f64
            / binomial(size, cards) as f64
    };
    let cells = (0..=cards).map(|shared| {
        (
            shared,
            Cell {
                observed: counts.shared[shared] as f64,
                expected: (counts.deals - 1) as f64 * chance(shared),
            },
        )
    });
    let likeliest = (0..=cards).map(chance).fold(0.0, f64::max);
    let needed = 1.0 + LEAST_EXPECTED / likeliest.min(1.0 - likeliest);
    Untested::unless_enough(counts.deals, needed)?;
    let test = ChiSquare::pooled(cells.clone().map(|cell| cell.1), LEAST_EXPECTED)
        .ok_or(Untested::Needs(2.0 * needed))?;

    // Pooled, a cell that is hardly expected at all is no evidence.
    let (shared, cell) = oddest(cells.filter(|(_, cell)| cell.expected >= 1.0 || cell.observed >= 10.0));
    let among = if cards < counts.cards() { format!("its first {cards}") } else { "its".to_owned() };
    Ok(Outcome {
        p_value: test.p_value(),
        finding: format!("A deal shares {shared} of {among} cards with the one before {}", how_often(cell)),
    })
}

/// Each deal is compared with at least this many before it, and fewer than twice as many.
const WINDOW: u64 = 1 << 18;

/// Counts pairs of equal deals, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Repeats {
    /// How often each key came up in this window, and in the one before.
    current: FxHashMap<u64, u32>,
    previous: FxHashMap<u64, u32>,
    deals: u64,
    equal_pairs: u64,
}

impl Repeats {
    pub fn add(&mut self, keys: &[u64]) {
        for &key in keys {
            if self.deals.is_multiple_of(WINDOW) {
                std::mem::swap(&mut self.current, &mut self.previous);
                self.current.clear();
            }
            let seen = self.current.entry(key).or_default();
            self.equal_pairs += u64::from(*seen + self.previous.get(&key).unwrap_or(&0));
            (*seen, self.deals) = (*seen + 1, self.deals + 1);
        }
    }

    /// Any two pairs are independent, so the count has a Poisson's mean and variance.
    pub fn test(&self, cards: usize, deck: Deck) -> Result<Outcome, Untested> {
        if cards < 3 {
            return Err(Untested::Because("deals this short repeat all the time"));
        }
        Untested::unless_enough(self.deals, 100.0)?;
        let (window, whole, rest) =
            (WINDOW as f64, (self.deals / WINDOW) as f64, (self.deals % WINDOW) as f64);
        let within = (whole * window * (window - 1.0) + rest * (rest - 1.0)) / 2.0;
        let across = window * self.deals.saturating_sub(WINDOW) as f64;
        let possible: f64 = (0..cards.min(KEY_CARDS)).map(|dealt| (deck.size() - dealt) as f64).product();
        let cell = Cell { observed: self.equal_pairs as f64, expected: (within + across) / possible };
        let subject = if cards > KEY_CARDS {
            format!("The first {KEY_CARDS} cards of a deal recur")
        } else {
            "A deal recurs".to_owned()
        };
        Ok(Outcome {
            p_value: poisson_p_value(self.equal_pairs, cell.expected),
            finding: format!("{subject} in the same order {}", how_often(cell)),
        })
    }
}
