//! Finds each seat's part of a hand's pot, for questions about histories.

use arrayvec::ArrayVec;

use super::ledger::{Ledger, chips};
use crate::formats::histories::{Amount, History, MOST_SEATS, Seat};

/// One seat's result, before fees.
#[derive(Clone, Copy)]
pub struct PotShare {
    /// The seat's part of all the pots, from 0 to 1.
    pub share: f64,
    /// Whether the seat takes the whole of every pot that it is in.
    pub wins: bool,
}

/// Returns each seat's result, or `None` if the hand has none. The rules decide where the cards are shown, and otherwise
/// the log does.
pub fn pot_shares(hand: &History) -> Option<ArrayVec<PotShare, MOST_SEATS>> {
    let (game, ledger) = (hand.game?, Ledger::new(hand).ok().filter(|ledger| !ledger.is_betting())?);
    // A big blind that nobody else put a chip against wins an empty pot.
    if ledger.pots.total() == 0 && hand.seats.iter().filter(|seat| !seat.folded).count() == 1 {
        let of_seat = |seat: &Seat| PotShare { share: (!seat.folded).into(), wins: !seat.folded };
        return Some(hand.seats.iter().map(of_seat).collect());
    }
    let taken = match ledger.shown(game) {
        Ok(shown) => shown.divide(game, &ledger.pots).ok()?,
        // Payouts do not tell who won a pot if a seat cashed out, or if several pots bore the fees.
        Err(_) if hand.seats.iter().any(Seat::has_sold_its_share) || ledger.pots.iter().count() > 1 => {
            return None;
        }
        Err(_) => ledger.paid().filter(|paid| paid.iter().all(|&part| part >= Amount::ZERO))?,
    };
    let total = Some(chips(taken.iter().copied().sum())).filter(|&total| total > 0)?;
    let of_seat = |(seat, &taken)| {
        let within_reach = ledger.pots.iter().filter(|pot| pot.seats().any(|other| other == seat));
        // What the log pays is after fees, so it can add up to less than the pot.
        let most = within_reach.map(|pot| pot.chips()).sum::<u64>().min(total);
        PotShare { share: chips(taken) as f64 / total as f64, wins: most > 0 && chips(taken) == most }
    };
    Some(taken.iter().enumerate().map(of_seat).collect())
}
