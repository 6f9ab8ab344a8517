//! Tests how often each hand category is dealt.

use croupier_core::ranking::{Category, CategoryCounts, Rules};
use itertools::Itertools;

use super::counts::{ShuffleCounts, hands};
use super::wording::{how_often, oddest};
use super::{NotApplicable, TestResult};
use crate::stats::inference::{Cell, ChiSquare, least_of, rare_p_value};
use crate::stats::odds::hands_per_category;

/// A category whose expected count is below this is tested on its own, with an exact tail probability.
const RARE: f64 = 30.0;

pub fn test(counts: &ShuffleCounts, rules: Rules) -> Result<TestResult, NotApplicable> {
    let hands = hands(counts.cards());
    let size = hands.first().ok_or(NotApplicable("fewer than five cards make no hand"))?.len();
    let odds = hands_per_category(rules, size);
    let probability = |category: Category| odds[category] as f64 / odds.total() as f64;
    let second_commonest =
        Category::ALL.map(probability).into_iter().sorted_by(f64::total_cmp).nth_back(1).unwrap_or(1.0);

    // The hands of one deal are not independent, so each is tested separately.
    let parts = hands
        .iter()
        .zip(&counts.categories)
        .flat_map(|(hand, found)| parts(found, probability).into_iter().map(move |part| (hand, part)))
        .collect_vec();
    let tests = parts.len();
    let (hand, (p_value, (category, cell))) =
        parts.into_iter().min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0)).expect("there is a hand");
    let place = if size < counts.cards() {
        format!(", in cards {} to {}", hand.start + 1, hand.end)
    } else {
        String::new()
    };
    let finding = format!("{category} comes up {}{place}", how_often(cell));
    let evidence = TestResult {
        p_value: least_of(tests, p_value),
        surprise: cell.surprise(),
        finding,
        deals_needed: None,
    };
    Ok(evidence.needing(counts.deals, RARE / second_commonest))
}

/// Returns a p-value and the most deviant category for each rare category, and for the common ones as a group.
fn parts(found: &CategoryCounts, probability: impl Fn(Category) -> f64) -> Vec<(f64, (Category, Cell))> {
    let cell = |category| {
        (
            category,
            Cell { observed: found[category] as f64, expected: found.total() as f64 * probability(category) },
        )
    };
    let possible = Category::ALL.map(cell).into_iter().filter(|(_, cell)| cell.expected > 0.0);
    let (rare, common): (Vec<_>, Vec<_>) = possible.partition(|(_, cell)| cell.expected < RARE);

    let (observed, expected) =
        common.iter().fold((0.0, 0.0), |sums, (_, cell)| (sums.0 + cell.observed, sums.1 + cell.expected));
    let given_their_total =
        common.iter().map(|(_, cell)| Cell { expected: cell.expected * observed / expected, ..*cell });
    let together = ChiSquare::pooled(given_their_total, 1.0)
        .map(|test| (test.p_value(), oddest(common.iter().copied())));
    let alone = rare.into_iter().map(|(category, cell)| {
        (rare_p_value(found[category], found.total(), probability(category)), (category, cell))
    });
    alone.chain(together).collect()
}
