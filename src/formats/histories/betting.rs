//! Replays and records the bets of a hand. It does not check that their sizes or their order are legal.

use super::action::STREETS;
use super::{Action, ActionKind, Amount, History, Limit, Seat};

impl History {
    /// Posts an ante, a blind or a straddle. The seat still gets its turn to act.
    #[inline(always)]
    pub fn post(&mut self, seat: usize, kind: ActionKind, chips: Amount) {
        let player = &mut self.seats[seat];
        *match kind {
            ActionKind::Ante => &mut player.ante,
            ActionKind::DeadBlind => &mut player.dead,
            _ => &mut player.blind,
        } += chips;
        if chips != Amount::ZERO {
            self.put_in(seat, kind, chips);
        }
    }

    /// Posts both blinds for a player who has missed them. The big blind is live, and the rest is dead.
    pub fn post_missed_blinds(&mut self, seat: usize, chips: Amount) {
        let live = chips.min(self.big_blind);
        self.post(seat, ActionKind::LateBlind, live);
        self.post(seat, ActionKind::DeadBlind, chips - live);
    }

    /// Corrects fixed-limit stakes that turn out to be the blinds, and not the two sizes of bet.
    pub fn fit_limit_to_blinds(&mut self) {
        let posted = self.blinds()[1].map(|blind| blind.chips);
        if let Limit::Fixed(limit) = &mut self.limit
            && posted == Some(limit.bets[STREETS - 1])
        {
            (self.small_blind, self.big_blind) = (limit.bets[0], limit.bets[STREETS - 1]);
            let sizes = [self.big_blind, self.big_blind + self.big_blind];
            limit.bets = limit.bets.map(|bet| sizes[usize::from(bet != self.small_blind)]);
        }
    }

    #[inline(always)]
    fn put_in(&mut self, seat: usize, kind: ActionKind, chips: Amount) {
        if kind.is_live() {
            let player = &mut self.seats[seat];
            player.bet += chips;
            player.street += chips;
            self.to_call = self.to_call.max(player.street);
        }
        self.take_from_stack(seat, chips);
        self.record(seat, kind, chips);
    }

    #[inline(always)]
    pub(super) fn record(&mut self, seat: usize, kind: ActionKind, chips: Amount) {
        let is_all_in = self.seats[seat].is_all_in();
        self.actions.push(Action { chips, seat: seat as u8, street: self.street, kind, is_all_in });
    }

    /// Records a turn that adds `chips` to the pot. The amount decides whether it is a check, a call, a bet or a raise.
    #[inline(always)]
    pub fn add(&mut self, seat: usize, chips: Amount) {
        const KINDS: [ActionKind; 4] =
            [ActionKind::Check, ActionKind::Call, ActionKind::Bet, ActionKind::Raise];
        // The kind is looked up, because a branch on it would be unpredictable.
        let is_more = self.seats[seat].street + chips > self.to_call;
        let steps = [chips != Amount::ZERO, is_more, is_more & (self.to_call != Amount::ZERO)];
        self.play(seat, KINDS[steps.into_iter().map(usize::from).sum::<usize>()], chips);
    }

    /// Records a turn of the kind that the log names.
    #[inline(always)]
    pub fn play(&mut self, seat: usize, kind: ActionKind, chips: Amount) {
        // In some logs, the last seat with chips checks every street of an all-in. Those checks are not betting.
        let is_betting = (chips != Amount::ZERO) | !self.able.is_power_of_two();
        self.act(seat, is_betting);
        self.put_in(seat, kind, chips);
    }

    /// Records a check or a call. The seat puts in what it owes, or all that it has left if that is less.
    #[inline(always)]
    pub fn call(&mut self, seat: usize) {
        self.add(seat, self.affordable(seat, self.to_call - self.seats[seat].street));
    }

    /// Records a bet or a raise that adds `chips`. Some logs write a call in this way too, if it ends the betting.
    #[inline]
    pub fn raise(&mut self, seat: usize, chips: Amount) {
        let player = &self.seats[seat];
        let is_last_call = player.street + chips == self.to_call && self.able.is_power_of_two();
        match player.street + chips <= self.to_call
            && (chips < player.left && !is_last_call || chips == Amount::ZERO)
        {
            true => self.play(seat, ActionKind::Raise, chips),
            false => self.add(seat, chips),
        }
    }

    /// Records a bet or a raise that brings the seat's total for the street to `total`.
    #[inline]
    pub fn raise_to(&mut self, seat: usize, total: Amount) {
        self.raise(seat, total - self.seats[seat].street);
    }

    #[inline]
    pub fn fold(&mut self, seat: usize) {
        self.act(seat, true);
        self.able &= !(1 << seat);
        (self.seats[seat].folded, self.seats[seat].board_at_fold) = (true, self.board_size());
        self.record(seat, ActionKind::Fold, Amount::ZERO);
    }

    /// Stops the seat that acted last from betting any more, as if it were all in.
    pub fn cap(&mut self, seat: usize) {
        self.take_from_stack(seat, self.affordable(seat, Amount::MOST));
        self.actions.last_mut().into_iter().for_each(|action| action.is_all_in = true);
    }

    /// Starts a new betting round. Calling this again before any bet or check changes nothing.
    #[inline]
    pub fn next_street(&mut self) {
        let has_begun = |last: &Action| last.street == self.street && last.kind.is_betting();
        self.street +=
            u8::from(self.actions.last().is_some_and(has_begun) && usize::from(self.street) < STREETS - 1);
        self.to_call = Amount::ZERO;
        self.seats.iter_mut().for_each(|seat| (seat.street, seat.has_acted) = (Amount::ZERO, false));
    }

    /// Returns `chips`, or all that the seat has left if that is less.
    #[inline]
    pub fn affordable(&self, seat: usize, chips: Amount) -> Amount {
        chips.min(self.seats[seat].left).max(Amount::ZERO)
    }

    /// Returns the chips in the pot, excluding any uncalled part of a bet.
    pub fn called_pot(&self) -> Amount {
        let (mut total, mut highest, mut called) = (self.bonus, Amount::ZERO, Amount::ZERO);
        for seat in &self.seats {
            total += seat.put_in();
            (highest, called) = (highest.max(seat.bet), called.max(highest.min(seat.bet)));
        }
        total - (highest - called)
    }

    /// Whether nobody is left to act on this street.
    pub fn is_street_over(&self) -> bool {
        let able = || self.seats.iter().filter(|seat| !seat.folded && !seat.is_all_in());
        let is_alone = able().nth(1).is_none();
        able().all(|seat| seat.street == self.to_call && (seat.has_acted || is_alone))
    }

    /// Returns a seat that is still in the hand and has chips left, but has bet less than another seat.
    pub fn yet_to_answer(&self) -> Option<usize> {
        let most = self.seats.iter().map(|seat| seat.bet).max()?;
        // A seat whose stack is not known may be all in, unless all stacks are equal.
        let has_chips = |seat: &Seat| !seat.is_all_in() && (seat.stack.is_some() || self.has_equal_stacks);
        let is_behind = |seat: &Seat| !seat.folded && seat.bet < most && has_chips(seat);
        (0..self.seats.len()).find(|seat| is_behind(&self.seats[*seat]) && !self.mucked.contains(seat))
    }

    #[inline(always)]
    fn act(&mut self, seat: usize, is_betting: bool) {
        if self.seats[seat].folded {
            self.flag_seat(seat, "acts after folding");
        }
        self.seats[seat].has_acted = true;
        if is_betting {
            self.after_betting = Some((self.board_size(), self.seats[seat].hole.len()));
        }
    }

    #[inline]
    fn take_from_stack(&mut self, seat: usize, chips: Amount) {
        let left = self.seats[seat].left - chips;
        self.seats[seat].left = left;
        self.able &= !(u32::from(left <= Amount::ZERO) << seat);
        if left.min(chips) < Amount::ZERO {
            self.flag_bet(seat, chips);
        }
    }

    #[cold]
    fn flag_bet(&mut self, seat: usize, chips: Amount) {
        let put_in = self.seats[seat].put_in();
        match self.seats[seat].stack {
            _ if chips < Amount::ZERO => {
                self.flag_seat(seat, format_args!("takes {} back from the pot", -chips))
            }
            Some(stack) => self.flag_seat(seat, format_args!("puts in {put_in} from a stack of {stack}")),
            None => self.flag_seat(seat, format_args!("puts in more than {}", Amount::MOST)),
        }
    }
}
