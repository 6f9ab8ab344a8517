//! Tests how often each card is dealt directly after each other card.
//!
//! The adjacent pairs of one deal overlap and share a deck, so their counts are not multinomial. The test
//! subtracts the effect of single-card frequencies, which other tests cover, and splits the remainder into a
//! symmetric and an antisymmetric part. Relabelling the cards does not change the distribution, so within each
//! part every direction has the same variance, and each part gives a chi-square statistic.

use croupier_core::cards::{Card, Deck};
use itertools::Itertools;

use super::counts::{ShuffleCounts, cards_of};
use super::table::{Claim, small_sample_test};
use super::wording::{how_often, oddest};
use super::{NotApplicable, TestResult};
use crate::stats::inference::{Cell, ChiSquare, LEAST_EXPECTED};

pub fn test(counts: &ShuffleCounts, deck: Deck) -> Result<TestResult, NotApplicable> {
    let (size, pairs) = (deck.size() as f64, counts.cards() as f64 - 1.0);
    if pairs == 0.0 {
        return Err(NotApplicable("a single card has no neighbour"));
    }
    let cells = size * (size - 1.0);
    let expected = counts.deals as f64 * pairs / cells;
    let cell = |(a, b): (Card, Card)| Cell {
        observed: counts.followers[usize::from(a.id())][usize::from(b.id())] as f64,
        expected,
    };
    let all_pairs = || cards_of(deck).cartesian_product(cards_of(deck)).filter(|(a, b)| a != b);
    let needed = LEAST_EXPECTED * cells / pairs;
    if (counts.deals as f64) < needed {
        let claim = |(first, second)| {
            let hits = cell((first, second)).observed as u64;
            Claim::by_odds(format!("{second} follows {first}"), hits, counts.deals, pairs / cells)
        };
        return Ok(small_sample_test(counts.deals, needed, all_pairs().map(claim)));
    }

    let statistic = [1.0, -1.0].map(|sign: f64| {
        let excess = |pair| cell(pair).observed - expected;
        let part = |(a, b)| (excess((a, b)) + sign * excess((b, a))) / 2.0;
        let mut by_card = [0.0; 52];
        all_pairs().for_each(|pair| by_card[usize::from(pair.0.id())] += part(pair));
        let explained = |(a, b): (Card, Card)| {
            (by_card[usize::from(a.id())] + sign * by_card[usize::from(b.id())]) / (size - 1.0 - sign)
        };
        // The terms are a pair's covariance with itself, with the two pairs that overlap it, and with all other pairs.
        let variance = pairs - 2.0 * (pairs - 1.0) * sign / (size - 2.0)
            + (pairs - 1.0) * (pairs - 2.0) * (1.0 + sign) / ((size - 2.0) * (size - 3.0));
        all_pairs().map(|pair| (part(pair) - explained(pair)).powi(2)).sum::<f64>()
            / (counts.deals as f64 * variance / cells)
    });
    let freedom = deck.size() * (deck.size() - 3) + 1;
    let ((first, second), cell) = oddest(all_pairs().map(|pair| (pair, cell(pair))));
    let test = ChiSquare { statistic: statistic[0] + statistic[1], freedom };
    Ok(TestResult::of(test, format!("{second} follows {first} {}", how_often(cell))))
}
