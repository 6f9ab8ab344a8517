//! Ways in which a dealer may cheat.

use croupier::Category;
use itertools::Itertools;

use super::dealer::Deck;

/// What is done to a deal, and the words that name it.
#[derive(Clone, Copy)]
pub struct Rig(pub fn(&mut Deck), pub &'static str);

pub const RIVER_PAIRS: Rig = Rig(|deck| pair(deck, deck.board(4), 0), "The river pairs a card of seat 1 ");
pub const TURN_PAIRS: Rig = Rig(|deck| pair(deck, deck.board(3), 1), "The turn pairs a card of seat 2 ");
pub const RIVER_PAIRS_ANYONE: Rig = Rig(
    |deck| {
        let seat = deck.random.usize(..deck.table.seats);
        pair(deck, deck.board(4), seat)
    },
    "The river pairs ",
);
pub const FLUSH_DRAWS: Rig =
    Rig(|deck| complete(deck, 0, Category::Flush), "The river completes a flush draw of seat 1 ");
pub const STRAIGHT_DRAWS: Rig =
    Rig(|deck| complete(deck, 1, Category::Straight), "The river completes a straight draw of seat 2 ");
pub const BEHIND_HITS: Rig = Rig(
    |deck| {
        let ahead = deck.leaders(4);
        deck.redeal(&[deck.board(4)], |deck| deck.leaders(5).iter().all(|seat| !ahead.contains(seat)))
    },
    "The river puts a hand that was behind into the lead ",
);
pub const AHEAD_HOLDS: Rig = Rig(
    |deck| {
        let ahead = deck.leaders(4);
        deck.redeal(&[deck.board(4)], |deck| deck.leaders(5).iter().any(|seat| ahead.contains(seat)))
    },
    "The river puts a hand that was behind into the lead ",
);
pub const BETTER_HOLE: Rig =
    Rig(|deck| deck.redeal(&[0, 1], |deck| is_strong(deck.hole(0))), "Seat 1's hole cards ");
pub const HIGHER_HOLE: Rig = Rig(
    |deck| {
        let undealt = deck.random.usize(deck.table.cards()..deck.ids.len());
        if deck.ids[undealt] > deck.ids[2] {
            deck.ids.swap(2, undealt);
        }
    },
    "Seat 2's hole cards ",
);
pub const KEPT_FROM_WINNING: Rig =
    Rig(|deck| deck.redeal(&[deck.board(4)], |deck| !deck.leaders(5).contains(&1)), "The river leaves seat ");
pub const WINNING_HAND_MOVED: Rig = Rig(
    |deck| {
        let (winner, hole) = (deck.leaders(deck.table.board)[0], deck.table.hole);
        (0..hole).for_each(|card| deck.ids.swap(card, winner * hole + card));
    },
    "Seat 1 wins ",
);
pub const ACTION_FLOPS: Rig = Rig(
    |deck| {
        let flop = [0, 1, 2].map(|card| deck.board(card));
        let is_hit = |deck: &Deck, seat| flop.iter().any(|&card| pairs(deck, card, seat));
        deck.redeal(&flop, |deck| (0..deck.table.seats).filter(|&seat| is_hit(deck, seat)).count() > 1)
    },
    "The flop pairs cards of two seats at once ",
);
pub const COOLERS: Rig = Rig(
    |deck| {
        let mut seats = (0..deck.table.seats).collect_vec();
        deck.random.shuffle(&mut seats);
        for &seat in &seats[..2] {
            let is_big_pair = |deck: &Deck| matches!(*deck.hole(seat), [a, b] if a / 4 == b / 4 && a >= 32);
            deck.redeal(&[2 * seat, 2 * seat + 1], is_big_pair);
        }
    },
    "In one deal, two seats' hole cards ",
);

pub fn pairs(deck: &Deck, position: usize, seat: usize) -> bool {
    deck.hole(seat).iter().any(|id| id / 4 == deck.ids[position] / 4)
}

pub fn pair(deck: &mut Deck, position: usize, seat: usize) {
    deck.redeal(&[position], |deck| pairs(deck, position, seat));
}

pub fn complete(deck: &mut Deck, seat: usize, category: Category) {
    deck.redeal(&[deck.board(4)], |deck| deck.score(seat, 5).category() == category);
}

pub fn is_strong(hole: &[u8]) -> bool {
    hole[0] / 4 == hole[1] / 4 || hole[0].min(hole[1]) >= 32
}
