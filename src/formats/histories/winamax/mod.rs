//! Parses the text of Winamax. It has no line for an uncalled bet, which is part of what its player collects.

use super::ActionKind::{Ante, BigBlind, Call, DeadBlind, LateBlind, SmallBlind, Straddle};
use super::text::games::LastGame;
use super::text::roster::Roster;
use super::text::words::{
    Around, after, begins, bracketed, currency_sign, digits, ends, has, lone_amount, seat_number,
};
use super::text::{Cause, Dialect, Flow, NO_SEAT, begin_named_street, remark, unknown_action};
use super::{Amount, History, Limit, currency_of};

pub struct Winamax;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Seats,
    Play,
    Summary,
}

pub struct Replay<'a> {
    hand: &'a mut History,
    roster: Roster<'a>,
    section: Section,
    button: Option<u32>,
    /// The summary's total, which is after the rake and includes an uncalled bet.
    total: Option<Amount>,
}

/// Parses the amount that is the first word of `text`.
#[inline]
fn chips(text: &str) -> Result<Amount, Cause> {
    lone_amount(text.around(" ").map_or(text, |(word, _)| word))
}

impl Dialect for Winamax {
    const MARK: &str = "HandId:";
    type Replay<'a> = Replay<'a>;

    fn is_first_line(line: &[u8]) -> bool {
        line.starts_with(b"Winamax Poker - ") && line.windows(9).any(|words| words == b"HandId: #")
    }

    fn begin<'a>(
        first_line: &'a str,
        games: &'a mut LastGame,
        hand: &'a mut History,
    ) -> Result<Replay<'a>, Cause> {
        let parts = || {
            let (title, rest) = first_line.around_last("HandId: #")?;
            let (number, rest) = rest.around(" - ")?;
            let (game, time) = rest.around(")")?;
            Some((title, number, game, game.around("(")?.1, time))
        };
        let (title, number, game, stakes, time) =
            parts().ok_or("expected a number, a game and its stakes")?;
        hand.site.push_str("Winamax");
        hand.number.push_str(number);
        hand.time.push_str(time);
        // An ante comes before the blinds.
        let mut blinds = stakes.rsplit('/');
        let big = blinds.next().unwrap_or_default();
        (hand.big_blind, hand.small_blind) =
            (lone_amount(big)?, blinds.next().map_or(Ok(Amount::ZERO), lone_amount)?);
        let sign = big.trim_start_matches(|mark: char| mark.is_ascii_digit() || ".,".contains(mark));
        hand.currency.push_str(currency_of(if sign == big { currency_sign(big).0 } else { sign.trim() }));
        hand.is_for_money = !hand.currency.is_empty();
        (hand.game, hand.limit) = games.find(game, [hand.small_blind, hand.big_blind]);
        if title.starts_with("Winamax Poker - Tournament") {
            // The table's name has the tournament's number, which replaces this.
            hand.tournament.push_str(number.split('-').next().unwrap_or(number));
        }
        Ok(Replay { hand, roster: Roster::default(), section: Section::Seats, button: None, total: None })
    }

    #[inline]
    fn line<'a>(replay: &mut Replay<'a>, line: &'a str) -> Result<Flow, Cause> {
        match replay.section {
            Section::Play if let Some((seat, action)) = replay.roster.find(line) => {
                replay.action(seat, action.trim_ascii_start()).map(|()| Flow::Continue)
            }
            _ if let Some(heading) = line.strip_prefix("*** ") => replay.heading(heading),
            Section::Seats => replay.seating_line(line),
            Section::Play if let Some(rest) = after(line, "Dealt to ") => {
                let (seat, cards) = replay.roster.find(rest).ok_or(NO_SEAT)?;
                replay.hand.owner = Some(seat);
                replay.hand.deal_hole(seat, &bracketed(cards)?[1]);
                Ok(Flow::Continue)
            }
            Section::Play if has(line, " collected ") || ends(line, " checks") => Err(NO_SEAT.into()),
            Section::Play => remark(line, false),
            Section::Summary => replay.summary_line(line),
        }
    }

    fn finish(Replay { hand, roster, button, total, .. }: &mut Replay<'_>) {
        let collected: Amount = hand.seats.iter().map(|seat| seat.stated).sum();
        match *total {
            None => hand.unfinished = Some("the hand is cut off before its summary"),
            Some(total) if total != collected => {
                hand.contradict(format!("the players collect {collected}, but the log makes the pot {total}"))
            }
            Some(_) => {}
        }
        roster.finish(hand, *button);
        hand.return_uncalled(true);
        if matches!(hand.limit, Limit::Fixed(_)) {
            hand.fit_limit_to_blinds();
        }
    }
}

impl<'a> Replay<'a> {
    fn seating_line(&mut self, line: &'a str) -> Result<Flow, Cause> {
        if let Some((number, rest)) = seat_number(line) {
            // A bounty may follow the stack, as in `(20000, 2€ bounty)`.
            let (name, stack) = rest.around_last(" (").ok_or("expected Seat N: name (stack)")?;
            self.roster.list(number.into(), name, chips(stack)?)?;
        } else if let Some((name, rest)) = after(line, "Table: '").and_then(|rest| rest.around_last("'")) {
            self.hand.table.push_str(name);
            self.button = rest.around("#").and_then(|(_, rest)| digits(rest).parse().ok());
            let number = name.around_last("(").and_then(|(_, rest)| rest.around(")"));
            if let Some((number, _)) = number.filter(|_| !self.hand.tournament.is_empty()) {
                number.clone_into(&mut self.hand.tournament);
            }
        } else if let Some((_, total)) = line.around(" to Pot: total ") {
            self.hand.bonus += chips(total)?;
        } else {
            return remark(line, false);
        }
        Ok(Flow::Continue)
    }

    fn heading(&mut self, heading: &str) -> Result<Flow, Cause> {
        if self.section == Section::Summary {
            return Ok(Flow::AnotherHand);
        }
        self.roster.sit(self.hand);
        self.section = if begins(heading, "SUMMARY") { Section::Summary } else { Section::Play };
        begin_named_street(self.hand, heading)?;
        Ok(Flow::Continue)
    }

    #[inline]
    fn action(&mut self, seat: usize, action: &str) -> Result<(), Cause> {
        let hand = &mut *self.hand;
        match () {
            () if begins(action, "folds") => hand.fold(seat),
            () if begins(action, "checks") => hand.add(seat, Amount::ZERO),
            () if let Some(rest) = after(action, "calls ") => hand.play(seat, Call, chips(rest)?),
            () if let Some(rest) = after(action, "bets ") => hand.add(seat, chips(rest)?),
            () if let Some(rest) = after(action, "raises ") => {
                let (size, total) = rest.around("to ").ok_or("expected raises X to Y")?;
                let (size, total) = (chips(size)?, chips(total)?);
                let raised = total - size;
                // After an all-in for less, the site may count the raise from another bet.
                if raised != hand.to_call && !hand.actions.iter().any(|earlier| earlier.is_all_in) {
                    hand.contradict(format!(
                        "{} raises {size} to {total}, but the bet was {}",
                        hand.name(seat),
                        hand.to_call
                    ));
                }
                hand.raise_to(seat, total)
            }
            () if let Some(rest) = after(action, "posts ante ") => hand.post(seat, Ante, chips(rest)?),
            () if let Some(rest) = after(action, "posts small blind ") => match chips(rest)? {
                small if !ends(rest, "out of position") => hand.post(seat, SmallBlind, small),
                both if both > hand.big_blind => hand.post_missed_blinds(seat, both),
                small => hand.post(seat, DeadBlind, small),
            },
            () if let Some(rest) = after(action, "posts big blind ") => hand.post(
                seat,
                if ends(rest, "out of position") { LateBlind } else { BigBlind },
                chips(rest)?,
            ),
            () if let Some(rest) = after(action, "posts straddle ") => {
                hand.post(seat, Straddle, chips(rest)?)
            }
            () if let Some(rest) = after(action, "shows ") => hand.show(seat, &bracketed(rest)?[1]),
            () if let Some(rest) = after(action, "collected ") => hand.seats[seat].stated += chips(rest)?,
            () => unknown_action(action)?,
        }
        Ok(())
    }

    fn summary_line(&mut self, line: &str) -> Result<Flow, Cause> {
        if let Some(rest) = after(line, "Total pot ").filter(|_| self.total.is_none()) {
            self.total = Some(chips(rest)?);
            self.hand.fees = Some(rest.around("| Rake ").map_or(Ok(Amount::ZERO), |(_, rake)| chips(rake))?);
        } else if let Some(cards) = after(line, "Board:") {
            self.hand.check_board(&bracketed(cards)?[1]);
        } else if let Some((seat, rest)) = seat_number(line).and_then(|(_, rest)| self.roster.find(rest))
            && (has(rest, " won ") || has(rest, " showed "))
        {
            let won = rest.around(" won ").map_or(Ok(Amount::ZERO), |(_, won)| chips(won))?;
            self.hand.check_winnings(seat, won);
            if let Some(open) = rest.find('[') {
                self.hand.reveal(seat, &bracketed(&rest[open..])?[1]);
            }
        } else {
            return remark(line, true);
        }
        Ok(Flow::Continue)
    }
}
