//! Tests whether a deal depends on the previous deal.

use croupier_core::cards::{Deck, binomial};

use super::counts::{ShuffleCounts, compared_cards};
use super::table::{Claim, small_sample_test};
use super::wording::{how_often, oddest};
use super::{NotApplicable, TestResult};
use crate::stats::inference::{Cell, ChiSquare};

/// Tests how many cards each deal shares with the previous deal. The overlap is hypergeometric whatever the
/// previous deal was, so the overlaps are independent.
pub fn shared_cards(counts: &ShuffleCounts, deck: Deck) -> Result<TestResult, NotApplicable> {
    // With few cells, the far tail of the chi-square distribution needs more than the usual five expected in each.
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
        return Ok(small_sample_test(counts.deals, needed, (0..=cards).map(claim)));
    };

    // Cells with tiny expected counts were pooled for the test, so the finding names one only if it was seen often.
    let (shared, cell) = oddest(cells.filter(|(_, cell)| cell.expected >= 1.0 || cell.observed >= 10.0));
    Ok(TestResult::of(test, format!("{} {}", shares(shared), how_often(cell))))
}
