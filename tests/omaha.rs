//! Omaha ranges: their syntax, their deals and their equities.

mod dealing;
mod equity;
mod syntax;

use croupier::{Game, Hand, HandRange};

fn omaha(cards: usize) -> Game {
    Game::OMAHA.with_cards(cards).unwrap()
}

#[track_caller]
fn range(text: &str) -> HandRange {
    HandRange::parse_for(Game::OMAHA, text).unwrap()
}

fn ids(hand: Hand) -> Vec<u8> {
    hand.iter().map(|card| card.id()).collect()
}

/// Lists the hands of `cards` cards that `text` holds. A term that is empty sets the size.
#[track_caller]
fn hands(text: &str, cards: usize) -> Vec<(Hand, f64)> {
    let whole = "*".repeat(cards);
    range(&format!("{whole}!{whole}, {text}")).hands().collect()
}
