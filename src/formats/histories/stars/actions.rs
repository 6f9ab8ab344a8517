//! Parses the lines that begin with a player's name.

use super::super::ActionKind::{Ante, BigBlind, BringIn, Call, DeadBlind, LateBlind, SmallBlind, Straddle};
use super::super::text::words::{self, after, amount, begins, bracketed, ends, has};
use super::super::{Amount, CashOut, DealtCards};
use super::{Cause, StarsReplay};

fn chips(text: &str) -> Result<Amount, Cause> {
    amount(text).map(|(chips, _)| chips)
}

impl StarsReplay<'_> {
    /// Replays `rest`, the text after a seat's name, and returns whether it was an action or a payment.
    #[inline]
    pub(super) fn action(&mut self, seat: usize, rest: &str) -> Result<bool, Cause> {
        let is_action = match rest.strip_prefix(": ") {
            Some(action) => self.usual_action(seat, action.trim_ascii_start())?,
            None => self.payment(seat, rest)?,
        };
        self.state.active |= u32::from(is_action) << seat;
        Ok(is_action)
    }

    #[inline]
    fn usual_action(&mut self, seat: usize, action: &str) -> Result<bool, Cause> {
        let hand = &mut *self.hand;
        match () {
            () if let Some(rest) = after(action, "folds") => {
                hand.fold(seat);
                if !rest.is_empty() {
                    hand.reveal(seat, &bracketed(rest)?[1]);
                }
            }
            () if let Some(rest) = after(action, "posts ") => self.post(seat, rest.trim_ascii_start())?,
            () if begins(action, "checks") => hand.add(seat, Amount::ZERO),
            () if let Some(rest) = after(action, "calls ") => {
                hand.play(seat, Call, chips(rest.trim_ascii_start())?)
            }
            () if let Some(rest) = after(action, "bets ") => hand.add(seat, chips(rest.trim_ascii_start())?),
            // Some exports misstate the size of the raise, but never the total.
            () if let Some(rest) = after(action, "raises ").or_else(|| after(action, "completes ")) => {
                hand.raise_to(seat, chips(total(rest).ok_or("expected raises X to Y")?)?)
            }
            () => return self.rare_action(seat, action),
        }
        if ends(action, " cap") {
            self.hand.cap(seat);
        }
        Ok(true)
    }

    fn rare_action(&mut self, seat: usize, action: &str) -> Result<bool, Cause> {
        let hand = &mut *self.hand;
        let in_parentheses = || chips(action.split_once('(').ok_or("expected an amount in parentheses")?.1);
        match () {
            () if let Some(rest) = after(action, "shows") => hand.show(seat, &bracketed(rest)?[1]),
            () if begins(action, "mucks") => self.state.mucked |= 1 << seat,
            () if let Some(rest) =
                after(action, "brings in for ").or_else(|| after(action, "brings-in ")) =>
            {
                hand.play(seat, BringIn, chips(rest)?)
            }
            () if let Some(rest) = after(action, "straddle ").or_else(|| after(action, "straddles ")) => {
                self.straddle(seat, chips(rest)?)
            }
            () if begins(action, "stands") => hand.draw(seat, DealtCards::new()),
            () if let Some(rest) = after(action, "discards ") => self.discard(seat, rest)?,
            () if begins(action, "Bet & Muck folds") => self.state.mucked |= 1 << seat,
            () if let Some(rest) = after(action, "Bet & Muck ") => hand.add(seat, chips(rest)?),
            () if begins(action, "Pays Cashout Risk") => self.cash_out_by(seat, -in_parentheses()?),
            () if begins(action, "Receives Cashout") => self.cash_out_by(seat, in_parentheses()?),
            () if has(action, "insurance") && !begins(action, "said,") => self.insure(seat, action)?,
            // An unknown action with a number may have moved chips, and skipping it could make a correct hand
            // look wrongly paid.
            () if action.bytes().any(|byte| byte.is_ascii_digit()) && !begins(action, "said,") => {
                return Err("this action is not known".into());
            }
            () => return Ok(false),
        }
        Ok(true)
    }

    fn post(&mut self, seat: usize, what: &str) -> Result<(), Cause> {
        let hand = &mut *self.hand;
        let any = |kinds: &[&str]| kinds.iter().find_map(|kind| after(what, kind)).map(str::trim_ascii_start);
        if let Some(rest) = after(what, "small blind ") {
            self.state.small_blinds += 1;
            let kind = match self.state.small_blinds {
                1 => SmallBlind,
                _ if self.are_late_blinds_live => LateBlind,
                _ => DeadBlind,
            };
            hand.post(seat, kind, chips(rest.trim_ascii_start())?);
        } else if let Some(rest) = any(&["big blind ", "button blind ", "blind "]) {
            hand.post(seat, BigBlind, chips(rest)?);
        } else if let Some(rest) =
            any(&["the ante of ", "the ante ", "an ante of ", "ante of ", "an ante ", "ante "])
        {
            hand.post(seat, Ante, chips(rest)?);
        } else if let Some(rest) = any(&["missed blind ", "dead blind "]) {
            hand.post(seat, DeadBlind, chips(rest)?);
        } else if let Some(rest) =
            any(&["small & big blinds ", "small and big blinds ", "small and big blind "])
        {
            hand.post_missed_blinds(seat, chips(rest)?);
        } else if let Some(rest) = any(&["straddle ", "the straddle ", "a straddle of "]) {
            self.straddle(seat, chips(rest)?);
        } else {
            hand.post(seat, LateBlind, chips(what).or(Err("this kind of post is not known"))?);
        }
        Ok(())
    }

    /// Posts a straddle. As with a raise, the log gives the seat's total for the street.
    fn straddle(&mut self, seat: usize, total: Amount) {
        self.hand.post(seat, Straddle, total - self.hand.seats[seat].street);
    }

    fn discard(&mut self, seat: usize, what: &str) -> Result<(), Cause> {
        let thrown = match what.find('[') {
            Some(cards) => bracketed(&what[cards..])?[1].clone(),
            None => {
                let count = words::number(what)
                    .filter(|&(count, _)| count <= 5)
                    .ok_or("expected a number of cards")?
                    .0;
                (0..count).map(|_| None).collect()
            }
        };
        self.hand.draw(seat, thrown);
        Ok(())
    }

    fn cash_out_by(&mut self, seat: usize, difference: Amount) {
        let cash_out = &mut self.hand.seats[seat].cash_out;
        let earlier = if let Some(CashOut::Difference(earlier)) = *cash_out { earlier } else { Amount::ZERO };
        *cash_out = Some(CashOut::Difference(earlier + difference));
    }

    fn payment(&mut self, seat: usize, rest: &str) -> Result<bool, Cause> {
        let player = &mut self.hand.seats[seat];
        if let Some(collected) = after(rest, " collected ") {
            player.stated += chips(collected)?;
            self.state.has_payment = true;
        } else if let Some(price) = after(rest, " cashed out the hand for ") {
            let earlier =
                if let Some(CashOut::Price(earlier)) = player.cash_out { earlier } else { Amount::ZERO };
            player.cash_out = Some(CashOut::Price(earlier + chips(price)?));
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

/// Returns the text after the word `to` in a raise.
fn total(raise: &str) -> Option<&str> {
    let (_, rest) = words::split_once(raise, b'o').or_else(|| raise.rsplit_once(" TO"))?;
    rest.strip_prefix(' ')
}
