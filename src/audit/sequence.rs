//! What one deal has to do with the one before it.

use croupier_core::cards::{Deck, binomial};

use super::counts::{ShuffleCounts, compared_cards};
use super::table::{Claim, one_by_one};
use super::wording::{how_often, oddest};
use super::{NotApplicable, TestResult};
use crate::stats::inference::{Cell, ChiSquare};

/// Whatever the deal before was, the overlap with it is hypergeometric. So overlaps are independent.
pub fn shared_cards(counts: &ShuffleCounts, deck: Deck) -> Result<TestResult, NotApplicable> {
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
    let among = if cards < counts.cards() { format!("its first {cards}") } else { "its".to_owned() };
    let shares = |shared| format!("A deal shares {shared} of {among} cards with the one before");
    let Some(test) = ChiSquare::pooled(cells.clone().map(|cell| cell.1), LEAST_EXPECTED) else {
        let claim =
            |shared| Claim::by_odds(shares(shared), counts.shared[shared], counts.deals - 1, chance(shared));
        let needed =
            if (counts.deals as f64) < needed { needed } else { 2.0 * needed.max(counts.deals as f64) };
        return Ok(one_by_one(counts.deals, needed, (0..=cards).map(claim)));
    };

    // Pooled, a cell that is hardly expected at all is no evidence.
    let (shared, cell) = oddest(cells.filter(|(_, cell)| cell.expected >= 1.0 || cell.observed >= 10.0));
    Ok(TestResult::of(test, format!("{} {}", shares(shared), how_often(cell))))
}
