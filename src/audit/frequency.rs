//! Tests how often each card, rank and suit is dealt, and how often each card is dealt at each position.
//!
//! Cards of one deal are drawn without replacement, so totals vary less than a multinomial's:
//! by `(deck - cards) / (deck - 1)`. Differences between positions vary more, by `deck / (deck - 1)`.

use croupier_core::cards::{Card, Deck};
use croupier_core::game::Seating;
use itertools::Itertools;

use super::counts::{ShuffleCounts, cards_of};
use super::table::{Claim, small_sample_test};
use super::wording::{how_often, oddest};
use super::{NotApplicable, TestResult};
use crate::audit::table::position_name;
use crate::stats::inference::{Cell, ChiSquare, LEAST_EXPECTED};

fn total(counts: &ShuffleCounts, card: Card) -> f64 {
    counts.by_position.iter().map(|at| at[usize::from(card.id())]).sum::<u64>() as f64
}

/// Groups the cards into equal-sized classes, and returns each class's total and the chi-square statistic.
fn classes<K: Ord + Copy>(
    counts: &ShuffleCounts,
    deck: Deck,
    class: impl Fn(Card) -> K,
) -> (Vec<(K, Cell)>, ChiSquare) {
    let classes = cards_of(deck).map(&class).sorted().dedup().collect_vec();
    let expected = counts.deals as f64 * counts.cards() as f64 / classes.len() as f64;
    let cell = |key| Cell {
        observed: cards_of(deck).filter(|&card| class(card) == key).map(|card| total(counts, card)).sum(),
        expected,
    };
    let cells = classes.iter().map(|&key| (key, cell(key))).collect_vec();
    let pearson: f64 = cells.iter().map(|(_, cell)| cell.residual().powi(2)).sum();
    (
        cells,
        ChiSquare {
            statistic: pearson * (deck.size() - 1) as f64 / (deck.size() - counts.cards()) as f64,
            freedom: classes.len() - 1,
        },
    )
}

pub fn by_card(counts: &ShuffleCounts, deck: Deck) -> Result<TestResult, NotApplicable> {
    by_class(counts, deck, |card| card, |card| format!("{card} is"))
}

pub fn by_rank(counts: &ShuffleCounts, deck: Deck) -> Result<TestResult, NotApplicable> {
    by_class(counts, deck, Card::rank, |rank| format!("The {} is", format!("{rank:?}").to_lowercase()))
}

pub fn by_suit(counts: &ShuffleCounts, deck: Deck) -> Result<TestResult, NotApplicable> {
    by_class(counts, deck, Card::suit, |suit| format!("{suit:?} are"))
}

fn by_class<K: Ord + Copy>(
    counts: &ShuffleCounts,
    deck: Deck,
    class: impl Fn(Card) -> K,
    subject: impl Fn(K) -> String,
) -> Result<TestResult, NotApplicable> {
    // When a deal is nearly a whole deck, the undealt cards carry the information.
    let telling = counts.cards().min(deck.size() - counts.cards());
    if telling == 0 {
        return Err(NotApplicable("a whole deck always has every card"));
    }
    let (cells, test) = classes(counts, deck, class);
    let needed = (LEAST_EXPECTED * cells.len() as f64 / telling as f64).max(20.0);
    if (counts.deals as f64) < needed {
        // The cards of a class are negatively correlated, so treating them as independent errs toward passing.
        let (trials, chance) =
            ((deck.size() / cells.len()) as u64 * counts.deals, counts.cards() as f64 / deck.size() as f64);
        let claim = |(key, cell): (K, Cell)| {
            Claim::by_odds(format!("{} dealt", subject(key)), cell.observed as u64, trials, chance)
        };
        return Ok(small_sample_test(counts.deals, needed, cells.into_iter().map(claim)));
    }
    let (key, cell) = oddest(cells.into_iter());
    Ok(TestResult::of(test, format!("{} dealt {}", subject(key), how_often(cell))))
}

/// Returns the observed and expected count of each card at each position.
pub fn position_cells(counts: &ShuffleCounts, deck: Deck) -> impl Iterator<Item = ((usize, Card), Cell)> {
    let expected = counts.deals as f64 / deck.size() as f64;
    let cell = move |(position, card): (usize, Card)| Cell {
        observed: counts.by_position[position][usize::from(card.id())] as f64,
        expected,
    };
    (0..counts.cards()).cartesian_product(cards_of(deck)).map(move |place| (place, cell(place)))
}

pub fn by_position(
    counts: &ShuffleCounts,
    deck: Deck,
    table: Option<Seating>,
) -> Result<TestResult, NotApplicable> {
    let (cards, size) = (counts.cards(), deck.size());
    let holds = |(position, card): (usize, Card)| {
        let name = table
            .filter(|table| table.fitted().is_ok())
            .map(|table| format!(" ({})", position_name(table, position)));
        format!("Position {}{} holds {card}", position + 1, name.unwrap_or_default())
    };
    let needed = LEAST_EXPECTED * size as f64;
    if (counts.deals as f64) < needed {
        let claim = |(place, cell): (_, Cell)| {
            Claim::by_odds(holds(place), cell.observed as u64, counts.deals, 1.0 / size as f64)
        };
        return Ok(small_sample_test(counts.deals, needed, position_cells(counts, deck).map(claim)));
    }
    let contrast = |((_, card), cell): ((usize, Card), Cell)| {
        (cell.observed - total(counts, card) / cards as f64).powi(2) / cell.expected
    };
    let between = position_cells(counts, deck).map(contrast).sum::<f64>() * (size - 1) as f64 / size as f64;
    let overall = if cards < size {
        classes(counts, deck, |card| card).1
    } else {
        ChiSquare { statistic: 0.0, freedom: 0 }
    };
    let test = ChiSquare {
        statistic: between + overall.statistic,
        freedom: (cards - 1) * (size - 1) + overall.freedom,
    };
    let (place, cell) = oddest(position_cells(counts, deck));
    Ok(TestResult::of(test, format!("{} {}", holds(place), how_often(cell))))
}
