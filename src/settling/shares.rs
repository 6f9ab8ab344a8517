//! Finds each seat's part of a hand's pot, for questions about histories.

use arrayvec::ArrayVec;
use croupier_core::game::Game;

use super::ledger::Ledger;
use crate::formats::histories::{Amount, History, MOST_SEATS, Seat};

/// Returns each seat's part of all the pots before fees, from 0 to 1, or `None` if the hand has no result. The rules
/// decide where the cards are shown, and otherwise the log does.
pub fn pot_shares(hand: &History) -> Option<ArrayVec<f64, MOST_SEATS>> {
    let ledger = Ledger::new(hand).ok().filter(|ledger| !ledger.is_betting())?;
    let game = hand.game.unwrap_or(Game::HOLDEM);
    let taken = match ledger.shown(game) {
        Ok(shown) => shown.divide(game, &ledger.pots).ok()?,
        // A seat that cashed out is not paid what it won.
        Err(_) => ledger.paid().filter(|_| !hand.seats.iter().any(Seat::has_sold_its_share))?,
    };
    let total: Amount = taken.iter().copied().sum();
    let is_result = total > Amount::ZERO && taken.iter().all(|&part| part >= Amount::ZERO);
    is_result.then(|| taken.iter().map(|part| part.0 as f64 / total.0 as f64).collect())
}
