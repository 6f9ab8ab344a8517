//! The summary, which has the fees, and may show cards that nothing above it does.

use super::super::{Amount, Stated};
use super::streets::run_of;
use super::words::{amount, bracketed, seat_number, split_once};
use super::{Cause, Flow, Replay};

impl Replay<'_> {
    pub(super) fn summary_line(&mut self, line: &str) -> Result<Flow, Cause> {
        if let Some((number, rest)) = seat_number(line) {
            // After a fold-out, the seats' lines say nothing new.
            if self.hand.seats.iter().filter(|seat| !seat.folded).nth(1).is_none() {
                return Ok(Flow::Done);
            }
            self.seat_summary(number, rest)?;
        } else if let Some(rest) = line.strip_prefix("Total pot ") {
            self.totals(rest)?;
        } else if let (run, rest) = run_of(line)
            && let Some(cards) = rest.strip_prefix("Board ")
        {
            // GGPoker lists only the new cards of a later board.
            let [_, cards] = bracketed(cards)?;
            if !self.hand.boards.get(run).map_or(&[][..], |board| board).ends_with(&cards) {
                self.hand.object("the summary's board is not the one that was dealt");
            }
        }
        Ok(Flow::Continue)
    }

    /// The pot, perhaps its parts, and then `| Rake $1 | Jackpot $0` and so on.
    fn totals(&mut self, line: &str) -> Result<(), Cause> {
        let (hand, mut fees) = (&mut *self.hand, Amount::ZERO);
        let mut rest = line;
        while let Some((_, later)) = split_once(rest, b'|') {
            let (name, figures) =
                split_once(later.trim_ascii_start(), b' ').ok_or("expected a fee and its amount")?;
            // A fee's name may be several words.
            let figures = figures.trim_start_matches(|mark: char| mark.is_ascii_alphabetic() || mark == ' ');
            let fee;
            (fee, rest) = amount(figures)?;
            fees += fee;
            // GGPoker lists its tax, but does not always take it from the pot.
            if name == "Tax" {
                hand.slack = fee;
            }
        }
        (hand.pot, hand.fees, hand.result) = (Some(amount(line)?.0), Some(fees), Stated::Collected);
        Ok(())
    }

    fn seat_summary(&mut self, number: u8, rest: &str) -> Result<(), Cause> {
        let seat = self.numbers[..self.hand.seats.len()].iter().position(|&own| own == number);
        let Some(seat) = seat.filter(|&seat| !self.hand.seats[seat].folded) else { return Ok(()) };
        let rest = rest.strip_prefix(self.names[seat]).unwrap_or(rest);
        self.state.mucked |= u32::from(rest.contains(" mucked")) << seat;
        if let Some(cards) = rest.find('[') {
            self.hand.show(seat, &bracketed(&rest[cards..])?[1]);
        }
        Ok(())
    }
}
