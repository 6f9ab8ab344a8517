//! A fast path for the common hand, which has no all-in, straddle or pot limit. It has no branch on what a player does,
//! since that could not be predicted.

use std::hint::select_unpredictable;

use super::next;
use crate::formats::histories::{ActionKind, History, Limit, MOST_SEATS, STREETS};

/// Returns true only if the betting is legal. If it returns false, the referee must decide.
#[inline]
pub fn is_legal(hand: &History, is_over: bool) -> bool {
    let (sizes, caps, is_fixed) = match hand.limit {
        _ if hand.game.is_none_or(|game| game.is_stud()) => return false,
        Limit::No => ([hand.least_bet(); STREETS], [u8::MAX; STREETS], false),
        Limit::Fixed(limit) => (limit.bets, limit.caps, true),
        _ => return false,
    };
    // Without an all-in, all who are left have put in the same when a street ends, so the totals need no resetting.
    let (mut totals, mut to_match, mut turn, mut big_blinds) = ([0; MOST_SEATS], 0, 0, 0);
    let mut turns = hand.actions.iter().peekable();
    while let Some(post) = turns.next_if(|action| !action.kind.takes_turn()) {
        let is_big = post.kind == ActionKind::BigBlind;
        if post.is_all_in | !(is_big | matches!(post.kind, ActionKind::SmallBlind | ActionKind::Ante)) {
            return false;
        }
        totals[post.seat()] += if post.kind.is_live() { post.chips.0 } else { 0 };
        to_match = to_match.max(totals[post.seat()]);
        (turn, big_blinds) = if is_big { (post.seat() + 1, big_blinds + 1) } else { (turn, big_blinds) };
    }
    if big_blinds != 1 {
        return false;
    }
    let (mut is_legal, mut able, first_seat) = (true, (1u32 << hand.seats.len()) - 1, hand.first_seat());
    let (mut street, mut waiting, mut least, mut raises) = (0, able, sizes[0].0, 0u8);
    for action in turns {
        let (seat, is_new) = (action.seat(), usize::from(action.street) != street);
        street = action.street.into();
        is_legal &= !is_new | (waiting == 0);
        waiting = select_unpredictable(is_new, able, waiting);
        turn = select_unpredictable(is_new, first_seat, turn);
        least = select_unpredictable(is_new, sizes[street].0, least);
        raises = select_unpredictable(is_new, 0, raises);

        totals[seat] = totals[seat].wrapping_add(action.chips.0);
        let size = totals[seat].wrapping_sub(to_match);
        let (is_raise, is_fold) = (action.kind.is_aggressive(), action.kind == ActionKind::Fold);
        let is_full = (size > 0) & (size >= least) & (!is_fixed | (size == least)) & (raises < caps[street]);
        let is_in_turn = (waiting >> seat & 1 == 1) & (hand.is_order_implied | (next(waiting, turn) == seat));
        let is_call = (size == 0) & matches!(action.kind, ActionKind::Check | ActionKind::Call);
        is_legal &= is_in_turn & !action.is_all_in & (is_raise & is_full | is_fold | is_call);

        able &= !(u32::from(is_fold) << seat);
        waiting = select_unpredictable(is_raise, able, waiting) & !(1 << seat);
        (turn, least, to_match) = (seat + 1, least.max(size), to_match.max(totals[seat]));
        raises = raises.saturating_add(is_raise.into());
    }
    let has_chips = || hand.seats.iter().all(|seat| seat.stack.is_none_or(|stack| stack.0 > 0));
    is_legal && (!is_over || waiting == 0 || able.is_power_of_two()) && has_chips()
}
