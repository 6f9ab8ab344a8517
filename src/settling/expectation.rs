//! The exact average of the cards that came after the betting had ended.

use itertools::Itertools;

use super::ledger::{Amounts, Ledger, apart, chips};
use crate::cards::Hand;
use crate::equity::{HandRange, Matchup};
use crate::formats::histories::{Amount, History, known};
use crate::game::Game;
use crate::run::Run;

/// How many cards a seat holds before any bet: all of its own, or in stud the first three.
pub fn opening_cards(game: Game) -> usize {
    match game.usual_hole(0) {
        hole if hole == Game::STUD.usual_hole(0) => 3,
        hole => hole,
    }
}

/// How many cards the board and each seat had when the betting ended, if chance alone brought more. A draw is a choice.
pub fn all_in_at(hand: &History) -> Option<(usize, usize)> {
    let (game, (board, hole)) = (hand.game?, hand.after_betting.unwrap_or_default());
    let (hole, whole) = (hole.max(opening_cards(game)), game.usual_hole(0));
    (board + hole < whole + game.whole_board(whole)).then_some((board, hole))
}

fn is_all_in(ledger: &Ledger<'_>) -> bool {
    ledger.pots.iter().any(|pot| pot.is_contested()) && all_in_at(ledger.hand).is_some()
}

/// What each seat takes from the pots on average, after fees. Every card that is known to have been dealt by then
/// is out of the deck. `None` if a hand is not shown, or the average would take too long.
fn takings(ledger: &Ledger<'_>, game: Game, run: &Run) -> Option<Amounts> {
    let (hand, (board, hole)) = (ledger.hand, all_in_at(ledger.hand)?);
    let first = |cards: &[_], count: usize| known(&cards[..count.min(cards.len())]);
    let holes = hand.seats.iter().map(|seat| first(&seat.hole, hole)).collect_vec();
    let board = hand.boards.first().map_or(Hand::EMPTY, |cards| first(cards, board));
    let dealt = holes.iter().fold(Hand::EMPTY, |dealt, &hole| dealt | hole);

    let mut takings: Amounts = holes.iter().map(|_| Amount::ZERO).collect();
    for pot in ledger.pots.clone().less_fee(chips(ledger.fees)).iter() {
        let seats = pot.seats().collect_vec();
        let equities = match seats[..] {
            [_] => vec![1.0],
            _ if seats.iter().any(|&seat| holes[seat].len() < hole) => return None,
            _ => {
                let ranges = seats.iter().map(|&seat| HandRange::of_hand(holes[seat]));
                let dead = seats.iter().fold(dealt, |dead, &seat| dead - holes[seat]);
                let matchup = Matchup::new(game.rules(), ranges).game(game).board(board).dead(dead).run(run);
                matchup
                    .is_quick()
                    .ok()?
                    .then(|| matchup.exact().ok())??
                    .seats
                    .iter()
                    .map(|seat| seat.equity)
                    .collect()
            }
        };
        // Rounding the running sum, and not each part, keeps the pot whole.
        let (mut share, mut given) = (0.0, 0);
        for (place, (&seat, equity)) in seats.iter().zip(equities).enumerate() {
            share += equity;
            let so_far = if place + 1 == seats.len() {
                pot.chips() as i64
            } else {
                (pot.chips() as f64 * share).round() as i64
            };
            takings[seat] += Amount(so_far - given);
            given = so_far;
        }
    }
    Some(takings)
}

impl Ledger<'_> {
    pub fn pays_expectation(&self, game: Game, paid: &[Amount]) -> bool {
        let has_fraction = || paid.iter().any(|paid| paid.0 % Amount::ONE.0 != 0);
        let is_near = |average: Amounts| {
            average.iter().zip(paid).all(|(&average, &paid)| apart(average, paid) <= Amount::CENT)
        };
        self.fees == Amount::ZERO
            && (self.hand.splits_chips || has_fraction())
            && is_all_in(self)
            && takings(self, game, &Run::new().threads(1)).is_some_and(is_near)
    }

    /// `None` where the average would take too long.
    pub fn expected_net(&self, game: Game, net: &Amounts, run: &Run) -> Option<Amounts> {
        // A seat that mucks has seen the cards come, so it had its chance.
        let ledger = Ledger { fees: self.fees, ..Ledger::after_mucks(self.hand, &[]).ok()? };
        if !is_all_in(&ledger) {
            return Some(net.clone());
        }
        let average = ledger.net(&takings(&ledger, game, run)?);
        // A seat that cashed out no longer depended on the cards.
        let seats = self.hand.seats.iter().zip(average).zip(net);
        Some(
            seats
                .map(|((seat, average), &net)| if seat.insurance == Amount::ZERO { average } else { net })
                .collect(),
        )
    }
}
