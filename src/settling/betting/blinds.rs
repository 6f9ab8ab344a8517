//! Judges the blinds against the stakes and the button.

use super::{Ruling, ruling};
use crate::formats::histories::{ActionKind, Amount, History, Limit};

/// Checks a site's log. PHH and ACPC give the blinds as part of the game, and not as actions.
#[inline]
pub fn check(hand: &History) -> Ruling {
    if hand.are_blinds_implied || hand.small_blind == Amount::ZERO || hand.is_stud() {
        return Ok(());
    }
    let (mut posted, is_fixed) = (0u32, matches!(hand.limit, Limit::Fixed(_)));
    for post in hand.posts() {
        let (seat, chips) = (post.seat(), post.chips);
        let (name, least, most) = match post.kind {
            // Fixed-limit stakes do not give the small blind.
            ActionKind::SmallBlind if is_fixed => ("small", Amount::ZERO, hand.big_blind),
            ActionKind::SmallBlind => ("small", hand.small_blind, hand.small_blind.min(hand.big_blind)),
            ActionKind::BigBlind => ("big", hand.big_blind, hand.big_blind),
            ActionKind::DeadBlind | ActionKind::LateBlind if chips > hand.big_blind => {
                return ruling(
                    hand,
                    0,
                    seat,
                    format_args!("posts {chips}, but the big blind is {}", hand.big_blind),
                );
            }
            _ => continue,
        };
        if posted >> seat & 1 == 1 {
            return ruling(hand, 0, seat, "posts two blinds");
        } else if chips > most || chips < least && !post.is_all_in {
            return ruling(hand, 0, seat, format_args!("posts {chips}, but the {name} blind is {most}"));
        }
        posted |= 1 << seat;
    }
    match hand.blinds() {
        [Some(small), Some(big)] if hand.seats.len() > 2 => {
            let on_button = hand.button.filter(|button| [small.seat(), big.seat()].contains(button));
            on_button.map_or(Ok(()), |seat| ruling(hand, 0, seat, "posts a blind from the button"))
        }
        [None, None]
            if hand.posts().next().is_none()
                && hand.actions.first().is_some_and(|first| first.street == 0) =>
        {
            Err("nobody posts a blind".to_owned())
        }
        _ => Ok(()),
    }
}
