//! Parses a hand's summary, which lists the fees, repeats the payments, and may show cards that no earlier line does.

use super::super::text::words::{after, amount, begins, bracketed, ends, has, seat_number, split_once};
use super::super::{Amount, CashOut, MOST_SEATS, Stated, unread};
use super::streets::{moves_chips, run_of};
use super::{Cause, Flow, StarsReplay, is_table};

/// What the summary says about the seats. The bit masks are indexed by the seat numbers in the log.
#[derive(Default)]
pub struct SummaryLines {
    /// The run that was last named on a line of its own. The next board belongs to it.
    run: usize,
    listed: u64,
    /// The seats that folded, mucked or lost, according to the summary.
    losers: u64,
    /// The amount that each seat won according to the summary, indexed like the hand's seats.
    won: [Amount; MOST_SEATS],
    has_payment: bool,
}

fn bit(number: u8) -> u64 {
    1 << (number % 64)
}

impl StarsReplay<'_> {
    #[inline]
    pub(super) fn summary_line(&mut self, line: &str) -> Result<Flow, Cause> {
        if let Some((number, rest)) = seat_number(line) {
            if self.summary.listed & bit(number) != 0 {
                return Ok(Flow::AnotherHand);
            }
            self.summary.listed |= bit(number);
            if ["Flop", "(didn't bet)", "on the Turn", "on the River"].iter().any(|words| ends(rest, words)) {
                self.summary.losers |= bit(number);
                return Ok(Flow::Continue);
            }
            return self.seat_summary(number, rest);
        }
        if let Some(rest) = after(line, "Total pot") {
            if self.hand.pot.is_some() {
                return Ok(Flow::AnotherHand);
            }
            self.totals(rest.trim_start_matches([':', ' ']))?;
            return Ok(Flow::Continue);
        }
        let (run, rest) = run_of(line);
        if let Some(cards) = after(rest, "Board") {
            let [earlier, last] = bracketed(cards.trim_start_matches(':'))?;
            let (run, cards) = (run.unwrap_or(self.summary.run), [&earlier[..], &last]);
            if !cards.iter().all(|cards| cards.is_empty() || self.hand.restate_board(run, cards)) {
                self.hand.flag("the summary's board is not the one that was dealt");
            }
        } else if let (Some(run), "") = (run, rest) {
            self.summary.run = run;
        } else if self.may_be_another_hand(line) {
            return Ok(Flow::AnotherHand);
        }
        Ok(Flow::Continue)
    }

    #[cold]
    fn may_be_another_hand(&self, line: &str) -> bool {
        let is_late_show = self.player(line).is_some_and(|(_, rest)| begins(rest, ": shows"));
        unread::begins_hand(line.as_bytes())
            || is_table(line.as_bytes())
            || moves_chips(line)
            || unread::is_like_play(line.as_bytes()) && !is_late_show
    }

    /// Parses the total pot, which may be followed by its side pots and then by fees such as `| Rake $1 | Jackpot $0`.
    fn totals(&mut self, line: &str) -> Result<(), Cause> {
        let (hand, mut rest) = (&mut *self.hand, line);
        while let Some((_, later)) = split_once(rest, b'|') {
            let (name, mut figures) =
                split_once(later.trim_ascii_start(), b' ').ok_or("expected a fee and its amount")?;
            // A fee's name may be several words.
            let fee = loop {
                match (amount(figures), split_once(figures, b' ')) {
                    (Err(_), Some((word, more))) if word.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                        figures = more
                    }
                    (found, _) => break found?,
                }
            };
            *hand.fees.get_or_insert_default() += fee.0;
            if !begins(name, "Rake") {
                hand.uneven_fees += fee.0;
            }
            rest = fee.1;
            // GGPoker lists its tax, but does not always take it from the pot.
            if begins(name, "Tax") {
                hand.slack = fee.0;
            }
        }
        hand.pot = Some(amount(line)?.0);
        Ok(())
    }

    fn seat_summary(&mut self, number: u8, line: &str) -> Result<Flow, Cause> {
        let seat = self.numbers[..self.hand.seats.len()].iter().position(|&own| own == number);
        let named = seat.and_then(|seat| line.strip_prefix(self.names[seat].text));
        let rest = named.unwrap_or(line);
        let (mut won, mut difference, mut text) = (None, None, rest);
        while let Some((before, inside)) = split_once(text, b'(') {
            text = inside;
            let chips = || amount(inside).map(|(chips, _)| chips);
            if ends(before, " won ") || ends(before, " collected ") {
                *won.get_or_insert(Amount::ZERO) += chips()?;
            } else if ends(before, "Cashout Risk ") {
                *difference.get_or_insert(Amount::ZERO) += -chips()?;
            } else if ends(before, "AII Premium ")
                && seat.is_some_and(|seat| chips() != Ok(self.premium_paid(seat)))
            {
                self.hand.contradict(
                    "the summary gives another premium of insurance than the hand does".to_owned(),
                );
            } else if ends(before, "EV Cashout ") {
                *difference.get_or_insert(Amount::ZERO) += chips()?;
            }
        }
        // A seat's outcome follows its name and its positions, such as `(button) (small blind)`.
        let mut action = rest.trim_ascii_start();
        while let Some((_, later)) = action.strip_prefix('(').and_then(|inside| split_once(inside, b')')) {
            action = later.trim_ascii_start();
        }
        let cards = split_once(action, b'[').map(|(before, _)| &action[before.len()..]);
        let is_mucked = if named.is_some() { begins(action, "mucked") } else { has(action, " mucked") };
        if won.is_none() && cards.is_none() && !is_mucked && has(rest, " in chips") {
            return Ok(Flow::AnotherHand);
        }
        if named.is_none() && won > Some(Amount::ZERO) {
            self.hand.contradict(format!("the summary pays seat {number}, but not the player who sat there"));
        }
        let Some(seat) = seat else { return Ok(Flow::Continue) };
        let has_lost = || {
            cards.and_then(|cards| split_once(cards, b']')).is_some_and(|(_, end)| begins(end, " and lost"))
        };
        if won.is_none() && (is_mucked || has_lost() || begins(action, "folded")) {
            self.summary.losers |= bit(number);
        }
        self.summary.won[seat] = won.unwrap_or_default();
        self.summary.has_payment |= won.is_some();
        if difference.is_some_and(|chips| self.hand.seats[seat].cash_out != Some(CashOut::Difference(chips)))
        {
            self.hand.contradict(format!(
                "the summary gives {} another cash-out than the hand does",
                self.names[seat].text
            ));
        }
        if !self.hand.seats[seat].folded {
            self.state.mucked |= u32::from(is_mucked) << seat;
            if let Some(cards) = cards {
                self.hand.reveal(seat, &bracketed(cards)?[1]);
            }
        }
        Ok(Flow::Continue)
    }

    /// Checks the summary's payments against those in the body of the hand. If the body has none, the summary's
    /// payments become the result.
    pub(super) fn close_summary(&mut self) {
        let SummaryLines { listed, losers, ref won, has_payment, .. } = self.summary;
        self.hand.result = Stated::Collected;
        for (seat, (&number, &won)) in self.numbers.iter().zip(won).enumerate().take(self.hand.seats.len()) {
            let player = &mut self.hand.seats[seat];
            let is_stated = (if has_payment { listed } else { losers }) & bit(number) != 0;
            let (paid, returned) = (player.stated, player.returned);
            if won == paid || player.has_sold_its_share() {
                continue;
            } else if !self.state.has_payment {
                player.stated = won;
            } else if is_stated && won != paid + returned {
                self.hand.contradict(format!(
                    "{} collects {paid}, but the summary says {won}",
                    self.names[seat].text
                ));
            }
        }
    }
}
