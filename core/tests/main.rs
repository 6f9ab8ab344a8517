//! Games and pots, tested without the rest of croupier so that `cargo mutants` can try every change to them.

#[path = "../../tests/cards.rs"]
#[allow(dead_code)]
mod cards;
#[allow(dead_code)]
mod reference {
    #[path = "../../../tests/reference/games.rs"]
    pub mod games;
    pub mod pots;
    #[path = "../../../tests/reference/ranking.rs"]
    pub mod ranking;
}

mod pots;
mod seating;
mod showdowns;

use croupier_core::Hand;

fn hand(cards: &str) -> Hand {
    cards.parse().unwrap()
}

fn hands(seats: &str) -> Vec<Hand> {
    seats.split('|').map(hand).collect()
}

fn from_ids(ids: impl AsRef<[u8]>) -> Hand {
    Hand::from_ids(ids.as_ref()).unwrap()
}
