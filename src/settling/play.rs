//! Sums up how each seat played a hand, by the definitions of PokerTracker.

use arrayvec::ArrayVec;
use serde::Serialize;

use crate::formats::histories::{ActionKind, Amount, History, MOST_SEATS};

/// How a seat played one hand. In stud and draw, the first betting round stands for the one before the flop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Play {
    /// Whether the seat chose to put in chips before the flop.
    pub vpip: bool,
    /// Whether the seat raised before the flop.
    pub pfr: bool,
    /// Whether the seat made the second raise before the flop.
    pub three_bet: bool,
    /// Whether the seat was still in, with an opponent, after the first betting round.
    pub saw_flop: bool,
    /// Whether the seat was still in, with an opponent, at the end.
    pub showdown: bool,
    /// Whether the seat put in all its chips.
    pub all_in: bool,
    /// Whether the seat had a turn before the flop, which the big blind does not have in a walk.
    pub could_vpip: bool,
    /// Whether the seat had a turn before the flop on which it could raise.
    pub could_pfr: bool,
    /// Whether the seat had such a turn after exactly one raise.
    pub could_three_bet: bool,
}

pub fn of(hand: &History) -> ArrayVec<Play, MOST_SEATS> {
    let mut plays: ArrayVec<_, _> = hand
        .seats
        .iter()
        .map(|seat| Play { all_in: seat.is_all_in(), saw_flop: true, ..Play::default() })
        .collect();
    // The most that each seat could bet on the first street, and what it has bet.
    let mut reach: ArrayVec<_, MOST_SEATS> =
        hand.seats.iter().map(|seat| seat.stack.unwrap_or(Amount::MOST) - seat.ante - seat.dead).collect();
    let (mut bets, mut to_match, mut raises) = ([Amount::ZERO; MOST_SEATS], Amount::ZERO, 0);
    for action in
        hand.actions.iter().take_while(|action| action.street == 0).filter(|action| action.kind.is_live())
    {
        let (seat, is_raise) = (action.seat(), action.kind.is_aggressive());
        if action.kind.takes_turn() && action.kind != ActionKind::BringIn {
            let can_raise = is_raise
                || reach[seat] > to_match && reach.iter().filter(|&&reach| reach > to_match).nth(1).is_some();
            let play = &mut plays[seat];
            play.could_vpip = true;
            play.could_pfr |= can_raise;
            play.could_three_bet |= can_raise && raises == 1;
            play.vpip |= action.chips > Amount::ZERO;
            play.pfr |= is_raise;
            play.three_bet |= is_raise && raises == 1;
            raises += u32::from(is_raise);
        }
        if action.kind == ActionKind::Fold {
            (plays[seat].saw_flop, reach[seat]) = (false, Amount::ZERO);
        }
        bets[seat] += action.chips;
        to_match = to_match.max(bets[seat]);
    }
    let has_showdown = has_showdown(hand);
    let has_flop = has_showdown
        || hand.board_size() > hand.early_board
        || hand.actions.last().is_some_and(|last| last.street > 0);
    let has_flop = has_flop && plays.iter().filter(|play| play.saw_flop).nth(1).is_some();
    for (play, seat) in plays.iter_mut().zip(&hand.seats) {
        (play.saw_flop, play.showdown) = (play.saw_flop && has_flop, has_showdown && !seat.folded);
    }
    plays
}

/// Whether two seats or more were still in at the end of a whole hand.
pub fn has_showdown(hand: &History) -> bool {
    let is_whole = hand.unfinished.is_none() && !hand.is_cancelled;
    is_whole && hand.has_showdown && hand.seats.iter().filter(|seat| !seat.folded).nth(1).is_some()
}
