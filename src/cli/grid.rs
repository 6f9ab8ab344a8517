//! The 169 classes of starting hands as players lay them out: pairs on the diagonal, and suited hands above it.

use std::cmp::Ordering;

use clap::builder::styling::{AnsiColor, Style};
use croupier::{Card, Hand, Rank, WeightedHand};
use itertools::Itertools;

const SIDE: usize = Rank::ALL.len();
const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The weights of each class added up, by row and column.
fn totals(hands: impl Iterator<Item = (Card, Card, f64)>) -> [[f64; SIDE]; SIDE] {
    let mut totals = [[0.0; SIDE]; SIDE];
    for (high, low, weight) in hands {
        let [first, second] = [high, low].map(|card| SIDE - 1 - card.rank() as usize);
        let (row, column) = if high.suit() == low.suit() { (first, second) } else { (second, first) };
        totals[row][column] += weight;
    }
    totals
}

fn name_and_colour(row: usize, column: usize) -> (String, AnsiColor) {
    let [high, low] = [row.min(column), row.max(column)].map(|place| char::from(b"AKQJT98765432"[place]));
    let (suffix, colour) = match row.cmp(&column) {
        Ordering::Less => ("s", AnsiColor::Yellow),
        Ordering::Equal => ("", AnsiColor::Green),
        Ordering::Greater => ("o", AnsiColor::Cyan),
    };
    (format!("{high}{low}{suffix}"), colour)
}

/// A class that is held in part has its percentage raised beside it.
pub fn of_range(hands: &[WeightedHand], dead: Hand, is_terminal: bool) -> String {
    let held = totals(
        hands
            .iter()
            .filter_map(|held| held.hand.iter().next_tuple().map(|(high, low)| (high, low, held.weight))),
    );
    let live = (0..52).rev().flat_map(Card::from_id).filter(|&card| !dead.contains(card)).collect_vec();
    let possible = totals(live.into_iter().array_combinations().map(|[high, low]| (high, low, 1.0)));
    let is_partial =
        |row: usize, column: usize| held[row][column] > 0.0 && held[row][column] < possible[row][column];
    let has_partial = (0..SIDE).cartesian_product(0..SIDE).any(|(row, column)| is_partial(row, column));
    let width = if has_partial { 5 } else { 3 };
    let has_colour = is_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());

    let cell = |row: usize, column: usize| {
        if held[row][column] == 0.0 {
            return format!("{:width$}", " ·");
        }
        let (mut text, colour) = name_and_colour(row, column);
        let mut style = AnsiColor::Black.on(colour);
        if is_partial(row, column) {
            let percent = (100.0 * held[row][column] / possible[row][column]).round().clamp(1.0, 99.0);
            text.extend(percent.to_string().bytes().map(|digit| RAISED_DIGITS[usize::from(digit - b'0')]));
            style = colour.on_default();
        }
        let style = if has_colour { style } else { Style::new() };
        format!("{style}{text:width$}{style:#}")
    };
    let rows =
        (0..SIDE).map(|row| (0..SIDE).map(|column| cell(row, column)).join(" ").trim_end().to_owned() + "\n");
    let legend =
        has_partial.then(|| "\nA raised number is the percentage of that class that is held.\n".to_owned());
    rows.chain(legend).collect()
}
