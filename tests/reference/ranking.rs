//! Hands ranked by sorting and counting. Cards are ids, and rules and categories are their names.

use itertools::Itertools;

/// The greater value wins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    /// The place of the category, and then the faces from the most significant. Lowball negates them all.
    pub strength: [i8; 6],
    pub category: &'static str,
}

pub const CATEGORIES: [&str; 9] = [
    "high_card",
    "pair",
    "two_pairs",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
];

pub fn five(rules: &str, cards: &[u8]) -> Value {
    assert_eq!(cards.len(), 5);
    let face = |card: u8| if card / 4 == 12 && rules == "ace-to-five" { 1 } else { card as i8 / 4 + 2 };
    let copies = |card: u8| cards.iter().filter(|&&other| other / 4 == card / 4).count();
    let mut sorted: [(usize, i8); 5] = std::array::from_fn(|at| (copies(cards[at]), face(cards[at])));
    sorted.sort_by(|a, b| b.cmp(a));
    let (counts, mut faces) = (sorted.map(|card| card.0), sorted.map(|card| card.1));

    match (rules, faces) {
        ("standard", [14, 5, 4, 3, 2]) => faces = [5, 4, 3, 2, 1],
        ("short-deck", [14, 9, 8, 7, 6]) => faces = [9, 8, 7, 6, 5],
        _ => {}
    }
    let straight = rules != "ace-to-five" && faces.windows(2).all(|pair| pair[0] == pair[1] + 1);
    let flush = rules != "ace-to-five" && cards.iter().all(|card| card % 4 == cards[0] % 4);
    let category = match counts {
        _ if straight && flush => "straight_flush",
        _ if flush => "flush",
        _ if straight => "straight",
        [4, ..] => "four_of_a_kind",
        [3, 3, 3, 2, 2] => "full_house",
        [3, ..] => "three_of_a_kind",
        [2, 2, 2, 2, 1] => "two_pairs",
        [2, ..] => "pair",
        _ => "high_card",
    };

    let mut order = CATEGORIES;
    if rules == "short-deck" {
        order.swap(5, 6);
    }
    let place = order.iter().position(|&name| name == category).unwrap() as i8;
    let sign = if matches!(rules, "ace-to-five" | "deuce-to-seven") { -1 } else { 1 };
    Value {
        strength: [place, faces[0], faces[1], faces[2], faces[3], faces[4]].map(|part| sign * part),
        category,
    }
}

pub fn best(rules: &str, cards: &[u8]) -> Value {
    cards.iter().copied().combinations(5).map(|cards| five(rules, &cards)).max().unwrap()
}

pub fn verdict(rules: &str, cards: &[u8]) -> &'static str {
    match five(rules, &cards[..5]).cmp(&five(rules, &cards[5..])) {
        std::cmp::Ordering::Greater => "Black wins.",
        std::cmp::Ordering::Less => "White wins.",
        std::cmp::Ordering::Equal => "Tie.",
    }
}

pub fn omaha(rules: &str, hole: &[u8], board: &[u8]) -> Value {
    let choices =
        hole.iter().copied().combinations(2).cartesian_product(board.iter().copied().combinations(3));
    choices.map(|(two, three)| five(rules, &[two, three].concat())).max().unwrap()
}

/// What a seat's cards are worth beside a board, which may be empty.
pub fn seat(rules: &str, hole: &[u8], board: &[u8]) -> Value {
    if hole.len() > 2 && !board.is_empty() {
        omaha(rules, hole, board)
    } else {
        best(rules, &[hole, board].concat())
    }
}
