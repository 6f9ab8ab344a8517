//! Checks that the house paid each seat that cashed out about what its equity was worth.

use croupier_core::cards::sizes::BOARD;
use croupier_core::game::Game;
use itertools::{Itertools, iproduct};

use super::expectation::{Dead, all_in_at};
use super::ledger::{Ledger, SettleFailure, amount, differs, unsettled};
use crate::formats::histories::{Amount, CashOut};
use crate::run::Run;

impl CashOut {
    /// Returns whether `taken` is a fair price for equity of `worth` in a pot of `pot`.
    fn is_fair(self, [taken, worth, pot]: [f64; 3]) -> bool {
        const ODD_CENTS: f64 = 0.02;
        let (least, most) = match self {
            // PokerStars nearly always pays the exact equity less 1%, but one public hand pays 94% of it.
            CashOut::Price(_) => (0.93 * worth, 1.01 * worth),
            // GGPoker also keeps 1%, but its odds are not quite those that the cards in the log give.
            CashOut::Difference(_) => (0.99 * worth - 0.05 * pot, 0.99 * worth + 0.05 * pot),
        };
        (least - ODD_CENTS..=most + ODD_CENTS).contains(&taken)
    }
}

impl Ledger<'_> {
    /// Checks the price of each cash-out. `owed` is what each seat wins by the cards, and `paid` is what the log pays
    /// it.
    pub fn check_cash_outs(
        &self,
        game: Game,
        owed: &[Amount],
        paid: &[Amount],
        run: &Run,
    ) -> Result<(), SettleFailure> {
        let (hand, pot) = (self.hand, amount(self.pots.total()));
        for (number, seat) in hand.seats.iter().enumerate() {
            let Some(cash_out) = seat.cash_out else { continue };
            // Ignore mucks: a seat that mucks after cashing out still had equity when it cashed out.
            let ledger = Ledger { fees: self.fees, ..Ledger::after_mucks(hand, &[])? };
            let taken = seat.after_cash_out(paid[number]);
            let is_fair = |worth: Amount| cash_out.is_fair([taken, worth, pot].map(Amount::to_f64));
            let mut worths = vec![owed[number]];
            if let Some((board, hole)) = all_in_at(hand) {
                // A seat may cash out on a later street. The last is the quickest to enumerate, so it is tried first.
                let later =
                    (BOARD.fewest..BOARD.most).rev().filter(|&size| size > board && size < hand.board_size());
                let stages = iproduct!([Dead::FaceUp, Dead::AllKnown], later.chain([board]).collect_vec());
                let takings =
                    stages.map(|(dead, board)| ledger.average_takings(game, (board, hole), dead, run));
                let found = takings
                    .map(|takings| Some(takings?[number]))
                    .take_while_inclusive(|worth| !worth.is_some_and(is_fair));
                worths = found
                    .collect::<Option<_>>()
                    .ok_or_else(|| unsettled("a cash-out cannot be priced, since a hand is not shown"))?;
            }
            if let Some(worth) = worths.last().filter(|&&worth| !is_fair(worth)) {
                let (name, worth) = (hand.name(number), worth.to_f64());
                return Err(differs(format_args!(
                    "{name} cashes out and takes {taken} in all, but the hand was worth {worth:.2} when the betting ended"
                )));
            }
        }
        Ok(())
    }
}
