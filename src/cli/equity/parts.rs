//! `equity --each`.

use croupier::report::{CardEquity, HandEquity};
use croupier::{Card, Equity, Format, Rank, Suit};
use itertools::Itertools;

use crate::cli::figures::percent;
use crate::cli::grid::{self, EquityGrid};
use crate::cli::report;

/// Returns one grid of starting hands, or a grid of next cards for each seat. With two seats only the first
/// gets a grid, because the second would mirror it.
pub fn grids(equity: &Equity) -> Vec<EquityGrid> {
    let seats = 0..if equity.seats.len() == 2 { 1 } else { equity.seats.len() };
    let cards = equity.cards.iter().flat_map(|cards| seats.clone().map(|seat| of_cards(cards, seat)));
    equity.hands.as_deref().filter(|hands| !are_omaha(hands)).map(of_hands).into_iter().chain(cards).collect()
}

fn are_omaha(hands: &[HandEquity]) -> bool {
    hands.iter().any(|hand| hand.combinations.is_some())
}

/// Formats the results of Omaha hands, the best first. They are too many for a grid.
pub fn omaha_hands(equity: &Equity) -> String {
    let Some(hands) = equity.hands.as_deref().filter(|hands| are_omaha(hands)) else { return String::new() };
    let best_first = hands.iter().sorted_by(|a, b| b.equity.total_cmp(&a.equity)).collect_vec();
    let rows = best_first.iter().map(|part| {
        let shares = [part.equity, part.win, part.tie].map(|share| percent(share, 2));
        let counts = [part.combinations.unwrap_or(1).to_string(), part.weight.to_string()];
        [part.hand.iter().join("")].into_iter().chain(counts).chain(shares).collect()
    });
    let wins = if equity.game.is_hi_lo() { "Scoops" } else { "Wins" };
    format!("\n{}", report::table(&["<Seat 1 holds", "Hands", "Weight", "Equity", wins, "Splits"], rows))
}

/// Builds the grid of starting hands. A class's equity is the mean over its hands, weighted by how often each is dealt.
fn of_hands(hands: &[HandEquity]) -> EquityGrid {
    let dealt = grid::totals(hands.iter().map(|part| (part.hand, part.frequency)));
    let won = grid::totals(hands.iter().map(|part| (part.hand, part.frequency * part.equity)));
    let cell = |row: usize, column: usize| {
        (grid::name(row, column), (dealt[row][column] > 0.0).then(|| won[row][column] / dealt[row][column]))
    };
    let rows = (0..grid::SIDE).map(|row| std::array::from_fn(|column| cell(row, column)));
    EquityGrid { title: "Seat 1's equity with each hand, in percent".to_owned(), rows: rows.collect() }
}

fn of_cards(cards: &[CardEquity], seat: usize) -> EquityGrid {
    let cell = |card: Card| {
        (card.to_string(), cards.iter().find(|next| next.card == card).map(|next| next.equities[seat]))
    };
    let row = |&suit: &Suit| {
        std::array::from_fn(|column| cell(Card::new(Rank::ALL[grid::SIDE - 1 - column], suit)))
    };
    EquityGrid {
        title: format!("Seat {}'s equity after each next card, in percent", seat + 1),
        rows: Suit::ALL.iter().rev().map(row).collect(),
    }
}

pub fn text(grids: &[EquityGrid], is_terminal: bool) -> String {
    grids.iter().map(|grid| format!("\n{}\n\n{}", grid.title, grid.text(is_terminal))).join("")
}

/// Returns CSV with a row for each hand or card of `--each` instead of each seat, or `None` without `--each`.
pub fn csv(equity: &Equity) -> Option<String> {
    fn table(fields: &[&str], parts: &[impl serde::Serialize]) -> String {
        Format::Csv.header(fields) + &parts.iter().map(|part| Format::Csv.record(fields, part)).join("")
    }
    let fields = ["hand", "weight", "equity", "win", "tie", "combinations"];
    let hands = equity.hands.as_ref().map(|hands| table(&fields[..5 + usize::from(are_omaha(hands))], hands));
    hands.or_else(|| equity.cards.as_ref().map(|cards| table(&["card", "equities"], cards)))
}
