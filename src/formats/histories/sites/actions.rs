//! The lines that begin with a player's name.

use super::super::Amount;
use super::words::{self, amount, bracketed};
use super::{Cause, Replay};

impl Replay<'_> {
    /// Says whether the line was something that a seat did.
    #[inline]
    pub(super) fn action(&mut self, line: &str) -> Result<bool, Cause> {
        let Some((seat, rest)) = self.player(line) else { return Ok(false) };
        let is_action = match rest.strip_prefix(": ") {
            Some(deed) => self.deed(seat, deed)?,
            None => self.payment(seat, rest)?,
        };
        self.state.active |= u32::from(is_action) << seat;
        Ok(is_action)
    }

    #[inline]
    fn deed(&mut self, seat: usize, deed: &str) -> Result<bool, Cause> {
        let (verb, rest) = words::split_once(deed, b' ').unwrap_or((deed, ""));
        let (hand, rest) = (&mut *self.hand, rest.trim_ascii_start());
        let chips = |text| amount(text).map(|(chips, _)| chips);
        let after = |words| rest.strip_prefix(words);
        match verb {
            "folds" => {
                hand.fold(seat);
                if !rest.is_empty() {
                    hand.show(seat, &bracketed(rest)?[1]);
                }
            }
            "checks" => hand.add(seat, Amount::ZERO),
            "calls" | "bets" => hand.add(seat, chips(rest)?),
            // Some exports misstate the size of the raise, but never the total.
            "raises" | "completes" => {
                hand.raise_to(seat, chips(total(rest).ok_or("expected raises X to Y")?)?)
            }
            "brings" if let Some(rest) = after("in for ") => hand.add(seat, chips(rest)?),
            "posts" => self.post(seat, rest)?,
            "straddle" | "straddles" => self.straddle(seat, rest)?,
            "shows" => hand.show(seat, &bracketed(rest)?[1]),
            "mucks" => self.state.mucked |= 1 << seat,
            // A single draw has no heading of its own.
            "stands" => hand.next_street(),
            "discards" => {
                hand.next_street();
                match rest.find('[') {
                    Some(cards) => hand.discard(seat, &bracketed(&rest[cards..])?[1]),
                    None => {
                        let count = words::number(rest).ok_or("expected a number of cards")?.0;
                        (0..hand.seats[seat].hole.len().min(count.into()))
                            .for_each(|_| hand.discard(seat, &[None]));
                    }
                }
            }
            "Bet" if let Some(rest) = after("& Muck ") => {
                if rest == "folds" {
                    hand.fold(seat)
                } else {
                    hand.add(seat, chips(rest)?)
                }
            }
            "Pays" if let Some(rest) = after("Cashout Risk (") => hand.seats[seat].insurance += -chips(rest)?,
            "Receives" if let Some(rest) = after("Cashout (") => hand.seats[seat].insurance += chips(rest)?,
            // Passing over what may have moved chips would end in a false alarm.
            _ if deed.bytes().any(|byte| byte.is_ascii_digit()) && verb != "said," => {
                return Err("this action is not known".into());
            }
            _ => return Ok(false),
        }
        if rest.ends_with("reached the cap") {
            self.hand.cap(seat);
        }
        Ok(true)
    }

    fn post(&mut self, seat: usize, what: &str) -> Result<(), Cause> {
        let start = what.find(|mark: char| !matches!(mark, 'a'..='z' | ' ' | '&')).unwrap_or(what.len());
        let (hand, (chips, _)) = (&mut *self.hand, amount(&what[start..])?);
        match what[..start].trim_ascii_end() {
            "small blind" if !std::mem::replace(&mut self.state.has_small_blind, true) => {
                hand.post(seat, chips)
            }
            "small blind" | "missed blind" | "dead blind" => hand.post_dead(seat, chips),
            "big blind" | "button blind" | "blind" => hand.post(seat, chips),
            "the ante" | "ante" => hand.post_ante(seat, chips),
            "small & big blinds" => {
                let live = chips.min(hand.big_blind);
                hand.post(seat, live);
                hand.post_dead(seat, chips - live);
            }
            "straddle" | "the straddle" => self.straddle(seat, &what[start..])?,
            _ => return Err("this kind of post is not known".into()),
        }
        Ok(())
    }

    /// It gives the seat's total, as a raise does.
    fn straddle(&mut self, seat: usize, total: &str) -> Result<(), Cause> {
        self.hand.post(seat, amount(total)?.0 - self.hand.seats[seat].street);
        Ok(())
    }

    fn payment(&mut self, seat: usize, rest: &str) -> Result<bool, Cause> {
        let player = &mut self.hand.seats[seat];
        if let Some(chips) = rest.strip_prefix(" collected ") {
            player.stated += amount(chips)?.0;
        } else if let Some(chips) = rest.strip_prefix(" cashed out the hand for ") {
            *player.cashed_out.get_or_insert_default() += amount(chips)?.0;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

/// What follows `to `, which has the first small letters.
fn total(raise: &str) -> Option<&str> {
    words::split_once(raise, b'o')?.1.strip_prefix(' ')
}
