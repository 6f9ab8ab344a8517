//! Checks whether a log pays what is owed, and explains any difference in poker terms.

use croupier_core::cards::Hand;
use croupier_core::game::Game;
use itertools::Itertools;

use super::expectation::all_in_at;
use super::fees::FeeLimit;
use super::ledger::{Amounts, Ledger, Owed, SettleFailure, Shown, amount, apart, differs};
use crate::formats::histories::{Amount, Seat, Stated};

impl Ledger<'_> {
    /// Checks what can be checked without the cards.
    pub fn check_books(&self, paid: &[Amount], limit: FeeLimit) -> Result<(), SettleFailure> {
        let (hand, pot) = (self.hand, amount(self.pots.total()));
        if let Some(seat) = (0..paid.len()).find(|&seat| paid[seat] > Amount::ZERO && hand.seats[seat].folded)
        {
            return Err(differs(format_args!(
                "the log pays {} to {}, who folded",
                paid[seat],
                hand.name(seat)
            )));
        }
        for (number, (seat, &paid)) in hand.seats.iter().zip(paid).enumerate() {
            let (name, taken) = (hand.name(number), seat.after_cash_out(paid));
            if seat.cash_out.is_some() && !(Amount::ZERO..=pot).contains(&taken) {
                return Err(differs(format_args!(
                    "{name} cashes out and takes {taken} in all, from a pot of {pot}"
                )));
            }
            if seat.insurance != Amount::ZERO && all_in_at(hand).is_none() {
                return Err(differs(format_args!(
                    "{name} is insured, but nobody was all in with cards to come"
                )));
            }
            if apart(seat.insurance, Amount::ZERO) > pot {
                return Err(differs(format_args!("the insurance of {name} is more than the pot of {pot}")));
            }
            if seat.folded && (seat.cash_out.is_some() || seat.insurance != Amount::ZERO) {
                return Err(differs(format_args!("{name} cashes out or is insured, but folded")));
            }
            if paid < Amount::ZERO {
                let lost = seat.put_in() - self.uncalled(number);
                return Err(differs(format_args!(
                    "{name} loses {}, but has only {lost} in the pot",
                    lost - paid
                )));
            }
        }
        let (out, fees) = (paid.iter().copied().sum::<Amount>(), self.fees);
        // A log's total pot may include the uncalled bet, exclude every returned bet, or be net of the fees.
        let whole = pot + self.pots.uncalled().map_or(Amount::ZERO, |(_, chips)| amount(chips));
        let totals = [whole, whole - hand.seats.iter().map(|seat| seat.returned).sum(), pot - fees];
        if let Some(stated) =
            hand.pot.filter(|stated| apart(*stated, pot) > hand.slack && !totals.contains(stated))
        {
            return Err(differs(format_args!("the bets come to {pot}, but the log makes the pot {stated}")));
        }
        let may_be_less = hand.seats.iter().any(Seat::has_sold_its_share);
        if apart(out + fees, pot) > hand.slack + self.rounding() && !(may_be_less && out + fees < pot) {
            let rest = match hand.fees {
                _ if fees > Amount::ZERO => format!(" and keeps {fees}"),
                None if out < pot && !limit.allows_unstated(hand) => {
                    ", and a game with no money has no fee".to_owned()
                }
                _ => String::new(),
            };
            return Err(differs(format_args!("the pot is {pot}, but the log pays out {out}{rest}")));
        }
        if !limit.allows(fees, pot) {
            let [share, most] =
                [fees.to_f64() / pot.to_f64(), limit.share()].map(|share| (1e4 * share).round() / 100.0);
            return Err(differs(format_args!(
                "the house keeps {fees} of a pot of {pot}, which is {share}% and over the limit of {most}%"
            )));
        }
        Ok(())
    }

    /// Checks that each seat is paid its share. It assumes that `check_books` has passed.
    pub fn compare(
        &self,
        game: Game,
        shown: &Shown,
        owed: &Owed,
        paid: &[Amount],
        limit: FeeLimit,
    ) -> Result<(), SettleFailure> {
        let hand = self.hand;
        let seats = || (0..paid.len()).filter(|&seat| !hand.seats[seat].has_sold_its_share());
        let is = |right: &[Amount]| seats().all(|seat| apart(paid[seat], right[seat]) <= self.rounding());
        if is(&owed.after_fees) || self.fees == Amount::ZERO && (is(&owed.exactly) || is(&owed.in_chips)) {
            return Ok(());
        }
        // Sites allocate fees and odd cents in their own ways. Each split of a pot can leave one odd chip.
        let has_leeway =
            self.fees > Amount::ZERO || hand.result == Stated::Collected && owed.exactly != owed.in_chips;
        let partings =
            self.pots.iter().count() * shown.boards.len().max(1) * if game.is_hi_lo() { 2 } else { 1 };
        let odd = Amount(owed.chip.0 * partings as i64) + hand.slack;
        // A seat whose share is no greater than another's in every pot must not pay more of the fee than that seat.
        let by_pot: Vec<Amounts> = self.pots.each().map(|pot| shown.divide(game, &pot)).try_collect()?;
        let borne = |seat: usize| owed.exactly[seat] - paid[seat];
        let bears_too_much = |seat: usize, other: usize| {
            by_pot.iter().all(|shares| shares[seat] <= shares[other] + self.rounding())
                && borne(seat) > borne(other) + odd + hand.uneven_fees + self.rounding()
        };
        let is_right = |seat: usize| match owed.exactly[seat] {
            share if share > Amount::ZERO && has_leeway => {
                paid[seat] > Amount::ZERO
                    && (share - self.fees - odd..=share + odd).contains(&paid[seat])
                    && limit.allows(borne(seat) - odd - hand.uneven_fees, share)
                    && !seats().any(|other| bears_too_much(seat, other))
                    || paid[seat] == owed.after_fees[seat]
            }
            _ => apart(paid[seat], owed.after_fees[seat]) <= self.rounding(),
        };
        let mut wrong = seats().filter(|&seat| !is_right(seat)).peekable();
        if wrong.peek().is_none() {
            return Ok(());
        }
        let complaint = |seat: usize| {
            let hands = shown.boards.iter().copied().pad_using(1, |_| Hand::EMPTY).filter_map(|board| {
                let (high, low) = (
                    game.score(shown.holes[seat], board).ok()?,
                    game.score_low(shown.holes[seat], board).ok()?,
                );
                Some([high].into_iter().chain(low).join(" and ").to_lowercase())
            });
            let hands =
                if hand.mucked.contains(&seat) { "mucked".to_owned() } else { { hands }.join("; then ") };
            let who = if hands.is_empty() {
                hand.name(seat).to_owned()
            } else {
                format!("{} ({hands})", hand.name(seat))
            };
            format!("{who} is owed {} but is paid {}", owed.after_fees[seat], paid[seat])
        };
        Err(differs(
            wrong.sorted_by_key(|&seat| paid[seat] > owed.after_fees[seat]).map(complaint).join(", and "),
        ))
    }
}
