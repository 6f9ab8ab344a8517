//! Completes a hand from what its log leaves unsaid, and checks what a log says twice.

use super::super::{Action, ActionKind, Amount, DealtCards, History, Limit};

impl History {
    /// Takes the stakes from the blinds that were posted, for a log that does not state them.
    pub fn infer_stakes(&mut self) {
        let [small, big] = self.blinds().map(Option::<&Action>::copied);
        let Some(big) = big else { return };
        // If the big blind was short, the first call shows its full size.
        let first_call =
            self.actions.iter().find(|action| action.kind.takes_turn() && action.kind != ActionKind::Fold);
        let called =
            first_call.filter(|call| call.kind == ActionKind::Call && call.street == 0 && big.is_all_in);
        let called = called.map_or(Amount::ZERO, |call| call.chips + self.seats[call.seat()].blind);
        let doubled = small.filter(|_| big.is_all_in).map_or(Amount::ZERO, |small| small.chips + small.chips);
        self.big_blind = big.chips.max(if called > big.chips { called } else { doubled });
        let half = Amount(self.big_blind.0 / 2);
        self.small_blind = small.filter(|small| !small.is_all_in).map_or(half, |small| small.chips);
        self.set_fixed_bets(self.big_blind);
    }

    /// Sets the bets of a fixed-limit game from its small bet.
    pub fn set_fixed_bets(&mut self, small: Amount) {
        // The sites round stakes such as 0.12/0.24 up to a quarter.
        let is_near_quarter = (small + small + Amount::CENT).0 % (25 * Amount::CENT.0) == 0;
        let big = small + small + if is_near_quarter { Amount::CENT } else { Amount::ZERO };
        if let Limit::Fixed(limit) = &mut self.limit {
            limit.bets = [small, small, big, big, big];
        }
    }

    /// Returns the seat that has bet most, and the part of that bet that nobody has called.
    fn uncalled(&self) -> Option<(usize, Amount)> {
        let top = (0..self.seats.len()).max_by_key(|&seat| self.seats[seat].bet)?;
        let others = self.seats.iter().enumerate().filter(|&(seat, _)| seat != top);
        Some((top, self.seats[top].bet - others.map(|(_, seat)| seat.bet).max().unwrap_or_default()))
    }

    /// Checks the bet that a log returns. If the rake is not stated, a shortfall could otherwise pass for it.
    pub fn check_returned(&mut self) {
        let Some((top, uncalled)) = self.uncalled() else { return };
        let returned = self.seats[top].returned;
        if returned != Amount::ZERO && returned < uncalled {
            self.contradict(format!(
                "{} gets back {returned} of an uncalled bet of {uncalled}",
                self.name(top)
            ));
        }
    }

    /// Gives back the uncalled bet, for a log that has no line for it. If `is_collected`, the log counts it as won.
    pub fn return_uncalled(&mut self, is_collected: bool) {
        let Some((top, uncalled)) = self.uncalled() else { return };
        let seat = &mut self.seats[top];
        seat.returned = uncalled;
        if is_collected {
            seat.stated = seat.stated - seat.returned;
        }
    }

    /// Mucks each hand that reaches the showdown but is neither shown nor paid, for a log that has no line for a muck.
    pub fn muck_unshown(&mut self) {
        let still_in = self.seats.iter().filter(|seat| !seat.folded).count();
        if still_in > 1
            && self.unfinished.is_none()
            && self.seats.iter().any(|seat| seat.has_shown && !seat.folded)
        {
            for seat in 0..self.seats.len() {
                if !self.seats[seat].has_shown && self.seats[seat].stated == Amount::ZERO {
                    self.muck(seat);
                }
            }
        }
    }

    /// Deals the flop, the turn or the river of a board, by its `size` afterwards, and begins a betting round.
    pub fn begin_street(&mut self, run: usize, size: usize, [earlier, new]: &[DealtCards; 2]) {
        self.next_street();
        if !self.deal_street(run, size, earlier, new)
            || self.boards.get(run).is_none_or(|board| board.len() != size)
        {
            self.flag("a street does not follow from the board before it");
        }
    }

    /// Checks the board that a summary repeats.
    pub fn check_board(&mut self, cards: &DealtCards) {
        if !cards.is_empty() && !self.restate_board(0, cards) {
            self.flag("the summary's board is not the one that was dealt");
        }
    }

    /// Checks what a summary says that a seat won.
    pub fn check_winnings(&mut self, seat: usize, won: Amount) {
        let paid = self.seats[seat].stated;
        if won != paid {
            self.contradict(format!("{} collects {paid}, but the summary says {won}", self.name(seat)));
        }
    }

    /// Checks the total that a raise states beside the chips that it adds.
    pub fn check_raise_total(&mut self, seat: usize, total: Amount) {
        if self.seats[seat].street != total {
            let (name, own) = (self.name(seat), self.seats[seat].street);
            self.contradict(format!("{name} raises to {total}, but the chips come to {own}"));
        }
    }
}
