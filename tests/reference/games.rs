//! Pots shared by trying every five cards that a game allows. Games are their names.

use itertools::Itertools;

use super::ranking::{self, Value};

pub fn fives(game: &str, hole: &[u8], board: &[u8]) -> Vec<Vec<u8>> {
    if game.starts_with("omaha") {
        let choices =
            hole.iter().copied().combinations(2).cartesian_product(board.iter().copied().combinations(3));
        choices.map(|(two, three)| [two, three].concat()).collect()
    } else {
        hole.iter().chain(board).copied().combinations(5).collect()
    }
}

pub fn high(game: &str, rules: &str, hole: &[u8], board: &[u8]) -> Value {
    fives(game, hole, board).iter().map(|five| ranking::five(rules, five)).max().unwrap()
}

pub fn low(game: &str, hole: &[u8], board: &[u8]) -> Option<Value> {
    let qualifies = |five: &&Vec<u8>| {
        five.iter().map(|card| card / 4).all_unique()
            && five.iter().all(|card| !(7..12).contains(&(card / 4)))
    };
    let fives = if game.ends_with("hi-lo") { fives(game, hole, board) } else { Vec::new() };
    fives.iter().filter(qualifies).map(|five| ranking::five("ace-to-five", five)).max()
}

/// The seats with the best value, if any has one.
pub fn best<T: Ord>(values: &[Option<T>]) -> Vec<usize> {
    (0..values.len()).filter(|&seat| values[seat].is_some()).max_set_by_key(|&seat| &values[seat])
}

/// Of the high, and of the low.
pub fn winners(game: &str, rules: &str, holes: &[&[u8]], board: &[u8]) -> [Vec<usize>; 2] {
    let highs = holes.iter().map(|hole| Some(high(game, rules, hole, board))).collect_vec();
    [best(&highs), best(&holes.iter().map(|hole| low(game, hole, board)).collect_vec())]
}

/// A seat's parts of the pot: by its high hand, and by its low.
pub fn parts([high, low]: &[Vec<usize>; 2], seat: usize) -> [f64; 2] {
    let part =
        |winners: &[usize], pot: f64| if winners.contains(&seat) { pot / winners.len() as f64 } else { 0.0 };
    [part(high, if low.is_empty() { 1.0 } else { 0.5 }), part(low, 0.5)]
}

/// As `showdown` writes them.
pub fn text(winners: &[Vec<usize>; 2]) -> String {
    winners
        .iter()
        .filter(|seats| !seats.is_empty())
        .map(|seats| seats.iter().map(|seat| seat + 1).join(","))
        .join(" low ")
}
