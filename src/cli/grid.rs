//! The usual grid of the 169 starting hand classes: pairs on the diagonal, and suited hands above it.

use std::cmp::Ordering;

use clap::builder::styling::{Ansi256Color, AnsiColor, Style};
use croupier::report::WeightedHand;
use croupier::{Card, Hand, Rank};
use itertools::Itertools;

pub const SIDE: usize = Rank::ALL.len();
const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Sums the values of the hands in each class, indexed by row and column.
pub fn totals(hands: impl Iterator<Item = (Hand, f64)>) -> [[f64; SIDE]; SIDE] {
    let mut totals = [[0.0; SIDE]; SIDE];
    for ([high, low], value) in hands.filter_map(|(hand, value)| Some((hand.iter().collect_array()?, value)))
    {
        let [first, second] = [high, low].map(|card| SIDE - 1 - card.rank() as usize);
        let (row, column) = if high.suit() == low.suit() { (first, second) } else { (second, first) };
        totals[row][column] += value;
    }
    totals
}

pub fn name(row: usize, column: usize) -> String {
    let [high, low] = [row.min(column), row.max(column)].map(|place| char::from(b"AKQJT98765432"[place]));
    format!("{high}{low}{}", suffix_and_colour(row, column).0)
}

fn suffix_and_colour(row: usize, column: usize) -> (&'static str, AnsiColor) {
    match row.cmp(&column) {
        Ordering::Less => ("s", AnsiColor::Yellow),
        Ordering::Equal => ("", AnsiColor::Green),
        Ordering::Greater => ("o", AnsiColor::Cyan),
    }
}

fn has_colour(is_terminal: bool) -> bool {
    is_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Formats a range as a grid. A class that is only partly in the range has its percentage in superscript.
pub fn of_range(hands: &[WeightedHand], dead: Hand, is_terminal: bool) -> String {
    let held = totals(hands.iter().map(|held| (held.hand, held.weight)));
    let live = (0..52).rev().flat_map(Card::from_id).filter(|&card| !dead.contains(card)).collect_vec();
    let possible =
        totals(live.into_iter().array_combinations().map(|cards: [Card; 2]| (Hand::from_iter(cards), 1.0)));
    let is_partial =
        |row: usize, column: usize| held[row][column] > 0.0 && held[row][column] < possible[row][column];
    let has_partial = (0..SIDE).cartesian_product(0..SIDE).any(|(row, column)| is_partial(row, column));
    let width = if has_partial { 5 } else { 3 };
    let has_colour = has_colour(is_terminal);

    let cell = |row: usize, column: usize| {
        if held[row][column] == 0.0 {
            return format!("{:width$}", " ·");
        }
        let (mut text, colour) = (name(row, column), suffix_and_colour(row, column).1);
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

/// A grid in which each cell has a name, and an equity unless it is never dealt.
pub struct EquityGrid {
    pub title: String,
    pub rows: Vec<[(String, Option<f64>); SIDE]>,
}

/// Formats `equity` in percent. Only a certain win prints as 100, and only a certain loss as 0.
pub fn figure(equity: f64) -> String {
    const ROUNDING: f64 = 1e-12;
    match equity {
        ..ROUNDING => "0".to_owned(),
        _ if equity > 1.0 - ROUNDING => "100".to_owned(),
        _ => format!("{:.1}", (100.0 * equity).clamp(0.1, 99.9)),
    }
}

impl EquityGrid {
    /// Formats the grid as text, with each equity below its name.
    pub fn text(&self, is_terminal: bool) -> String {
        /// Background colours from red through yellow to green, pale enough for black text.
        const SHADES: [u8; 9] = [203, 209, 215, 221, 229, 193, 156, 113, 77];
        let has_colour = has_colour(is_terminal);
        let line = |row: &[(String, Option<f64>)], is_name: bool| {
            let cells = row.iter().map(|(name, equity)| {
                let Some(equity) = *equity else { return format!("{:^6}", if is_name { "·" } else { "" }) };
                let shade = SHADES[(equity * (SHADES.len() - 1) as f64).round() as usize];
                let style = if has_colour { Ansi256Color(16).on(Ansi256Color(shade)) } else { Style::new() };
                format!("{style} {:<5}{style:#}", if is_name { name.clone() } else { figure(equity) })
            });
            cells.collect::<String>().trim_end().to_owned() + "\n"
        };
        // Without colour, a blank line between rows is needed to tie each number to the name above it.
        let mut rows = self.rows.iter().map(|row| line(row, true) + &line(row, false));
        rows.join(if has_colour { "" } else { "\n" })
    }
}
