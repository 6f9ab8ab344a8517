//! Computes all-in expected value: results averaged over the cards that could have come after the betting ended.

use croupier_core::cards::{Card, Hand};
use croupier_core::game::Game;
use itertools::Itertools;

use super::chances;
use super::ledger::{Amounts, Ledger, apart, chips};
use crate::formats::histories::{Amount, History, known};
use crate::run::Run;

/// Returns how many cards a seat holds before any betting: all its hole cards, or the first three in stud.
pub fn opening_cards(game: Game) -> usize {
    if game.is_stud() { 3 } else { game.usual_hole(0) }
}

/// Returns how many cards each board and each seat had when the betting ended, or `None` if no more were to be dealt.
/// The cards of a draw do not count, since they depend on a player's choice and not on chance alone.
pub fn all_in_at(hand: &History) -> Option<(usize, usize)> {
    let (game, (board, hole)) = (hand.game?, hand.after_betting.unwrap_or_default());
    let (board, hole, whole) =
        (board.max(hand.early_board), hole.max(opening_cards(game)), game.usual_hole(0));
    (board + hole < whole + game.whole_board(whole)).then_some((board, hole))
}

/// Returns the known cards among the first `count`.
pub fn first_cards(cards: &[Option<Card>], count: usize) -> Hand {
    known(&cards[..count.min(cards.len())])
}

/// Which cards count as dead, besides the boards and the hands that contest a pot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dead {
    /// Every card that the log shows was dealt, including those of folded hands.
    AllKnown,
    /// Only the cards of the seats that are still in, which the whole table can see.
    FaceUp,
}

impl Ledger<'_> {
    pub fn is_all_in(&self) -> bool {
        self.pots.iter().any(|pot| pot.is_contested()) && all_in_at(self.hand).is_some()
    }

    /// Returns what each seat takes from the pots on average, after fees, from the point where each board has `board`
    /// cards and each seat has `hole` cards. Returns `None` if one of those cards is not shown.
    pub fn average_takings(
        &self,
        game: Game,
        (board, hole): (usize, usize),
        dead: Dead,
        run: &Run,
    ) -> Option<Amounts> {
        let hand = self.hand;
        if hand.seats.iter().any(|seat| seat.is_order_lost && !seat.folded) {
            return None;
        }
        // When a full stud table runs out of cards, the last card is a community card.
        let game = if game.is_stud() && hand.board_size() == 1 { game.with_cards(6).ok()? } else { game };
        let holes = hand.seats.iter().map(|seat| first_cards(&seat.hole, hole)).collect_vec();
        let mut boards = hand.boards.iter().map(|cards| first_cards(cards, board)).collect_vec();
        boards.resize(boards.len().max(1), Hand::EMPTY);
        let visible =
            holes.iter().zip(&hand.seats).filter(|(_, seat)| dead == Dead::AllKnown || !seat.folded);
        let dealt =
            visible.map(|(hole, _)| hole).chain(&boards).fold(Hand::EMPTY, |dealt, &cards| dealt | cards);
        // Boards that were run more than once are identical when the betting ends, so each is evaluated only once.
        let runs = boards.iter().dedup_with_count().collect_vec();

        let mut takings: Amounts = holes.iter().map(|_| Amount::ZERO).collect();
        for pot in self.pots.clone().less_fee(chips(self.fees)).iter() {
            let seats = pot.seats().collect_vec();
            let contesting = seats.iter().map(|&seat| holes[seat]).collect_vec();
            let mut shares = vec![0.0; seats.len()];
            for &(count, &cards) in runs.iter().filter(|_| pot.is_contested()) {
                if cards.len() < board || contesting.iter().any(|cards| cards.len() < hole) {
                    return None;
                }
                let dead = contesting.iter().fold(dealt - cards, |dead, &hole| dead - hole);
                let own = chances::shares(game, &contesting, cards, dead, run)?;
                shares
                    .iter_mut()
                    .zip(own)
                    .for_each(|(sum, share)| *sum += share * (count as f64 / boards.len() as f64));
            }
            // Round the running sum instead of each share, so that the shares add up to exactly the pot.
            let (mut sum, mut given) = (0.0, 0);
            for (place, (&seat, share)) in seats.iter().zip(shares).enumerate() {
                sum += share;
                let is_last = place + 1 == seats.len();
                let so_far =
                    if is_last { pot.chips() as i64 } else { (pot.chips() as f64 * sum).round() as i64 };
                takings[seat] += Amount(so_far - given);
                given = so_far;
            }
        }
        Some(takings)
    }

    pub fn pays_expectation(&self, game: Game, paid: &[Amount], run: &Run) -> bool {
        let has_fraction = || paid.iter().any(|paid| paid.0 % Amount::ONE.0 != 0);
        let is_near = |average: Amounts| {
            average.iter().zip(paid).all(|(&average, &paid)| apart(average, paid) <= Amount::CENT)
        };
        self.fees == Amount::ZERO
            && (self.hand.splits_chips || has_fraction())
            && self.is_all_in()
            && all_in_at(self.hand)
                .and_then(|at| self.average_takings(game, at, Dead::AllKnown, run))
                .is_some_and(is_near)
    }

    /// Returns each seat's expected net win or loss, or `None` if a card that affects it is not shown.
    pub fn expected_net(&self, game: Game, net: &Amounts, run: &Run) -> Option<Amounts> {
        // Ignore mucks: a seat mucks only after seeing the remaining cards, so it still had equity when all in.
        let ledger = Ledger { fees: self.fees, ..Ledger::after_mucks(self.hand, &[]).ok()? };
        if !ledger.is_all_in() {
            return Some(net.clone());
        }
        let average =
            ledger.net(&ledger.average_takings(game, all_in_at(self.hand)?, Dead::AllKnown, run)?);
        // A seat that cashed out no longer depended on the cards. Insurance is assumed to be a fair bet.
        let seats = self.hand.seats.iter().zip(average).zip(net);
        let expected = seats.map(
            |((seat, average), &net)| if seat.cash_out.is_some() { net } else { average - seat.insurance },
        );
        Some(expected.collect())
    }
}
