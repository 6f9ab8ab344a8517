//! Judges the size of a call, a bet or a raise.

use super::{Referee, Ruling};
use crate::formats::histories::{Action, ActionKind, Amount, FixedLimit, Limit};

impl Referee<'_> {
    /// Checks a check, call or bring-in that leaves the seat's `total` different from the bet.
    #[cold]
    pub(super) fn check_uneven_call(&mut self, action: &Action, total: Amount) -> Ruling {
        let (seat, owed) = (action.seat(), self.to_match - self.bets[action.seat()]);
        // A player calls the whole big blind, even if the blind itself was all in for less.
        let fills_blind =
            self.street == 0 && self.to_match < total && total <= self.hand.big_blind.max(self.least_bet);
        match action.kind {
            ActionKind::BringIn if self.acted == 0 && self.street == 0 => Ok(()),
            ActionKind::BringIn => self.rule(seat, "brings in after the betting has begun"),
            _ if total < self.to_match && self.is_all_in(action) => Ok(()),
            ActionKind::Check => self.rule(seat, format_args!("checks, but has {owed} to call")),
            _ if fills_blind && (total == self.least_bet || self.is_all_in(action)) => {
                self.last_full = total;
                Ok(())
            }
            _ => self.rule(seat, format_args!("calls {}, but has {owed} to call", action.chips)),
        }
    }

    /// Checks a bet or a raise that brings the seat's chips on this street to `total`.
    #[inline]
    pub(super) fn check_raise(&mut self, action: &Action, total: Amount) -> Ruling {
        match &self.hand.limit {
            _ if total <= self.to_match => {
                self.refuse(action, total, format_args!("the bet is already {}", self.to_match))
            }
            Limit::Unknown => Ok(()),
            Limit::No => self.check_least_raise(action, total),
            Limit::Pot => {
                self.check_pot_limit(action, total).and_then(|()| self.check_least_raise(action, total))
            }
            Limit::Fixed(limit) => self.check_fixed_raise(action, total, limit),
        }
    }

    /// A raise must be as large as the largest on this street. An all-in for less lets nobody raise who has already
    /// acted, until such all-ins add up to a full raise.
    #[inline]
    fn check_least_raise(&mut self, action: &Action, total: Amount) -> Ruling {
        // A blind or a first bet that was all in for less may be completed, which makes it a full bet.
        let own = self.bets[action.seat()];
        if self.to_match - own < self.least_raise
            && !(own < self.least_bet && self.least_bet <= self.to_match)
        {
            self.check_reopened(action)?;
        }
        let least = self.to_match + self.least_raise;
        if total < least && total != self.least_bet && !self.may_be_short(action, total) {
            return self.refuse(action, total, format_args!("the least is {least}"));
        }
        self.least_raise = self.least_raise.max(total - self.to_match);
        Ok(())
    }

    /// A player may call, and then raise by the size of the pot. Before the flop, short blinds count as full ones.
    fn check_pot_limit(&self, action: &Action, total: Amount) -> Ruling {
        let hand = self.hand;
        let mut pot = hand.bonus + hand.actions[..self.index].iter().map(|earlier| earlier.chips).sum();
        let mut to_match = self.to_match;
        if self.street == 0 {
            let [small, big] = hand.blinds();
            let shortfalls = [(small, hand.small_blind), (big, hand.big_blind)]
                .map(|(blind, full)| blind.filter(|blind| blind.is_all_in).map(|blind| full - blind.chips));
            pot += shortfalls.into_iter().flatten().map(|shortfall| shortfall.max(Amount::ZERO)).sum();
            to_match = to_match.max(big.map_or(Amount::ZERO, |_| self.least_bet));
        }
        let most = to_match + (pot + to_match - self.bets[action.seat()]).max(self.least_raise);
        if total > most {
            self.refuse(action, total, format_args!("the pot limit is {most}"))
        } else {
            Ok(())
        }
    }

    /// An all-in of at least half a bet counts as a full one. A smaller one may be completed, like a bring-in.
    #[inline]
    fn check_fixed_raise(&mut self, action: &Action, total: Amount, limit: &FixedLimit) -> Ruling {
        let street = usize::from(self.street);
        if self.raises == 0 {
            self.least_raise = limit.bets[street];
        }
        let (mut size, cap) = (self.least_raise, limit.caps[street]);
        // A bring-in can only be completed, but some rooms allow a full raise over a short all-in.
        let is_brought_in = || {
            !self.hand.actions[..self.index].iter().any(|earlier| earlier.kind.is_aggressive())
                && self.hand.is_stud()
        };
        if total != self.last_full + size && (total != self.to_match + size || is_brought_in()) {
            let big = limit.bets[limit.bets.len() - 1];
            if street == 1 && total == self.last_full + big && self.has_open_pair() {
                (size, self.least_raise) = (big, big);
            } else if total >= self.to_match + size || !self.may_be_short(action, total) {
                return self.refuse(
                    action,
                    total,
                    format_args!("the limit makes it {}", self.last_full + size),
                );
            }
        }
        if self.raises >= cap {
            return self.refuse(action, total, format_args!("the betting is capped at {}", self.to_match));
        }
        if self.bets[action.seat()] >= self.last_full && self.last_full > Amount::ZERO {
            self.check_reopened(action)?;
        }
        if (total - self.last_full) + (total - self.last_full) >= size {
            (self.last_full, self.raises) = (total, self.raises.saturating_add(1));
        }
        Ok(())
    }

    /// Refuses a raise by a seat that faces less than a full raise, if it has put in chips on an earlier turn.
    #[inline]
    fn check_reopened(&self, action: &Action) -> Ruling {
        let (seat, bit) = (action.seat(), 1 << action.seat());
        // If everybody else is all in, a raise is only a call, since the rest of it comes back.
        if self.acted & bit != 0 && self.bets[seat] > Amount::ZERO && self.able & !bit != 0 {
            return self
                .rule(seat, "raises, but an all-in for less than a full raise does not reopen the betting");
        }
        Ok(())
    }

    fn is_all_in(&self, action: &Action) -> bool {
        action.is_all_in || self.may_be_all_in(action.seat(), self.index + 1)
    }

    /// Returns whether a bet may be less than a full one: the seat is all in, or no opponent could put in more.
    #[cold]
    fn may_be_short(&self, action: &Action, total: Amount) -> bool {
        let is_covered = |seat: usize| {
            let earlier = self.hand.actions[..self.index].iter().filter(|earlier| earlier.seat() == seat);
            let spent: Amount = earlier.map(|earlier| earlier.chips).sum();
            self.hand.seats[seat].stack.is_some_and(|stack| self.bets[seat] + stack - spent <= total)
        };
        let mut opponents =
            (0..self.hand.seats.len()).filter(|&seat| seat != action.seat() && self.able >> seat & 1 == 1);
        self.is_all_in(action) || opponents.all(is_covered)
    }

    #[cold]
    fn refuse(&self, action: &Action, total: Amount, reason: impl std::fmt::Display) -> Ruling {
        let words = if self.to_match == Amount::ZERO { "bets" } else { "raises to" };
        self.rule(action.seat(), format_args!("{words} {total}, but {reason}"))
    }
}
