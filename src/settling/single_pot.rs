//! A fast path that builds no pots, for the common hand with one pot and one winner who is paid exactly that pot.

use croupier_core::game::Game;
use croupier_core::ranking::Score;

use super::expectation::all_in_at;
use super::fees::FeeLimit;
use super::ledger::Amounts;
use crate::formats::histories::{Amount, History, Stated, known};

/// Fills in `net` and returns the pot, if the hand has one pot and one winner, and any result in its log matches
/// exactly. Otherwise returns `None`.
#[inline]
pub fn one_winner(
    hand: &History,
    game: Game,
    expects: bool,
    limit: FeeLimit,
    net: &mut Amounts,
) -> Option<Amount> {
    let is_ordinary = hand.impossible.is_none()
        && hand.unfinished.is_none()
        && !hand.is_cancelled
        && hand.mucked.is_empty();
    (is_ordinary && hand.contradiction.is_none() && hand.bonus == Amount::ZERO).then_some(())?;
    let (mut total, mut top, mut called, mut still_in) = (Amount::ZERO, Amount::ZERO, Amount::ZERO, 0u32);
    for (number, seat) in hand.seats.iter().enumerate() {
        total += seat.put_in();
        (top, called) = (top.max(seat.bet), called.max(top.min(seat.bet)));
        still_in |= u32::from(!seat.folded) << number;
    }
    let winner = match still_in.count_ones() {
        1 => still_in.trailing_zeros() as usize,
        _ if top > called || expects && all_in_at(hand).is_some() => return None,
        _ => showdown(hand, game, top)?,
    };
    let (uncalled, fees) = (top - called, hand.fees.unwrap_or_default());
    let pot = total - uncalled;
    let is_plain = hand.seats[winner].bet == top
        && called > Amount::ZERO
        && total <= Amount::MOST
        && fees < pot
        && limit.allows(fees, pot);
    (is_plain && hand.pot.is_none_or(|stated| stated == pot)).then_some(())?;

    for (number, seat) in hand.seats.iter().enumerate() {
        let [taken, returned] = if number == winner { [pot - fees, uncalled] } else { [Amount::ZERO; 2] };
        let own = taken + returned - seat.put_in();
        let is_stated = match hand.result {
            Stated::Nothing => true,
            Stated::Net => seat.stated == own,
            Stated::Collected => (seat.stated, seat.returned) == (taken, returned),
        };
        // A seat that is all in for only its ante may create a side pot.
        let is_short = seat.bet == Amount::ZERO && seat.is_all_in();
        (is_stated && !is_short && seat.cash_out.is_none() && seat.insurance == Amount::ZERO)
            .then(|| net.push(own))?;
    }
    Some(pot)
}

/// Returns the seat with the single best hand, if all the remaining seats have put in `bet` and show their cards.
#[inline]
fn showdown(hand: &History, game: Game, bet: Amount) -> Option<usize> {
    let [board] = &hand.boards[..] else { return None };
    let (board, hole) = (known(board), game.usual_hole(0));
    let is_over = hand.has_showdown && board.len() == game.whole_board(hole) && !board.is_empty();
    (is_over && !game.is_hi_lo() && game.rules().deck().holds(hand.seen)).then_some(())?;
    let (mut best, mut winner) = (Score::default(), None);
    for (number, seat) in hand.seats.iter().enumerate().filter(|(_, seat)| !seat.folded) {
        let cards = known(&seat.hole);
        let score = (seat.bet == bet && cards.len() == hole).then(|| game.score_valid(cards, board))?;
        if score >= best {
            (best, winner) = (score, (score > best).then_some(number));
        }
    }
    winner
}
