//! Cards and tables to test with. The tests of `croupier-core` share them.

use croupier_core::{Game, Rules, Seating};
use itertools::Itertools;

pub fn deck(rules: Rules) -> std::ops::Range<u8> {
    if rules == Rules::ShortDeck { 16..52 } else { 0..52 }
}

pub fn name(id: u8) -> String {
    format!("{}{}", b"23456789TJQKA"[usize::from(id / 4)] as char, b"CDHS"[usize::from(id % 4)] as char)
}

pub fn line(ids: &[u8]) -> String {
    ids.iter().map(|&id| name(id)).join(" ")
}

/// Distinct cards, often from only a few ranks or suits, so that rare categories and ties are common.
pub fn rich_cards(random: &mut fastrand::Rng, rules: Rules, count: usize) -> Vec<u8> {
    let mut cards = deck(rules).collect_vec();
    random.shuffle(&mut cards);
    let (lowest, ranks) = (deck(rules).start / 4, deck(rules).len() as u8 / 4);
    let (first, run, suits) = (random.u8(..ranks), random.u8(2..=ranks), random.u8(1..=4));
    let turn = random.u8(..4);
    cards.sort_by_key(|card| {
        u8::from((card / 4 - lowest + first) % ranks >= run) + u8::from((card + turn) % 4 >= suits)
    });
    cards.truncate(count);
    random.shuffle(&mut cards);
    cards
}

/// Every game under all the rules that suit it, with each size of seat and of board.
pub fn tables(seats: usize) -> Vec<Seating> {
    let all = itertools::iproduct!(Game::ALL, Rules::ALL, 2..=7, 0..=5);
    all.flat_map(|(game, &rules, hole, board)| {
        game.under(rules)?.with_cards(hole)?.seating(seats, Some(board))
    })
    .collect()
}

/// Each seat's cards, and the board.
pub fn seated(table: Seating, row: &[u8]) -> (Vec<&[u8]>, &[u8]) {
    let (holes, board) = row.split_at(table.seats * table.hole);
    (holes.chunks(table.hole).collect(), board)
}
