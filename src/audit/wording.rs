//! Helpers that format findings as text.

use crate::stats::inference::Cell;

/// Returns the item whose count deviates most from its expected value.
pub fn oddest<T>(cells: impl Iterator<Item = (T, Cell)>) -> (T, Cell) {
    cells.max_by(|a, b| a.1.residual().abs().total_cmp(&b.1.residual().abs())).expect("every test has cells")
}

/// Formats a deviation as `31% too often`, or as the observed and expected counts if a percentage would say little.
pub fn how_often(Cell { observed, expected }: Cell) -> String {
    let excess = 100.0 * (observed / expected - 1.0);
    if observed < 20.0 || expected < 20.0 || excess > 200.0 {
        let times = if observed == 1.0 { "time" } else { "times" };
        return format!("{observed} {times}, where chance gives {}", rounded(expected));
    }
    format!("{}% too {}", rounded(excess.abs()), if excess > 0.0 { "often" } else { "seldom" })
}

/// Formats `number` to two significant figures or as a whole number, whichever is more precise.
pub fn rounded(number: f64) -> String {
    match number {
        0.0 | 10.0.. => format!("{number:.0}"),
        ..0.001 => format!("{number:.1e}"),
        _ => format!("{number:.*}", (1.0 - number.log10().floor()) as usize),
    }
}

/// The first seven ordinals, indexed from 0.
pub const ORDINALS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];

pub fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
