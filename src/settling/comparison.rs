//! Whether a log pays what is owed, and if not, why in a player's words.

use std::fmt;

use itertools::Itertools;

use super::ledger::{Halt, Ledger, Owed, Shown, amount, apart, differs};
use crate::cards::Hand;
use crate::formats::histories::{Amount, Stated};
use crate::game::Game;

impl Ledger<'_> {
    /// What can be checked without the cards.
    pub fn check_books(&self, paid: &[Amount]) -> Result<(), Halt> {
        let (hand, pot) = (self.hand, amount(self.pots.total()));
        for (number, (seat, &paid)) in hand.seats.iter().zip(paid).enumerate() {
            let (name, paid) = (hand.name(number), seat.cashed_out.map_or(paid, |cash| cash + seat.stated));
            if seat.cashed_out.is_some() && paid > pot {
                return Err(differs(format_args!(
                    "{name} cashes out and takes {paid} in all, from a pot of {pot}"
                )));
            }
            if paid < Amount::ZERO {
                let lost = seat.put_in() - self.uncalled(number);
                return Err(differs(format_args!(
                    "{name} loses {}, but has only {lost} in the pot",
                    lost - paid
                )));
            }
            if paid > Amount::ZERO && seat.folded {
                return Err(differs(format_args!("the log pays {paid} to {name}, who folded")));
            }
        }
        let whole = pot + self.pots.uncalled().map_or(Amount::ZERO, |(_, chips)| amount(chips));
        if let Some(stated) = hand.pot.filter(|&stated| apart(stated, pot) > hand.slack && stated != whole) {
            return Err(differs(format_args!("the bets come to {pot}, but the log makes the pot {stated}")));
        }
        let (out, fees) = (paid.iter().copied().sum::<Amount>(), self.fees);
        // The house keeps what a seat that cashed out would have won.
        let may_be_less = hand.seats.iter().any(|seat| seat.cashed_out.is_some());
        if apart(out + fees, pot) > hand.slack + self.rounding() && !(may_be_less && out + fees < pot) {
            let kept =
                fmt::from_fn(|f| if fees > Amount::ZERO { write!(f, " and keeps {fees}") } else { Ok(()) });
            return Err(differs(format_args!("the pot is {pot}, but the log pays out {out}{kept}")));
        }
        Ok(())
    }

    pub fn compare(&self, game: Game, shown: &Shown, owed: &Owed, paid: &[Amount]) -> Result<(), Halt> {
        self.check_books(paid)?;
        let hand = self.hand;
        let seats = || (0..paid.len()).filter(|&seat| hand.seats[seat].cashed_out.is_none());
        let is = |right: &[Amount]| seats().all(|seat| apart(paid[seat], right[seat]) <= self.rounding());
        if is(&owed.after_fees) || self.fees == Amount::ZERO && (is(&owed.exactly) || is(&owed.in_chips)) {
            return Ok(());
        }
        // Sites spread fees and odd cents in their own ways. Each time that a pot is parted can leave one chip odd.
        let has_leeway =
            self.fees > Amount::ZERO || hand.result == Stated::Collected && owed.exactly != owed.in_chips;
        let partings =
            self.pots.iter().count() * shown.boards.len().max(1) * if game.is_hi_lo() { 2 } else { 1 };
        let odd = Amount(owed.chip.0 * partings as i64) + hand.slack;
        let is_right = |seat: usize| match owed.exactly[seat] {
            share if share > Amount::ZERO && has_leeway => {
                paid[seat] > Amount::ZERO && (share - self.fees - odd..=share + odd).contains(&paid[seat])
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
